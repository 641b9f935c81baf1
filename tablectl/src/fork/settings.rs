//! How the operator's own project compiles a folder.

use super::cpp::Environment;
use super::options::{self, System, is_plain_define};
use super::tree::{Tree, folder_of, is_within, join, name_of};
use anyhow::{Context, Result};
use roxmltree::{Document, Node};

/// What our projects choose for themselves.
const OWN_DEFINES: [&str; 11] = [
    "WIN32", "_WINDOWS", "NDEBUG", "_DEBUG", "_AFXEXT", "_AFXDLL", "_USRDLL", "_UNICODE",
    "UNICODE", "_MBCS", "_CONSOLE",
];

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Charset {
    Unicode,
    Ansi,
}

#[derive(Clone, Default)]
pub struct Settings {
    /// Those that the project builds in, Unicode first.
    pub charsets: Vec<Charset>,
    pub is_windows: bool,
    pub is_64_bit: bool,
    pub uses_mfc: bool,
    /// Whether Visual C++ is told that the source is UTF-8.
    pub is_utf8: bool,
    pub links_mfc_statically: bool,
    /// Visual Studio 2010 and later.
    pub toolset: Option<String>,
    pub cpp_standard: Option<u8>,
    pub pack: Option<u8>,
    pub defines: Vec<String>,
    pub include_folders: Vec<String>,
}

impl Settings {
    /// From the project that builds `file`, and the options.
    pub fn of(tree: &Tree, file: &str, options: &options::Source) -> Result<Self> {
        let mut settings = Self::default();
        let folder = folder_of(file);
        let beside = |kind| tree.with_extension(kind).filter(move |it| folder_of(it) == folder);
        let project = [&["vcxproj"], &["vcproj"]].into_iter().find_map(|kind| {
            // Backups have longer names.
            beside(kind).min_by_key(|path| path.len())
        });
        match project {
            Some(project) => settings.read_visual_studio(tree, project)?,
            None => settings.read_cmake(tree, folder)?,
        }
        let precompiled = join(folder, "stdafx.h").and_then(|path| tree.find(&path));
        for file in precompiled.as_deref().into_iter().chain([file]) {
            let text = tree.text(file)?.to_ascii_lowercase();
            settings.uses_mfc |= text.contains("<afx");
        }
        // An SDK with no project or source shows it only in the headers beside it.
        if project.is_none() && precompiled.is_none() {
            for header in beside(&["h"]) {
                settings.uses_mfc |= tree.mentions(header, &["AfxLoadLibrary"])?;
            }
        }
        let uses_mfc = settings.uses_mfc;
        let usual = project.is_some() || uses_mfc || cfg!(windows);
        settings.is_windows = options.system.map_or(usual, |system| system == System::Windows);
        if settings.charsets.is_empty() {
            settings.charsets.extend(uses_mfc.then_some(Charset::Unicode));
            settings.charsets.push(Charset::Ansi);
        }
        settings
            .defines
            .retain(|define| is_plain_define(define) && !OWN_DEFINES.contains(&&**define));
        settings.defines.extend(options.define.iter().cloned());
        for folder in &options.include {
            settings.include_folders.push(tree.locate("--include", folder)?);
        }
        Ok(settings)
    }

    pub fn environment(&self) -> Environment {
        let system = if self.is_windows {
            "_WIN32 WIN32 _WINDOWS _MSC_VER=1800"
        } else {
            "__linux__ __GNUC__=9"
        };
        let is_unicode = self.is_windows && self.charsets[0] == Charset::Unicode;
        let charset = if is_unicode { "_UNICODE UNICODE" } else { "" };
        let usual = format!("__cplusplus=199711 NDEBUG {system} {charset}");
        Environment {
            defines: usual
                .split_whitespace()
                .map(String::from)
                .chain(self.defines.clone())
                .collect(),
            include_folders: self.include_folders.clone(),
            pack: self.pack,
            within: None,
        }
    }

