//! The folder that is written.

use super::*;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};

fn with_visual_studio() -> Tree {
    let tree = Tree::modern();
    let project = encoding_rs::GBK.encode(include_str!("source/GameServer.vcproj")).0;
    tree.put("服务器组件/游戏服务器/GameServer.vcproj", project);
    let precompiled =
        "#define WINVER 0x0501\n#include <afxwin.h>\n#pragma comment(lib, \"../Kernel.lib\")\n";
    tree.put("服务器组件/游戏服务器/Stdafx.h", precompiled).edit(
        TABLE,
        "#include",
        "#include \"StdAfx.h\"\n#include",
    );
    tree.append(
        MODERN,
        "#ifdef GAME_SERVICE_DLL\n#define GAME_SERVICE_CLASS _declspec(dllexport)\n#endif",
    );
    tree.put(
        "游戏组件/斗地主/服务器/Server.rc",
        "VS_VERSION_INFO VERSIONINFO\n FILEVERSION 6,7,0,5\n",
    );
    tree
}

#[test]
fn the_projects_have_the_frames_settings() {
    let tree = with_visual_studio();
    tree.report("");
    let source = tree.written("module.cpp");
    assert_has(
        &source,
        &["#define WINVER 0x0501\r\n#include <afxwin.h>\r\n#include \"GameServiceHead.h\""],
    );
    assert!(!source.contains("Kernel.lib"));
    assert_has(&tree.written("version.rc"), &["FILEVERSION 6, 7, 0, 5"]);
    for (name, parts) in [
        ("LandServer.vcproj", ["Version=7.10", "UseOfMFC=2", "CharacterSet=1", "\\LandServer.DLL"]),
        (
            "LandServer.vcxproj",
            ["UseOfMfc=Dynamic", "CharacterSet=Unicode", "TargetName=LandServer", "TargetExt=.DLL"],
        ),
    ] {
        let text = tree.written(name);
        let mut settings = String::new();
        for node in roxmltree::Document::parse(&text).unwrap().descendants() {
            settings +=
                &format!("{}={}\n", node.tag_name().name(), node.text().unwrap_or_default());
            settings.extend(node.attributes().map(|it| format!("{}={}\n", it.name(), it.value())));
        }
        assert_has(&settings, &parts);
        assert_has(
            &settings,
            &["..\\源码 1\\服务器组件\\游戏服务", "WIN32;_WINDOWS;NDEBUG;_USRDLL;WITH_CLUBS=2"],
        );
        assert_has(
            &settings,
            &["=Release|Win32", "=Release_Unicode|Win32", "module.cpp", "version.rc"],
        );
        assert!(
            !settings.contains("ONLY_") && !settings.contains("GAME_SERVICE_DLL"),
            "{settings}"
        );
    }
}

#[test]
fn all_that_a_compiler_reads_is_ascii() {
    let tree = with_visual_studio();
    tree.report("--name 斗\"地主??/");
    assert_has(&tree.written("module.cpp"), &[r#""\346\226\227\"\345\234\260\344\270\273\?\?/""#]);
    let files = walkdir::WalkDir::new(tree.out()).into_iter().map(|it| it.unwrap().into_path());
    let read: Vec<_> = files.filter(|it| it.extension().is_some_and(|it| it != "txt")).collect();
    assert!(read.len() > 20);
    for path in read {
        assert!(fs::read(&path).unwrap().is_ascii(), "{}", path.display());
    }
}

#[test]
fn the_module_loads_the_library_whose_game_it_is() {
    let tree = Tree::modern();
    let studios = tree.0.path().join(format!("{DLL_PREFIX}studio{DLL_SUFFIX}"));
    fs::copy(crate::library(), &studios).unwrap();
    let mut command = Command::new(crate::TOOL);
    command
        .arg("--module")
        .arg(studios)
        .args(["fork", "--game", "doudizhu", "--system", "windows"]);
    assert!(
        command.arg(tree.path("")).arg("--out").arg(tree.out()).output().unwrap().status.success()
    );
    assert_has(&tree.written("module.cpp"), &["module.library = \"studio.dll\";"]);
}

#[test]
fn an_edit_is_not_overwritten_unasked() {
    let tree = Tree::modern();
    let report = tree.report("");
    assert_eq!(tree.fork("").ok(), report);
    assert_eq!(tree.written("README.txt").trim_start_matches('\u{feff}'), report);

    fs::write(tree.out().join("module.cpp"), "mine").unwrap();
    fs::remove_file(tree.out().join("version.rc")).unwrap();
    tree.fork("").fails(1, "--overwrite");
    assert!(tree.written("module.cpp") == "mine" && !tree.out().join("version.rc").exists());
    tree.fork("--overwrite").ok();
    assert_has(&tree.written("module.cpp"), &["TABLESINK_MODULE"]);
}

#[test]
fn a_name_that_cannot_work_is_refused() {
    let tree = Tree::modern();
    tree.refuses("--server-module ../Land.dll", &["cannot be named"]);
    tree.refuses(&format!("--database {}", "D".repeat(32)), &["too long for szDataBaseName"]);
    tree.fork("--server-version 6.7.0.300").fails(2, "four numbers");
}

#[test]
#[ignore = "needs CMake, so the gate asks for it by name"]
fn cmake_builds_the_module_after_both_folders_have_moved() {
    let tree = Tree::modern();
    tree.report("");
    let moved = tempfile::tempdir().unwrap();
    fs::rename(tree.path(""), moved.path().join("源码 1")).unwrap();
    fs::rename(tree.out(), moved.path().join("out")).unwrap();
    for arguments in [["-B", "build"], ["--build", "build"]] {
        let ran = Command::new("cmake")
            .args(arguments)
            .current_dir(moved.path().join("out"))
            .output()
            .unwrap();
        assert!(ran.status.success(), "{ran:?}");
    }
    let module = fs::read(moved.path().join("out/build/LandServer.DLL")).unwrap();
    assert!(memchr::memmem::find(&module, b"CreateGameServiceManager").is_some());
}
