//! Finding the file that an `#include` means.

use super::lexer::Place;
use crate::fork::tree::{Tree, folder_of, join, keep_nearest};
use std::rc::Rc;

/// What a unit's includes needed, beyond their own paths.
#[derive(Default)]
pub struct Includes {
    /// Folders that the compiler must search.
    pub folders: Vec<String>,
    /// Paths in quotes that lead to no file, where they are written.
    pub broken: Vec<(Place, String)>,
}

impl Includes {
    /// `open` has the files that are being read, the outermost first.
    pub fn resolve(
        &mut self,
        tree: &Tree,
        path: &str,
        quoted: bool,
        at: &Place,
        open: &[Rc<str>],
    ) -> Option<Rc<str>> {
        let own_folder = quoted.then(|| folder_of(&at.file));
        let mut folders = own_folder.into_iter().chain(self.folders.iter().map(String::as_str));
        if let Some(found) = folders.find_map(|folder| tree.find(&join(folder, path)?)) {
            return Some(found);
        }
        if !quoted {
            return None;
        }
        // Visual C++ also looks beside each file that led here.
        for folder in open.iter().rev().map(|file| folder_of(file)) {
            if let Some(found) = join(folder, path).and_then(|path| tree.find(&path)) {
                self.folders.push(folder.into());
                return Some(found);
            }
        }
        if let Some(found) = self.by_new_folder(tree, path, at) {
            return Some(found);
        }
        // A bare name is often one of the system's, in the wrong kind of brackets.
        if !path.contains(['/', '\\']) {
            return None;
        }
        self.broken.push((at.clone(), path.to_owned()));
        // Its folder was moved or renamed. Games share file names, so it must be the only one.
        if let [only] = tree.namesakes(path) { Some(only.clone()) } else { None }
    }

    /// The project that would name the folder may be absent, or be written in CMake.
    fn by_new_folder(&mut self, tree: &Tree, path: &str, at: &Place) -> Option<Rc<str>> {
        let tail = format!("/{}", join("", path)?).to_ascii_lowercase();
        let ends_so = |file: &&Rc<str>| format!("/{file}").to_ascii_lowercase().ends_with(&tail);
        let mut files: Vec<_> = tree.namesakes(path).iter().filter(ends_so).collect();
        if tail.matches('/').count() > 1 {
            keep_nearest(&mut files, |file| file, &at.file);
        }
        let [file] = files[..] else { return None };
        self.folders.push(file[..file.len().saturating_sub(tail.len())].to_owned());
        Some(file.clone())
    }
}
