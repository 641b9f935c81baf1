//! The lines that a table shows its people.

use crate::game::Language;

#[derive(Clone, Copy)]
pub(super) enum Text {
    NotStarted,
    HouseClosed,
    Voided,
    Dismissed,
    PlayerLeft,
    PlayedOut,
    TakenOver,
    OutOfStep,
}

/// A line that a table has shown, in any language. It is for a frame whose people do not share one.
pub fn table_line_in(language: Language, line: &str) -> Option<&'static str> {
    let says =
        |text: &Text| [Language::Zh, Language::En].iter().any(|&it| text.in_language(it) == line);
    Text::ALL.into_iter().find(says).map(|text| text.in_language(language))
}

impl Text {
    const ALL: [Self; 8] = [
        Self::NotStarted,
        Self::HouseClosed,
        Self::Voided,
        Self::Dismissed,
        Self::PlayerLeft,
        Self::PlayedOut,
        Self::TakenOver,
        Self::OutOfStep,
    ];

    pub(super) fn in_language(self, language: Language) -> &'static str {
        let (zh, en) = match self {
            Self::NotStarted => (
                "本局无法开始，请联系管理员。",
                "The round could not start. Please tell the operator.",
            ),
            Self::HouseClosed => (
                "系统坐庄已达亏损上限，暂停接受下注。",
                "The house has reached its loss limit, and takes no more bets.",
            ),
            Self::Voided => (
                "本局因服务器故障作废，不计输赢。",
                "The round is void after a server fault. Nobody wins or loses.",
            ),
            Self::Dismissed => {
                ("本局已解散，不计输赢。", "The round was dismissed. Nobody wins or loses.")
            }
            Self::PlayerLeft => ("有玩家中途退出。", "A player left the round."),
            Self::PlayedOut => (
                "有玩家中途退出，本局已由系统代打完毕，按代打结果结算。",
                "A player left the round. Bots have played it out, and their result counts.",
            ),
            Self::TakenOver => (
                "您未能按时出牌，本局由系统代打。重新进入游戏可以继续。",
                "Your move did not come in its turn, so the server plays your seat. Reconnect to take it back.",
            ),
            Self::OutOfStep => (
                "您的牌局与服务器不一致，请重新进入游戏。",
                "Your game is out of step with the server. Reconnect to go on.",
            ),
        };
        match language {
            Language::Zh => zh,
            Language::En => en,
        }
    }
}
