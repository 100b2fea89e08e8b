//! `coset magic check`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use itertools::Itertools;
use magic::{Diagnosis, Kind, Mend, Square};
use serde::Serialize;

use super::source::{parse, read_square};
use crate::shell::{Batch, Failure, Globals, Input, Result, note, print, print_json, uncommented};

/// Say whether a square is magic, and of what kinds, or what is wrong with it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  coset magic check square.csv
  coset magic check \"[8 1 6; 3 5 7; 4 9 2]\"
  coset magic count 4 --list | coset magic check --file - --json")]
pub(crate) struct Check {
    /// A file, `-` for stdin, or the square itself [default: stdin]
    #[arg(value_name = "FILE")]
    source: Option<PathBuf>,
    /// Check one square from each line of this file (`-` is stdin)
    #[arg(long, value_name = "F", conflicts_with = "source")]
    file: Option<PathBuf>,
}

impl Check {
    pub(super) fn run(self, globals: &Globals) -> Result {
        if let Some(file) = &self.file {
            return check_each(file, globals);
        }
        let report = Report::new(&read_square(self.source.as_deref())?);
        if globals.json { print_json(&report) } else { print(report.lines().join("\n")) }?;
        if report.magic { Ok(()) } else { Err(Failure::silent_no()) }
    }
}

fn check_each(file: &Path, globals: &Globals) -> Result {
    let all = AtomicBool::new(true);
    let outcome = Batch::open(file, globals)?.run(uncommented, |line| {
        let report = Report::new(&parse(&Input::literal(line))?);
        all.fetch_and(report.magic, Relaxed);
        match (report.magic, globals.json) {
            (_, true) => serde_json::to_string(&report).map_err(Failure::input),
            (true, false) => Ok(report.lines()[..2].join("; ")),
            (false, false) => Ok(report.lines().iter().map(|line| line.trim()).join("; ")),
        }
    });
    if all.into_inner() {
        return outcome;
    }
    note("each line was taken as one square; for a square of several lines, leave out --file");
    outcome.and(Err(Failure::silent_no()))
}

#[derive(Serialize)]
struct Report {
    order: usize,
    constant: i128,
    semimagic: bool,
    magic: bool,
    normal: bool,
    associative: bool,
    pandiagonal: bool,
    most_perfect: bool,
    bordered: bool,
    bimagic: bool,
    #[serde(serialize_with = "as_rows")]
    frenicle: Square,
    faults: Vec<Fault>,
    mend: Option<String>,
}

#[derive(Serialize)]
struct Fault {
    line: String,
    excess: i128,
}

fn as_rows<S: serde::Serializer>(square: &Square, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(square.rows())
}

impl Report {
    /// Past this order, the standard form is given only in JSON.
    const LARGEST_SHOWN: usize = 20;
    const MOST_FAULTS_SHOWN: usize = 24;

    fn new(square: &Square) -> Self {
        let diagnosis = square.diagnose();
        let fault =
            |&(line, excess): &(magic::Line, i128)| Fault { line: line.to_string(), excess };
        Self {
            order: square.order(),
            constant: diagnosis.constant(),
            semimagic: square.is_semimagic(),
            magic: square.is_magic(),
            normal: square.is_normal(),
            associative: square.is(Kind::Associative),
            pandiagonal: square.is(Kind::Pandiagonal),
            most_perfect: square.is(Kind::MostPerfect),
            bordered: square.is(Kind::Bordered),
            bimagic: square.is_bimagic(),
            frenicle: square.frenicle(),
            faults: diagnosis.faults().iter().map(fault).collect(),
            mend: advice(square, &diagnosis),
        }
    }

    fn lines(&self) -> Vec<String> {
        if self.magic { self.properties() } else { self.faults() }
    }

    fn properties(&self) -> Vec<String> {
        let properties = [
            ("normal", self.normal),
            ("associative", self.associative),
            ("pandiagonal", self.pandiagonal),
            ("most-perfect", self.most_perfect),
            ("bordered", self.bordered),
            ("bimagic", self.bimagic),
        ];
        let those = |wanted| {
            let mut names =
                properties.iter().filter(|(_, holds)| *holds == wanted).map(|p| p.0).peekable();
            if names.peek().is_some() { names.join(", ") } else { "none".into() }
        };
        let mut lines = vec![
            format!("magic: order {}, constant {}", self.order, self.constant),
            format!("it is: {}", those(true)),
            format!("it is not: {}", those(false)),
        ];
        if self.order <= Self::LARGEST_SHOWN {
            lines.push(format!("Frénicle's standard form:\n{}", self.frenicle));
        }
        lines
    }

    fn faults(&self) -> Vec<String> {
        let verdict = if self.semimagic { "not magic, only semimagic" } else { "not magic" };
        let mut lines = vec![format!("{verdict}: each line should add up to {}", self.constant)];
        for Fault { line, excess } in self.faults.iter().take(Self::MOST_FAULTS_SHOWN) {
            let (sum, way) = (self.constant + excess, if *excess > 0 { "much" } else { "little" });
            lines.push(format!("  {line} adds up to {sum}, {} too {way}", excess.abs()));
        }
        if let more @ 1.. = self.faults.len().saturating_sub(Self::MOST_FAULTS_SHOWN) {
            lines.push(format!("  and {more} more, which --json lists"));
        }
        lines.extend(self.mend.iter().map(|mend| format!("to mend it, {mend}")));
        lines
    }
}

fn advice(square: &Square, diagnosis: &Diagnosis) -> Option<String> {
    let named = |(r, c): (usize, usize)| {
        format!("the {} in row {}, column {}", square[(r, c)], r + 1, c + 1)
    };
    match diagnosis.mend()? {
        Mend::Exchange(a, b) => Some(format!("exchange {} with {}", named(a), named(b))),
        Mend::Change(cell, number) => Some(format!("change {} to {number}", named(cell))),
        _ => None,
    }
}
