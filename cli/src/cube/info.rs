//! `coset cube info`: a cube as an element of its group.

use std::path::PathBuf;

use cube::{Metric, ReadError, Reading};
use serde_json::{Value, json};

use super::read::{ReadFlags, batch_filter, failure, input};
use crate::shell::{Batch, Failure, Globals, Result, print, print_json};

pub(super) const EXAMPLES: &str = "\
Examples:
  coset cube info \"R U2 D' B D'\"
  coset cube info \"M2 U M2 U2 M2 U M2\" --json
  coset cube info --file scrambles.txt --json";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Moves, stickers or a link [default: stdin]
    cube: Option<String>,
    /// Read a cube from each line of a file, or of stdin for `-`
    #[arg(long, conflicts_with = "cube")]
    file: Option<PathBuf>,
    #[command(flatten)]
    read: ReadFlags,
}

pub(super) fn run(args: &Args, globals: &Globals) -> Result {
    let report = |reading: &Reading, separator| {
        if globals.json { record(reading).to_string() } else { facts(reading).join(separator) }
    };
    if let Some(path) = &args.file {
        let batch = Batch::open(path, globals)?;
        return batch.run(batch_filter(), |line| Ok(report(&args.read.line(line)?, "; ")));
    }
    let input = input(args.cube.as_deref())?;
    match args.read.read(input.text()) {
        Ok(reading) => print(report(&reading, "\n")),
        Err(ref error @ ReadError::Impossible(ref cube)) if globals.json => {
            print_json(&json!({
                "facelets": cube.facelets(),
                "solvable": false,
                "order": null,
                "subgroup": null,
                "error": error.to_string(),
                "help": error.help(),
            }))?;
            Err(Failure::silent_no())
        }
        Err(error) => Err(failure(&error, &input)),
    }
}

fn lengths(reading: &Reading) -> Option<[usize; 3]> {
    let moves = reading.moves()?;
    Some([Metric::Htm, Metric::Qtm, Metric::Stm].map(|metric| moves.length(metric)))
}

fn record(reading: &Reading) -> Value {
    let cube = reading.cube();
    let mut record = json!({
        "facelets": cube.facelets(),
        "solvable": true,
        "order": cube.order(),
        "subgroup": cube.thistlethwaite_group(),
    });
    if let Some([htm, qtm, stm]) = lengths(reading) {
        record["length"] = json!({ "htm": htm, "qtm": qtm, "stm": stm });
    }
    record
}

fn facts(reading: &Reading) -> Vec<String> {
    let cube = reading.cube();
    let mut facts = vec![
        format!("facelets: {cube}"),
        "solvable: yes".to_owned(),
        format!("order: {}", cube.order()),
        format!("subgroup: G{} of Thistlethwaite's chain", cube.thistlethwaite_group()),
    ];
    let length = |[htm, qtm, stm]: [usize; 3]| format!("length: {htm} HTM, {qtm} QTM, {stm} STM");
    facts.extend(lengths(reading).map(length));
    facts
}
