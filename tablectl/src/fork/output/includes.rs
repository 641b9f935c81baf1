//! How the generated source reaches the operator's headers.
//!
//! It names them without their folders, which are often Chinese: compilers disagree on how to
//! read such a path in a source file, and project files have no such doubt.

use crate::fork::Plan;
use crate::fork::cpp::Preamble;
use crate::fork::tree::{Tree, folder_of, join, name_of};
use anyhow::{Result, bail};
use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path};
use std::rc::Rc;

const FORWARDS_FOLDER: &str = "forwards";

pub struct Includes {
    /// In the tree, in the order of the search.
    folders: Vec<String>,
    spellings: HashMap<Rc<str>, String>,
    /// Paths that the headers include in vain, and the file that each means.
    forwards: Vec<(String, Rc<str>)>,
}

impl Includes {
    pub fn of(plan: &Plan, tree: &Tree) -> Result<Self> {
        let (frame, found) = (&plan.frame, plan.includes());
        let broken = found.broken.iter().filter_map(|it| Some((&it.path, it.file.as_ref()?)));
        let miscased = found.miscased.iter().filter(|_| !frame.settings.is_windows);
        let forwards = broken.chain(miscased.map(|it| (&it.path, &it.file)));
        // A path from a drive or a root is looked for in no include folder.
        let forwards =
            forwards.filter(|(path, _)| !path.contains(':') && !path.starts_with(['/', '\\']));
        let forwards: Vec<_> = forwards.map(|(path, file)| (path.clone(), file.clone())).collect();
        let earlier = frame.preamble.iter().filter_map(|line| match line {
            Preamble::Header(file, _) => Some(file),
            Preamble::Line(_) => None,
        });
        let messages = plan.client.messages.as_ref().map(|it| &it.header);
        let files: Vec<_> = [&frame.header]
            .into_iter()
            .chain(earlier)
            .chain(forwards.iter().map(|it| &it.1))
            .collect();
        // The game's CMD_Game.h comes first, since the frame has one too.
        let first = messages
            .map(|file| folder_of(file))
            .into_iter()
            .chain(found.folders.iter().map(String::as_str));
        let mut folders: Vec<String> = Vec::new();
        for folder in first.chain(files.iter().map(|file| folder_of(file))) {
            if !folders.iter().any(|known| known == folder) {
                folders.push(folder.into());
            }
        }
        let mut spellings = HashMap::new();
        for file in files.into_iter().chain(messages) {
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
        Ok(Self { folders, spellings, forwards })
    }

    /// An include folder of ours, deep enough that no path climbs out of the output folder.
    fn forwards_folder(&self) -> Option<String> {
        let depth = self.forwards.iter().map(|(path, _)| path.matches("..").count()).max()?;
        Some(format!("{FORWARDS_FOLDER}{}", "/up".repeat(depth)))
    }

    /// One-line headers that mend those paths, so that the operator's source needs no edit.
    pub fn forwarding_files(&self) -> BTreeMap<String, String> {
        let Some(folder) = self.forwards_folder() else { return BTreeMap::new() };
        let forward = |(path, file): &(String, Rc<str>)| {
            Some((join(&folder, path)?, format!("#include <{}>\n", self.spellings[file])))
        };
        let why = "An include folder. Paths that are broken in your headers lead from here to the right files.\n";
        self.forwards
            .iter()
            .filter_map(forward)
            .chain([(format!("{folder}/README.txt"), why.into())])
            .collect()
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
        self.folders.iter().map(path).chain(self.forwards_folder()).collect()
    }
}
