//! Twisty puzzles on random states, definition files from nothing, and ⟨R,U⟩ beside twsearch.
//!
//! `--data definitions=FOLDER` names the files to solve. Otherwise they are built-in puzzles with
//! their chains taken out.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use cube::puzzle::{Position, Puzzle, Scrambling, Solver};
use itertools::Itertools;
use permgroup::store::Store;

use super::harness::{Bench, time_command, watch};
use super::row::{Row, Unit};

/// Each puzzle, how many states to try, and the targets for mean length and seconds.
const TARGETS: [(&str, u64, Option<f64>, f64); 9] = [
    ("2x2x2", 20_000, None, 20e-6),
    ("pyraminx", 20_000, None, 20e-6),
    ("skewb", 20_000, None, 20e-6),
    ("4x4x4", 100, Some(70.0), 1.0),
    ("5x5x5", 20, Some(200.0), 10.0),
    ("6x6x6", 10, Some(450.0), 10.0),
    ("7x7x7", 10, Some(700.0), 10.0),
    ("supercube", 100, Some(40.0), 1.0),
    ("megaminx", 30, Some(150.0), 5.0),
];

/// The whole cube, with the moves R and U.
const WHOLE_CUBE: &str = "Name RU\nSet CORNERS 8 3\nSet EDGES 12 2\nSolved\nEnd
Move U\nCORNERS\n4 1 2 3 5 6 7 8\nEDGES\n4 1 2 3 5 6 7 8 9 10 11 12\nEnd
Move R\nCORNERS\n1 2 4 5 6 3 7 8\n0 0 2 1 2 1 0 0\nEDGES\n1 2 3 5 6 7 4 8 9 10 11 12\nEnd\n";

/// Only the pieces that they move, which lets twsearch number the states.
const TWO_FACES: &str = "Name RU\nSet CORNERS 6 3\nSet EDGES 7 1\nSolved\nEnd
Move U\nCORNERS\n4 1 2 3 5 6\nEDGES\n4 1 2 3 5 6 7\nEnd
Move R\nCORNERS\n1 2 4 5 6 3\n0 0 2 1 2 1\nEDGES\n1 2 3 5 6 7 4\nEnd\n";

/// How long twsearch is waited for.
const PATIENCE: Duration = Duration::from_secs(100);

pub(super) fn measure(bench: &Bench) -> Result<()> {
    TARGETS.into_iter().try_for_each(|target| built_in(bench, target))?;
    definitions(bench)?.iter().try_for_each(|file| from_nothing(bench, file))?;
    two_faces(bench)
}

/// So many random moves mix even the 7×7×7 thoroughly.
fn mixing(puzzle: &Puzzle, number: u64) -> Result<String> {
    Ok(Solver::builder(puzzle).build()?.scramble(Scrambling::RandomMoves(1000), 1, number)?)
}

fn built_in(
    bench: &Bench,
    (name, count, length, seconds): (&str, u64, Option<f64>, f64),
) -> Result<()> {
    let puzzle = Puzzle::built_in(name).context("a built-in puzzle")?;
    let (store, clock) = (Store::at(bench.scratch().join(name)), Instant::now());
    let solver = Solver::builder(&puzzle).store(store.clone()).build()?;
    solver.build_tables()?;
    let building = clock.elapsed().as_secs_f64();
    let bytes = store.list()?.iter().map(|table| table.bytes()).sum::<u64>() as f64;
    bench.add(
        Row::new(format!("{name}: building its tables"), Unit::Seconds, building).target(120.0),
    );
    bench.add(
        Row::new(format!("{name}: its stored tables"), Unit::Bytes, bytes)
            .target(f64::from(1 << 30)),
    );

    let position = |number: u64| -> Result<Position> {
        let scramble = match length {
            Some(_) => mixing(&puzzle, number)?,
            None => solver.scramble(Scrambling::RandomState(0), 1, number)?,
        };
        Ok(puzzle.position(&scramble)?)
    };
    let positions: Vec<_> = (0..count).map(position).try_collect()?;
    let clock = Instant::now();
    let solutions: Vec<_> =
        positions.iter().map(|position| solver.solve(position)).try_collect()?;
    let each = clock.elapsed().as_secs_f64() / count as f64;
    let mean =
        solutions.iter().map(|solution| solution.length() as f64).sum::<f64>() / count as f64;
    let row = |what: &str| {
        Row::new(format!("{name}: mean {what} of {count}"), Unit::Count("moves"), mean)
    };
    bench.add(match length {
        Some(length) => row("length").target(length),
        None => {
            ensure!(
                solutions.iter().all(|solution| solution.is_optimal()),
                "{name}: not proved shortest"
            );
            row("shortest length")
        }
    });
    bench.add(Row::new(format!("{name}: mean time"), Unit::Seconds, each).target(seconds));
    Ok(())
}

