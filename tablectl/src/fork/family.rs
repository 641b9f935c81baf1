//! What each adapter implements and calls.

use super::cpp::{Method, Unit};
use anyhow::{Context, Result, bail, ensure};

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    Classic,
    Modern,
}

/// The classes that an adapter gives the frame.
#[derive(Clone, Copy, PartialEq)]
pub enum Class {
    Table,
    Robot,
    Manager,
}

impl Class {
    pub const ALL: [Self; 3] = [Self::Table, Self::Robot, Self::Manager];

    pub fn interfaces(self) -> &'static [&'static str] {
        match self {
            Self::Table => &["ITableFrameSink", "ITableUserAction"],
            Self::Robot => &["IAndroidUserItemSink"],
            Self::Manager => &["IGameServiceManager"],
        }
    }

    pub fn methods(self, unit: &Unit) -> impl Iterator<Item = (&'static str, &Method)> {
        let of = |&interface| unit.methods(interface).into_iter().map(move |it| (interface, it));
        self.interfaces().iter().flat_map(of)
    }
}

// A signature is the result, the name and the parameters, in `Unit::shape`'s words. `n` is any
// number. A fork may lack those that begin with `?`.

const UNKNOWN_EX: &str = "void Release; * QueryInterface & u32";

const CLASSIC_TABLE: &str = "bool InitTableFrameSink *; void RepositTableFrameSink; \
    n GetGameStartMode; bool IsUserPlaying u16; bool OnEventGameStart; \
    bool OnEventGameEnd u16 * u8; bool SendGameScene u16 * u8 bool; bool OnTimerMessage u16 u32; \
    bool OnGameMessage u16 * u16 *; bool OnFrameMessage u16 * u16 *; \
    bool OnActionUserOffLine u16 *; ? bool OnActionUserReConnect u16 *; \
    bool OnActionUserSitDown u16 * bool; bool OnActionUserStandUp u16 * bool; \
    ? bool OnActionUserReady u16 * * u16";

const CLASSIC_ROBOT: &str = "bool InitUserItemSink *; bool RepositUserItemSink; \
    bool OnEventTimer u32; bool OnEventGameMessage u16 * u16; ? bool OnEventFrameMessage u16 * u16; \
    bool OnEventGameScene u8 bool * u16; ? void OnEventUserEnter * bool; \
    ? void OnEventUserLeave * bool; ? void OnEventUserScore * bool; \
    ? void OnEventUserStatus * bool; ? void OnEventUserSegment * bool";

const CLASSIC_MANAGER: &str = "void GetGameServiceAttrib &; bool RectifyServiceOption *; \
    * CreateTableFrameSink & u32; * CreateAndroidUserItemSink & u32";

const MODERN_TABLE: &str = "bool Initialization *; ? void RepositionSink; \
    ? void RepositionSink bool; ? n QueryConsumeQuota *; ? n QueryLessEnterScore u16 *; \
    ? bool QueryBuckleServiceCharge u16; bool OnEventGameStart; bool OnEventGameConclude u16 * u8; \
    bool OnEventSendGameScene u16 * u8 bool; bool OnTimerMessage u32 u32; \
    ? bool OnDataBaseMessage u16 * u16; ? bool OnUserScroeNotify u16 * u8; \
    bool OnGameMessage u16 * u16 *; bool OnFrameMessage u16 * u16 *; ? void SetGameBaseScore n; \
    ? void SetPrivateInfo u8 u32; ? bool OnActionUserOffLine u16 *; \
    ? bool OnActionUserConnect u16 *; ? bool OnActionUserPour u16 *; \
    bool OnActionUserSitDown u16 * bool; bool OnActionUserStandUp u16 * bool; \
    ? bool OnActionUserOnReady u16 * * u16";

const MODERN_ROBOT: &str = "bool Initialization *; bool RepositionSink; bool OnEventTimer u32; \
    bool OnEventGameMessage u16 * u16; ? bool OnEventFrameMessage u16 * u16; \
    bool OnEventSceneMessage u8 bool * u16; ? void OnEventUserEnter * bool; \
    ? void OnEventUserLeave * bool; ? void OnEventUserScore * bool; ? void OnEventUserStatus * bool";

const MODERN_MANAGER: &str = "bool GetServiceAttrib &; bool RectifyParameter &; \
    * CreateTableFrameSink & u32; * CreateAndroidUserItemSink & u32; \
    ? * CreateGameDataBaseEngineSink & u32";

