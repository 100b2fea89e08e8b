//! One of several parts of a count.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use permgroup::Control;
use rayon::prelude::*;

use crate::Error;

/// One of several parts into which a count is cut. The counts of the parts add up to the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// The only part of one.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Part `index`, counted from 0, of `count`. `None` if there is no such part.
    pub fn new(index: usize, count: usize) -> Option<Self> {
        (index < count).then_some(Self { index, count })
    }

    pub(crate) fn count(self) -> usize {
        self.count
    }

    /// Adds up `work` over this shard's share of the jobs, on every core.
    pub(crate) fn add_up<T: Sync>(
        self,
        jobs: &[T],
        control: &Control,
        work: impl Fn(&T) -> Result<u64, Error> + Sync,
    ) -> Result<u64, Error> {
        let ours: Vec<&T> = jobs.iter().skip(self.index).step_by(self.count).collect();
        let (done, total) = (AtomicU64::new(0), ours.len() as u64);
        let one = |job| {
            control.proceed()?;
            work(job).inspect(|_| control.report("counting", done.fetch_add(1, Relaxed) + 1, total))
        };
        ours.into_par_iter().with_max_len(1).map(one).sum()
    }
}