fn definitions(bench: &Bench) -> Result<Vec<PathBuf>> {
    if let Some(folder) = bench.data("definitions") {
        let files: Vec<_> = folder.read_dir()?.map_ok(|entry| entry.path()).try_collect()?;
        return Ok(files.into_iter().sorted().collect());
    }
    let without_chain = |name: &str| {
        let ron = Puzzle::built_in(name).context("a built-in puzzle")?.to_ron();
        let (before, _) = ron.split_once("    chain: [").context("a chain")?;
        let after = &ron[ron.find("    drawing: ").context("a drawing")?..];
        let file = bench.scratch().join(format!("{name}.ron"));
        std::fs::write(&file, [before, after].concat())?;
        Ok(file)
    };
    ["3x3x3", "4x4x4", "megaminx"].into_iter().map(without_chain).collect()
}

fn from_nothing(bench: &Bench, file: &Path) -> Result<()> {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let puzzle = match Puzzle::read(&std::fs::read_to_string(file)?) {
        Ok(puzzle) => puzzle,
        Err(refusal) => {
            eprintln!("{name} is refused: {refusal}");
            return Ok(());
        }
    };
    let (scramble, cache) = (mixing(&puzzle, 0)?, tempfile::tempdir_in(bench.scratch())?);
    let mut command = bench.coset();
    command.env("COSET_CACHE", cache.path()).args(["puzzle", "solve"]).arg(file).arg(&scramble);
    let (seconds, solution) = time_command(&mut command)?;
    ensure!(
        puzzle.is_solved(&puzzle.position(&format!("{scramble} {solution}"))?),
        "{name} is not solved"
    );
    let work =
        format!("`{name}` from nothing on disk, in {} moves", solution.split_whitespace().count());
    bench.add(Row::new(work, Unit::Seconds, seconds).target(30.0));
    Ok(())
}

fn two_faces(bench: &Bench) -> Result<()> {
    let growth = |puzzle: &Path| {
        let flags = ["--moves", "R U", "--threads", "2", "--json"];
        let (seconds, json) =
            time_command(bench.coset().args(["puzzle", "growth"]).arg(puzzle).args(flags))?;
        anyhow::Ok((seconds, json.parse::<serde_json::Value>()?["spheres"].take()))
    };
    let (seconds, spheres) = growth(Path::new("3x3x3"))?;
    let beside = |work: &str, definition: &str| {
        let file = bench.scratch().join("two-faces.tws");
        std::fs::write(&file, definition)?;
        ensure!(growth(&file)?.1 == spheres, "twsearch would be given another puzzle");
        let theirs = bench.peer("twsearch").map(|program| twsearch(&program, &file)).transpose()?;
        let is_unfinished = theirs.is_some_and(|time| time >= PATIENCE);
        let peer = if is_unfinished { "twsearch, stopped unfinished" } else { "twsearch" };
        Ok(Row::new(work, Unit::Seconds, seconds).peer(peer, theirs.map(|time| time.as_secs_f64())))
    };
    let row = beside("`growth 3x3x3 --moves \"R U\"`, two threads", WHOLE_CUBE)?;
    bench.add(row.target(5.0).target_ratio(50.0));
    bench.add(beside("The same, with twsearch given only the pieces that move", TWO_FACES)?);
    Ok(())
}

/// The time of twsearch's God's algorithm, or as much of it as was waited for.
fn twsearch(program: &Path, file: &Path) -> Result<Duration> {
    let (mut command, clock) = (Command::new(program), Instant::now());
    let mut child =
        command.args(["-g", "-t", "2", "-M", "8192"]).arg(file).stdout(Stdio::null()).spawn()?;
    let finished = watch(&mut child, |_| clock.elapsed() < PATIENCE)?;
    Ok(if finished { clock.elapsed() } else { PATIENCE })
}