    /// The two formats keep the same settings: `.vcproj` in attributes, `.vcxproj` in elements.
    fn read_visual_studio(&mut self, tree: &Tree, project: &str) -> Result<()> {
        let text = tree.text(project)?;
        let document = Document::parse(&text).with_context(|| format!("{project} is damaged"))?;
        let mut entries = Vec::new();
        for node in document.descendants().filter(Node::is_element) {
            let Some(configuration) = configuration_of(node) else { continue };
            let own_text = (node.tag_name().name(), node.text().unwrap_or_default());
            let pairs = node.attributes().map(|it| (it.name(), it.value())).chain([own_text]);
            entries.extend(pairs.map(|(key, value)| (configuration, key, value.trim())));
        }
        let is_debug = |configuration: &str| configuration.to_lowercase().contains("debug");
        let charset_entries = entries.iter().filter(|(_, key, _)| *key == "CharacterSet");
        let charset = |value| {
            if ["1", "Unicode"].contains(&value) { Charset::Unicode } else { Charset::Ansi }
        };
        self.charsets = charset_entries.map(|&(_, _, value)| charset(value)).collect();
        self.charsets.sort();
        self.charsets.dedup();
        // The plain release build has the shortest name, and "Win32" is what nearly all frames are.
        let rank = |name: &&str| (is_debug(name), !name.ends_with("Win32"), name.len());
        let chosen = entries.iter().map(|entry| entry.0).min_by_key(rank).unwrap_or_default();
        self.is_64_bit = chosen.ends_with("x64");
        for (_, key, value) in entries.into_iter().filter(|entry| entry.0 == chosen) {
            let list = value.split([';', ',']).map(|item| item.trim().trim_matches('"'));
            match key {
                "PreprocessorDefinitions" => self.defines.extend(list.map(String::from)),
                "AdditionalIncludeDirectories" => {
                    let list = list.map(|item| item.trim_start_matches("$(ProjectDir)"));
                    let list = list.filter(|it| !it.is_empty() && !it.contains(['$', '%', ':']));
                    self.include_folders.extend(list.filter_map(|it| join(folder_of(project), it)));
                }
                "UseOfMFC" | "UseOfMfc" => {
                    self.links_mfc_statically = ["1", "Static"].contains(&value)
                }
                "AdditionalOptions" => self.is_utf8 |= value.contains("/utf-8"),
                "PlatformToolset" => self.toolset = Some(value.into()),
                "LanguageStandard" => {
                    self.cpp_standard = value.trim_start_matches("stdcpp").parse().ok()
                }
                "StructMemberAlignment" => {
                    let names =
                        ["1", "2", "3", "4", "5", "1Byte", "2Bytes", "4Bytes", "8Bytes", "16Bytes"];
                    self.pack = names.iter().position(|it| *it == value).map(|at| 1 << (at % 5));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Only what the lists above `folder` state outright: CMake is a language.
    fn read_cmake(&mut self, tree: &Tree, folder: &str) -> Result<()> {
        let applies = |path: &&std::rc::Rc<str>| {
            name_of(path) == "CMakeLists.txt" && is_within(folder, folder_of(path))
        };
        for list in tree.with_extension(&["txt"]).filter(applies) {
            let mut depth = 0;
            for line in tree.text(list)?.lines() {
                let Some((command, arguments)) = line.split_once('(') else { continue };
                let arguments = arguments.split(')').next().unwrap_or_default();
                let arguments: Vec<_> = arguments.split_whitespace().collect();
                match (&*command.trim().to_lowercase(), &arguments[..]) {
                    ("if", _) => depth += 1,
                    ("endif", _) => depth -= 1,
                    ("add_compile_options", options) => self.is_utf8 |= options.contains(&"/utf-8"),
                    _ if depth > 0 => {}
                    ("set", ["CMAKE_CXX_STANDARD", year]) => self.cpp_standard = year.parse().ok(),
                    ("add_compile_definitions" | "add_definitions", defines) => {
                        self.defines
                            .extend(defines.iter().map(|it| it.trim_start_matches("-D").into()));
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

/// Such as `Release|Win32`. None for what belongs to one file, or to another tool than the compiler.
fn configuration_of<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let is_other = |it: Node<'_, '_>| {
        ["ItemGroup", "Files", "ResourceCompile", "Midl"].contains(&it.tag_name().name())
            || (it.has_tag_name("Tool") && it.attribute("Name") != Some("VCCLCompilerTool"))
    };
    if node.ancestors().any(is_other) {
        return None;
    }
    node.ancestors().find_map(|it| match it.attribute("Condition") {
        Some(condition) => Some(condition.split_once("==")?.1.trim().trim_matches('\'')),
        None => it.attribute("Name").filter(|_| it.has_tag_name("Configuration")),
    })
}
