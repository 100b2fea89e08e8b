//! Batches, CPU paths and interruptions.

use std::io::{BufRead, BufReader, Write};

use tempfile::tempdir;

use crate::{coset, finish, run, start};

#[test]
fn answers_depend_on_neither_the_cpu_path_nor_the_threads_nor_the_tables() {
    let cache = tempdir().unwrap();
    let scrambles =
        run(&mut coset(cache.path(), &["cube", "scramble", "--count", "40", "--seed", "1"]), "")
            .out;
    for method in ["two-phase", "thistlethwaite"] {
        let solve = |path, threads, memory| {
            let args = [
                "cube",
                "solve",
                "--file",
                "-",
                "--method",
                method,
                "--threads",
                threads,
                "--memory",
                memory,
            ];
            run(coset(cache.path(), &args).env("COSET_SIMD", path), &scrambles).out
        };
        let plain = solve("scalar", "1", "16MiB");
        assert_eq!(plain.lines().count(), 40);
        assert_eq!([solve("avx2", "3", "2GiB"), solve("", "2", "2GiB")], [plain.as_str(); 2]);
    }
}

#[test]
fn each_line_is_answered_while_the_pipe_is_open() {
    let cache = tempdir().unwrap();
    let mut child = start(&mut coset(cache.path(), &["cube", "solve", "--file", "-"]));
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, answer) in [("R", "R'"), ("R Q", "error: line 2"), ("U F2", "F2 U'")] {
        writeln!(child.stdin.as_ref().unwrap(), "{line}").unwrap();
        assert!(answers.next().unwrap().unwrap().starts_with(answer));
    }
    assert_eq!(finish(child).status, Some(1));
}

#[test]
fn a_process_says_that_it_is_ready_before_it_is_sent_a_cube() {
    let cache = tempdir().unwrap();
    let args = ["cube", "solve", "--file", "-", "--ready", "--metric", "axial", "--json"];
    let mut child = start(&mut coset(cache.path(), &args));
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(answers.next().unwrap().unwrap(), r#"{"ready":true}"#);
    writeln!(child.stdin.as_ref().unwrap(), "R L2 U").unwrap();
    assert!(answers.next().unwrap().unwrap().contains(r#""length":2"#));
    assert_eq!(finish(child).status, Some(0));
}

#[test]
#[cfg(unix)]
fn ctrl_c_gives_the_best_so_far_and_no_false_claim() {
    const SUPERFLIP: &str = "UBULURUFURURFRBRDRFUFLFRFDFDFDLDRDBDLULBLFLDLBUBRBLBDB";
    let cache = tempdir().unwrap();
    let args = ["cube", "solve", SUPERFLIP, "--method", "optimal", "--memory", "64MiB", "--json"];
    let child = start(&mut coset(cache.path(), &args));
    // A table is begun only once a solution is known.
    crate::tables::wait_for(cache.path(), "lock");
    // Twice at once, as `timeout` sends it.
    let kill = format!("kill -INT {0}; sleep 0.001; kill -INT {0}", child.id());
    run(std::process::Command::new("sh").args(["-c", &kill]), "");
    let answer: serde_json::Value = serde_json::from_str(&finish(child).out).unwrap();
    assert_eq!((&answer["length"], &answer["optimal"]), (&20.into(), &false.into()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_pipe_is_quiet_and_a_failed_write_is_reported() {
    let cache = tempdir().unwrap();
    for args in [
        &["cube", "scramble", "--count", "1000"][..],
        &["magic", "make", "2001"],
        &["group", "table", "S5"],
    ] {
        let mut child = start(&mut coset(cache.path(), args));
        drop(child.stdout.take());
        assert_eq!(finish(child).err, "");
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = coset(cache.path(), args).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("No space"));
    }
}

#[test]
fn a_typed_scramble_gets_no_longer_answer_than_itself_undone() {
    let cache = tempdir().unwrap();
    let solve = |args: &[&str]| run(coset(cache.path(), &["cube", "solve"]).args(args), "").out;
    let scramble = "L2 F B2 L' U D' R B U' R U2 F2";
    assert_eq!(solve(&[scramble]), "F2 U2 R' U B' R' D U' L B2 F' L2\n");
    assert_eq!(solve(&[&format!("x {scramble} y")]).split(' ').count(), 12);
    assert_eq!(solve(&["", "--target", scramble]).trim(), scramble);
}

#[test]
fn what_belongs_to_another_command_is_pointed_there() {
    let cache = tempdir().unwrap();
    for (args, tip) in [
        (&["solve", "R"][..], "`coset cube solve`"),
        (&["cube", "solve", "WGWGRRRRGYGYYBYBOOOOWBWB"], "`coset puzzle solve 2x2x2 --state`"),
        (&["cube", "solve", "alg.cubing.net/?puzzle=4x4x4&alg=R"], "`coset puzzle solve 4x4x4`"),
    ] {
        let outcome = run(&mut coset(cache.path(), args), "");
        assert!(outcome.status == Some(2) && outcome.err.contains(tip), "{outcome:?}");
    }
}
