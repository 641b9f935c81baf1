//! Why a call did not do what was asked.

use std::borrow::Cow;
use std::fmt;

/// The kind of an [`Error`]. Each has a fixed number in the C interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// A well-formed move that the rules do not allow now. An honest client can send one.
    Refused,
    /// Nothing to do: a second start, a stale timer, a message that belongs to the frame.
    Ignored,
    /// A search needs more slices.
    Pending,
    /// A packet that no honest client sends.
    Malformed,
    /// The host passed a bad pointer, size, chair or number.
    Argument,
    /// The host made a call that does not fit the table's phase.
    State,
    /// The room's rules are wrong.
    Rules,
    /// The caller's buffer is too small.
    Buffer,
    /// A stated limit was reached.
    Limit,
    /// The game panicked or broke its contract, and the round is void.
    Fault,
    /// The operating system gave no randomness.
    Random,
    /// A file could not be written.
    File,
}

/// A status, a code for programs, and a sentence for people.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(
    /// Boxed, so that a `Result` passes in registers along a message's way.
    Box<Cause>,
);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Cause {
    status: Status,
    code: &'static str,
    key: Option<Box<str>>,
    /// How many bytes at the message's start only say where in a file the fault stands.
    place_length: u32,
    message: Cow<'static, str>,
}

/// The result of anything that can be refused.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An error of any kind, whose code is the status's name.
    #[cold]
    pub fn new(status: Status, message: impl Into<Cow<'static, str>>) -> Self {
        let code = match status {
            Status::Refused => "refused",
            Status::Ignored => "ignored",
            Status::Pending => "pending",
            Status::Malformed => "malformed",
            Status::Argument => "argument",
            Status::State => "state",
            Status::Rules => "rules",
            Status::Buffer => "buffer",
            Status::Limit => "limit",
            Status::Fault => "fault",
            Status::Random => "random",
            Status::File => "file",
        };
        Self(Box::new(Cause { status, code, key: None, place_length: 0, message: message.into() }))
    }

    /// A move that the rules do not allow now, for the reason that `code` names.
    #[cold]
    pub fn refusal(code: &'static str, message: impl Into<Cow<'static, str>>) -> Self {
        Self::refused(message).with_code(code)
    }

    /// A wrong setting of the rule `key`, for the reason that `code` names.
    pub fn bad_rule(code: &'static str, key: &str, message: impl Into<Cow<'static, str>>) -> Self {
        Self::rules(message).with_code(code).with_key(key)
    }

    /// A move that the rules do not allow now, with the code `refused`.
    pub fn refused(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::Refused, message)
    }

    /// A packet that no honest client sends.
    pub fn malformed(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::Malformed, message)
    }

    /// A wrong setting in a room's rules, with the code `rules`.
    pub fn rules(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::Rules, message)
    }

    pub(crate) fn ignored(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::Ignored, message)
    }

    pub(crate) fn argument(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::Argument, message)
    }

    pub(crate) fn state(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::State, message)
    }

    pub(crate) fn fault(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::Fault, message)
    }

    /// The same error under a code of its own: at most 31 bytes of `a` to `z` and `_`.
    pub fn with_code(mut self, code: &'static str) -> Self {
        self.0.code = code;
        self
    }

    pub(crate) fn with_key(mut self, key: &str) -> Self {
        self.0.key = Some(key.into());
        self
    }

    /// The same error, with `words` in front of its sentence.
    pub(crate) fn prefixed(mut self, words: &str) -> Self {
        (self.0.place_length, self.0.message) = (0, format!("{words}{self}").into());
        self
    }

    /// The same error, with its place in a file in front of its sentence.
    pub(crate) fn placed(self, place: impl fmt::Display) -> Self {
        let words = format!("{place}: ");
        let mut placed = self.prefixed(&words);
        placed.0.place_length = words.len() as u32;
        placed
    }

    pub(crate) fn place_length(&self) -> u32 {
        self.0.place_length
    }

    /// The kind of error.
    pub fn status(&self) -> Status {
        self.0.status
    }

    /// The cause, for a program to match or count. Sentences may be reworded; codes stay.
    pub fn code(&self) -> &'static str {
        self.0.code
    }

    /// The key of the rules that is at fault, if one is.
    pub fn key(&self) -> Option<&str> {
        self.0.key.as_deref()
    }

    /// The cause, in English.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}

/// Refuses a move with `code` and `cause`, unless `is_met`.
pub fn refuse_unless(is_met: bool, code: &'static str, cause: &'static str) -> Result<()> {
    if is_met { Ok(()) } else { Err(Error::refusal(code, cause)) }
}

/// As [`refuse_unless`], with the code `refused`.
pub fn require(is_met: bool, cause: &'static str) -> Result<()> {
    refuse_unless(is_met, "refused", cause)
}

/// Checks that the rule `key` lies in `range`, and words the refusal if it does not.
pub fn check_range<T: PartialOrd + fmt::Display>(
    key: &str,
    value: T,
    range: std::ops::RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    let cause = format!("\"{key}\" is {value}; it must be from {least} to {most}");
    Err(Error::bad_rule("out_of_range", key, cause))
}
