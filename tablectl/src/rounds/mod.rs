//! Finding rounds in files and folders of records and ledgers: what `verify`, `replay`, `export`
//! and `report` share.

mod brief;
mod coverage;
mod faults;
mod filter;
mod points;
mod reader;
mod scan;
mod seal;
mod sources;
mod when;
mod zone;

pub use brief::{Brief, Kind, RoundId, Seat};
pub use faults::Faults;
pub use filter::Selection;
pub use points::Points;
pub use scan::{Checks, Found, Origin, Scan};
pub use seal::Seal;
pub use sources::{DayFile, Source};
pub use zone::Zone;
