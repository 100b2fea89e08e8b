//! Lines that are made from their numbers, such as scrambles.

use std::ops::Range;

use itertools::Itertools;
use permgroup::Shard;
use rayon::prelude::*;

use super::{Result, write_to};

/// The most lines that are made together, and then written.
const ROUND: usize = 512;

/// Prints `line(number)` for the shard's numbers, in order. `prepare` is called between rounds, with
/// how many lines are out.
pub(crate) fn print_numbered(
    numbers: Range<u64>,
    shard: Shard,
    mut prepare: impl FnMut(usize) -> Result,
    line: impl Fn(u64) -> Result<String> + Sync,
) -> Result {
    let (mut numbers, mut done) = (shard.share(numbers), 0);
    write_to(None, |out| {
        loop {
            // The first rounds are small, so that slow lines show at once.
            let round = numbers.by_ref().take(done.clamp(1, ROUND)).collect_vec();
            if round.is_empty() {
                return Ok(());
            }
            prepare(done)?;
            done += round.len();
            let lines: Vec<_> = round.into_par_iter().with_max_len(4).map(&line).collect();
            for line in lines {
                writeln!(out, "{}", line?)?;
            }
            out.flush()?;
        }
    })
}
