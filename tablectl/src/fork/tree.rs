//! An operator's source folder, with its files found as Windows finds them.
//!
//! A path here is relative to the folder, and has `/` between its parts.

use super::cpp::{self, Token};
use anyhow::{Context, Result, ensure};
use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;

const MAX_FILES: usize = 1_000_000;
const MAX_FILE_BYTES: u64 = 16 << 20;

pub struct Tree {
    pub root: PathBuf,
    /// Where each file is on the disk, whose names may be in GBK.
    files: BTreeMap<Rc<str>, PathBuf>,
    by_lowercase_name: HashMap<String, Vec<Rc<str>>>,
    tokens: RefCell<HashMap<Rc<str>, Rc<[Token]>>>,
}

impl Tree {
    pub fn open(folder: &Path) -> Result<Self> {
        let root = folder.canonicalize().with_context(|| folder.display().to_string())?;
        ensure!(root.is_dir(), "{} is not a folder", folder.display());
        let is_hidden = |entry: &walkdir::DirEntry| {
            entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let mut files = BTreeMap::new();
        let walk = walkdir::WalkDir::new(&root).follow_links(true).into_iter();
        // What cannot be listed is reported later, if something includes it.
        for (count, entry) in walk.filter_entry(|it| !is_hidden(it)).flatten().enumerate() {
            ensure!(count < MAX_FILES, "{} has over {MAX_FILES} files", folder.display());
            if entry.file_type().is_file() {
                files.insert(Rc::from(spell(entry.path().strip_prefix(&root)?)), entry.into_path());
            }
        }
        let mut by_lowercase_name: HashMap<String, Vec<Rc<str>>> = HashMap::new();
        for path in files.keys() {
            by_lowercase_name.entry(name_of(path).to_lowercase()).or_default().push(path.clone());
        }
        Ok(Self { root, files, by_lowercase_name, tokens: RefCell::default() })
    }

    /// The file or folder that an option names, from the current folder or from the tree's.
    pub fn locate(&self, option: &str, typed: &Path) -> Result<String> {
        let in_tree = self.root.join(join("", &typed.to_string_lossy()).unwrap_or_default());
        let places = [self.root.join(typed), typed.to_owned()].into_iter();
        let places = places.chain((in_tree != self.root).then_some(in_tree));
        let mut places = places.filter_map(|place| place.canonicalize().ok());
        let found = places.find_map(|place| place.strip_prefix(&self.root).ok().map(spell));
        found.with_context(|| format!("{option}: {} is not in the source folder", typed.display()))
    }

    pub fn with_extension<'a>(&'a self, wanted: &'a [&str]) -> impl Iterator<Item = &'a Rc<str>> {
        self.files.keys().filter(move |path| {
            let extension = name_of(path).rsplit_once('.').map_or("", |(_, it)| it);
            wanted.iter().any(|it| it.eq_ignore_ascii_case(extension))
        })
    }

    pub fn sources(&self) -> impl Iterator<Item = &Rc<str>> {
        self.with_extension(&["cpp", "cc", "cxx"])
    }

    /// The files with this one's name, in any folder.
    pub fn namesakes(&self, path: &str) -> &[Rc<str>] {
        self.by_lowercase_name.get(&name_of(path).to_lowercase()).map_or(&[], Vec::as_slice)
    }

    pub fn find(&self, path: &str) -> Option<Rc<str>> {
        let exact = self.files.get_key_value(path).map(|(path, _)| path);
        exact
            .or_else(|| self.namesakes(path).iter().find(|it| it.eq_ignore_ascii_case(path)))
            .cloned()
    }

    fn bytes(&self, path: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let read = File::open(&self.files[path])
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes));
        read.with_context(|| path.to_owned())?;
        Ok(bytes)
    }

    pub fn text(&self, path: &str) -> Result<String> {
        let bytes = self.bytes(path)?;
        ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "{path} is over the limit of 16 MiB");
        let text = tablesink::text::decode(&bytes).text;
        Ok(if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") })
    }

    /// Whether a file has all of these ASCII words. It spares decoding most of a tree.
    pub fn mentions(&self, path: &str, words: &[&str]) -> Result<bool> {
        let mut bytes = self.bytes(path)?;
        if memchr::memchr(0, &bytes).is_some() {
            bytes.retain(|&byte| byte != 0);
        }
        Ok(words.iter().all(|word| memchr::memmem::find(&bytes, word.as_bytes()).is_some()))
    }

    pub fn tokens_of<'a>(
        &self,
        paths: impl Iterator<Item = &'a Rc<str>>,
    ) -> Result<Vec<Rc<[Token]>>> {
        paths.map(|path| self.tokens(path)).collect()
    }

    pub fn tokens(&self, path: &Rc<str>) -> Result<Rc<[Token]>> {
        if let Some(tokens) = self.tokens.borrow().get(path) {
            return Ok(tokens.clone());
        }
        let tokens: Rc<[Token]> = cpp::lex(&self.text(path)?, path).into();
        self.tokens.borrow_mut().insert(path.clone(), tokens.clone());
        Ok(tokens)
    }
}

fn spell(path: &Path) -> String {
    let decode = |part: &std::ffi::OsStr| match part.to_str() {
        Some(text) => text.to_owned(),
        None => tablesink::text::decode(part.as_encoded_bytes()).text.into_owned(),
    };
    path.iter().map(decode).collect::<Vec<_>>().join("/")
}

pub fn name_of(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// Whether `path` is `folder`, or lies anywhere below it.
pub fn is_within(path: &str, folder: &str) -> bool {
    folder.is_empty()
        || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// Follows a path as a source file spells it. None if it leaves the tree.
pub fn join(folder: &str, spelled: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(spelled.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Keeps those whose path shares the most folders with `to`.
pub fn keep_nearest<T>(items: &mut Vec<T>, path: impl Fn(&T) -> &str, to: &str) {
    let shared = |item: &T| {
        path(item).split('/').zip(to.split('/')).take_while(|(one, other)| one == other).count()
    };
    let most = items.iter().map(shared).max();
    items.retain(|item| Some(shared(item)) == most);
}
