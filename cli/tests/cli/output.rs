//! Writes that fail or are cut short.

use std::fs::{self, File};
use std::process::Stdio;

use super::{coset, finish, run, start};

const WRITERS: [&[&str]; 6] = [
    &["--help"],
    &["cube", "show", "R"],
    &["magic", "make", "500"],
    &["group", "graph", "S4"],
    &["puzzle", "export", "skewb"],
    &["completions", "bash"],
];

#[test]
fn a_full_disk_is_reported_and_a_closed_pipe_is_quiet() {
    let cache = tempfile::tempdir().unwrap();
    for args in WRITERS {
        let into = |sink: Stdio| {
            finish(coset(cache.path(), args).stdout(sink).stderr(Stdio::piped()).spawn().unwrap())
        };
        let full = into(File::create("/dev/full").unwrap().into());
        assert!(full.status == Some(2) && full.err.contains("cannot write"), "{args:?}: {full:?}");
        let writer = std::io::pipe().unwrap().1;
        let closed = into(writer.into());
        assert_eq!((closed.status, &*closed.err), (Some(0), ""), "{args:?}");
    }
}

#[test]
fn a_killed_run_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("square.txt");
    fs::write(&path, "old").unwrap();
    let mut child = start(coset(folder.path(), &["magic", "make", "60000", "-o"]).arg(&path));
    let has_draft = || {
        let open = fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten();
        open.flat_map(|file| fs::read_link(file.path())).any(|file| file.starts_with(&folder))
    };
    assert!((0..10_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        has_draft()
    }));
    child.kill().unwrap();
    finish(child);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    // Not every file system has files without a name.
    let nameless = rustix::fs::OFlags::TMPFILE | rustix::fs::OFlags::RDWR;
    if rustix::fs::open(folder.path(), nameless, rustix::fs::Mode::RWXU).is_ok() {
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_worksheet_does_not_overwrite_its_own_answer() {
    let folder = tempfile::tempdir().unwrap();
    let args = ["magic", "puzzle", "3", "-o", "sheet.txt", "--answer", "./sheet.txt"];
    let outcome = run(coset(folder.path(), &args).current_dir(&folder), "");
    assert_eq!((outcome.status, fs::read_dir(&folder).unwrap().count()), (Some(2), 0));
}