/// What the adapter calls in a private room. `private_calls.hpp` looks for the same.
const PRIVATE_CALLS: [(&str, &str); 6] = [
    ("ITableFrame", "* GetGameRule"),
    ("ITableFrame", "u8 GetDataBaseMode"),
    ("ITableFrame", "u32 GetTableOwner"),
    ("ITableFrame", "bool IsPersonalRoomDisumme"),
    ("ITableFrame", "void SetTableChairCount u16"),
    ("IServerUserItem", "bool WriteUserScore n n n n u8 u32 u32"),
];

/// Whether a frame has private rooms that the adapter can run.
#[derive(PartialEq)]
pub enum PrivateRooms {
    None,
    Usable { room_type: u16 },
    Lacking { interface: &'static str, method: &'static str },
}

impl PrivateRooms {
    pub fn of(unit: &Unit) -> Self {
        let room_type = unit.number(&unit.expand("GAME_GENRE_PERSONAL"));
        let Some(room_type @ 1..) = room_type.and_then(|it| u16::try_from(it).ok()) else {
            return Self::None;
        };
        let lacking = |(interface, signature): (&'static str, &'static str)| {
            let signature: Vec<_> = signature.split(' ').collect();
            let has = unit.methods(interface).iter().any(|it| fits(&signature, &words(unit, it)));
            (!has).then_some(Self::Lacking { interface, method: signature[1] })
        };
        PRIVATE_CALLS.into_iter().find_map(lacking).unwrap_or(Self::Usable { room_type })
    }

    /// Whether this method of the sink only announces a room, whose rules the adapter asks for itself.
    pub fn is_announced_by(&self, name: &str) -> bool {
        matches!(self, Self::Usable { .. })
            && ["SetGameRule", "SetPersonalGameRule"].contains(&name)
    }
}

/// A method's result, name and parameters.
fn words(unit: &Unit, method: &Method) -> Vec<String> {
    let parameters = method.parameters.iter().map(|parameter| unit.shape(&parameter.kind));
    [unit.shape(&method.result()), method.name.text.to_string()]
        .into_iter()
        .chain(parameters)
        .collect()
}

fn fits(signature: &[&str], words: &[String]) -> bool {
    let is_number =
        |word: &str| word.strip_prefix(['i', 'u', 'f']).is_some_and(|it| it.parse::<u8>().is_ok());
    let is_alike =
        |(ours, theirs): (&&str, &String)| ours == theirs || (*ours == "n" && is_number(theirs));
    signature.len() == words.len() && signature.iter().zip(words).all(is_alike)
}

