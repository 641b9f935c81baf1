//! Sums by day, room, game and user.

use crate::play::language::{Language, tr};
use crate::rounds::{Brief, Kind, Points, Zone};
use crate::sheet::Sheet;
use chrono::NaiveDate;
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum By {
    Day,
    Room,
    Game,
    User,
}

/// In a row of days, rooms or games, the last four sum to zero unless points are awarded.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Sums {
    pub rounds: u64,
    /// The people's, after revenue. In a user's row, that user's.
    pub score: Points,
    pub revenue: Points,
    pub house: Points,
    pub robots: Points,
}

/// What a row is of. A part that it is not divided by is none.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
struct Key<'a> {
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_text")]
    day: Option<NaiveDate>,
    /// Within: none for records that name no room.
    #[serde(skip_serializing_if = "Option::is_none")]
    room: Option<Option<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    user: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    robot: Option<bool>,
}

fn as_text<S: serde::Serializer>(
    day: &Option<NaiveDate>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    day.map(|it| it.to_string()).serialize(serializer)
}

type Cells = BTreeMap<(NaiveDate, Option<u32>, Kind), Sums>;

pub struct Totals {
    zone: Zone,
    /// Count this user's seat alone.
    only_user: Option<u32>,
    by_game: BTreeMap<String, Cells>,
    users: HashMap<u32, User>,
    times: Option<(i64, i64)>,
}

#[derive(Default)]
struct User {
    is_robot: bool,
    kinds: BTreeMap<Kind, Sums>,
}

#[derive(Serialize)]
pub struct Json<'a> {
    total: Row<'a>,
    days: Vec<Row<'a>>,
    rooms: Vec<Row<'a>>,
    games: Vec<Row<'a>>,
    users: Vec<Row<'a>>,
}

#[derive(Default, Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    key: Key<'a>,
    #[serde(flatten)]
    sums: Sums,
    kinds: BTreeMap<Kind, Sums>,
}

impl Sums {
    fn add(&mut self, other: &Self) {
        self.rounds += other.rounds;
        self.score += other.score;
        self.revenue += other.revenue;
        self.house += other.house;
        self.robots += other.robots;
    }
}

impl Totals {
    pub fn new(zone: Zone, only_user: Option<u32>) -> Self {
        Self { zone, only_user, by_game: BTreeMap::new(), users: HashMap::new(), times: None }
    }

    pub fn is_empty(&self) -> bool {
        self.times.is_none()
    }

    pub fn add(&mut self, round: &Brief) {
        let house = if self.only_user.is_none() { round.house } else { Points::default() };
        let mut sums = Sums { rounds: 1, house, ..Sums::default() };
        for seat in
            round.seats.iter().filter(|seat| self.only_user.is_none_or(|it| it == seat.user))
        {
            sums.revenue += seat.revenue;
            *(if seat.is_robot { &mut sums.robots } else { &mut sums.score }) += seat.score;
            let user = self.users.entry(seat.user).or_default();
            user.is_robot |= seat.is_robot;
            let robots = if seat.is_robot { seat.score } else { Points::default() };
            let own = Sums {
                rounds: 1,
                score: seat.score,
                revenue: seat.revenue,
                robots,
                ..Sums::default()
            };
            user.kinds.entry(round.kind).or_default().add(&own);
        }
        let key = (self.zone.at(round.time).date_naive(), round.room, round.kind);
        match self.by_game.get_mut(&round.game) {
            Some(cells) => cells.entry(key).or_default().add(&sums),
            None => _ = self.by_game.insert(round.game.clone(), [(key, sums)].into()),
        }
        let (first, last) = self.times.unwrap_or((round.time, round.time));
        self.times = Some((first.min(round.time), last.max(round.time)));
    }

    pub fn span(&self, language: Language) -> String {
        let (first, last) = self.times.unwrap_or_default();
        let (first, last) = (self.zone.show(first), self.zone.show(last));
        let user = self
            .only_user
            .map(|id| tr!(language, "，仅用户 {id}", ", user {id} alone"))
            .unwrap_or_default();
        tr!(language, "{first} 至 {last}{user}", "From {first} to {last}{user}")
    }

