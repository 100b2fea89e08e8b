//! Going down a chain whose steps are too large for one table each.
//!
//! A step has its moves, and tables that each see a part of what it must achieve. Their distances
//! together steer a beam search. Each step hands many paths to the next, which goes on with whichever
//! serve it best.

mod beam;
mod derived;
mod factor;
mod stage;
mod subsets;
#[cfg(test)]
mod tests;
mod view;

use itertools::Itertools;
use rustc_hash::FxHashSet;

pub use view::View;

use self::beam::Beam;
use self::stage::{Stage, Word};
use crate::store::Store;
use crate::{Control, Error, Perm};

/// The most views in one table.
const MOST_VIEWS: usize = 8;

/// One step of a [`Descent`].
#[derive(Clone, Debug)]
pub struct Leg {
    turns: Vec<usize>,
    free: Vec<usize>,
    tables: Vec<Vec<View>>,
}

impl Leg {
    /// A step by the turns with these numbers, which must include their inverses. It ends when each
    /// table sees what it would see at home. A table holds up to eight views.
    pub fn new(turns: Vec<usize>, tables: Vec<Vec<View>>) -> Self {
        Self { turns, free: Vec::new(), tables }
    }

    /// Also ends wherever those of its turns that are among `free` can lead from home.
    #[must_use]
    pub fn up_to(self, free: Vec<usize>) -> Self {
        Self { free, ..self }
    }
}

/// Where the tables of a [`Descent`] are kept, and how much memory they may take together.
#[derive(Clone, Debug)]
pub struct Room {
    memory: u64,
    taken: u64,
    store: Store,
    name: String,
    control: Control,
}

impl Room {
    /// This many bytes, with nothing kept on disk.
    pub fn new(memory: u64, control: &Control) -> Self {
        let (store, name, control) = (Store::in_memory(), String::new(), control.clone());
        Self { memory, taken: 0, store, name, control }
    }

    /// Keeps the larger tables in `store`, in files that start with `name`.
    #[must_use]
    pub fn stored(self, store: &Store, name: &str) -> Self {
        Self { store: store.clone(), name: name.into(), ..self }
    }

    fn left(&self) -> u64 {
        self.memory - self.taken
    }

    fn check(&self, bytes: u64) -> Result<(), Error> {
        let (needed, allowed) = (self.taken.saturating_add(bytes), self.memory);
        if needed > allowed { Err(Error::OutOfMemory { needed, allowed }) } else { Ok(()) }
    }

    fn take(&mut self, bytes: u64) -> Result<(), Error> {
        self.check(bytes).map(|()| self.taken += bytes)
    }
}

/// How hard [`Descent::solve`] tries.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Effort {
    width: usize,
    doublings: u32,
    patience: u32,
    attempts: u64,
    count: usize,
}

impl Effort {
    /// Follows `width` paths at once, and up to 16 times as many where they are stuck.
    pub fn new(width: usize) -> Self {
        Self { width: width.clamp(1, 1 << 20), doublings: 4, patience: 30, attempts: 5, count: 1 }
    }

    /// Gives up a step once its paths have come no nearer for this many moves, and neither widens
    /// nor repeats it.
    pub fn patience(self, patience: u32) -> Self {
        Self { patience, doublings: 0, attempts: 1, ..self }
    }

    /// Looks for up to `count` solutions.
    pub fn count(self, count: usize) -> Self {
        Self { count: count.max(1), ..self }
    }
}

/// Turns, and the element that they have led to.
#[derive(Clone, Debug)]
struct Path {
    element: Perm,
    turns: Vec<usize>,
    cost: u32,
}

/// The steps of a chain, with their tables.
///
/// ```
/// use permgroup::descent::{Descent, Effort, Room};
/// use permgroup::{Control, Group, Perm};
///
/// let flips: Group = "pancake:14".parse()?;
/// let turns: Vec<_> = flips.generators().iter().map(|flip| (flip.clone(), 1)).collect();
/// let control = Control::new();
/// let descent = Descent::derived(&turns, Room::new(1 << 22, &control))?;
/// let stack = Perm::from_cycles([[0, 13, 5]])?;
/// let ways = descent.solve(&[stack.clone()], Perm::is_identity, Effort::new(50), &control)?;
/// assert!((&stack * &Perm::product(ways[0].iter().map(|&at| &turns[at].0))).is_identity());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Descent {
    stages: Vec<Stage>,
}

