//! What ties a room's file of records to the one before, so that a missing day is noticed.

use super::names::Names;
use crate::hex::Hex;
use crate::record::last_hash;
use serde::Serialize;
use std::path::Path;

const DATE_LENGTH: usize = "2026-03-01".len();

/// `previous_day` in a file's first line.
#[derive(Serialize)]
pub(super) struct Link {
    date: String,
    /// Of that file's last line, unless the file is packed or damaged.
    hash: Option<Hex<32>>,
}

/// A file's place among its room's: the date, then the part.
type Order = (String, u32);

#[derive(Default)]
pub(super) struct Days {
    /// The last record written here, in case its file is moved away before the next day's first.
    written: Option<(Order, Option<Hex<32>>)>,
}

impl Days {
    pub(super) fn note_written(&mut self, names: &Names, path: &Path, hash: Hex<32>) {
        self.written = order_of(names, path).map(|order| (order, Some(hash)));
    }

    /// The link for the first line of `path`. The disk is believed first, since a library that is
    /// being replaced writes to the same files.
    pub(super) fn link_for(&self, names: &Names, path: &Path) -> Option<Link> {
        let own = order_of(names, path)?;
        let files = path.parent()?.read_dir().into_iter().flatten().flatten().map(|it| it.path());
        let earlier = files.filter_map(|file| {
            let order = order_of(names, &file).filter(|order| *order < own)?;
            Some((order, file.extension()? == "jsonl", file))
        });
        let on_disk = earlier
            .max()
            .map(|(order, is_plain, file)| (order, is_plain.then(|| last_hash(&file)).flatten()));
        let known = self.written.clone().filter(|it| it.0 < own).into_iter().chain(on_disk);
        let ((date, _), hash) =
            known.max_by_key(|(order, hash)| (order.clone(), hash.is_some()))?;
        Some(Link { date, hash })
    }
}

/// Of `Module.7.2026-03-01_2.jsonl`, which may have been packed.
fn order_of(names: &Names, path: &Path) -> Option<Order> {
    let name = path.file_name()?.to_str()?.strip_prefix(&names.rooms_own(""))?;
    let (stem, ending) = name.split_once('.')?;
    let (date, part) = stem.split_once('_').unwrap_or((stem, "1"));
    let is_date = date.len() == DATE_LENGTH && date.split('-').all(|it| it.parse::<u16>().is_ok());
    let is_records = ["jsonl", "jsonl.gz", "jsonl.zip", "zip"].contains(&ending);
    (is_date && is_records).then_some((date.to_owned(), part.parse().ok()?))
}
