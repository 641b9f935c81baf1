//! The report as a page.

use super::cheats::Leads;
use super::plot::bars;
use super::totals::{By, Sums, Totals};
use crate::page::{self, element};
use crate::play::language::{Language, tr};
use crate::rounds::Points;

/// Of winners, and of losers, in each kind of points.
const USERS_SHOWN: usize = 15;

pub fn page(
    totals: &Totals,
    leads: Option<&Leads>,
    faults: &[String],
    language: Language,
) -> String {
    let mut body = element("p", &totals.span(language));
    body.extend(faults.iter().map(|it| element("p class=\"failed\"", it)));
    for (kind, days) in totals.days() {
        let kind = kind.name(language);
        let plot = |title: String, of: fn(&Sums) -> Points| {
            bars(
                &title,
                &days
                    .iter()
                    .map(|(day, it)| (*day, of(it).to_f64(), of(it).to_string()))
                    .collect::<Vec<_>>(),
            )
        };
        let rounds: Vec<_> =
            days.iter().map(|(day, it)| (*day, it.rounds as f64, it.rounds.to_string())).collect();
        body += &element("h2", &tr!(language, "每日：{kind}", "Each day: {kind}"));
        body += &bars(&tr!(language, "局数", "Rounds"), &rounds);
        body += &plot(tr!(language, "税收", "Revenue"), |it| it.revenue);
        body += &plot(tr!(language, "系统输赢", "The house's share"), |it| it.house);
        body += &plot(tr!(language, "机器人输赢", "The robots' net"), |it| it.robots);
    }
    if let Some(leads) = leads {
        body += &element("h2", &tr!(language, "作弊线索", "Leads on cheats"));
        body += &element("p", &leads.summary(language));
        body += &leads.sheet(language).to_html();
    }
    for (by, title) in [
        (By::Day, tr!(language, "按日期", "By day")),
        (By::Room, tr!(language, "按房间", "By room")),
        (By::Game, tr!(language, "按游戏", "By game")),
    ] {
        let mut sheet = totals.sheet(&[by], language);
        sheet.rows.extend(totals.sum_rows(&[by], language));
        body += &(element("h2", &title) + &sheet.to_html());
    }
    let mut users = totals.sheet(&[By::User], language);
    let kind_column = users.numbers.start - 1;
    let ends = |rows: &[Vec<String>]| match rows.len().checked_sub(2 * USERS_SHOWN) {
        None | Some(0) => rows.to_vec(),
        Some(_) => {
            [&rows[..USERS_SHOWN], &[vec!["…".into()]], &rows[rows.len() - USERS_SHOWN..]].concat()
        }
    };
    users.rows =
        users.rows.chunk_by(|a, b| a[kind_column] == b[kind_column]).flat_map(ends).collect();
    body += &element(
        "h2",
        &tr!(language, "赢得最多和输得最多的用户", "The users who won and lost most"),
    );
    page::page(&tr!(language, "运营报表", "Report"), &(body + &users.to_html()), language)
}
