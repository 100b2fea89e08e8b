//! Permutations of cells that are given by a rule, and never stored.
//!
//! A rule says where a cell's content comes from. It is applied to a block of cells at a time, in a
//! loop that the compiler turns into vector instructions for each CPU path. Coordinates are 16 bits
//! wide so that 32 fit a register, and the rules of the classic squares neither divide nor branch.

use std::sync::Arc;

use permgroup::simd::{self, Kernel, Vector};

/// A row and a column.
pub(super) type Cell = (u16, u16);

/// Some cells, few enough to stay in the fastest cache while factor after factor moves them.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Block {
    pub(super) rows: [u16; Self::CAPACITY],
    pub(super) columns: [u16; Self::CAPACITY],
    /// How many are in use: a multiple of [`Self::STRIDE`].
    pub(super) len: usize,
}

impl Block {
    pub(super) const CAPACITY: usize = 1024;
    /// A block is padded to a multiple of this, so that no vector loop has a scalar tail.
    pub(super) const STRIDE: usize = 128;

    pub(super) fn new() -> Self {
        Self { rows: [0; Self::CAPACITY], columns: [0; Self::CAPACITY], len: 0 }
    }

    /// Replaces each cell by `rule(its place in the block, cell)`.
    pub(super) fn map(&mut self, rule: impl Fn(usize, Cell) -> Cell) {
        vectorised(
            #[inline(always)]
            move || {
                for place in 0..self.len.min(Self::CAPACITY) {
                    let cell = (self.rows[place], self.columns[place]);
                    (self.rows[place], self.columns[place]) = rule(place, cell);
                }
            },
        );
    }
}

/// Runs `work` as compiled for the best CPU path.
pub(super) fn vectorised(work: impl FnOnce()) {
    struct Work<F>(F);

    impl<F: FnOnce()> Kernel for Work<F> {
        type Output = ();

        #[inline(always)]
        fn run<V: Vector>(self, _: V) {
            self.0();
        }
    }
    simd::dispatch(Work(work));
}

/// One named step of a construction.
#[derive(Clone)]
pub(super) struct Factor {
    pub(super) name: String,
    to_sources: Arc<dyn Fn(&mut Block) + Send + Sync>,
}

impl Factor {
    /// The step after which each cell holds what `source(cell)` held before.
    pub(super) fn new(
        name: impl Into<String>,
        source: impl Fn(Cell) -> Cell + Copy + Send + Sync + 'static,
    ) -> Self {
        Self::on_blocks(name, move |block| block.map(move |_, cell| source(cell)))
    }

    /// As [`Factor::new`], for a rule that looks things up in a table.
    pub(super) fn with_table<T: Send + Sync + 'static>(
        name: impl Into<String>,
        table: T,
        source: impl Fn(&T, Cell) -> Cell + Send + Sync + 'static,
    ) -> Self {
        Self::on_blocks(name, move |block| block.map(|_, cell| source(&table, cell)))
    }

    pub(super) fn on_blocks(
        name: impl Into<String>,
        to_sources: impl Fn(&mut Block) + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), to_sources: Arc::new(to_sources) }
    }

    /// Replaces each cell by its source.
    pub(super) fn trace_back(&self, block: &mut Block) {
        (self.to_sources)(block);
    }
}

/// `a + b` modulo `n`, for `a < n` and `b <= n`.
#[inline(always)]
pub(super) fn add_mod(a: u16, b: u16, n: u16) -> u16 {
    let room = n - b;
    if a >= room { a - room } else { a + b }
}

/// The cell that holds `index + 1` when a square of order `n` is written by rows.
#[inline(always)]
pub(super) fn cell_at(index: u32, n: u16) -> Cell {
    ((index / u32::from(n)) as u16, (index % u32::from(n)) as u16)
}
