//! The version resource, the CMake file and the Visual Studio projects.

use super::fill;
use crate::fork::Plan;
use crate::fork::cpp::Preamble;
use crate::fork::settings::Charset;
use sha2::{Digest, Sha256};

/// Each file's name and text. `folders` are the include folders, from the output folder.
pub fn projects(plan: &Plan, folders: &[String]) -> Vec<(String, String)> {
    let (stem, extension) = plan.identity.file_name();
    let version = plan.identity.file_version.map(|part| part.to_string()).join(", ");
    let names = [("stem", stem), ("extension", extension), ("version", &version)];
    let mut files = vec![
        ("version.rc".into(), fill(include_str!("templates/version.rc.in"), &names)),
        ("CMakeLists.txt".into(), cmake(plan, folders, &names)),
    ];
    if plan.frame.settings.is_windows {
        files.extend(visual_studio(plan, folders, &names));
    }
    files
}

#[derive(Clone, Copy, PartialEq)]
enum Mfc {
    Unused,
    Static,
    Shared,
}

impl Mfc {
    fn of(Plan { frame, .. }: &Plan) -> Self {
        let is_mfc = |line: &Preamble| matches!(line, Preamble::Line(it) if it.to_lowercase().contains("<afx"));
        match (frame.preamble.iter().any(is_mfc), frame.settings.links_mfc_statically) {
            (false, _) => Self::Unused,
            (true, true) => Self::Static,
            (true, false) => Self::Shared,
        }
    }

    fn runtime(self) -> &'static str {
        if self == Self::Static { "MultiThreaded" } else { "MultiThreadedDLL" }
    }

    fn defines(self) -> &'static [&'static str] {
        match self {
            Self::Unused => &[],
            Self::Static => &["_USRDLL", "_WINDLL"],
            Self::Shared => &["_USRDLL", "_WINDLL", "_AFXDLL"],
        }
    }
}

fn cmake(plan: &Plan, folders: &[String], names: &[(&str, &str)]) -> String {
    let (settings, mfc) = (&plan.frame.settings, Mfc::of(plan));
    let quoted = |folder: &String| {
        let escape = |it: char| if "\\\"$;".contains(it) { format!("\\{it}") } else { it.into() };
        format!("\n    \"{}\"", folder.chars().map(escape).collect::<String>())
    };
    let standard = settings.cpp_standard.map(|year| format!(" CXX_STANDARD {year}"));
    let utf8 = settings
        .is_utf8
        .then(|| "target_compile_options(game_module PRIVATE $<$<BOOL:${MSVC}>:/utf-8>)\n".into());
    // CMake's own choice on today's Windows is 64 bits.
    let width = (mfc != Mfc::Unused && !settings.is_64_bit)
        .then(|| include_str!("templates/width.cmake.in").into());
    let pack = settings.pack.map(|pack| {
        format!("target_compile_options(game_module PRIVATE $<IF:$<BOOL:${{MSVC}}>,/Zp{pack},-fpack-struct={pack}>)\n")
    });
    let values = [
        ("unicode", if settings.charsets[0] == Charset::Unicode { "ON" } else { "OFF" }),
        ("properties", &standard.unwrap_or_default()),
        ("folders", &folders.iter().map(quoted).collect::<String>()),
        ("defines", &settings.defines.iter().map(|it| format!(" {it}")).collect::<String>()),
        ("windows_defines", &mfc.defines().iter().map(|it| format!(" {it}")).collect::<String>()),
        ("runtime", mfc.runtime()),
        ("options", &[pack, utf8, width].into_iter().flatten().collect::<String>()),
    ];
    fill(include_str!("templates/CMakeLists.txt.in"), &[names, &values].concat())
}

/// As ASCII, so that the file's declared encoding cannot matter.
fn xml(text: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii() && !"<>&\"'".contains(letter);
    text.chars()
        .map(|it| if is_plain(it) { it.into() } else { format!("&#{};", u32::from(it)) })
        .collect()
}

