//! Why a call did not do what was asked.

use std::borrow::Cow;
use std::fmt;

/// The kind of an [`Error`]. Each has a fixed number in the C interface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// A well-formed move that the rules do not allow now. An honest client can send one.
    Refused,
    /// Nothing to do: a second start, a stale timer, a message that belongs to the frame.
    Ignored,
    /// A search needs more slices.
    Pending,
    /// A packet that no honest client sends.
    Malformed,
    /// The host passed a bad pointer, size, chair or number.
    Argument,
    /// The host made a call that does not fit the table's phase.
    State,
    /// The room's rules are wrong.
    Rules,
    /// The caller's buffer is too small.
    Buffer,
    /// A stated limit was reached.
    Limit,
    /// The game panicked or broke its contract, and the round is void.
    Fault,
    /// The operating system gave no randomness.
    Random,
    /// A file could not be written.
    File,
}

/// A status, and a sentence that names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    status: Status,
    message: Cow<'static, str>,
}

/// The result of anything that can be refused.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An error of any kind. A literal message costs no allocation.
    #[cold]
    pub fn new(status: Status, message: impl Into<Cow<'static, str>>) -> Self {
        let message = message.into();
        Self { status, message }
    }

    /// A move that the rules do not allow now.
    pub fn refused(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::Refused, message)
    }

    /// A packet that no honest client sends.
    pub fn malformed(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::Malformed, message)
    }

    /// A wrong setting in a room's rules.
    pub fn rules(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::Rules, message)
    }

    pub(crate) fn ignored(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::Ignored, message)
    }

    pub(crate) fn argument(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::Argument, message)
    }

    pub(crate) fn state(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::State, message)
    }

    pub(crate) fn fault(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Status::Fault, message)
    }

    /// The kind of error.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The cause, in English.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Refuses a move with `cause`, unless `is_met`.
#[inline]
pub fn require(is_met: bool, cause: &'static str) -> Result<()> {
    if is_met { Ok(()) } else { Err(Error::refused(cause)) }
}

/// Checks that the rule `key` lies in `range`, and words the refusal if it does not.
pub fn check_range<T: PartialOrd + fmt::Display>(
    key: &str,
    value: T,
    range: std::ops::RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Error::rules(format!("\"{key}\" is {value}; it must be from {least} to {most}")))
}