    fn rows(&self, by: &[By]) -> Vec<Row<'_>> {
        let mut rows = BTreeMap::<Key<'_>, BTreeMap<Kind, Sums>>::new();
        if by.contains(&By::User) {
            let key = |id, user: &User| Key {
                user: Some(id),
                robot: Some(user.is_robot),
                ..Key::default()
            };
            rows.extend(self.users.iter().map(|(&id, user)| (key(id, user), user.kinds.clone())));
        } else {
            for (game, cells) in &self.by_game {
                for (&(day, room, kind), sums) in cells {
                    let key = Key {
                        day: by.contains(&By::Day).then_some(day),
                        room: by.contains(&By::Room).then_some(room),
                        game: by.contains(&By::Game).then_some(game),
                        ..Key::default()
                    };
                    rows.entry(key).or_default().entry(kind).or_default().add(sums);
                }
            }
        }
        let row = |(key, kinds): (_, BTreeMap<Kind, Sums>)| {
            let mut sums = Sums::default();
            kinds.values().for_each(|it| sums.add(it));
            Row { key, sums, kinds }
        };
        rows.into_iter().map(row).collect()
    }

    pub fn to_json(&self) -> Json<'_> {
        let [days, rooms, games, users] =
            [By::Day, By::Room, By::Game, By::User].map(|by| self.rows(&[by]));
        Json { total: self.rows(&[]).pop().unwrap_or_default(), days, rooms, games, users }
    }

    /// For each kind of points, the days that have any.
    pub fn days(&self) -> BTreeMap<Kind, Vec<(NaiveDate, Sums)>> {
        let mut days = BTreeMap::<_, Vec<_>>::new();
        for Row { key, kinds, .. } in self.rows(&[By::Day]) {
            kinds.into_iter().for_each(|(kind, sums)| {
                days.entry(kind).or_default().extend(key.day.zip(Some(sums)))
            });
        }
        days
    }

    /// Users come by kind, the biggest winner first.
    pub fn sheet(&self, by: &[By], language: Language) -> Sheet {
        let of_users = by.contains(&By::User);
        let rows = self.rows(by);
        let mut lines: Vec<_> =
            rows.iter().flat_map(|row| row.kinds.iter().map(|it| (row.key, *it.0, it.1))).collect();
        if of_users {
            lines.sort_by_key(|&(_, kind, sums)| (kind, std::cmp::Reverse(sums.score)));
        }
        let name = |by: &By| match by {
            By::Day => vec![tr!(language, "日期", "Day")],
            By::Room => vec![tr!(language, "房间", "Room")],
            By::Game => vec![tr!(language, "游戏", "Game")],
            By::User => vec![tr!(language, "用户", "User"), tr!(language, "身份", "Who")],
        };
        let mut head: Vec<_> =
            by.iter().flat_map(name).chain([tr!(language, "类型", "Points")]).collect();
        let first_number = head.len();
        head.extend([
            tr!(language, "局数", "Rounds"),
            tr!(language, "玩家输赢", "Score"),
            tr!(language, "税收", "Revenue"),
        ]);
        if !of_users {
            head.extend([
                tr!(language, "系统输赢", "House"),
                tr!(language, "机器人输赢", "Robots"),
            ]);
        }
        let line = |(key, kind, sums): (Key<'_>, Kind, &Sums)| {
            by.iter()
                .flat_map(|&by| key.cells(by, language))
                .chain(figures(kind, sums, language))
                .take(head.len())
                .collect()
        };
        Sheet {
            rows: lines.into_iter().map(line).collect(),
            numbers: first_number..head.len(),
            head,
        }
    }

    /// What goes under a [`Self::sheet`] that people read.
    pub fn sum_rows(&self, by: &[By], language: Language) -> Vec<Vec<String>> {
        let total = self.rows(&[]).pop().filter(|_| !by.contains(&By::User)).unwrap_or_default();
        let row = |(&kind, sums): (&Kind, &Sums)| {
            let mut row = vec![tr!(language, "合计", "Total")];
            row.resize(by.len(), String::new());
            row.into_iter().chain(figures(kind, sums, language)).collect()
        };
        total.kinds.iter().map(row).collect()
    }
}

impl Key<'_> {
    fn cells(&self, by: By, language: Language) -> Vec<String> {
        fn text(part: Option<impl ToString>) -> String {
            part.map_or_else(|| "?".into(), |it| it.to_string())
        }
        match by {
            By::Day => vec![text(self.day)],
            By::Room => vec![text(self.room.flatten())],
            By::Game => vec![text(self.game)],
            By::User if self.robot == Some(true) => {
                vec![text(self.user), tr!(language, "机器人", "robot")]
            }
            By::User => vec![text(self.user), tr!(language, "真人", "person")],
        }
    }
}

fn figures(kind: Kind, sums: &Sums, language: Language) -> impl Iterator<Item = String> + use<> {
    let points = [sums.score, sums.revenue, sums.house, sums.robots].map(|it| it.to_string());
    [kind.name(language), sums.rounds.to_string()].into_iter().chain(points)
}
