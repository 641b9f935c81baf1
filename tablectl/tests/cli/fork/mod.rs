//! `tablectl fork` on small trees of our own writing, each with one thing that real trees do.

mod client;
mod layout;
mod methods;
mod money;
mod output;
mod reading;

use crate::{Ran, feed, tablectl};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

const PLATFORM: &str = "全局定义/Platform.h";
const MODERN: &str = "服务器组件/游戏服务/GameServiceHead.h";
const CLASSIC: &str = "服务器组件/游戏服务/GameServiceExport.h";
const TABLE: &str = "服务器组件/游戏服务器/TableFrame.cpp";
const MANAGER: &str = "游戏组件/斗地主/服务器/Manager.cpp";
const SINK: &str = "游戏组件/斗地主/服务器/TableFrameSink.cpp";
const MESSAGES: &str = "游戏组件/斗地主/消息定义/CMD_Game.h";

/// An operator's source, and beside it the folder that is written.
struct Tree(tempfile::TempDir);

impl Tree {
    fn with_frame(header: &str, text: &str) -> Self {
        let tree = Self(tempfile::tempdir().unwrap());
        let table = format!(
            "#include \"../../{header}\"\n\
             bool CTableFrame::StartGame() {{ return sink->OnEventGameStart(); }}\n\
             bool CTableFrame::ConcludeGame() {{ return true; }}\n"
        );
        tree.put(PLATFORM, include_str!("source/Platform.h")).put(header, text).put(TABLE, table);
        tree
    }

    fn modern() -> Self {
        let tree = Self::with_frame(MODERN, include_str!("source/GameServiceHead.h"));
        tree.put(MANAGER, include_str!("source/modern_manager.cpp"));
        tree.put(MESSAGES, include_str!("source/CMD_Game.h"));
        tree
    }

    fn classic() -> Self {
        let tree = Self::with_frame(CLASSIC, include_str!("source/GameServiceExport.h"));
        tree.put(MANAGER, include_str!("source/classic_manager.cpp"));
        tree.put("游戏组件/斗地主/消息定义/CMD_Land.h", include_str!("source/CMD_Land.h"));
        tree.charges("if (score[i] >= 100L) { tax = score[i] * option->wRevenue / 100L; }");
        tree
    }

    /// Gives the old classic module this way of taking revenue.
    fn charges(&self, code: &str) -> &Self {
        self.put(SINK, format!("bool Sink::OnEventGameEnd() {{\nfor (;;) {{\n{code}\n}}\n}}\n"))
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join("源码 1").join(path)
    }

    fn out(&self) -> PathBuf {
        self.0.path().join("out")
    }

    fn put(&self, path: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
        self
    }

    fn text(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    fn edit(&self, path: &str, old: &str, new: &str) -> &Self {
        assert!(self.text(path).contains(old), "{path} has no {old}");
        self.put(path, self.text(path).replace(old, new))
    }

    fn append(&self, path: &str, more: &str) -> &Self {
        self.put(path, self.text(path) + more + "\n")
    }

    /// How a message names the first line of a file that has `text`.
    fn place(&self, path: &str, text: &str) -> String {
        let line = self.text(path).lines().position(|line| line.contains(text)).unwrap();
        format!("{path}:{}", line + 1)
    }

    fn fork(&self, options: &str) -> Ran {
        let game = if options.contains("--game") { "" } else { "--game doudizhu" };
        let mut command = tablectl(&format!("fork {game} {options}"));
        feed(command.arg(self.path("")).arg("--out").arg(self.out()), "")
    }

    /// The report, from a run into an empty folder.
    fn report(&self, options: &str) -> String {
        _ = fs::remove_dir_all(self.out());
        self.fork(options).ok()
    }

    fn refuses(&self, options: &str, causes: &[&str]) {
        _ = fs::remove_dir_all(self.out());
        let ran = self.fork(options);
        assert_eq!((ran.status, &*ran.out), (1, ""), "{ran:?}");
        assert_has(&ran.err, causes);
        assert!(!self.out().exists(), "a refusal wrote files");
    }

    fn written(&self, name: &str) -> String {
        fs::read_to_string(self.out().join(name)).unwrap()
    }

    /// The compiler, with the include folders that the CMake file has.
    fn compiler(&self) -> Command {
        let compiler = std::env::var("CXX").unwrap_or_else(|_| "c++".into());
        let mut words = compiler.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        command.args(words).args(["-std=c++98", "-Wall", "-Wextra", "-Werror"]);
        for line in self.written("CMakeLists.txt").lines().filter(|it| it.starts_with("    \"")) {
            command.arg("-I").arg(line.split('"').nth(1).unwrap());
        }
        command.current_dir(self.out());
        command
    }

    /// Empty if the module compiles.
    fn compile_errors(&self) -> String {
        let output = self.compiler().args(["-fsyntax-only", "module.cpp"]).output().unwrap();
        assert_eq!(output.status.success(), output.stderr.is_empty());
        String::from_utf8_lossy(&output.stderr).into()
    }

    /// The names that the compiler says differ from this.
    fn complaints(&self, standard: &str) -> Vec<String> {
        let (errors, ending) = (self.compile_errors(), format!("_differs_from_the_{standard}"));
        let words = errors.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        let mut names: Vec<_> =
            words.filter_map(|it| Some(it.strip_suffix(&ending)?.to_owned())).collect();
        names.sort();
        names.dedup();
        names
    }

    /// What these statements print. They have the module's `manager` and a `sink`, as a frame does.
    fn run_module(&self, statements: &str) -> String {
        let host = format!(
            "#include \"module.cpp\"\n#include <stdio.h>\nint main() {{\n\
             IGameServiceManager *manager = (IGameServiceManager *)CreateGameServiceManager(IID_IGameServiceManager, 1);\n\
             ITableFrameSink *sink = (ITableFrameSink *)manager->CreateTableFrameSink(IID_ITableFrameSink, 1);\n\
             tagGameServiceAttrib attrib;\n{statements}\nsink->Release();\nmanager->Release();\n}}\n"
        );
        fs::write(self.out().join("host.cpp"), host).unwrap();
        let library = crate::library();
        fs::copy(&library, self.out().join(library.file_name().unwrap())).unwrap();
        let built = self.compiler().args(["host.cpp", "-o", "host", "-pthread", "-ldl"]).output();
        let built = built.unwrap();
        assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
        let ran = Command::new(self.out().join("host")).output().unwrap();
        assert!(ran.status.success(), "{ran:?}");
        String::from_utf8(ran.stdout).unwrap()
    }
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
