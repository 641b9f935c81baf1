//! What waits to be sent to one page. Only answers to its own requests can fill the mailbox, so
//! nobody's traffic costs another person their connection.

use tokio::sync::mpsc::{self, Receiver, Sender};

const MAX_WAITING: usize = 256;

#[derive(Clone, Copy)]
pub enum Kind {
    /// To the page's own request, or about its person's own round.
    Answer,
    /// A state with events, or a line of chat.
    News,
    /// A state with none, or a listing. The next one says all that it does.
    Outline,
}

pub struct Letter {
    pub to: u64,
    pub kind: Kind,
    pub text: String,
}

pub enum Delivery {
    Queued,
    /// The page is behind. It is owed a fresh state or listing.
    Skipped,
    /// The page has gone, or asks and does not read.
    Failed,
}

pub struct Mailbox(Sender<String>);

impl Mailbox {
    pub fn new() -> (Self, Receiver<String>) {
        let (sender, receiver) = mpsc::channel(MAX_WAITING);
        (Self(sender), receiver)
    }

    pub fn deliver(&self, kind: Kind, text: String) -> Delivery {
        let waiting = MAX_WAITING - self.0.capacity();
        match kind {
            Kind::News if waiting >= MAX_WAITING / 2 => Delivery::Skipped,
            Kind::Outline if waiting >= MAX_WAITING / 16 => Delivery::Skipped,
            _ => self.0.try_send(text).map_or(Delivery::Failed, |()| Delivery::Queued),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_peoples_traffic_leaves_room_for_answers() {
        let (mailbox, _unread) = Mailbox::new();
        let queued = |kind| {
            let deliveries = (0..1000).map(|_| mailbox.deliver(kind, String::new()));
            deliveries.fold((0, 0), |(queued, failed), it| match it {
                Delivery::Queued => (queued + 1, failed),
                Delivery::Skipped => (queued, failed),
                Delivery::Failed => (queued, failed + 1),
            })
        };
        assert_eq!(queued(Kind::Outline), (16, 0));
        assert_eq!(queued(Kind::News), (112, 0));
        assert_eq!(queued(Kind::Answer), (128, 872));
    }
}
