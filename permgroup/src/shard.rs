//! One of several parts of a job.

/// One of several parts into which a job is cut, so that each can run on its own machine. The default
/// is the whole job.
///
/// ```
/// let shard = permgroup::Shard::new(1, 3).unwrap();
/// assert_eq!(shard.share(0..8).collect::<Vec<_>>(), [1, 4, 7]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// How many parts there are.
    pub fn count(self) -> usize {
        self.count
    }

    /// Whether the piece of work with this number, counted from 0, belongs to this part.
    pub fn holds(self, number: usize) -> bool {
        number % self.count == self.index
    }

    /// The pieces of work that it [holds](Self::holds).
    pub fn share<I: IntoIterator>(self, pieces: I) -> impl Iterator<Item = I::Item> {
        pieces.into_iter().skip(self.index).step_by(self.count)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}
