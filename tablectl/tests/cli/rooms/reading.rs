use super::Folder;
use flate2::write::GzEncoder;
use std::fs::{self, File};
use std::io::Write;
use zip::write::{SimpleFileOptions, ZipWriter};

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Default::default());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn packed_and_resaved_files_and_their_copies_give_the_clean_result() {
    let folder = Folder::of_two_rooms();
    let results = || {
        let listed = folder.run("replay . --list").ok();
        let ids: Vec<_> =
            listed.lines().map(|it| it.split_whitespace().nth(1).unwrap().to_owned()).collect();
        (ids, folder.run("report . --json").ok())
    };
    let clean = results();
    let take = |room, day| {
        let text = fs::read_to_string(folder.day(room, day)).unwrap();
        fs::remove_file(folder.day(room, day)).unwrap();
        text
    };
    fs::write(folder.day(1, 0).with_extension("jsonl.gz"), gzipped(take(1, 0).as_bytes())).unwrap();
    let wide = format!("\u{FEFF}{}", take(2, 0).replace('\n', "\r\n\r\n"));
    let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.day(2, 0), wide).unwrap();
    fs::create_dir(folder.path("旧")).unwrap();
    let mut zip = ZipWriter::new(File::create(folder.path("旧/十二月.ZIP")).unwrap());
    let kept = fs::read_to_string(folder.day(2, 1)).unwrap();
    for (name, text) in [
        ("记录/Server.1.2026-12-02.jsonl", take(1, 1)),
        ("Server.2.2026-12-02.jsonl", kept.split_inclusive('\n').take(2).collect()),
        ("readme.txt", "notes".into()),
    ] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    fs::write(folder.day(1, 2).with_extension("jsonl.torn"), "{\"format\":1,").unwrap();
    assert_eq!(results(), clean);
    assert!(folder.run("verify .").ok().contains("verified in 7 files"));
}

#[test]
fn each_damaged_file_is_named_and_hides_no_other() {
    let folder = Folder::of_two_rooms();
    let text = |room, day| fs::read_to_string(folder.day(room, day)).unwrap();
    fs::write(folder.day(1, 0), text(1, 0).replacen("\"revenue\":0", "\"revenue\":9", 1)).unwrap();
    fs::write(folder.day(1, 2), text(1, 2).split_once('\n').unwrap().1).unwrap();
    let packed = gzipped(text(2, 2).as_bytes());
    fs::write(folder.day(2, 2), &packed[..packed.len() / 4]).unwrap();
    fs::write(folder.path("cut.zip"), "PK\x03\x04").unwrap();
    for (command, rounds) in [("verify", 9), ("report", 13)] {
        let ran = folder.run(&format!("{command} . --json"));
        let json: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
        assert_eq!(json.get("total").unwrap_or(&json)["rounds"], rounds, "{ran:?}");
        assert!(ran.status == 1 && ran.err.lines().count() == 4, "{ran:?}");
        for (file, cause) in [
            ("1.2026-12-01", "does not match its hash"),
            ("1.2026-12-03", "the start of the file is missing"),
            ("2.2026-12-03", "cannot be read"),
            ("cut.zip", "Zip"),
        ] {
            assert!(ran.err.lines().any(|it| it.contains(file) && it.contains(cause)), "{ran:?}");
        }
    }
    Folder::empty().run("report .").fails(1, "no .jsonl file");
}
