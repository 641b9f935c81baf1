//! A bar for each day, as SVG.

use crate::page::{element, escape};
use chrono::NaiveDate;

const WIDTH: f64 = 520.0;
const HEIGHT: f64 = 170.0;
const LEFT: f64 = 84.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = HEIGHT - 24.0;

/// Each day has its value and how that is written. They come in order, and a day without rounds is a gap.
pub fn bars(title: &str, days: &[(NaiveDate, f64, String)]) -> String {
    let Some(((first, ..), (last, ..))) = days.first().zip(days.last()) else {
        return String::new();
    };
    let by_value = |a: &&(_, f64, _), b: &&(_, f64, _)| a.1.total_cmp(&b.1);
    let highest = days.iter().max_by(by_value).filter(|it| it.1 > 0.0);
    let lowest = days.iter().min_by(by_value).filter(|it| it.1 < 0.0);
    let [high, low] = [highest, lowest].map(|it| it.map_or(0.0, |it| it.1));
    if high == low {
        return String::new();
    }
    let y = |value: f64| TOP + (high - value) / (high - low) * (BOTTOM - TOP);
    let step = (WIDTH - LEFT - 10.0) / ((*last - *first).num_days() + 1) as f64;
    let mut svg = String::new();
    let marks = highest.into_iter().chain(lowest).map(|it| (it.1, it.2.as_str()));
    // A mark that would be written over the zero is left out.
    for (value, text) in marks.filter(|it| (y(it.0) - y(0.0)).abs() > 12.0).chain([(0.0, "0")]) {
        let (y, right) = (y(value), WIDTH - 10.0);
        svg += &format!("<line x1=\"{LEFT}\" x2=\"{right}\" y1=\"{y:.1}\" y2=\"{y:.1}\"/>");
        svg += &element(
            &format!("text x=\"{}\" y=\"{:.1}\" text-anchor=\"end\"", LEFT - 6.0, y + 4.0),
            text,
        );
    }
    for (day, value, text) in days {
        let (x, width) = (LEFT + ((*day - *first).num_days() as f64 + 0.1) * step, 0.8 * step);
        let (top, height) = (y(value.max(0.0)), (y(*value) - y(0.0)).abs());
        let class = if *value < 0.0 { "loss" } else { "gain" };
        svg += &format!(
            "<rect class=\"{class}\" x=\"{x:.1}\" y=\"{top:.1}\" width=\"{width:.2}\" height=\"{height:.1}\">{}</rect>",
            element("title", &format!("{day}: {text}"))
        );
    }
    for (day, x, anchor) in [(first, LEFT, "start"), (last, WIDTH - 10.0, "end")] {
        svg += &element(
            &format!("text x=\"{x}\" y=\"{}\" text-anchor=\"{anchor}\"", HEIGHT - 6.0),
            &day.to_string(),
        );
    }
    let (caption, label) = (element("figcaption", title), escape(title));
    format!(
        "<figure>{caption}<svg viewBox=\"0 0 {WIDTH} {HEIGHT}\" role=\"img\" aria-label=\"{label}\">{svg}</svg></figure>\n"
    )
}
