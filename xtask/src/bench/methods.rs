//! The human methods: how long their solutions are, and what they take in time and memory.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::harness::{Bench, peak_memory, time_command};
use super::row::{Row, Unit};

/// Each method, with the most moves that it should take on average.
const METHODS: [(&str, f64); 5] = [
    ("beginner", 125.0),
    ("cfop", 55.0),
    ("petrus", 52.0),
    ("roux", 48.0),
    ("corners-first", 70.0),
];

pub(super) fn measure(bench: &Bench) -> Result<()> {
    let (_, scrambles) =
        time_command(bench.coset().args(["cube", "scramble", "--count", "1000", "--seed", "1"]))?;
    METHODS.into_iter().try_for_each(|(name, mean)| method(bench, name, mean, &scrambles))
}

/// Sends one cube at a time to one process, so the first answer waits for the tables and no other does.
fn method(bench: &Bench, name: &str, mean: f64, scrambles: &str) -> Result<()> {
    let mut command = bench.coset();
    command.args(["cube", "solve", "--file", "-", "--threads", "2", "--method", name]);
    command.env("COSET_CACHE", bench.scratch().join(name));
    let mut clock = Instant::now();
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
    let (mut answers, mut seconds, mut moves) = (BufReader::new(output).lines(), Vec::new(), 0);
    for scramble in scrambles.lines() {
        input.write_all(format!("{scramble}\n").as_bytes())?;
        let answer = answers.next().context("an answer is missing")??;
        seconds.push(std::mem::replace(&mut clock, Instant::now()).elapsed().as_secs_f64());
        moves += answer.split(' ').filter(|turn| !turn.starts_with(['x', 'y', 'z'])).count();
    }
    let memory = peak_memory(child.id());
    drop(input);
    ensure!(child.wait()?.success(), "{name} failed on some cube");

    let (cubes, each) = (seconds.len() as f64, seconds[1..].iter().sum::<f64>());
    let row = |work: &str, unit, ours| Row::new(format!("`{name}`: {work}"), unit, ours);
    bench.add(row("mean of 1,000 cubes", Unit::Count("moves"), moves as f64 / cubes).target(mean));
    bench.add(row("a solve, through a pipe", Unit::Seconds, each / (cubes - 1.0)).target(0.005));
    bench.add(row("the first, from nothing, two threads", Unit::Seconds, seconds[0]).target(2.0));
    if let Some(bytes) = memory {
        bench.add(row("peak memory", Unit::Bytes, bytes).target(f64::from(256 << 20)));
    }
    Ok(())
}
