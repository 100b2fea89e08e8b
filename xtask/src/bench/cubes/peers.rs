//! Other solvers, each on one thread and by its own clock, so that its tables are not counted.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cube::{Cube, Moves, Solver};
use itertools::Itertools;

use crate::bench::harness::{Bench, time_command};

const MIN2PHASE_MANIFEST: &str = r#"
package = { name = "timer", edition = "2024" }
dependencies = { min2phase = "=0.2.4" }
workspace = {}
"#;

const MIN2PHASE_TIMER: &str = r#"
fn main() {
    let cubes: Vec<String> = std::io::stdin().lines().map(Result::unwrap).collect();
    min2phase::solve(&cubes[0], 25);
    let clock = std::time::Instant::now();
    assert!(cubes.iter().all(|cube| !min2phase::solve(cube, 20).starts_with("Error")));
    println!("{}", clock.elapsed().as_secs_f64() / cubes.len() as f64);
}
"#;

/// What a program prints for some lines. It runs in its own folder, where it keeps its tables.
fn output(
    bench: &Bench,
    program: &Path,
    args: &[&str],
    mut lines: impl Iterator<Item = String>,
) -> Result<String> {
    let input = bench.scratch().join("cubes.txt");
    fs::write(&input, lines.join("\n") + "\n")?;
    let mut command = Command::new(program);
    command
        .args(args)
        .current_dir(program.parent().context("no folder")?)
        .stdin(File::open(input)?);
    Ok(time_command(&mut command)?.1)
}

/// The mean seconds to 20 moves of the min2phase crate, which is fetched and built for this CPU.
pub(super) fn min2phase(bench: &Bench, cubes: &[Cube]) -> Result<Option<f64>> {
    let folder = bench.scratch().join("min2phase");
    fs::create_dir_all(folder.join("src"))?;
    fs::write(folder.join("Cargo.toml"), MIN2PHASE_MANIFEST)?;
    fs::write(folder.join("src/main.rs"), MIN2PHASE_TIMER)?;
    let mut build = Command::new("cargo");
    build.args(["build", "--quiet", "--release", "--target-dir", "target"]).current_dir(&folder);
    if !build.env("RUSTFLAGS", "-C target-cpu=native").status()?.success() {
        return Ok(None);
    }
    let timer = folder.join("target/release/timer");
    Ok(Some(output(bench, &timer, &[], cubes.iter().map(Cube::facelets))?.trim().parse()?))
}

/// The mean seconds of `--peer rob-twophase=PATH`, and its lengths.
pub(super) fn rob_twophase(
    bench: &Bench,
    cubes: &[Cube],
    limits: &[&str],
) -> Result<Option<(f64, Vec<usize>)>> {
    let Some(program) = bench.peer("rob-twophase") else { return Ok(None) };
    let requests = cubes.iter().map(|cube| format!("solve {cube}"));
    let text = output(bench, &program, &[limits, &["-t", "1"]].concat(), requests)?;
    let times = text.lines().filter_map(|line| line.strip_suffix("ms")?.parse::<f64>().ok());
    let times = times.take(cubes.len()).collect_vec();
    ensure!(times.len() == cubes.len(), "rob-twophase printed {} times", times.len());
    let lengths =
        text.lines().filter_map(|line| line.strip_suffix(')')?.rsplit_once('(')?.1.parse().ok());
    Ok(Some((
        times.iter().sum::<f64>() / 1e3 / times.len() as f64,
        lengths.take(cubes.len()).collect(),
    )))
}

/// The mean seconds of `--peer vcube=PATH` with its 2.4 GiB table, and its lengths.
pub(super) fn vcube(bench: &Bench, cubes: &[Cube]) -> Result<Option<(f64, Vec<usize>)>> {
    let Some(program) = bench.peer("vcube") else { return Ok(None) };
    let solver = Solver::new()?;
    let scramble = |cube| solver.solve(cube).map(|solution| solution.moves().inverse());
    let scrambles: Vec<Moves> = cubes.iter().map(scramble).try_collect()?;
    let args = ["--coord=112", "--workers=1", "--format=moves"];
    let text = output(bench, &program, &args, scrambles.iter().map(Moves::to_string))?;
    let row = |line: &str| {
        let (_, seconds, length) = line.split_whitespace().next_tuple()?;
        Some((seconds.parse::<f64>().ok()?, length.parse::<usize>().ok()?))
    };
    let (seconds, lengths): (Vec<_>, Vec<_>) = text.lines().filter_map(row).unzip();
    Ok(Some((seconds.iter().sum::<f64>() / cubes.len() as f64, lengths)))
}
