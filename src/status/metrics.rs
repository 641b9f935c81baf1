//! A report in Prometheus's text format.

use super::Report;
use std::fmt::{Display, Write};

struct Metrics {
    text: String,
    /// Those of every sample.
    labels: String,
}

fn label(name: &str, value: &str) -> String {
    let value = value.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
    format!("{name}=\"{value}\"")
}

impl Metrics {
    fn declare(&mut self, name: &str, help: &str) {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        _ = writeln!(self.text, "# HELP tablesink_{name} {help}\n# TYPE tablesink_{name} {kind}");
    }

    fn one(&mut self, name: &str, help: &str, value: impl Display) {
        self.declare(name, help);
        _ = writeln!(self.text, "tablesink_{name}{{{}}} {value}", self.labels);
    }

    fn by<'a>(
        &mut self,
        key: &str,
        name: &str,
        help: &str,
        samples: impl IntoIterator<Item = (&'a str, u64)>,
    ) {
        self.declare(name, help);
        for (kind, value) in samples {
            _ = writeln!(
                self.text,
                "tablesink_{name}{{{},{}}} {value}",
                self.labels,
                label(key, kind)
            );
        }
    }
}

impl Report {
    /// For Prometheus, or an exporter's folder of text files. Points are the frame's.
    pub fn to_metrics(&self) -> String {
        let (counts, total) = (&self.counts, &self.counts.total);
        let labels =
            [("module", &self.module), ("room", &self.room.to_string()), ("game", &self.game)];
        let labels = labels.map(|(name, value)| label(name, value)).join(",");
        let mut out = Metrics { text: String::new(), labels };
        let points = |amount: i64| amount as f64 / f64::from(self.scale);

        for (name, help, is_so) in [
            ("up", "1 until the room is shut down.", !self.closed),
            ("failing", "1 while the room needs its operator.", !self.problems.is_empty()),
            ("house_closed", "1 while house_loss_limit is reached.", self.house_closed),
            ("robots_resting", "1 while robot_loss_limit is reached.", self.robots_resting),
        ] {
            out.one(name, help, u8::from(is_so));
        }
        for (name, help, time) in [
            ("status_timestamp_seconds", "When this was written.", Some(self.time)),
            ("opened_timestamp_seconds", "When counting began.", counts.opened),
            ("last_round_timestamp_seconds", "When a round last ended, or 0.", counts.last_round),
        ] {
            out.one(name, help, time.unwrap_or(0));
        }
        out.one("tables_playing", "Tables with a round in play.", counts.tables_playing);
        out.by("ending", "rounds_total", "Rounds that have ended.", total.rounds.by_ending());
        let refusals = total.refusals.iter().map(|(code, &count)| (code.as_str(), count));
        out.by("code", "refusals_total", "Game messages that were turned down.", refusals);
        for (name, help, count) in [
            ("timeouts_total", "Turns that a player who was online let run out.", total.timeouts),
            ("faults_total", "Failures of a game or a wire.", total.faults),
            ("lost_records_total", "Records that could not be written.", total.lost_records),
            (
                "lost_settlements_total",
                "Settlements left out of the ledger.",
                total.lost_settlements,
            ),
            ("refused_swaps_total", "Rules or libraries that were not taken.", total.refused_swaps),
        ] {
            out.one(name, help, count);
        }
        for (name, help, amount) in [
            ("revenue_points_total", "Revenue that winners have paid.", total.revenue),
            ("house_net_points", "What the house has won since counting began.", total.house),
            ("robots_net_points", "What the robots have won since counting began.", total.robots),
            ("robots_today_points", "What the robots have won since midnight.", self.robots_today),
        ] {
            out.one(name, help, points(amount));
        }
        let longest = f64::from(counts.today.longest_call_us) / 1e6;
        out.one("longest_call_seconds", "The longest timed call to a table today.", longest);
        out.text
    }
}
