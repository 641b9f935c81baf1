//! `tablectl status`: how a server's rooms are, from the files that they keep writing.

use crate::play::language::{Language, tr};
use crate::room_files::read_file;
use crate::rounds::{Points, Zone};
use crate::sheet::Sheet;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tablesink::status::{Problem, Report, unix_time};
use walkdir::WalkDir;

const ENDING: &str = ".status.json";
/// The files of a folder, and of two levels of folders in it.
const DEPTH: usize = 3;

#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 1 if a room is failing, stale, closed or unreadable, or there is none."
)]
pub struct Options {
    /// The modules' folders, or status files
    #[arg(required = true, value_name = "FOLDER")]
    paths: Vec<PathBuf>,
    /// Print a JSON list, with all that each room has counted
    #[arg(long)]
    json: bool,
    /// The language [default: from the locale]
    #[arg(long)]
    lang: Option<Language>,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Playing,
    Idle,
    Failing,
    Stale,
    Closed,
    Unreadable,
}

impl State {
    pub fn of(report: &Report) -> Self {
        match report {
            _ if report.closed => Self::Closed,
            _ if report.is_stale(unix_time()) => Self::Stale,
            _ if !report.problems.is_empty() => Self::Failing,
            _ if report.counts.tables_playing > 0 => Self::Playing,
            _ => Self::Idle,
        }
    }

    pub fn is_well(self) -> bool {
        matches!(self, Self::Playing | Self::Idle)
    }

    fn name(self, language: Language) -> String {
        match self {
            Self::Playing => tr!(language, "游戏中", "playing"),
            Self::Idle => tr!(language, "空闲", "idle"),
            Self::Failing => tr!(language, "故障", "FAILING"),
            Self::Stale => tr!(language, "失联", "STALE"),
            Self::Closed => tr!(language, "已关闭", "CLOSED"),
            Self::Unreadable => tr!(language, "无法读取", "UNREADABLE"),
        }
    }
}

/// A report as JSON, with its state.
pub fn with_state(report: &Report, state: State) -> Value {
    let mut shown = json!(report);
    shown["state"] = json!(state);
    shown
}

struct Room {
    path: PathBuf,
    state: State,
    /// With what one of its points is worth.
    read: Result<(Report, Points)>,
}

pub fn run(options: &Options) -> Result<()> {
    let mut rooms = Vec::new();
    for path in &options.paths {
        rooms.extend(files_at(path)?.into_iter().map(Room::read));
    }
    let text = match options.json {
        true => format!("{:#}", Value::from_iter(rooms.iter().map(Room::to_json))),
        false => to_text(&rooms, options.lang.unwrap_or_else(Language::of_locale)),
    };
    // A monitor that reads no further must still get the verdict.
    let written = writeln!(io::stdout(), "{text}");
    let unwell = rooms.iter().filter(|room| !room.state.is_well()).count();
    ensure!(unwell == 0, "{unwell} of {} rooms are not well", rooms.len());
    Ok(written?)
}

fn files_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.metadata().with_context(|| path.display().to_string())?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let entries = WalkDir::new(path).max_depth(DEPTH).sort_by_file_name().into_iter().flatten();
    let files =
        entries.filter(|it| it.file_name().to_string_lossy().to_lowercase().ends_with(ENDING));
    let files: Vec<PathBuf> = files.map(walkdir::DirEntry::into_path).collect();
    ensure!(
        !files.is_empty(),
        "no room has run in {}: it has no MODULE.ID{ENDING}",
        path.display()
    );
    Ok(files)
}

fn to_text(rooms: &[Room], language: Language) -> String {
    let zone = Zone::default();
    let head = tr!(
        language,
        "房间,游戏,状态,上一局,在玩桌数,今日局数,税收,系统,机器人,超时,拒绝,故障,丢失记录,最长调用(ms)",
        "room,game,state,last round,playing,rounds today,revenue,house,robots,timeouts,refusals,faults,lost records,longest ms"
    );
    let head: Vec<String> = head.split(',').map(Into::into).collect();
    let rows = rooms.iter().map(|room| room.row(&zone, language)).collect();
    let remarks = rooms.iter().flat_map(|room| {
        room.remarks(&zone, language).into_iter().map(|it| format!("\n{}: {it}", room.name()))
    });
    Sheet { numbers: 4..head.len(), head, rows }.to_text() + &remarks.collect::<String>()
}

