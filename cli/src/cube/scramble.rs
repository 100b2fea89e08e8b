//! `coset cube scramble`.

use cube::{Cube, Moves, Solver};
use permgroup::Shard;
use rayon::prelude::*;
use serde_json::json;

use crate::shell::{Globals, Result, control, parse_shard, parse_size, store, write_to};

pub(super) const EXAMPLES: &str = "\
Examples:
  coset cube scramble
  coset cube scramble --count 5 --seed 7
  coset cube scramble --fmc";

/// Scrambles that are made together, and then written.
const ROUND: usize = 512;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many scrambles
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Start and end with R' U' F, as in fewest-moves contests
    #[arg(long)]
    fmc: bool,
    /// Print only part I of N of the scrambles
    #[arg(long, value_name = "I/N", value_parser = parse_shard, requires = "seed")]
    shard: Option<Shard>,
    /// The most that large tables may take
    #[arg(long, value_name = "SIZE", value_parser = parse_size, default_value = "2GiB")]
    memory: u64,
}

pub(super) fn run(args: &Args, globals: &Globals) -> Result {
    let solver = Solver::builder().memory(args.memory).store(store()).control(control()).build()?;
    let (seed, shard) = (globals.seed(), args.shard.unwrap_or_default());
    let scramble = if args.fmc { Solver::fewest_moves_scramble } else { Solver::scramble };
    let line = |moves: Moves| {
        match globals.json {
        true => json!({ "scramble": moves.to_string(), "facelets": Cube::solved().apply(&moves).facelets() }).to_string(),
        false => moves.to_string(),
    }
    };
    let mut numbers = shard.share(0..args.count);
    write_to(None, |out| {
        for done in (0..).step_by(ROUND) {
            let round: Vec<u64> = numbers.by_ref().take(ROUND).collect();
            if round.is_empty() {
                break;
            }
            // A reader that wanted only the first few has gone by now, and was not kept waiting.
            if done == 2 * ROUND {
                solver.prepare_for(args.count / shard.count() as u64)?;
            }
            let lines: Vec<_> = round
                .par_iter()
                .with_max_len(4)
                .map(|&number| scramble(&solver, seed, number).map(line))
                .collect();
            for line in lines {
                writeln!(out, "{}", line?)?;
            }
            out.flush()?;
        }
        Ok(())
    })
}
