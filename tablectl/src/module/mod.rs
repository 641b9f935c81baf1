//! A module's C interface as safe types. All the tool's `unsafe` code is in this folder.

mod client;
mod files;
pub mod probe;
mod record;
mod room;
mod shuffle;
mod status;
mod table;
mod underlay;
mod wire;

pub use client::{Client, Move, RobotStep};
pub use files::Files;
pub use record::{Auditor, Records, Viewer};
pub use room::{Room, RoomInfo, Terms};
pub use shuffle::Shuffle;
pub use status::Counter;
#[cfg(test)]
pub use table::Score;
pub use table::{Host, Level, Outcome, Seat, Settlement, Table, Timer, User};
pub use underlay::Underlay;
pub use wire::{Field, Packet, PacketKind, Source, Wire, brackets};

use anyhow::{Context, anyhow, bail};
use serde_json::Value;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::ffi::{CStr, c_char};
use std::fmt;
use std::path::{Path, PathBuf};
use tablesink::ffi::*;

/// A status other than `TS_OK`, with the module's cause.
#[derive(Debug)]
pub struct Failure {
    pub status: i32,
    pub cause: String,
    /// What to match on. It is empty from a module of the first release.
    pub code: String,
    /// The key of the rules that is at fault, or else empty.
    pub key: String,
    /// How many bytes at the start of `cause` only name a place in the rules.
    place_length: usize,
}

impl Failure {
    /// One of the tool's own.
    fn new(status: i32, cause: impl Into<String>) -> Self {
        Self {
            status,
            cause: cause.into(),
            code: String::new(),
            key: String::new(),
            place_length: 0,
        }
    }

    fn lacks(extension: &str) -> Self {
        let cause = format!(
            "the library lacks the extension {extension}; rebuild it on this release of tablesink"
        );
        Self::new(TS_ERR_RULES, cause)
    }

    /// Whether the table turned a move down, and is unchanged.
    pub fn is_bad_move(&self) -> bool {
        matches!(self.status, TS_REFUSED | TS_ERR_MALFORMED)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cause.as_str() {
            "" => write!(out, "the module answered with status {}", self.status),
            cause => out.write_str(cause),
        }
    }
}

impl std::error::Error for Failure {}

pub type Result<T> = std::result::Result<T, Failure>;

/// A loaded module. It stays loaded until the process ends, so no handle can outlive it.
#[derive(Clone, Copy)]
pub struct Module {
    api: &'static TsApi,
    shuffle: Option<Shuffle>,
}

impl Module {
    pub fn find() -> anyhow::Result<Self> {
        Self::load(&Self::default_path()?)
    }

    /// The library beside this program, or else the one in `../lib`.
    pub fn default_path() -> anyhow::Result<PathBuf> {
        let program = std::env::current_exe().context("cannot tell where tablectl is")?;
        let name = format!("{DLL_PREFIX}tablesink{DLL_SUFFIX}");
        let beside = program.with_file_name(&name);
        let in_lib = program.ancestors().nth(2).map(|prefix| prefix.join("lib").join(&name));
        let places: Vec<PathBuf> = [beside].into_iter().chain(in_lib).collect();
        if let Some(path) = places.iter().find(|path| path.exists()) {
            return Ok(path.clone());
        }
        let places: Vec<String> = places.iter().map(|path| path.display().to_string()).collect();
        bail!("there is no module at {}; name one with --module FILE", places.join(" or "))
    }

    pub fn load(path: &Path) -> anyhow::Result<Self> {
        Self::open(path).with_context(|| format!("cannot load the module {}", path.display()))
    }