impl Descent {
    /// Builds the tables of `legs`. Each turn comes with its cost.
    ///
    /// # Panics
    /// If a leg has a number that is no turn's.
    pub fn new(turns: &[(Perm, u32)], legs: &[Leg], mut room: Room) -> Result<Self, Error> {
        let word = |&turn: &usize| Word {
            turns: vec![turn],
            cost: turns[turn].1.max(1),
            perm: turns[turn].0.clone(),
        };
        let stages = legs.iter().map(|leg| {
            let free = leg.turns.iter().positions(|turn| leg.free.contains(turn)).collect_vec();
            Stage::new(leg.turns.iter().map(word).collect(), &free, &leg.tables, &mut room)
        });
        Ok(Self { stages: stages.try_collect()? })
    }

    /// A chain of stabilisers, which solves every product of `turns`. Those must all differ, and include
    /// their inverses.
    pub fn derived(turns: &[(Perm, u32)], mut room: Room) -> Result<Self, Error> {
        Ok(Self { stages: derived::stages(turns, &mut room)? })
    }

    /// The turns that lead straight down the first table of each step, unless a table cannot be entered.
    /// For one step with one table, no way to its goal has fewer.
    pub fn walk(&self, element: &Perm) -> Option<Vec<usize>> {
        let (mut element, mut turns) = (element.clone(), Vec::with_capacity(16));
        for stage in &self.stages {
            let words = stage.walk(&element)?.inspect(|word| turns.extend(&word.turns));
            element = Perm::product(std::iter::once(&element).chain(words.map(|word| &word.perm)));
        }
        Some(turns)
    }

    /// Ways from any of `starts` through every step to an element that `is_solved`, cheapest first.
    /// There are none if the search gave up, which a derived chain never does on a product of its turns.
    pub fn solve(
        &self,
        starts: &[Perm],
        is_solved: impl Fn(&Perm) -> bool,
        effort: Effort,
        control: &Control,
    ) -> Result<Vec<Vec<usize>>, Error> {
        let start = |element: &Perm| Path { element: element.clone(), turns: Vec::new(), cost: 0 };
        let mut paths = starts.iter().map(start).collect_vec();
        // A goal that asks for less than the chain gives may be met before its end.
        let mut early = Vec::new();
        for at in 0..self.stages.len() {
            early.extend(paths.iter().filter(|path| is_solved(&path.element)).cloned());
            if early.len() >= effort.count {
                break;
            }
            paths = self.step(at, &paths, &is_solved, effort, control)?;
        }
        paths.retain(|path| is_solved(&path.element));
        let paths = early.into_iter().chain(paths).sorted_by_key(|path| path.cost);
        Ok(paths.map(|path| path.turns).unique().take(effort.count).collect())
    }

    /// Takes `paths` through one step. A beam that finds no end starts again, and breaks its ties anew.
    fn step(
        &self,
        at: usize,
        paths: &[Path],
        is_solved: &impl Fn(&Perm) -> bool,
        effort: Effort,
        control: &Control,
    ) -> Result<Vec<Path>, Error> {
        let (stage, next) = (&self.stages[at], self.stages.get(at + 1));
        let slack = stage.words.iter().map(|word| word.cost).min().unwrap_or(1) + 1;
        let wanted = effort.count.max(next.map_or(0, |_| effort.width));
        let mut seen = FxHashSet::default();
        let mut accepted = |Path { element, .. }: &Path| match next {
            Some(next) => next.locate(element).is_some() && seen.insert(element.clone()),
            None => is_solved(element),
        };
        for salt in 0..effort.attempts {
            let ends = Beam::new(stage, paths, salt).run(
                effort,
                (wanted, slack),
                &mut accepted,
                control,
            )?;
            if !ends.is_empty() {
                return Ok(ends);
            }
        }
        Ok(Vec::new())
    }
}
