//! Dates and times as people type them.

use super::zone::Zone;
use chrono::{Datelike, Days, FixedOffset, Months, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta};

const FORMS: &str = "type the year first, as in 2026-12-31, \"2026/12/31 21:40\", \
                     \"yesterday 21:40\" or 昨天21点40分";
const DAY_WORDS: [(&str, u64); 7] =
    [("today", 0), ("今天", 0), ("今", 0), ("yesterday", 1), ("昨天", 1), ("昨", 1), ("前天", 2)];
const AFTERNOON_WORDS: [&str; 4] = ["pm", "下午", "晚上", "晚"];
const MORNING_WORDS: [&str; 4] = ["am", "上午", "早上", "凌晨"];
const IDLE_WORDS: [&str; 6] = ["about", "at", "utc", "大约", "约", "左右"];

/// All the time that a text names: a month, a day, an hour, a minute or a second.
#[derive(Debug, PartialEq)]
pub struct Period {
    /// Unix seconds, both included.
    pub first: i64,
    pub last: i64,
    pub has_clock: bool,
}

pub fn period(typed: &str, zone: &Zone, today: NaiveDate) -> Result<Period, String> {
    read(typed, zone, today).ok_or_else(|| format!("{typed:?} is no date or time; {FORMS}"))
}

/// Such as `+08:00`, `+8` or `Z`.
pub fn offset(typed: &str) -> Result<FixedOffset, &'static str> {
    let read = || {
        let text = narrow(typed);
        let text = text.trim().trim_start_matches("utc");
        let (sign, digits) = match text.split_at_checked(1) {
            None | Some(("z", "")) => (1, "0"),
            Some(("-", digits)) => (-1, digits),
            _ => (1, text.trim_start_matches('+')),
        };
        let (hours, minutes) = match numbers(digits, ":")?[..] {
            [(both, 4)] => (both / 100, both % 100),
            [(hours, ..=2)] => (hours, 0),
            [(hours, ..=2), (minutes, 2)] => (hours, minutes),
            _ => return None,
        };
        FixedOffset::east_opt(sign * (hours * 60 + minutes) as i32 * 60).filter(|_| minutes < 60)
    };
    read().ok_or("an offset is such as +08:00")
}

fn read(typed: &str, zone: &Zone, today: NaiveDate) -> Option<Period> {
    let mut text = narrow(typed).replace("点半", "点30");
    let is_utc = text.contains("utc");
    let mut take =
        |word: &str| text.contains(word).then(|| text = text.replace(word, " ")).is_some();
    let days_ago = DAY_WORDS.iter().find(|(word, _)| take(word)).map(|it| it.1);
    let is_afternoon = AFTERNOON_WORDS.iter().any(|word| take(word));
    let is_morning = MORNING_WORDS.iter().any(|word| take(word));
    IDLE_WORDS.iter().for_each(|word| _ = take(word));

    let clock_start = text.find([':', '点', '时']).map_or(text.len(), |mark| {
        text[..mark].trim_end_matches(|it: char| it.is_ascii_digit()).len()
    });
    let (date, clock) = text.split_at(clock_start);
    let (clock, stated) = clock.split_at(clock.find(['+', '-', 'z']).unwrap_or(clock.len()));
    let stated = (is_utc || !stated.is_empty()).then(|| offset(stated)).transpose().ok()?;
    let zone = stated.map_or_else(|| zone.clone(), |offset| Zone::new(Some(offset)));

    let has_clock = !clock.is_empty();
    let (day, next) = match (days_ago, &numbers(date, " -/.年月日号t,")?[..]) {
        (Some(ago), []) => one_day(today.checked_sub_days(Days::new(ago)))?,
        (None, []) if has_clock => one_day(Some(today))?,
        (None, &[(year, 4), (month, ..=2)]) if !has_clock => {
            let first = NaiveDate::from_ymd_opt(year as i32, month, 1)?;
            (first, first.checked_add_months(Months::new(1))?)
        }
        (None, parts) => one_day(date_of(parts, date.contains('月'), today))?,
        _ => return None,
    };
    let (start, end): (NaiveDateTime, NaiveDateTime) = match has_clock {
        true => {
            let (time, length) = clock_of(clock, is_morning, is_afternoon)?;
            (day.and_time(time), day.and_time(time) + length)
        }
        false if is_morning || is_afternoon => return None,
        false => (day.into(), next.into()),
    };
    let last = zone.moments(end - TimeDelta::seconds(1)).1;
    Some(Period { first: zone.moments(start).0, last, has_clock })
}

