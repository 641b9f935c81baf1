//! Finding the frame in a tree that may hold several, and stale copies of their headers.

use super::cpp::{Place, Preamble, Unit, spell};
use super::family::{Class, Family};
use super::options;
use super::replaced::Replaced;
use super::settings::Settings;
use super::tree::{Tree, folder_of, is_within, keep_nearest};
use anyhow::{Context, Result, bail};
use std::rc::Rc;

const FRAME_INTERFACES: [&str; 3] = ["ITableFrame", "IServerUserItem", "IAndroidUserItem"];
const SHARED_STRUCTS: [&str; 4] =
    ["tagGameServiceAttrib", "tagGameServiceOption", "tagScoreInfo", "tagUserScore"];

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
    slots: Vec<Slot>,
}

/// Something whose type and position a module depends on.
struct Slot {
    shape: String,
    place: Place,
}

fn slots(unit: &Unit) -> Vec<Slot> {
    let interfaces =
        Class::ALL.iter().flat_map(|class| class.interfaces()).chain(&FRAME_INTERFACES);
    let methods = interfaces.flat_map(|interface| unit.methods(interface)).map(|method| {
        let parameters: Vec<_> = method.parameters.iter().map(|it| unit.shape(&it.kind)).collect();
        let shape = format!("{} {} {parameters:?}", unit.shape(&method.result()), method.name.text);
        Slot { shape, place: method.name.place.clone() }
    });
    let records = SHARED_STRUCTS.iter().filter_map(|name| unit.record(name));
    let fields = records.flat_map(|record| &record.fields).map(|field| {
        let lengths: Vec<_> = field.dimensions.iter().map(|it| unit.number(it)).collect();
        // Both character sets come from one header.
        let kind =
            if spell(&field.kind) == "TCHAR" { "text".into() } else { unit.shape(&field.kind) };
        Slot {
            shape: format!("{kind} {} {lengths:?}", field.name.text),
            place: field.name.place.clone(),
        }
    });
    methods.chain(fields).collect()
}

/// Where `these` first differ from `those`.
fn difference<'a>(these: &'a [Slot], those: &[Slot]) -> Option<&'a Place> {
    let same = these.iter().zip(those).take_while(|(one, other)| one.shape == other.shape).count();
    let slot = these.get(same).or(these.last().filter(|_| same < those.len()));
    slot.map(|slot| &slot.place)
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
            slots: slots(&unit),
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
        let module_slots = replaced.map(|module| slots(&module.unit)).unwrap_or_default();
        if let Some(module) = replaced {
            let is_its_own = |frame: &Candidate| difference(&module_slots, &frame.slots).is_none();
            if found.iter().any(is_its_own) {
                found.retain(is_its_own);
            }
            keep_nearest(&mut found, |frame| &frame.file, &module.file);
        }
        found.sort_by_key(|frame| frame.file.len());
        let mut others = found.iter().skip(1);
        if let Some(place) = others.find_map(|other| difference(&other.slots, &found[0].slots)) {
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
        let stale_copy = difference(&module_slots, &frame.slots).cloned();
        Frame::of(tree, frame, stale_copy)
    }
}

impl Frame {
    fn of(tree: &Tree, frame: Candidate, stale_copy: Option<Place>) -> Result<Self> {
        let Candidate { file, header, mut settings, unit: own, slots: own_slots } = frame;
        let family = Family::of(&own)?;
        check_one_sdk(tree, &own, &header)?;
        // The component's own switch, such as GAME_SERVICE_DLL, would have a module export its classes.
        let tokens = tree.tokens(&header)?;
        let exports = |name: &str| {
            tokens.windows(8).any(|it| it[0].is(name) && it.iter().any(|it| it.is("dllexport")))
        };
        settings.defines.retain(|define| !exports(define));
        let position = own.record("ITableFrameSink").map_or(0, |sink| sink.position);
        let is_earlier =
            |line: &&Preamble| !matches!(line, Preamble::Header(_, end) if *end > position);
        let whole: Vec<_> = own.preamble.iter().take_while(is_earlier).cloned().collect();
        let lean = whole.iter().filter(|line| matches!(line, Preamble::Line(_))).cloned().collect();
        // The frame's other headers bring its libraries, so they stay out unless they matter.
        let mut place = None;
        for preamble in [lean, whole] {
            let unit = Self::read(tree, &settings, &preamble, std::slice::from_ref(&header))?;
            place = difference(&own_slots, &slots(&unit)).cloned();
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

/// A missing header's namesake in another copy of the SDK may be of any age.
fn check_one_sdk(tree: &Tree, unit: &Unit, header: &str) -> Result<()> {
    for (place, path) in &unit.includes.broken {
        let [found] = tree.namesakes(path) else { continue };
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
