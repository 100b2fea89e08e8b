//! Filling in blanks when there are just n² numbers, and they are small, as 1 to n² are.
//!
//! With few blanks, an exact search soon finds a completion or proves that there is none. With many,
//! it is lost among near misses, but completions abound and a local search walks to one. The two
//! take turns with doubling budgets, counted in steps so that the answer is the same on any machine.

mod deduce;
mod exact;
mod local;
mod model;
pub(crate) mod reach;
mod set;

use permgroup::{Control, Shard};

pub(crate) use exact::{MOST_SHARDS, SearchEnd, exact};
pub(crate) use local::Local;
pub(crate) use model::{Constraints, Sum};

use crate::existence::check_exists;
use crate::{Error, Kind, Partial, Square, Tally};

/// No limit on the sums from which a search deduces.
pub(crate) const FULL_REACH: u32 = u32::MAX;

/// More rounds than anyone can wait for.
pub(crate) const ROUNDS: u64 = 40;

pub(crate) const EXHAUSTED: &str = "every way to fill it was ruled out";
pub(crate) const SLOW_NOTE: &str = "this square is hard, and the search may take very long";

impl Partial {
    /// The largest order that is searched.
    pub const MAX_ORDER: usize = 32;

    /// Fills the blanks so that the square is normal and magic, and of `kind` if one is given.
    ///
    /// [`Error::NoCompletion`] is a proof that this cannot be done. The problem is hard in general:
    /// past order 16, or past order 8 with a `kind`, it may run until `control` stops it.
    ///
    /// ```
    /// let partial: magic::Partial = "8 . .\n. . 7\n. . .".parse()?;
    /// let square = partial.complete(None, &permgroup::Control::new())?;
    /// assert_eq!(square.to_string(), "8 1 6\n3 5 7\n4 9 2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn complete(&self, kind: Option<Kind>, control: &Control) -> Result<Square, Error> {
        check_exists(self.givens().order(), kind)?;
        any(&Constraints::new(self, kind)?, 0, control)
    }

    /// How many completions there are. A search that could not finish is refused at once.
    ///
    /// ```
    /// let partial: magic::Partial = ". . .\n. 5 .\n. . .".parse()?;
    /// assert_eq!(partial.count(None, permgroup::Shard::WHOLE, &permgroup::Control::new())?, 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self, kind: Option<Kind>, shard: Shard, control: &Control) -> Result<u64, Error> {
        self.tally(kind, shard, control)?.whole()
    }

    /// As [`count`](Self::count), but with the count so far if `control` stops it.
    pub fn tally(
        &self,
        kind: Option<Kind>,
        shard: Shard,
        control: &Control,
    ) -> Result<Tally, Error> {
        match check_exists(self.givens().order(), kind).and_then(|()| Constraints::new(self, kind))
        {
            Err(Error::NoCompletion(_) | Error::Impossible { .. }) => Ok(Tally::NONE),
            model => exact(&model?, FULL_REACH).count(shard, None, control),
        }
    }
}

/// Any square of a small order and a kind that exist together.
pub(crate) fn random_square(order: usize, kind: Option<Kind>, seed: u64) -> Result<Square, Error> {
    any(&Constraints::blank(order, kind, Vec::new())?, seed, &Control::new())
}

fn any(model: &Constraints, seed: u64, control: &Control) -> Result<Square, Error> {
    match find(model, None, seed, ROUNDS, control) {
        SearchEnd::Found(square) => Ok(square),
        SearchEnd::Exhausted => Err(Error::NoCompletion(EXHAUSTED.into())),
        SearchEnd::Undecided => Err(permgroup::Error::Stopped.into()),
    }
}

/// Seeks a completion other than `except`, for so many rounds.
pub(crate) fn find(
    model: &Constraints,
    except: Option<&Square>,
    seed: u64,
    rounds: u64,
    control: &Control,
) -> SearchEnd {
    /// Budgets from which it pays to give each search a thread, and to say that it is slow.
    const LONG: u64 = 1 << 16;
    const SLOW: u64 = 1 << 23;
    let search = exact(model, FULL_REACH);
    for round in (0..rounds).take_while(|_| !control.stopped()) {
        let (budget, seed) =
            (64 << round, seed.wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(round));
        if budget == SLOW {
            control.note(SLOW_NOTE);
        }
        if round == reach::DOUBTFUL_ROUND && except.is_none() && model.is_out_of_reach() {
            return SearchEnd::Exhausted;
        }
        let deduce = || search.first(except, budget, seed, control);
        let wander = || {
            let local = Local::new(&model.sums, model.missing.len(), &model.missing, seed);
            Some(model.filled(local.run(4 * budget, control)?)).filter(|met| Some(met) != except)
        };
        let (outcome, met) =
            if budget < LONG { (deduce(), None) } else { rayon::join(deduce, || Some(wander())) };
        if !matches!(outcome, SearchEnd::Undecided) {
            return outcome;
        }
        if let Some(square) = met.unwrap_or_else(wander) {
            return SearchEnd::Found(square);
        }
    }
    SearchEnd::Undecided
}
