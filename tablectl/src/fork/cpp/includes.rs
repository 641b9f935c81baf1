//! Finding the file that an `#include` means.

use super::lexer::Place;
use crate::fork::tree::{Tree, folder_of, join, keep_nearest};
use std::rc::Rc;

/// What a unit's includes needed, beyond their own paths.
#[derive(Clone, Default)]
pub struct Includes {
    /// Folders that the compiler must search.
    pub folders: Vec<String>,
    /// Paths in quotes that lead to no file, and the only file of that name if there is one.
    pub broken: Vec<Include<Option<Rc<str>>>>,
    /// Paths that only a system that ignores case can follow.
    pub miscased: Vec<Include<Rc<str>>>,
}

#[derive(Clone)]
pub struct Include<File> {
    pub place: Place,
    pub path: String,
    pub file: File,
}

impl Includes {
    /// For a path in quotes. `open` has the files that are being read, the outermost first.
    pub fn resolve(
        &mut self,
        tree: &Tree,
        path: &str,
        at: &Place,
        open: &[Rc<str>],
    ) -> Option<Rc<str>> {
        let (place, own_folder) = (at.clone(), folder_of(&at.file));
        let known = [own_folder.to_owned()].into_iter().chain(self.folders.clone());
        // Visual C++ also looks beside each file that led here.
        let beside = open.iter().rev().map(|file| folder_of(file).to_owned());
        let unlisted = std::iter::once_with(|| unlisted_folder(tree, path, at)).flatten();
        for folder in known.chain(beside).chain(unlisted) {
            let Some(spelled) = join(&folder, path) else { continue };
            let Some(file) = tree.find(&spelled) else { continue };
            if *file != spelled {
                self.miscased.push(Include { place, path: path.into(), file: file.clone() });
            }
            if folder != own_folder && !self.folders.contains(&folder) {
                self.folders.push(folder);
            }
            return Some(file);
        }
        // A bare name is often one of the system's, in the wrong kind of brackets.
        if !path.contains(['/', '\\']) {
            return None;
        }
        // Its folder was moved or renamed. Games share file names, so it must be the only one.
        let file = if let [only] = tree.namesakes(path) { Some(only.clone()) } else { None };
        self.broken.push(Include { place, path: path.into(), file: file.clone() });
        file
    }

    /// For a path in angle brackets. None for the system's headers.
    pub fn resolve_bracketed(&self, tree: &Tree, path: &str) -> Option<Rc<str>> {
        self.folders.iter().find_map(|folder| tree.find(&join(folder, path)?))
    }
}

/// The files whose path ends so, each with the folder that it would be found from.
fn ending_in(tree: &Tree, path: &str) -> Vec<(Rc<str>, String)> {
    let Some(tail) = join("", path).map(|it| format!("/{it}").to_ascii_lowercase()) else {
        return Vec::new();
    };
    let files = tree.namesakes(path).iter();
    let files = files.filter(|file| format!("/{file}").to_ascii_lowercase().ends_with(&tail));
    files.map(|file| (file.clone(), file[..file.len().saturating_sub(tail.len())].into())).collect()
}

/// The project that would list the folder may be absent, or be written in CMake.
fn unlisted_folder(tree: &Tree, path: &str, at: &Place) -> Option<String> {
    let mut copies = ending_in(tree, path);
    if path.contains(['/', '\\']) {
        keep_nearest(&mut copies, |copy| &copy.0, &at.file);
    }
    copies.pop().filter(|_| copies.is_empty()).map(|(_, folder)| folder)
}
