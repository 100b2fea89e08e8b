//! God's algorithm for any puzzle whose states can be listed, group or not.
//!
//! The states that can be reached are numbered, and a [`Bfs`] then runs backwards from the goals,
//! so moves need not be reversible.

use std::hash::Hash;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{Bfs, Graph};
use crate::{Control, Error};

/// The rules of a puzzle.
pub trait StateSpace {
    /// A position.
    type State: Clone + Eq + Hash;
    /// What a solution is a list of.
    type Move;

    /// Visits each legal move, with the state that it leads to.
    fn moves(&self, state: &Self::State, visit: impl FnMut(Self::Move, Self::State));

    /// Whether the puzzle is solved.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// The memory that a state takes. Override it if states own memory on the heap.
    fn bytes(&self, state: &Self::State) -> usize {
        size_of_val(state)
    }
}

/// Why a state has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Impossible {
    /// It is proved that no moves lead to a goal.
    #[error("impossible: no moves lead from this state to a goal")]
    Unsolvable,
    /// The state cannot be reached from the start, so the search never saw it.
    #[error("impossible: no moves lead from the start to this state")]
    Unreachable,
}

/// The distance to the nearest goal, for every state that can be reached from a start.
///
/// ```
/// use permgroup::Control;
/// use permgroup::search::{GodsAlgorithm, Impossible, StateSpace};
///
/// /// Pay a sum exactly, in coins of 3 and 5.
/// struct Coins;
///
/// impl StateSpace for Coins {
///     type State = u32;
///     type Move = u32;
///     fn moves(&self, &owed: &u32, mut visit: impl FnMut(u32, u32)) {
///         [3, 5].into_iter().filter(|&coin| coin <= owed).for_each(|coin| visit(coin, owed - coin));
///     }
///     fn is_goal(&self, owed: &u32) -> bool { *owed == 0 }
/// }
///
/// let god = GodsAlgorithm::new(Coins, 13, 1 << 20, &Control::new())?;
/// assert_eq!(god.solution(&13), Ok(vec![3, 5, 5]));
/// assert_eq!(god.next_move(&7), Err(Impossible::Unsolvable));
/// # Ok::<(), permgroup::Error>(())
/// ```
#[derive(Debug)]
pub struct GodsAlgorithm<S: StateSpace> {
    space: S,
    numbers: FxHashMap<S::State, u32>,
    distances: Vec<u32>,
    spheres: Vec<u64>,
}

const NO_WAY: u32 = u32::MAX;

/// Each state's predecessors, side by side.
struct Backwards {
    starts: Vec<usize>,
    sources: Vec<u32>,
    most: usize,
}

impl Backwards {
    fn new(states: usize, mut edges: Vec<(u32, u32)>) -> Self {
        edges.par_sort_unstable();
        let start = |state| edges.partition_point(|&(target, _)| (target as usize) < state);
        let starts: Vec<_> = (0..=states).map(start).collect();
        let most = starts.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0);
        Self { starts, sources: edges.into_iter().map(|(_, source)| source).collect(), most }
    }
}

impl Graph for Backwards {
    type Node = usize;

    fn size(&self) -> u64 {
        self.starts.len() as u64 - 1
    }

    fn moves(&self) -> usize {
        self.most
    }

    fn node(&self, state: u64) -> usize {
        state as usize
    }

    fn step(&self, &state: &usize, turn: usize) -> u64 {
        let sources = &self.sources[self.starts[state]..self.starts[state + 1]];
        sources.get(turn).map_or(state as u64, |&source| source.into())
    }

    fn reversible(&self) -> bool {
        false
    }
}

impl<S: StateSpace> GodsAlgorithm<S> {
    /// Lists all that can be reached from `start`, within about `memory` bytes.
    pub fn new(space: S, start: S::State, memory: u64, control: &Control) -> Result<Self, Error> {
        let mut numbers = FxHashMap::from_iter([(start.clone(), 0)]);
        let (mut pending, mut edges, mut goals) = (vec![(start, 0)], Vec::new(), Vec::new());
        let mut needed = 0;
        while let Some((state, source)) = pending.pop() {
            control.proceed()?;
            // A state is held twice, with room for the map and the lists to grow.
            needed += 3 * space.bytes(&state) as u64 + 32;
            if needed > memory || numbers.len() >= (NO_WAY / 2) as usize {
                return Err(Error::OutOfMemory { needed, allowed: memory });
            }
            goals.extend(space.is_goal(&state).then_some(u64::from(source)));
            space.moves(&state, |_, next| {
                let fresh = numbers.len() as u32;
                let target = *numbers.entry(next).or_insert_with_key(|next| {
                    pending.push((next.clone(), fresh));
                    fresh
                });
                edges.push((target, source));
                needed += 16;
            });
        }

        let graph = Backwards::new(numbers.len(), edges);
        let (mut search, mut distances) = (Bfs::new(&graph, goals)?, vec![NO_WAY; numbers.len()]);
        for distance in 0.. {
            search.sphere().for_each(|state| distances[state as usize] = distance);
            if search.advance(control)? == 0 {
                break;
            }
        }
        let spheres = search.spheres().iter().copied().filter(|&size| size > 0).collect();
        Ok(Self { space, numbers, distances, spheres })
    }

