//! The human methods: how long their solutions are, and what they take in time and memory.

use std::time::Instant;

use anyhow::Result;

use super::harness::{Bench, time_command};
use super::process::Conversation;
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
    let mut clock = Instant::now();
    let mut process = Conversation::start(bench, &bench.scratch().join(name), name)?;
    let (mut seconds, mut moves) = (Vec::new(), 0);
    for scramble in scrambles.lines() {
        let answer = process.ask(&[scramble])?.concat();
        seconds.push(std::mem::replace(&mut clock, Instant::now()).elapsed().as_secs_f64());
        moves += answer.split(' ').filter(|turn| !turn.starts_with(['x', 'y', 'z'])).count();
    }

    let (cubes, each) = (seconds.len() as f64, seconds[1..].iter().sum::<f64>());
    let row = |work: &str, unit, ours| Row::new(format!("`{name}`: {work}"), unit, ours);
    bench.add(row("mean of 1,000 cubes", Unit::Count("moves"), moves as f64 / cubes).target(mean));
    bench.add(row("a solve, through a pipe", Unit::Seconds, each / (cubes - 1.0)).target(0.005));
    bench.add(row("the first, from nothing, two threads", Unit::Seconds, seconds[0]).target(2.0));
    if let Some(bytes) = process.peak_memory() {
        bench.add(row("peak memory", Unit::Bytes, bytes).target(f64::from(256 << 20)));
    }
    Ok(())
}
