//! `coset cube chain` and `coset cube bounds`: the cube in numbers.

use cube::{ChainStep, CountingBound, Metric};
use itertools::Itertools;
use serde_json::json;

use super::solver::MetricName;
use crate::shell::{Globals, Result, print, print_json};

pub(super) const CHAIN_EXAMPLES: &str = "\
Examples:
  coset cube chain --json";

pub(super) const BOUNDS_EXAMPLES: &str = "\
Examples:
  coset cube bounds
  coset cube bounds --metric qtm --json";

#[derive(clap::Args)]
pub(crate) struct BoundsArgs {
    /// What counts as one move
    #[arg(long, value_enum, ignore_case = true, default_value = "htm")]
    metric: MetricName,
}

pub(super) fn chain(globals: &Globals) -> Result {
    for (number, step) in ChainStep::all()?.iter().enumerate() {
        let (generators, spheres) = (step.generators().collect_vec(), step.spheres());
        let cosets: u64 = spheres.iter().sum();
        if globals.json {
            print_json(
                &json!({ "generators": generators, "cosets": cosets.to_string(), "spheres": spheres }),
            )?;
        } else {
            print(format_args!(
                "G{number} = ⟨{}⟩\n  {cosets} cosets of G{}, at most {} moves away\n  by distance: {}",
                generators.join(", "),
                number + 1,
                spheres.len() - 1,
                spheres.iter().join(" "),
            ))?;
        }
    }
    if globals.json { Ok(()) } else { print("G4 = 1") }
}

pub(super) fn bounds(args: &BoundsArgs, globals: &Globals) -> Result {
    let metric = args.metric.into();
    let (bound, positions) = (CountingBound::new(metric), cube::group().order());
    if globals.json {
        return print_json(&json!({
            "lower_bound": bound.lower_bound(),
            "reachable": bound.reachable().to_string(),
            "positions": positions.to_string(),
            "sequences": bound.sequences().iter().map(u128::to_string).collect_vec(),
        }));
    }
    print(format_args!("{:>5}  {:>22}  {:>22}", "depth", "sequences", "in all"))?;
    let mut total = 0;
    for (depth, count) in bound.sequences().iter().enumerate() {
        total += count;
        print(format_args!("{depth:>5}  {count:>22}  {total:>22}"))?;
    }
    let (least, unit) =
        (bound.lower_bound(), if metric == Metric::Qtm { "quarter turns" } else { "moves" });
    print(format_args!(
        "\nThe cube has {positions} positions, and {} {unit} reach at most {}.\nSo some position needs at least {least}.",
        least - 1,
        bound.reachable(),
    ))
}
