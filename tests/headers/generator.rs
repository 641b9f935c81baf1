//! The generator, run on a package with a game that it has never seen.

use crate::compiler::{compiles, equal, run};
use crate::sampler::{Action, Event, Mood, View};
use crate::{ROOT, check_catalog};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tablesink::cards::Card;
use tablesink::codec::{Messages, ScoreKind};
use tablesink::{Chair, ChairSet};

const MESSAGES: &str = "src/games/new_game/messages.rs";
const HELPERS: &str = "src/ffi/helpers/new_game.rs";
const SAMPLER: &str = include_str!("sampler.rs");

/// The folder of headers made from the shared sources and `files`, or the generator's error.
fn generate(test: &str, files: &[(&str, &str)]) -> Result<PathBuf, String> {
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("headers").join(test);
    if package.exists() {
        fs::remove_dir_all(&package).unwrap();
    }
    let write = |path: &str, text: &str| {
        fs::create_dir_all(package.join(path).parent().unwrap()).unwrap();
        fs::write(package.join(path), text).unwrap();
    };
    for path in ["src/ffi/types.rs", "src/ffi/api.rs", "src/codec/messages.rs"] {
        write(path, &fs::read_to_string(Path::new(ROOT).join(path)).unwrap());
    }
    files.iter().for_each(|(path, text)| write(path, text));
    let mut generator = Command::new(env!("TABLESINK_HEADER_GENERATOR"));
    let result = generator.current_dir(&package).env("OUT_DIR", &package).output().unwrap();
    match result.status.success() {
        true => Ok(package.join("include")),
        false => Err(String::from_utf8(result.stderr).unwrap()),
    }
}

#[test]
fn c_writes_the_bytes_that_rust_reads() {
    let include = generate("bytes", &[(MESSAGES, SAMPLER)]).unwrap();
    let mut source = "#include <stdio.h>\n#include \"tablesink_new_game.h\"\n".to_owned();
    source += &check_catalog('S', "new_game", Event::CATALOG);
    source += &check_catalog('C', "new_game", Action::CATALOG);
    source += &equal("TS_NEW_GAME_ROW", 3);
    source += r#"
        static CMD_S_NewGame_Everything m;
        int main(void) {
            size_t i;
            m.flag = 1; m.lSigned = -5; m.chair = 2; m.nobody = 0xFFFF; m.chairs = 1 << 3;
            m.twice.present = 1; m.twice.value = 0xFFFF;
            m.rows[1][0] = 0x31; m.row.present = 1; m.row.value[2] = 0x0C;
            m.lists.count = 2; m.lists.items[1].count = 1; m.lists.items[1].items[0] = -300;
            m.view.mood = TS_NEW_GAME_MOOD_VERY_BOLD;
            m.view.kinds.count = 1; m.view.kinds.items[0] = TS_TABLE_SCORE_KIND_FLEE;
            for (i = 0; i < sizeof m; i++) printf("%d ", ((unsigned char *)&m)[i]);
            return 0;
        }
"#;
    compiles(&include, &source);
    let bytes: Vec<u8> =
        run(&include, &source).split_whitespace().map(|byte| byte.parse().unwrap()).collect();
    let expected = Event::Everything {
        flag: true,
        signed: -5,
        chair: Chair::new(2),
        nobody: None,
        twice: Some(None),
        chairs: ChairSet::only(Chair::new(3)),
        rows: [[0, 0, 0].map(Card), [0x31, 0, 0].map(Card)],
        row: Some([0, 0, 0x0C].map(Card)),
        card: None,
        lists: [Default::default(), [-300].into_iter().collect()].into(),
        view: View { mood: Mood::VeryBold, kinds: [ScoreKind::Flee].into_iter().collect() },
    };
    assert_eq!(Event::unpack(7, &bytes).unwrap(), expected);
}

#[test]
fn comments_are_kept_in_a_form_that_any_compiler_reads() {
    let include = generate("comments", &[(MESSAGES, SAMPLER)]).unwrap();
    let header = fs::read_to_string(include.join("tablesink_new_game.h")).unwrap();
    let comment = "/** Autoplay (Tuo Guan) ends * / a / * comment / / badly? ?/ */";
    assert!(header.contains(comment), "{header}");
}

#[test]
fn extensions_and_helpers_reach_their_headers() {
    let extensions = "#[repr(C)] pub struct TsExtra { pub size: u32, pub spare: u32, \
        pub Get: Option<unsafe extern \"C\" fn(table: *mut TsTable, user: TsUser) -> i32> }";
    let helpers = "pub const TS_HINT: u32 = 4; const PRIVATE: u32 = 1;
        #[repr(C)] pub struct TsHint { pub user: TsUser, pub cards: [u8; TS_HINT as usize] }
        #[unsafe(no_mangle)]
        pub unsafe extern \"C\" fn TsGetHint(hint: *mut TsHint, error: *mut TsError) -> i32 { 0 }";
    let files = [(MESSAGES, SAMPLER), (HELPERS, helpers), ("src/ffi/extensions.rs", extensions)];
    let include = generate("helpers", &files).unwrap();
    let source = "#include \"tablesink.h\"\nTsExtra extra;\n\
        #ifdef TS_HINT\n#error too early\n#endif\n#include \"tablesink_new_game.h\"\n\
        int32_t (TS_CALL *get)(TsHint *, TsError *) = TsGetHint;\nint PRIVATE;\n";
    compiles(&include, &(source.to_owned() + &equal("sizeof(TsHint)", 16)));
}

#[test]
fn what_c_cannot_express_is_refused_with_its_place_and_cause() {
    let cases = [
        ("flag: bool", "class: bool", "Event::Everything: class: `class` is a C or C++ keyword"),
        ("flag: bool", "near: bool", "`near` is a macro"),
        ("\"lSigned\"", "\"two words\"", "signed: `two words` is not a C identifier"),
        ("\"lSigned\"", "\"flag\"", "two fields are called `flag`"),
        ("flag: bool", "flag: String", "Event::Everything: flag: unknown type `String`"),
        ("flag: bool", "flag: Vec<u8>", "unknown type `Vec`"),
        ("flag: bool", "flag: [u8; 0]", "from 1 to 65535, not 0"),
        ("flag: bool", "flag: List<u8, 256>", "from 1 to 255, not 256"),
        ("flag: bool", "flag: [u8; ELSEWHERE]", "cannot work out `ELSEWHERE`"),
        ("mood: Mood", "mood: View", "nested more than 32 deep"),
        ("Everything", "Scene", "two things would be called `CMD_S_NewGame_Scene`"),
        ("View", "Sight", "no struct `View`"),
        ("enum Action", "enum Move", "no enum `Action`"),
    ];
    for (right, wrong, cause) in cases {
        let error =
            generate("refusals", &[(MESSAGES, &SAMPLER.replace(right, wrong))]).unwrap_err();
        assert!(error.contains(MESSAGES) && error.contains(cause), "{wrong}: {error}");
    }
    let cases = [
        ("pub extern \"C\" fn TsAsk() -> bool { true }", "TsAsk: `bool` has no fixed form"),
        ("pub extern \"C\" fn TsSet(new: u8) {}", "TsSet: `new` is a C or C++ keyword"),
        ("#[repr(C)] pub struct TsName { pub text: String }", "`String` has no known size"),
    ];
    for (helpers, cause) in cases {
        let error = generate("refusals", &[(MESSAGES, SAMPLER), (HELPERS, helpers)]).unwrap_err();
        assert!(error.contains(HELPERS) && error.contains(cause), "{helpers}: {error}");
    }
}
