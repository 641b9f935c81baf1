//! How the generated source reaches the operator's headers.
//!
//! It names them without their folders, which are often Chinese: compilers disagree on how to
//! read such a path in a source file, and project files have no such doubt.

use crate::fork::Plan;
use crate::fork::cpp::Preamble;
use crate::fork::tree::{Tree, folder_of, join, name_of};
use anyhow::{Result, bail};
use std::collections::HashMap;
use std::path::{Component, Path};
use std::rc::Rc;

pub struct Includes {
    /// In the tree, in the order of the search.
    folders: Vec<String>,
    spellings: HashMap<Rc<str>, String>,
}

impl Includes {
    pub fn of(Plan { frame, client, .. }: &Plan, tree: &Tree) -> Result<Self> {
        let earlier = frame.preamble.iter().filter_map(|line| match line {
            Preamble::Header(file, _) => Some(file),
            Preamble::Line(_) => None,
        });
        // The game's CMD_Game.h comes first, since the frame has one too.
        let messages = client.messages.as_ref();
        let files: Vec<_> = messages
            .map(|it| &it.header)
            .into_iter()
            .chain([&frame.header])
            .chain(earlier)
            .collect();
        let needed = messages.map_or(&frame.unit.includes.folders, |it| &it.include_folders);
        let mut folders: Vec<String> = Vec::new();
        let own_folders = files.iter().map(|file| folder_of(file));
        let (first, last) = (own_folders.clone().take(messages.iter().len()), own_folders);
        for folder in first.chain(needed.iter().map(String::as_str)).chain(last) {
            if !folders.iter().any(|known| known == folder) {
                folders.push(folder.into());
            }
        }
        let mut spellings = HashMap::new();
        for file in files {
            let finds = |spelled: &String| {
                let found = folders.iter().find_map(|folder| tree.find(&join(folder, spelled)?));
                spelled.is_ascii() && found.as_ref() == Some(file)
            };
            let name = name_of(file);
            let with_folder = format!("../{}/{name}", name_of(folder_of(file)));
            let Some(spelled) = [name.to_owned(), with_folder].into_iter().find(finds) else {
                bail!(
                    "{file} has a name that is not ASCII, or that another included folder has too. Rename it"
                );
            };
            spellings.insert(file.clone(), spelled);
        }
        Ok(Self { folders, spellings })
    }

    pub fn directive(&self, file: &str) -> String {
        format!("#include \"{}\"", self.spellings[file])
    }

    /// Relative where they can be, so that the two folders can move to another machine together.
    pub fn folders_from(&self, out: &Path, tree: &Tree) -> Vec<String> {
        let is_same = |(one, other): &(Component<'_>, Component<'_>)| one == other;
        let shared = out.components().zip(tree.root.components()).take_while(is_same).count();
        let root = if shared == 0 {
            // On another drive. Visual Studio does not take the verbatim form.
            let root = tree.root.to_string_lossy().replace(r"\\?\UNC\", r"\\");
            vec![root.trim_start_matches(r"\\?\").trim_end_matches('\\').replace('\\', "/")]
        } else {
            let up = out.components().skip(shared).map(|_| "..".to_owned());
            let down = tree.root.components().skip(shared);
            up.chain(down.map(|it| it.as_os_str().to_string_lossy().into_owned())).collect()
        };
        let path = |folder: &String| {
            let parts: Vec<_> =
                root.iter().chain([folder]).filter(|it| !it.is_empty()).cloned().collect();
            if parts.is_empty() { ".".into() } else { parts.join("/") }
        };
        self.folders.iter().map(path).collect()
    }
}
