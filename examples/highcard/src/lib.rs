//! 比大小: one hidden card each. Stay or fold, and the highest card takes the pot.

#![forbid(unsafe_code)]

mod messages;
mod round;
mod rules;
#[cfg(test)]
mod tests;
mod view;
mod wire;

use tablesink::room::GameEntry;

tablesink::export_module!(&[GameEntry::of::<round::Highcard>()]);