    fn open(path: &Path) -> anyhow::Result<Self> {
        // Given a bare name, the loader would search the system's folders and not this one.
        let path = path.canonicalize()?;
        // SAFETY: running the named library is the user's request. One that exports TsGetApi
        // promises the header's contract, and the library is never unloaded.
        unsafe {
            let library = Box::leak(Box::new(libloading::Library::new(path)?));
            let entry = library
                .get::<unsafe extern "C" fn(u32) -> *const TsApi>(b"TsGetApi")
                .map_err(|_| anyhow!("it does not export TsGetApi"))?;
            let api = whole(entry(TS_API_VERSION));
            let api = api.context("it does not offer this version of the interface")?;
            let api = Box::leak(Box::new(api));
            Ok(Self { api, shuffle: library.get(b"TsRandCard").ok().map(|it| Shuffle(*it)) })
        }
    }

    /// Its name, its version and its games.
    pub fn describe(self) -> Result<Value> {
        // SAFETY: `json` lends the buffer and the rest.
        json(|buffer, capacity, needed, error| unsafe {
            (self.api.DescribeModule)(buffer, capacity, needed, error)
        })
    }

    pub fn judge(self) -> anyhow::Result<Judge> {
        // SAFETY: the name is terminated, and stands for this struct.
        let extension = unsafe { whole((self.api.GetExtension)(JUDGE.as_ptr()).cast()) };
        Ok(Judge(extension.with_context(|| format!("the module lacks the extension {JUDGE:?}"))?))
    }
}

const JUDGE: &CStr = c"tablesink.judge/1";

/// The rules as a filter.
#[derive(Clone, Copy)]
pub struct Judge(TsJudgeExtension);

impl Judge {
    /// The JSON answer, which has `error` if the question is bad.
    pub fn ask(self, question: &[u8]) -> Result<String> {
        let length = length_of(question)?;
        // SAFETY: the question has that length, and `text` lends the rest.
        text(|buffer, capacity, needed, error| unsafe {
            (self.0.Judge)(question.as_ptr().cast(), length, buffer, capacity, needed, error)
        })
    }
}

/// A table of functions, unless it is missing or shorter than any release's.
///
/// # Safety
/// `table` is null, or points to a struct that starts with its size.
unsafe fn whole<T: Growing>(table: *const T) -> Option<T> {
    // SAFETY: the caller's promise.
    (!table.is_null()).then(|| unsafe { T::read_from(table) }.ok())?
}

const fn size<T>() -> u32 {
    size_of::<T>() as u32
}

fn length_of(bytes: &[u8]) -> Result<u32> {
    let too_long = |_| Failure::new(TS_ERR_LIMIT, "the input is too long");
    bytes.len().try_into().map_err(too_long)
}

fn terminated(chars: &[c_char]) -> String {
    let bytes = chars.iter().map(|char| char.to_ne_bytes()[0]).take_while(|&byte| byte != 0);
    String::from_utf8_lossy(&bytes.collect::<Vec<u8>>()).into_owned()
}

/// Makes a call that takes a `TsError`. Having nothing to do is no failure.
fn call(function: impl FnOnce(*mut TsError) -> i32) -> Result<()> {
    let mut error = TsError::default();
    match function(&mut error) {
        TS_OK | TS_IGNORED => Ok(()),
        status => Err(Failure {
            status,
            cause: terminated(&error.message),
            code: terminated(&error.code),
            key: terminated(&error.key),
            place_length: error.place_length as usize,
        }),
    }
}

/// Makes a call that writes text, again with a larger buffer if it asks for one.
fn text(function: impl Fn(*mut c_char, u32, *mut u32, *mut TsError) -> i32) -> Result<String> {
    let (mut capacity, mut needed) = (8192, 0);
    loop {
        let mut buffer: Vec<c_char> = vec![0; capacity as usize];
        match call(|error| function(buffer.as_mut_ptr(), capacity, &mut needed, error)) {
            Err(it) if it.status == TS_ERR_BUFFER && needed > capacity => capacity = needed,
            result => return result.map(|()| terminated(&buffer)),
        }
    }
}

fn json(function: impl Fn(*mut c_char, u32, *mut u32, *mut TsError) -> i32) -> Result<Value> {
    serde_json::from_str(&text(function)?)
        .map_err(|cause| Failure::new(TS_ERR_FAULT, format!("the module wrote bad JSON: {cause}")))
}
