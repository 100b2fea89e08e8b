//! Every reader is fed noise and damaged samples. It must answer soon and never panic, its errors must
//! point into the text, and what it accepts must survive being written and read again.
//!
//! `cargo xtask fuzz` runs this for longer, by setting `FUZZ_SECONDS` and `FUZZ_SEED`.

mod damage;
mod readers;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use self::readers::{Read, Reader};

/// Cases for each reader, when no time is given.
const CASES: u64 = 600;
/// A reader that takes longer counts as hung.
const PATIENCE: Duration = Duration::from_secs(60);
/// Each reader's turn ends after this, so that slow readers do not starve the others.
const TURN: Duration = Duration::from_secs(2);

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|value| value.parse().unwrap())
}

/// A thread that runs cases, so that a hang can be noticed.
struct Worker {
    cases: mpsc::Sender<(Read, Vec<u8>)>,
    verdicts: mpsc::Receiver<Option<bool>>,
}

impl Worker {
    fn new() -> Worker {
        let ((cases, work), (report, verdicts)) = (mpsc::channel(), mpsc::channel());
        let worker = Worker { cases, verdicts };
        std::thread::spawn(move || {
            work.iter().try_for_each(|(read, input)| {
                report.send(std::panic::catch_unwind(|| read(&input)).ok())
            })
        });
        worker
    }

    /// Whether the input was accepted, or `None` after a panic. It is left in `file`, in case the
    /// process dies.
    fn run(&self, reader: &Reader, input: Vec<u8>, file: &Path) -> Option<bool> {
        fs::write(file, &input).unwrap();
        self.cases.send((reader.read, input)).unwrap();
        self.verdicts
            .recv_timeout(PATIENCE)
            .unwrap_or_else(|_| panic!("hung on {}", file.display()))
    }
}

#[test]
fn every_reader_survives_damage() {
    let (readers, worker) = (readers::all(), Worker::new());
    let seed = setting("FUZZ_SEED").unwrap_or(0);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let deadline =
        setting("FUZZ_SECONDS").map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let folder = PathBuf::from(format!("{}/fuzz-{seed}", env!("CARGO_TARGET_TMPDIR")));
    fs::create_dir_all(&folder).unwrap();
    let (mut tallies, mut failures) =
        (vec![(0u64, 0u64, Duration::ZERO); readers.len()], Vec::new());
    loop {
        for (reader, (cases, accepted, slowest)) in readers.iter().zip(&mut tallies) {
            let (file, turn) = (folder.join(reader.name), Instant::now());
            if *cases == 0 {
                let is_read =
                    |sample: &Vec<u8>| worker.run(reader, sample.clone(), &file) == Some(true);
                assert!(reader.samples.iter().all(is_read), "a sound sample: {}", file.display());
            }
            for _ in (0..).take_while(|&case| {
                if deadline.is_some() { turn.elapsed() < TURN } else { case < CASES }
            }) {
                let clock = Instant::now();
                let verdict = worker.run(reader, damage::case(&reader.samples, &mut rng), &file);
                (*cases, *accepted) = (*cases + 1, *accepted + u64::from(verdict == Some(true)));
                if clock.elapsed() > *slowest {
                    *slowest = clock.elapsed();
                    fs::copy(&file, file.with_extension("slowest")).unwrap();
                }
                if verdict.is_none() && failures.len() < 100 {
                    failures.push(file.with_extension(format!("{cases}.failed")));
                    fs::copy(&file, &failures[failures.len() - 1]).unwrap();
                }
            }
        }
        if deadline.is_none_or(|deadline| Instant::now() > deadline) {
            break;
        }
    }
    for (reader, (cases, accepted, slowest)) in readers.iter().zip(tallies) {
        println!(
            "{}: {cases} cases, {accepted} accepted, the slowest in {slowest:.1?}",
            reader.name
        );
    }
    assert!(failures.is_empty(), "{failures:#?}");
}
