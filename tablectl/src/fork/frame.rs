//! Finding the frame in a tree that may hold several, and stale copies of their headers.

use super::cpp::{Include, Place, Preamble, Unit};
use super::family::Family;
use super::options;
use super::replaced::Replaced;
use super::settings::Settings;
use super::slots::Slots;
use super::tree::{Tree, folder_of, is_within, keep_nearest};
use anyhow::{Context, Result, bail};
use std::rc::Rc;

const USUAL_MFC: [&str; 4] = ["afxwin.h", "afxext.h", "afxcmn.h", "afxdisp.h"];

pub struct Frame {
    pub family: Family,
    /// The file that defines the interfaces.
    pub header: Rc<str>,
    /// What a module must have before that header.
    pub preamble: Vec<Preamble>,
    pub settings: Settings,
    /// The header as a module sees it.
    pub unit: Unit,
    /// The table's source. A tree may have only the SDK.
    pub table_source: Option<Rc<str>>,
    /// Where the replaced module's copy of the interfaces first differs from the frame's.
    pub stale_copy: Option<Place>,
}

/// A frame's source, or a header alone, as its own project reads it.
struct Candidate {
    file: Rc<str>,
    header: Rc<str>,
    settings: Settings,
    unit: Unit,
    slots: Slots,
}

impl Candidate {
    fn read(tree: &Tree, file: &Rc<str>, options: &options::Source) -> Result<Option<Self>> {
        let settings = Settings::of(tree, file, options)?;
        let unit = Unit::read(tree, &settings.environment(), std::slice::from_ref(file))?;
        let header = unit.record("ITableFrameSink").map(|sink| sink.place.file.clone());
        Ok(header.map(|header| Self {
            file: file.clone(),
            header,
            settings,
            slots: Slots::of(&unit),
            unit,
        }))
    }

    /// The frames that have source, or else the headers.
    fn all(tree: &Tree, options: &options::Source) -> Result<Vec<Self>> {
        let chosen = options.frame.as_ref().map(|path| tree.locate("--frame", path)).transpose()?;
        let chosen = chosen.unwrap_or_default();
        let mut found = Vec::new();
        for file in tree.sources() {
            if tree.mentions(file, &["::ConcludeGame", "OnEventGameStart"])?
                && let Some(frame) = Self::read(tree, file, options)?
                && (is_within(file, &chosen) || is_within(&frame.header, &chosen))
            {
                found.push(frame);
            }
        }
        if found.is_empty() {
            for file in tree.with_extension(&["h", "hpp"]).filter(|it| is_within(it, &chosen)) {
                if tree.mentions(file, &["ITableFrameSink", "IGameServiceManager", "virtual"])? {
                    found.extend(Self::read(tree, file, options)?.filter(|it| it.header == *file));
                }
            }
        }
        Ok(found)
    }
}

/// The frames of a tree, before one is chosen.
pub struct Frames(Vec<Candidate>);

impl Frames {
    pub fn find(tree: &Tree, options: &options::Source) -> Result<Self> {
        let found = Candidate::all(tree, options)?;
        let within = if options.frame.is_some() { "--frame" } else { "the source folder" };
        let first = found.first().with_context(|| {
            format!(
                "no header in {within} defines ITableFrameSink. Give the folder that holds \
                 GameServiceHead.h or GameServiceExport.h, and all that it includes"
            )
        })?;
        // No choice of module would help then, so this comes before such questions.
        if found.iter().all(|frame| Family::of(&frame.unit).is_err()) {
            Family::of(&first.unit)?;
        }
        Ok(Self(found))
    }

    pub fn nearest_header(&self, to: &str) -> Rc<str> {
        let mut frames: Vec<_> = self.0.iter().collect();
        keep_nearest(&mut frames, |frame| &frame.file, to);
        frames[0].header.clone()
    }

    pub fn choose(self, tree: &Tree, replaced: Option<&Replaced>) -> Result<Frame> {
        let Self(mut found) = self;
        let module_slots = replaced.map(|module| Slots::of(&module.unit));
        let from_module = |frame: &Candidate| module_slots.as_ref()?.difference(&frame.slots);
        if let Some(module) = replaced {
            let is_its_own = |frame: &Candidate| from_module(frame).is_none();
            if found.iter().any(is_its_own) {
                found.retain(is_its_own);
            }
            keep_nearest(&mut found, |frame| &frame.file, &module.file);
        }
        found.sort_by_key(|frame| frame.file.len());
        let mut others = found.iter().skip(1);
        if let Some(place) = others.find_map(|other| other.slots.difference(&found[0].slots)) {
            let choices = found.iter().map(|frame| {
                let path =
                    if frame.file == frame.header { &frame.file } else { folder_of(&frame.file) };
                format!("\n  --frame \"{path}\"")
            });
            bail!(
                "{place}: the source has frames whose interfaces differ, here for one. \
                 Choose the one that you run:{}",
                choices.collect::<String>()
            );
        }
        let frame = found.swap_remove(0);
        let stale_copy = from_module(&frame);
        Frame::of(tree, frame, replaced, stale_copy)
    }
}