fn msbuild(text: &str) -> String {
    let escape =
        |it: char| if "%$@;'".contains(it) { format!("%{:02X}", u32::from(it)) } else { it.into() };
    xml(&text.chars().map(escape).collect::<String>())
}

/// The same for the same module, so that writing it again changes nothing.
fn guid(name: &str) -> String {
    let hex: String = Sha256::digest(name).iter().map(|byte| format!("{byte:02X}")).collect();
    format!("{{{}-{}-{}-{}-{}}}", &hex[..8], &hex[8..12], &hex[12..16], &hex[16..20], &hex[20..32])
}

/// A `.vcproj` for 2003 to 2008, and a `.vcxproj` for 2010 and later.
fn visual_studio(plan: &Plan, folders: &[String], names: &[(&str, &str)]) -> [(String, String); 2] {
    let (settings, mfc, stem) = (&plan.frame.settings, Mfc::of(plan), plan.identity.file_name().0);
    let folders = folders.iter().map(|folder| folder.replace('/', "\\"));
    let usual = ["WIN32", "_WINDOWS", "NDEBUG"].iter().chain(mfc.defines().first()).copied();
    let defines: Vec<_> = usual.chain(settings.defines.iter().map(String::as_str)).collect();
    let toolset = match &settings.toolset {
        Some(toolset) => format!("<PlatformToolset>{}</PlatformToolset>", xml(toolset)),
        None => "<PlatformToolset Condition=\"'$(DefaultPlatformToolset)'!=''\">$(DefaultPlatformToolset)</PlatformToolset>".into(),
    };
    let tools_version = match settings.toolset.as_deref().and_then(|it| it.get(..3)) {
        Some("v12") => "12.0",
        Some("v14") => "14.0",
        _ => "4.0",
    };
    let pack = settings.pack.map(|pack| format!("{pack}Byte{}", if pack > 1 { "s" } else { "" }));
    let standard = settings.cpp_standard.filter(|year| (14..90).contains(year));
    let values = [
        ("guid", &*guid(stem)),
        ("platform", if settings.is_64_bit { "x64" } else { "Win32" }),
        ("defines", &defines.join(";")),
        ("folders", &folders.clone().map(|it| msbuild(&it)).collect::<Vec<_>>().join(";")),
        (
            "quoted_folders",
            &folders.map(|it| xml(&format!("\"{it}\""))).collect::<Vec<_>>().join(";"),
        ),
        ("toolset", &toolset),
        ("options", if settings.is_utf8 { "/utf-8 " } else { "" }),
        ("tools_version", tools_version),
        ("standard", &standard.map_or("Default".into(), |year| format!("stdcpp{year}"))),
        ("mfc", ["false", "Static", "Dynamic"][mfc as usize]),
        ("mfc_number", &(mfc as usize).to_string()),
        ("runtime", mfc.runtime()),
        ("runtime_number", if mfc == Mfc::Static { "0" } else { "2" }),
        ("pack", pack.as_deref().unwrap_or("Default")),
        ("pack_number", &settings.pack.map_or(0, |pack| pack.ilog2() + 1).to_string()),
    ];
    let values = [names, &values].concat();
    let project = |whole: &str, each: &str| {
        let configurations = settings.charsets.iter().map(|charset| {
            let (name, number) = if *charset == Charset::Unicode {
                ("Release_Unicode", "1")
            } else {
                ("Release", "2")
            };
            fill(each, &[&values[..], &[("name", name), ("charset_number", number)]].concat())
        });
        fill(
            whole,
            &[&values[..], &[("configurations", &configurations.collect::<String>())]].concat(),
        )
    };
    let old = project(
        include_str!("templates/project.vcproj.in"),
        include_str!("templates/configuration.vcproj.in"),
    );
    let new = project(
        include_str!("templates/project.vcxproj.in"),
        include_str!("templates/configuration.vcxproj.in"),
    );
    [(format!("{stem}.vcproj"), old), (format!("{stem}.vcxproj"), new)]
}
