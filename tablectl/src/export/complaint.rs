//! The page that answers a complaint. It has only what its reader may know.

use crate::module::Viewer;
use crate::page::{element, escape, page};
use crate::play::language::{Language, tr};
use crate::replay::round::{Replay, items};
use crate::replay::story::{Teller, plain};

pub struct Complaint<'a> {
    pub replay: &'a Replay<'a>,
    pub teller: &'a Teller,
    pub language: Language,
    /// The verdict alone, since a cause may name a card.
    pub is_sound: bool,
    pub shows_seed: bool,
}

impl Complaint<'_> {
    pub fn page(&self) -> String {
        let (round, language) = (self.replay.round, self.language);
        let mut told = self.teller.tell(self.replay);
        for (seat, row) in round.seats().iter().zip(&mut told.seats) {
            if matches!(self.replay.viewer, Viewer::Seat(chair) if seat["chair"] == chair) {
                let balance = round.points(&seat["balance"]);
                row.push(tr!(
                    language,
                    "您，开局时余额 {balance}",
                    "you, with {balance} at the start"
                ));
            }
        }
        let mut body: String = told.about.iter().map(|it| element("p", it)).collect();
        body += &table(&told.seats);

        body += &element("h2", &tr!(language, "分数", "Scores"));
        body.extend(told.stop.iter().map(|it| element("p class=\"failed\"", it)));
        body.extend(
            told.outcomes.iter().map(|(heading, rows)| element("p", heading) + &table(rows)),
        );

        body += &element("h2", &tr!(language, "发牌核对", "The check of the deal"));
        body += &self.check();

        body += &element("h2", &tr!(language, "过程", "The round"));
        let steps =
            told.steps.iter().filter(|(_, texts)| !texts.is_empty()).map(|(clock, texts)| {
                let texts: String = texts.iter().map(|it| step_text(it)).collect();
                format!("<tr>{}<td>{texts}</td></tr>\n", element("td class=\"number note\"", clock))
            });
        body +=
            &format!("<div class=\"sheet\"><table>{}</table></div>\n", steps.collect::<String>());

        let (game, id) =
            (self.teller.title_of(&round.fields["game"]), plain(&round.fields["round"]));
        page(&tr!(language, "{game} 牌局 {id}", "Round {id} of {game}"), &body, language)
    }

    fn check(&self) -> String {
        let (round, language) = (self.replay.round, self.language);
        let is_void = round.settlements().last().is_some_and(|it| it["ending"] == "voided");
        let verdict = match (self.is_sound, is_void) {
            (false, _) => tr!(
                language,
                "核对失败：这条记录与它的种子或规则不符。",
                "FAILED: this record does not follow from its seed and its rules."
            ),
            (true, true) => tr!(
                language,
                "通过：种子与承诺相符。本局作废。",
                "Passed: the seed matches its commitment. The round was void."
            ),
            (true, false) => tr!(
                language,
                "通过：种子与承诺相符，牌由该种子发出，每一步都合乎规则，分数也正确。",
                "Passed: the seed matches its commitment, the deal follows from the seed, each move was legal, and the scores are right."
            ),
        };
        let field = |key: &str| plain(&round.fields[key]);
        let mut facts = vec![
            (tr!(language, "承诺", "Commitment"), field("commitment")),
            (tr!(language, "记录的哈希", "The record's hash"), field("hash")),
        ];
        let how = match self.shows_seed {
            true => {
                facts.push((tr!(language, "种子", "Seed"), field("seed")));
                for added in items(&round.fields["entropy"]) {
                    let chair = plain(&added["chair"]);
                    facts.push((
                        tr!(language, "{chair}号位的随机数", "Seat {chair}'s entropy"),
                        plain(&added["entropy"]),
                    ));
                }
                tr!(
                    language,
                    "您可以自己核对：把文本 tablesink commitment 1、牌局编号的 16 个字节和种子的 32 个字节连起来，其 SHA-256 就是承诺。",
                    "To check it yourself: the commitment is the SHA-256 of the text \"tablesink commitment 1\", the round's 16 bytes and the seed's 32."
                )
            }
            false => tr!(
                language,
                "核对由运营方进行。种子会暴露所有人的手牌，所以没有列出。",
                "The operator ran this check. The seed is left out, since it would show every hand."
            ),
        };
        let facts = facts.iter().map(|(name, value)| {
            format!("<p>{} {}</p>\n", element("b", name), element("code", value))
        });
        element(if self.is_sound { "p class=\"passed\"" } else { "p class=\"failed\"" }, &verdict)
            + &facts.collect::<String>()
            + &element("p class=\"note\"", &how)
    }
}

fn table(rows: &[Vec<String>]) -> String {
    let row = |cells: &Vec<String>| {
        format!("<tr>{}</tr>", cells.iter().map(|it| element("td", it)).collect::<String>())
    };
    format!("<table>{}</table>\n", rows.iter().map(row).collect::<String>())
}

/// Text of several lines is a board, whose columns must line up.
fn step_text(text: &str) -> String {
    let text = text.trim_matches('\n');
    let word = |word: &str| match word.find(['♦', '♥']) {
        Some(at) => {
            let rank = word[at..].chars().skip(1).take_while(char::is_ascii_alphanumeric).count();
            let (card, rest) = word[at..].split_at('♦'.len_utf8() + rank);
            format!("{}<span class=\"red\">{card}</span>{}", escape(&word[..at]), escape(rest))
        }
        None => escape(word),
    };
    let class = if text.contains('\n') { " class=\"board\"" } else { "" };
    format!("<div{class}>{}</div>", text.split(' ').map(word).collect::<Vec<_>>().join(" "))
}