impl Frame {
    fn of(
        tree: &Tree,
        frame: Candidate,
        old: Option<&Replaced>,
        stale_copy: Option<Place>,
    ) -> Result<Self> {
        let Candidate { file, header, mut settings, unit: own, slots: own_slots } = frame;
        let family = Family::of(&own)?;
        check_one_sdk(tree, &own, &header)?;
        // The component's own switch, such as GAME_SERVICE_DLL, would have a module export its classes.
        let tokens = tree.tokens(&header)?;
        let exports = |name: &str| {
            tokens.windows(8).any(|it| it[0].is(name) && it.iter().any(|it| it.is("dllexport")))
        };
        settings.defines.retain(|define| !exports(define));
        let whole = match old {
            _ if file != header => preamble_of(&own),
            // With no frame to show how the header is compiled, the old module does.
            Some(old) => {
                settings = old.settings.clone();
                preamble_of(&old.unit)
            }
            None if settings.uses_mfc => {
                USUAL_MFC.map(|it| Preamble::Line(format!("#include <{it}>"))).into()
            }
            None => Vec::new(),
        };
        let lean = whole.iter().filter(|line| matches!(line, Preamble::Line(_))).cloned().collect();
        // The frame's other headers bring its libraries, so they stay out unless they matter.
        let mut place = None;
        for preamble in [lean, whole] {
            let unit = Self::read(tree, &settings, &preamble, std::slice::from_ref(&header))?;
            place = own_slots.difference(&Slots::of(&unit));
            if place.is_none() {
                let table_source = (file != header).then_some(file);
                return Ok(Self {
                    family,
                    header,
                    preamble,
                    settings,
                    unit,
                    table_source,
                    stale_copy,
                });
            }
        }
        bail!(
            "{}: this depends on a macro that {file} defines before it includes the header. \
             Give that macro with --define",
            place.map_or(header.to_string(), |place| place.to_string())
        )
    }

    /// Reads files as the generated source includes them.
    pub fn read(
        tree: &Tree,
        settings: &Settings,
        preamble: &[Preamble],
        files: &[Rc<str>],
    ) -> Result<Unit> {
        let (mut environment, mut all) = (settings.environment(), Vec::new());
        for line in preamble {
            match line {
                Preamble::Header(file, _) => all.push(file.clone()),
                Preamble::Line(line) => {
                    let define = line.strip_prefix("#define ");
                    environment
                        .defines
                        .extend(define.map(|it| format!("{it} ").replacen(' ', "=", 1)));
                }
            }
        }
        all.extend_from_slice(files);
        Unit::read(tree, &environment, &all)
    }

    /// The sources of the frame's components: those beside the table's folder, but for games.
    pub fn sources(&self, tree: &Tree, modules: &[Rc<str>]) -> Vec<Rc<str>> {
        let Some(table) = &self.table_source else { return Vec::new() };
        let is_game = |file: &str| {
            let mut folders = modules.iter().map(|module| folder_of(module));
            folders.any(|folder| is_within(file, folder) && !is_within(table, folder))
        };
        let components = folder_of(folder_of(table));
        tree.sources().filter(|it| is_within(it, components) && !is_game(it)).cloned().collect()
    }
}

/// What a unit's precompiled header has before the interfaces.
fn preamble_of(unit: &Unit) -> Vec<Preamble> {
    let position = unit.record("ITableFrameSink").map_or(0, |sink| sink.position);
    let is_earlier =
        |line: &&Preamble| !matches!(line, Preamble::Header(_, end) if *end > position);
    unit.preamble.iter().take_while(is_earlier).cloned().collect()
}

/// A missing header's namesake in another copy of the SDK may be of any age.
fn check_one_sdk(tree: &Tree, unit: &Unit, header: &str) -> Result<()> {
    for Include { place, path, file } in &unit.includes.broken {
        let Some(found) = file else { continue };
        let folder = folder_of(found);
        let is_other_sdk = |copy: &Rc<str>| **copy != *header && folder_of(copy) == folder;
        if tree.namesakes(header).iter().any(is_other_sdk) {
            bail!(
                "{place}: there is no {path}, and {found} belongs to another copy of the SDK. \
                 Restore the file, or give --frame \"{folder}\" if your frame is built from that copy"
            );
        }
    }
    Ok(())
}