impl Family {
    pub fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Modern => "modern",
        }
    }

    /// The family whose adapter fits, or what keeps the nearer one from fitting.
    pub fn of(unit: &Unit) -> Result<Self> {
        let sink = unit.record("ITableFrameSink").context("no ITableFrameSink is defined")?;
        let has = |name| unit.methods(&sink.name).iter().any(|method| method.name.is(name));
        let no_fit = "No adapter fits this frame, and no option settles that";
        if let Some(method) = unit.methods("IUnknownEx").iter().find(|it| it.name.is("IsValid")) {
            let place = &method.name.place;
            bail!("{place}: IUnknownEx has IsValid, as in the frames before 6.6. {no_fit}");
        }
        let family = if has("OnEventGameEnd") { Self::Classic } else { Self::Modern };
        let mut faults =
            Class::ALL.iter().flat_map(|&class| family.faults(unit, class)).collect::<Vec<_>>();
        faults.extend(family.absent_calls(unit));
        faults.extend(family.check_calls(unit).err().map(|fault| fault.to_string()));
        ensure!(
            faults.is_empty(),
            "{}: these interfaces are nearest to the {} family's, but\n  {}\n{no_fit}",
            sink.place,
            family.name(),
            faults.join("\n  ")
        );
        Ok(family)
    }

    /// Each signature, and whether the adapter is of no use without it.
    fn signatures(self, class: Class) -> impl Iterator<Item = (Vec<&'static str>, bool)> {
        let own = match (self, class) {
            (Self::Classic, Class::Table) => CLASSIC_TABLE,
            (Self::Classic, Class::Robot) => CLASSIC_ROBOT,
            (Self::Classic, Class::Manager) => CLASSIC_MANAGER,
            (Self::Modern, Class::Table) => MODERN_TABLE,
            (Self::Modern, Class::Robot) => MODERN_ROBOT,
            (Self::Modern, Class::Manager) => MODERN_MANAGER,
        };
        UNKNOWN_EX.split(';').chain(own.split(';')).map(|signature| {
            let words = signature.split_whitespace().filter(|word| *word != "?");
            (words.collect(), !signature.contains('?'))
        })
    }

    pub fn implements(self, unit: &Unit, class: Class, method: &Method) -> bool {
        let words = words(unit, method);
        !method.is_const && self.signatures(class).any(|(signature, _)| fits(&signature, &words))
    }

    fn faults(self, unit: &Unit, class: Class) -> Vec<String> {
        if let Some(absent) = class.interfaces().iter().find(|name| unit.record(name).is_none()) {
            return vec![format!("there is no {absent}")];
        }
        if unit.record("IUnknownEx").is_none() {
            return vec!["IUnknownEx is in no file that they include: is the folder whole?".into()];
        }
        let fault = |(signature, is_needed): (Vec<&str>, bool)| {
            let name = signature[1];
            let named: Vec<_> = class.methods(unit).filter(|(_, it)| it.name.is(name)).collect();
            match named.first() {
                None => is_needed.then(|| format!("{} has no {name}", class.interfaces()[0])),
                _ if named.iter().any(|(_, it)| self.implements(unit, class, it)) => None,
                // An empty override of these would lose nothing.
                _ if !is_needed && !["RepositionSink", "OnActionUserOffLine"].contains(&name) => {
                    None
                }
                Some((_, it)) => {
                    Some(format!("{}: {} is another signature", it.name.place, it.declaration(&[])))
                }
            }
        };
        let mut faults: Vec<_> = self.signatures(class).filter_map(fault).collect();
        faults.dedup();
        faults
    }

    /// What no game can be played without, and this frame has dropped or renamed.
    fn absent_calls(self, unit: &Unit) -> Vec<String> {
        let shared = "GetChairCount SetGameStatus SetGameTimer SendTableData SendGameScene";
        let own = match self {
            Self::Classic => "GetServerUserItem SendUserData",
            Self::Modern => "GetTableUserItem SendUserItemData GetCellScore CalculateRevenue",
        };
        let of_table = shared.split(' ').chain(own.split(' ')).map(|name| ("ITableFrame", name));
        let of_user =
            ["GetUserID", "GetUserScore", "GetUserStatus"].map(|it| ("IServerUserItem", it));
        let is_absent = |(interface, name): &(&str, &str)| {
            !unit.methods(interface).iter().any(|it| it.name.is(name))
        };
        let mut absent: Vec<_> = of_table.chain(of_user).filter(is_absent).collect();
        absent.dedup_by_key(|(interface, _)| *interface);
        absent.iter().map(|(interface, name)| format!("{interface} has no {name}")).collect()
    }

    /// The frame's methods that differ between forks. Nothing is made up for an unknown argument.
    fn check_calls(self, unit: &Unit) -> Result<()> {
        let calls: [&[&str]; 2] = match self {
            Self::Classic => [&["bool WriteUserScore u16 n n n"], &["bool ConcludeGame"]],
            Self::Modern => [
                &["bool WriteUserScore u16 &", "bool WriteUserScore u16 n u8"],
                &["bool ConcludeGame u8", "bool ConcludeGame u8 * u16"],
            ],
        };
        for signatures in calls {
            let name = signatures[0].split(' ').nth(1).unwrap_or_default();
            let methods = unit.methods("ITableFrame");
            let named: Vec<_> = methods.iter().filter(|method| method.name.is(name)).collect();
            let first = named.first().with_context(|| format!("ITableFrame has no {name}"))?;
            let is_callable = |method: &&&Method| {
                let words = words(unit, method);
                let needed = 2 + method.parameters.iter().filter(|it| !it.has_default).count();
                signatures.iter().map(|it| it.split(' ').collect::<Vec<_>>()).any(|signature| {
                    let given = words.get(..signature.len().max(needed)).unwrap_or_default();
                    fits(&signature, given)
                })
            };
            let (place, declaration) = (&first.name.place, first.declaration(&[]));
            ensure!(
                named.iter().any(is_callable),
                "{place}: {declaration} takes unknown arguments"
            );
        }
        Ok(())
    }
}
