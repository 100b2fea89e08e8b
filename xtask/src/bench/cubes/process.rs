//! The `coset` command as a process whose memory is watched.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use cube::Cube;
use itertools::Itertools;

use crate::bench::harness::{Bench, peak_memory};

/// A solver that is held open, as a robot would hold it.
pub(super) struct Conversation(Child);

impl Conversation {
    pub(super) fn start(bench: &Bench, tables: &Path, method: &str) -> Result<Self> {
        let mut command = bench.coset();
        command
            .args(["cube", "solve", "--file", "-", "--method", method])
            .env("COSET_CACHE", tables);
        Ok(Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?))
    }

    /// Sends cubes, and waits for all their answers.
    pub(super) fn ask(&mut self, cubes: &[Cube]) -> Result<()> {
        let (input, output) =
            self.0.stdin.as_mut().zip(self.0.stdout.as_mut()).context("no pipe")?;
        let answers = std::thread::scope(|scope| {
            scope.spawn(|| input.write_all(format!("{}\n", cubes.iter().join("\n")).as_bytes()));
            let lines = BufReader::new(output).lines().take(cubes.len());
            lines.map_while(Result::ok).filter(|line| !line.starts_with("error")).count()
        });
        ensure!(answers == cubes.len(), "some cubes were not solved");
        Ok(())
    }

    pub(super) fn peak_memory(&self) -> Option<f64> {
        peak_memory(self.0.id())
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}

/// Runs `coset tables build` on two threads. Gives its seconds and its peak memory.
pub(super) fn build_tables(
    bench: &Bench,
    tables: &Path,
    method: &str,
) -> Result<(f64, Option<f64>)> {
    let (mut command, clock, mut peak) = (bench.coset(), Instant::now(), None);
    command
        .args(["tables", "build", "--threads", "2", "--method", method])
        .env("COSET_CACHE", tables);
    let mut child = command.spawn()?;
    loop {
        peak = peak_memory(child.id()).or(peak);
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "the tables were not built");
            return Ok((clock.elapsed().as_secs_f64(), peak));
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}