impl Room {
    fn read(path: PathBuf) -> Self {
        let read = || {
            ensure!(path.is_file(), "it is not a plain file");
            let report: Report =
                serde_json::from_str(&tablesink::text::decode(&read_file(&path)?).text)
                    .context("this is no room's status")?;
            Points::unit(report.scale).map(|unit| (report, unit))
        };
        let read = read();
        Self { state: read.as_ref().map_or(State::Unreadable, |it| State::of(&it.0)), path, read }
    }

    fn name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        name.trim_end_matches(ENDING).replace(char::is_control, "\u{FFFD}")
    }

    fn to_json(&self) -> Value {
        let mut shown = match &self.read {
            Ok((report, _)) => with_state(report, self.state),
            Err(cause) => json!({"state": self.state, "error": format!("{cause:#}")}),
        };
        shown["file"] = self.path.to_string_lossy().into();
        shown
    }

    fn row(&self, zone: &Zone, language: Language) -> Vec<String> {
        let state = self.state.name(language);
        let Ok((report, unit)) = &self.read else { return vec![self.name(), String::new(), state] };
        let (counts, today) = (&report.counts, &report.counts.today);
        let last_round = counts.last_round.map_or("-".into(), |time| zone.show(time as i64));
        let mut row = vec![self.name(), report.game.clone(), state, last_round];
        row.extend([counts.tables_playing.to_string(), today.rounds.all().to_string()]);
        row.push(unit.times(today.revenue).to_string());
        row.extend([today.house, report.robots_today].map(|it| unit.times(it).signed()));
        row.extend(
            [today.timeouts, today.all_refusals(), today.faults, today.lost_records]
                .map(|it| it.to_string()),
        );
        row.push(format!("{:.1}", f64::from(today.longest_call_us) / 1000.0));
        row
    }

    fn remarks(&self, zone: &Zone, language: Language) -> Vec<String> {
        let report = match &self.read {
            Ok((report, _)) => report,
            Err(cause) => return vec![format!("{cause:#}")],
        };
        let time = zone.show(report.time as i64);
        let silence = match self.state {
            State::Closed => Some(tr!(
                language,
                "已于 {time} 关闭。如不再开启，请删除它的状态文件。",
                "closed at {time}. If it is retired, delete its status files."
            )),
            State::Stale => Some(tr!(
                language,
                "最后一次写入在 {time}。服务器已停止，或无法写入该目录。",
                "last written at {time}. The server is down, or cannot write to the folder."
            )),
            _ => None,
        };
        let robots = tr!(
            language,
            "机器人已达到 robot_loss_limit，午夜前不再准备。",
            "the robots have reached robot_loss_limit, and rest until midnight."
        );
        let house = tr!(
            language,
            "系统亏损已达到 house_loss_limit，不再与玩家对赌。",
            "the house has reached house_loss_limit, and takes no bets."
        );
        let limits =
            [report.robots_resting.then_some(robots), report.house_closed.then_some(house)];
        let problems = report.problems.iter().map(|&problem| explain(problem, language));
        silence.into_iter().chain(problems).chain(limits.into_iter().flatten()).collect()
    }
}

fn explain(problem: Problem, language: Language) -> String {
    let what = match problem {
        Problem::Halted => tr!(
            language,
            "模块与框架不符，不会发牌",
            "the module does not fit this frame, and deals no round"
        ),
        Problem::Stalled => tr!(
            language,
            "有牌局在计时，但框架已停止调用",
            "clocks are running, but the frame has stopped calling"
        ),
        Problem::Faults => {
            tr!(language, "十分钟内游戏出过故障", "the game has failed in the last ten minutes")
        }
        Problem::Records => tr!(language, "牌局记录正在丢失", "records are being lost"),
        Problem::Ledger => tr!(language, "账本无法写入", "the ledger cannot be written"),
        Problem::SwapRefused => tr!(
            language,
            "磁盘上的规则或库已被拒绝，重启时会读取它",
            "the rules or the library on disk were refused, and a restart would read them"
        ),
        Problem::Other => tr!(
            language,
            "有此版本 tablectl 不认识的问题",
            "it has a problem that this tablectl does not know"
        ),
    };
    tr!(language, "{what}。详见日志。", "{what}. See the log.")
}
