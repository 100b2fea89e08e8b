//! A count that is cut into jobs.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use permgroup::{Control, Shard};
use rayon::prelude::*;

use crate::Error;

/// Adds up `work` over the shard's share of the jobs, on every core.
pub(crate) fn add_up<T: Sync>(
    shard: Shard,
    jobs: &[T],
    control: &Control,
    work: impl Fn(&T) -> Result<u64, Error> + Sync,
) -> Result<u64, Error> {
    let ours: Vec<&T> = shard.share(jobs).collect();
    let (done, total) = (AtomicU64::new(0), ours.len() as u64);
    let one = |job| {
        control.proceed()?;
        work(job).inspect(|_| control.report("counting", done.fetch_add(1, Relaxed) + 1, total))
    };
    ours.into_par_iter().with_max_len(1).map(one).sum()
}