fn one_day(day: Option<NaiveDate>) -> Option<(NaiveDate, NaiveDate)> {
    day.zip(day?.succ_opt())
}

/// Only 月 says which number is the month, so no other date may lack its year.
fn date_of(parts: &[(u32, usize)], names_month: bool, today: NaiveDate) -> Option<NaiveDate> {
    let date = |year: u32, month, day| NaiveDate::from_ymd_opt(year as i32, month, day);
    match *parts {
        [(year, 4), (month, ..=2), (day, ..=2)] => date(year, month, day),
        [(all, 8)] => date(all / 10_000, all / 100 % 100, all % 100),
        [(month, ..=2), (day, ..=2)] if names_month => {
            let in_year = |back| date(today.year() as u32 - back, month, day);
            (0..2).filter_map(in_year).find(|it| *it <= today)
        }
        _ => None,
    }
}

/// The time, and how long it lasts.
fn clock_of(clock: &str, is_morning: bool, is_afternoon: bool) -> Option<(NaiveTime, TimeDelta)> {
    let (hour, minute, second, seconds) = match numbers(clock, " :点时分秒")?[..] {
        [(hour, _)] => (hour, 0, 0, 3600),
        [(hour, _), (minute, _)] => (hour, minute, 0, 60),
        [(hour, _), (minute, _), (second, _)] => (hour, minute, second, 1),
        _ => return None,
    };
    let hour = match hour {
        12 if is_morning => 0,
        ..12 if is_afternoon => hour + 12,
        _ => hour,
    };
    Some((NaiveTime::from_hms_opt(hour, minute, second)?, TimeDelta::seconds(seconds)))
}

/// Each number with its count of digits, if only `marks` stand between them.
fn numbers(text: &str, marks: &str) -> Option<Vec<(u32, usize)>> {
    let parts = text.split(|it| marks.contains(it)).filter(|it| !it.is_empty());
    parts.map(|digits| Some((digits.parse().ok()?, digits.len()))).collect()
}

/// In lower case, with full-width digits and marks as ASCII.
fn narrow(text: &str) -> String {
    let narrow = |it: char| match it {
        '！'..='～' => char::from((it as u32 - '！' as u32) as u8 + b'!'),
        _ if it.is_whitespace() || "\"'“”".contains(it) => ' ',
        _ => it,
    };
    text.chars().map(narrow).collect::<String>().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(typed: &str) -> Option<String> {
        let zone = Zone::new(offset("+8").ok());
        let found = period(typed, &zone, NaiveDate::from_ymd_opt(2027, 1, 1)?).ok()?;
        Some(format!("{} {}", zone.show(found.first), found.last - found.first + 1))
    }

    #[test]
    fn one_minute_has_many_spellings() {
        for typed in [
            "2026-12-31 21:40",
            "2026/12/31  21:40 ",
            "2026.12.31T21:40",
            "20261231 21:40",
            "２０２６－１２－３１　２１：４０",
            "2026年12月31日21时40分",
            "12月31号 晚上9点40",
            "Yesterday at about 9:40 PM",
            "昨天21:40左右",
            "昨晚9点40分",
            "2026-12-31T13:40Z",
            "2026-12-31 13:40 UTC",
            "2026-12-31 08:40-05:00",
        ] {
            assert_eq!(shown(typed).as_deref(), Some("2026-12-31T21:40:00+08:00 60"), "{typed}");
        }
    }

    #[test]
    fn a_text_lasts_as_long_as_its_last_part() {
        for (typed, meant) in [
            ("2026/2", "2026-02-01T00:00:00+08:00 2419200"),
            ("2026/1/2", "2026-01-02T00:00:00+08:00 86400"),
            ("前天", "2026-12-30T00:00:00+08:00 86400"),
            ("9点", "2027-01-01T09:00:00+08:00 3600"),
            ("2026-12-31T21:40:07+08:00", "2026-12-31T21:40:07+08:00 1"),
        ] {
            assert_eq!(shown(typed).as_deref(), Some(meant), "{typed}");
        }
    }

    #[test]
    fn what_could_be_two_days_or_none_is_refused() {
        for typed in [
            "",
            "01/02/2026",
            "1/2",
            "26-12-31",
            "2026-02-30",
            "25:00",
            "昨晚",
            "soon",
            "昨天 2026-1-1",
        ] {
            assert_eq!(shown(typed), None, "{typed}");
        }
    }
}
