//! The chain of a room's days: each file's first line names the file before it.

use crate::play::language::{Language, tr};
use crate::rounds::{DayFile, Source};
use std::collections::{BTreeSet, HashMap};

pub struct Days<'a> {
    chosen: &'a [&'a Source],
    /// The hashes that first lines name, and whether a sound line has had each.
    named: HashMap<&'a str, bool>,
    sound: BTreeSet<&'a str>,
}

impl<'a> Days<'a> {
    pub fn new(chosen: &'a [&'a Source]) -> Self {
        let hashes =
            chosen.iter().filter_map(|it| it.head().previous_day.as_ref()?.hash.as_deref());
        Self { chosen, named: hashes.map(|hash| (hash, false)).collect(), sound: BTreeSet::new() }
    }

    /// Any line will do, since a clock that is put back adds to a day that was over.
    pub fn note_hash(&mut self, hash: &str) {
        self.named.get_mut(hash).into_iter().for_each(|is_met| *is_met = true);
    }

    pub fn note_sound(&mut self, source: &'a Source) {
        self.sound.insert(&source.name);
    }

    /// Each file whose day before is missing or has changed, and which of the two.
    pub fn gaps(&self, all: &[Source], language: Language) -> Vec<(&'a str, String)> {
        self.chosen
            .iter()
            .filter_map(|it| Some((&*it.name, self.gap_before(it, all, language)?)))
            .collect()
    }

    fn gap_before(&self, source: &Source, all: &[Source], language: Language) -> Option<String> {
        let (link, own) = (source.head().previous_day.as_ref()?, source.day.as_ref()?);
        if link.hash.as_deref().is_some_and(|hash| self.named[hash]) {
            return None;
        }
        let is_earlier =
            |day: &DayFile| (day.room, &day.module) == (own.room, &own.module) && day < own;
        let earlier: Vec<_> =
            all.iter().filter(|it| it.day.as_ref().is_some_and(is_earlier)).collect();
        // The oldest days may have been moved away.
        earlier.first()?;
        let date = &link.date;
        let is_named =
            |it: &&&Source| it.day.as_ref().is_some_and(|day| day.date.to_string() == *date);
        let named: Vec<_> = earlier.iter().filter(is_named).collect();
        if named.is_empty() {
            return Some(tr!(
                language,
                "它的前一天 {date} 的文件缺失",
                "the day before it, {date}, is missing"
            ));
        }
        // A file that failed has been named, and one that was not read proves nothing.
        let has_changed =
            link.hash.is_some() && named.iter().all(|it| self.sound.contains(&*it.name));
        has_changed.then(|| {
            tr!(
                language,
                "它的前一天 {date} 的文件末尾被删去或改写",
                "the day before it, {date}, has lost its end or was rewritten"
            )
        })
    }
}