    /// How many states can be reached from the start.
    pub fn states(&self) -> usize {
        self.numbers.len()
    }

    /// How many of them lie at each distance from the goals. Empty if no goal can be reached.
    pub fn spheres(&self) -> &[u64] {
        &self.spheres
    }

    /// The fewest moves that solve `state`.
    pub fn distance(&self, state: &S::State) -> Result<usize, Impossible> {
        let &number = self.numbers.get(state).ok_or(Impossible::Unreachable)?;
        match self.distances[number as usize] {
            NO_WAY => Err(Impossible::Unsolvable),
            distance => Ok(distance as usize),
        }
    }

    /// The first move of a shortest solution, and where it leads. `None` at a goal.
    #[expect(clippy::type_complexity, reason = "a name would hide three plain layers")]
    pub fn next_move(&self, state: &S::State) -> Result<Option<(S::Move, S::State)>, Impossible> {
        let (distance, mut best) = (self.distance(state)?, None);
        self.space.moves(state, |turn, next| {
            if best.is_none() && self.distance(&next).is_ok_and(|after| after < distance) {
                best = Some((turn, next));
            }
        });
        Ok(best)
    }

    /// A shortest solution.
    pub fn solution(&self, state: &S::State) -> Result<Vec<S::Move>, Impossible> {
        let (mut state, mut solution) = (state.clone(), Vec::new());
        while let Some((turn, next)) = self.next_move(&state)? {
            solution.push(turn);
            state = next;
        }
        Ok(solution)
    }
}

/// A state that is packed in two words, or else on the heap.
pub(crate) trait Words:
    Clone + Ord + Hash + AsRef<[u64]> + AsMut<[u64]> + Send + Sync
{
    fn bytes(&self) -> usize {
        size_of_val(self.as_ref()) + if self.as_ref().len() > 2 { 32 } else { 0 }
    }
}

impl Words for [u64; 2] {}
impl Words for Box<[u64]> {}

/// The states at each distance from `start`, as far as `depth`, in a space too large to number. Each sphere is
/// sorted. Also what ended the search early, if anything did. If moves are `reversible`, only the last two
/// spheres can hold a state again.
pub(crate) fn sorted_spheres<S: StateSpace<State: Ord + Send + Sync> + Sync>(
    space: &S,
    start: S::State,
    depth: usize,
    memory: u64,
    reversible: bool,
    control: &Control,
) -> (Vec<Vec<S::State>>, Result<(), Error>) {
    const TASK: &str = "searching";
    let (each, mut spheres, mut kept) = (space.bytes(&start) as u64, vec![vec![start]], 1);
    let mut end = Ok(());
    while spheres.len() <= depth && end.is_ok() {
        control.report(TASK, spheres.len() as u64 - 1, depth as u64);
        let (nearest, mut moves) =
            (&spheres[if reversible { spheres.len().saturating_sub(2) } else { 0 }..], 0);
        let current = &nearest[nearest.len() - 1];
        // Where moves can be blocked, a sample shows how many are not.
        let sample = current.iter().step_by(current.len().div_ceil(64));
        sample.clone().for_each(|state| space.moves(state, |_, _| moves += 1));
        let children = (current.len() * moves).div_ceil(sample.len());
        let needed = each * (kept + children as u64);
        if needed > memory {
            return (spheres, Err(Error::OutOfMemory { needed, allowed: memory }));
        }
        let mut next = Vec::new();
        if next.try_reserve_exact(children).is_err() {
            return (spheres, Err(Error::AllocationFailed(needed)));
        }
        for states in current.chunks(1 << 14).take_while(|_| !control.stopped()) {
            next.par_extend(states.par_chunks(256).flat_map_iter(|states| {
                let mut found = Vec::new();
                states.iter().for_each(|state| space.moves(state, |_, next| found.push(next)));
                found
            }));
        }
        end = control.proceed().and_then(|()| sort(&mut next, control));
        next.dedup();
        for known in nearest {
            let mut known = known.iter().peekable();
            next.retain(|state| {
                while known.next_if(|&known| known < state).is_some() {}
                known.peek() != Some(&state)
            });
        }
        if next.is_empty() || end.is_err() {
            break;
        }
        next.shrink_to_fit();
        kept += next.len() as u64;
        spheres.push(next);
    }
    control.report(TASK, depth as u64, depth as u64);
    (spheres, end)
}

/// Sorts by halves, so that it can be stopped between them.
fn sort<T: Ord + Send>(items: &mut [T], control: &Control) -> Result<(), Error> {
    control.proceed()?;
    if items.len() < 1 << 21 {
        items.par_sort_unstable();
        return Ok(());
    }
    let (less, _, more) = items.select_nth_unstable(items.len() / 2);
    let (less, more) = rayon::join(|| sort(less, control), || sort(more, control));
    less.and(more)
}
