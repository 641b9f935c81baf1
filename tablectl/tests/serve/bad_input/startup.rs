//! A server that cannot start says why, and changes nothing.

use super::rig::{Rig, announced, serve};
use rusqlite::Connection;
use std::collections::BTreeMap;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Stdio;

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    // To read a database at all, SQLite makes an index and an empty log beside it.
    let paths = paths.filter(|path| !path.to_string_lossy().ends_with("-shm"));
    let files = paths.map(|path| (path.clone(), std::fs::read(path).unwrap()));
    files.filter(|(_, bytes)| !bytes.is_empty()).collect()
}

/// The server ends with status 1 and this cause, and the folder is as it was, byte for byte.
#[track_caller]
fn is_refused(data: &Path, port: u16, cause: &str) -> String {
    let before = contents(data.parent().unwrap());
    let mut child = serve(data, port).stderr(Stdio::piped()).spawn().unwrap();
    if announced(&mut child).is_some() {
        child.kill().unwrap();
    }
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && said.contains(cause), "{}: {said}", output.status);
    let after = contents(data.parent().unwrap());
    assert!(before == after, "{:?} became {:?}", before.keys(), after.keys());
    said
}

/// A stopped server whose people are all in the database's main file.
fn used() -> Rig {
    let mut rig = Rig::start("");
    rig.visitor("甲");
    rig.kill();
    Connection::open(rig.data()).unwrap().execute_batch("PRAGMA wal_checkpoint").unwrap();
    rig
}

#[test]
fn a_port_in_use_is_named_and_no_database_is_made() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, folder) = (taken.local_addr().unwrap().port(), tempfile::tempdir().unwrap());
    let said = is_refused(&folder.path().join("new.db"), port, "in use");
    assert!(said.contains(&port.to_string()), "{said}");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_damaged_database_is_left_as_it_was() {
    let rig = used();
    let sound = std::fs::read(rig.data()).unwrap();
    let mut overwritten = sound.clone();
    overwritten[4096..].fill(0xAA);
    for bytes in [&sound[..sound.len() / 2], &sound[..50], &overwritten, b"Not a database.\n"] {
        std::fs::write(rig.data(), bytes).unwrap();
        is_refused(&rig.data(), 0, "牌桌 1.db");
    }
}

#[test]
fn another_programs_database_is_left_as_it_was() {
    for version in [0, 1] {
        let folder = tempfile::tempdir().unwrap();
        let data = folder.path().join("notes.db");
        let sql = format!("CREATE TABLE notes (text); PRAGMA user_version = {version}");
        Connection::open(&data).unwrap().execute_batch(&sql).unwrap();
        is_refused(&data, 0, "notes.db");
    }
}

#[test]
fn a_newer_database_is_left_as_it_was() {
    let rig = used();
    Connection::open(rig.data()).unwrap().execute_batch("PRAGMA user_version = 999").unwrap();
    is_refused(&rig.data(), 0, "newer");
}

#[test]
fn a_second_server_does_not_share_a_database() {
    let rig = Rig::start("");
    let token = rig.visitor("甲").token;
    // Or the first server's own checkpoint could change the file meanwhile.
    let database = Connection::open(rig.data()).unwrap();
    while database.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0)).unwrap() {}
    drop(database);
    is_refused(&rig.data(), 0, "牌桌 1.db");
    #[cfg(target_os = "linux")]
    {
        let folder = tempfile::tempdir().unwrap();
        let [soft, hard] = ["soft.db", "hard.db"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink(rig.data(), &soft).unwrap();
        is_refused(&soft, 0, "another server");
        std::fs::hard_link(rig.data(), &hard).unwrap();
        is_refused(&hard, 0, "another server");
    }
    assert_eq!(rig.returning(&token).me["name"], "甲");
}
