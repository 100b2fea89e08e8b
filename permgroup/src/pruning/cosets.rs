//! The cosets of a subgroup, with the distance of each.
//!
//! There is a factor for each orbit. The tuples that a search reaches must be as many as the index that
//! Schreier–Sims gives. If they are fewer, the orbits do not tell the cosets apart, and two are listed
//! together. So every table is checked by a second, independent computation.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::plan::{CosetPlan, MOST_FIRST_MOVES};
use super::{Bfs, Distances, PruningTable};
use crate::coordinate::{
    CoordinateProduct, CosetCoordinate, Graph, MOST_FACTORS, digits, reversible,
};
use crate::simd::prefetch;
use crate::store::{MemoryBudget, Store};
use crate::{Buffer, Control, Error, Group, Perm};

/// A table with up to this many entries and moves is built sooner than it is read from a file.
const SMALL: u64 = 1 << 22;
/// The first move of a tuple that is at home, or is no coset.
const NO_MOVE: u8 = u8::MAX;

/// A coset, as its number in each factor of a [`CosetTable`]. The default is the subgroup itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CosetId([u32; MOST_FACTORS]);

/// The right cosets of a subgroup: where each move takes each, and how far each is from the subgroup.
///
/// ```
/// use permgroup::{Control, CosetTable, Group, Perm};
///
/// // Neighbours may be exchanged in a row of four. How far is each order from having 1 in its place?
/// let swaps = [[0, 1], [1, 2], [2, 3]].map(|pair| Perm::from_cycles([pair]).unwrap());
/// let fixing = Group::new(swaps.clone()).stabiliser(&[0]);
/// let table = CosetTable::new(&swaps, &fixing, 1 << 20, &Control::new())?;
/// assert_eq!(table.spheres(), [1, 1, 1, 1]);
/// let coset = table.locate(&Perm::from_cycles([[0, 3]])?).unwrap();
/// assert_eq!(table.way_home(coset).collect::<Vec<_>>(), [2, 1, 0]);
/// # Ok::<(), permgroup::Error>(())
/// ```
#[derive(Debug)]
pub struct CosetTable {
    factors: Vec<CosetCoordinate>,
    moves: usize,
    distances: Distances,
    spheres: Vec<u64>,
    /// For each tuple, the first move that leads nearer. It is made once enough ways were walked to repay it.
    first_moves: OnceLock<Box<[u8]>>,
    walks: AtomicUsize,
}

impl CosetTable {
    /// Numbers and searches the cosets of `subgroup` in the group that `moves` generate, in at most
    /// `memory` bytes. The inverse of each move must be a move too.
    pub fn new(
        moves: &[Perm],
        subgroup: &Group,
        memory: u64,
        control: &Control,
    ) -> Result<Self, Error> {
        Self::counting(moves, subgroup, memory, &mut Vec::new(), control)
    }

    /// How the cosets will be numbered, which tells what they will cost.
    pub(crate) fn plan(moves: &[Perm], subgroup: &Group) -> Result<CosetPlan, Error> {
        reversible(moves)?;
        let group = Group::new(moves.iter().cloned());
        if let Some(outsider) =
            subgroup.generators().iter().find(|generator| !group.contains(generator))
        {
            return Err(Error::NotInGroup(outsider.to_string()));
        }
        Ok(CosetPlan::new(group, subgroup.clone()))
    }

    /// As [`new`](Self::new). If it fails, `spheres` has those that it came to.
    #[doc(hidden)]
    pub fn counting(
        moves: &[Perm],
        subgroup: &Group,
        memory: u64,
        spheres: &mut Vec<u64>,
        control: &Control,
    ) -> Result<Self, Error> {
        let store = Store::in_memory();
        Self::search(
            Self::plan(moves, subgroup)?,
            &MemoryBudget::new(memory, &store, "", control),
            spheres,
        )
    }

    pub(crate) fn build(plan: CosetPlan, budget: &MemoryBudget) -> Result<Self, Error> {
        Self::search(plan, budget, &mut Vec::new())
    }

    fn search(
        mut plan: CosetPlan,
        budget: &MemoryBudget,
        spheres: &mut Vec<u64>,
    ) -> Result<Self, Error> {
        let (memory, control) = (budget.left(), budget.control);
        loop {
            if plan.bytes() > memory.min(1 << 44) {
                return Err(Error::OutOfMemory { needed: plan.bytes(), allowed: memory });
            }
            if let Some(factors) = plan.factors(control)? {
                let moves = plan.moves();
                let tuples = CoordinateProduct {
                    factors: factors.iter().collect(),
                    moves: (0..moves).collect(),
                };
                spheres.clear();
                let mut build = || match &factors[..] {
                    [CosetCoordinate::Counted(orbit)] => distances(orbit, spheres, control),
                    _ => distances(&tuples, spheres, control),
                };
                let distances = Distances::from(if tuples.size() * moves as u64 <= SMALL {
                    build()?
                } else {
                    let (name, purpose) = plan.name_and_purpose(budget.name);
                    budget.store.load_or_build(
                        &Distances::id(&name, &purpose, tuples.size()),
                        control,
                        build,
                    )?
                });
                let spheres =
                    if spheres.is_empty() { distances.spheres() } else { std::mem::take(spheres) };
                if spheres.iter().sum::<u64>() == plan.index() {
                    let (first_moves, walks) = Default::default();
                    return Ok(Self { factors, moves, distances, spheres, first_moves, walks });
                }
            }
            plan.merge();
        }
    }

    /// Some of the farthest cosets.
    pub fn antipodes(&self) -> impl Iterator<Item = CosetId> + '_ {
        let (size, depth) = (self.size(), self.spheres.len() - 1);
        let alike = (0..size).filter(move |&at| usize::from(self.distances.get(at)) == depth % 255);
        let cosets = alike.map(|at| CosetId(digits(at as u64, self.factors.iter())));
        cosets.filter(move |&coset| depth < 255 || self.way_home(coset).count() == depth)
    }

    /// How many cosets there are.
    pub fn index(&self) -> u64 {
        self.spheres.iter().sum()
    }

    /// How many cosets lie at each distance from the subgroup.
    pub fn spheres(&self) -> &[u64] {
        &self.spheres
    }

    /// The coset that holds `element`. For a permutation outside the group it is `None` or any coset.
    #[inline]
    pub fn locate(&self, element: &Perm) -> Option<CosetId> {
        let mut coset = CosetId::default();
        for (factor, digit) in self.factors.iter().zip(&mut coset.0) {
            *digit = factor.locate(element)?;
        }
        self.distances.reaches(self.number(coset)).then_some(coset)
    }

    /// The coset that the move with number `turn` leads to.
    #[inline]
    pub fn step(&self, mut coset: CosetId, turn: usize) -> CosetId {
        for (factor, digit) in self.factors.iter().zip(&mut coset.0) {
            *digit = factor.moved(*digit, turn);
        }
        coset
    }

    /// A lower bound on the moves from `coset` to the subgroup, exact unless they are 255 or more.
    #[inline]
    pub fn distance(&self, coset: CosetId) -> u32 {
        u32::from(self.distances.get(self.number(coset)))
    }

    /// The numbers of the fewest moves that lead from `coset` to the subgroup. Of several such ways, it
    /// is the first in the order of the moves.
    #[inline]
    pub fn way_home(&self, mut coset: CosetId) -> impl Iterator<Item = usize> + '_ {
        let (first_moves, mut number) = (self.first_moves(1), self.number(coset));
        std::iter::from_fn(move || {
            let turn;
            if let Some(first_moves) = first_moves.filter(|_| number != 0) {
                turn = first_moves[number].into();
                coset = self.step(coset, turn);
                number = self.number(coset);
            } else {
                (turn, number) = self.scout(number)?;
            }
            Some(turn)
        })
    }

    /// Gives `visit` each move of the way home of each of up to `N` elements, with the element's place. They go
    /// in step, so that the reads of one round overlap. One that has no coset takes no step, or useless ones.
    #[inline]
    pub(crate) fn walk_all<const N: usize>(
        &self,
        elements: &[Perm],
        mut visit: impl FnMut(usize, usize),
    ) {
        let Some(first_moves) = self.first_moves(elements.len()) else {
            let cosets = elements.iter().map(|it| self.locate(it).unwrap_or_default());
            return (cosets.enumerate())
                .for_each(|(at, coset)| self.way_home(coset).for_each(|turn| visit(at, turn)));
        };
        let mut cosets = [CosetId::default(); N];
        for (digit, factor) in (0..MOST_FACTORS).zip(&self.factors) {
            for (coset, element) in cosets.iter_mut().zip(elements) {
                coset.0[digit] = factor.locate(element).unwrap_or(0);
            }
        }
        let (mut places, mut numbers) =
            (std::array::from_fn::<_, N, _>(|at| at), cosets.map(|it| self.number(it)));
        let (mut turns, mut live) = ([0; N], elements.len());
        while live > 0 {
            numbers[..live].iter().for_each(|&number| prefetch(first_moves, number));
            for at in 0..std::mem::take(&mut live) {
                let turn = first_moves[numbers[at]];
                (places[live], turns[live]) = (places[at], turn.into());
                live += usize::from(turn != NO_MOVE);
            }
            numbers[..live].fill(0);
            for (digit, factor) in (0..MOST_FACTORS).zip(&self.factors) {
                for (&place, &turn, number) in
                    itertools::izip!(&places[..live], &turns, &mut numbers)
                {
                    let value = &mut cosets[place].0[digit];
                    *value = factor.moved(*value, turn);
                    *number = *number * factor.len() + *value as usize;
                }
            }
            places[..live].iter().zip(turns).for_each(|(&place, turn)| visit(place, turn));
        }
    }

    /// The table of first moves, if it is worth having now that so many more ways are wanted.
    #[inline]
    fn first_moves(&self, walks: usize) -> Option<&[u8]> {
        if let Some(first_moves) = self.first_moves.get() {
            return Some(first_moves);
        }
        let size = self.size();
        let repays = size <= MOST_FIRST_MOVES
            && self.moves <= NO_MOVE.into()
            && self.walks.fetch_add(walks, Relaxed) > size / 16;
        let first_move = |number| {
            if self.distances.reaches(number) {
                self.scout(number).map_or(NO_MOVE, |it| it.0 as u8)
            } else {
                NO_MOVE
            }
        };
        repays.then(|| &**self.first_moves.get_or_init(|| (0..size).map(first_move).collect()))
    }

    /// How many tuples there are.
    fn size(&self) -> usize {
        self.factors.iter().map(CosetCoordinate::len).product()
    }

    /// The first move that leads nearer, and the tuple that it leads to.
    #[inline]
    fn scout(&self, number: usize) -> Option<(usize, usize)> {
        if number == 0 {
            return None;
        }
        let digits = digits(number as u64, self.factors.iter());
        // A batch of moves at a time, so that the rows are read as vectors and the distances together.
        const BATCH: usize = 16;
        (0..self.moves).step_by(BATCH).find_map(|first| {
            let neighbours = &mut [0; BATCH][..BATCH.min(self.moves - first)];
            for (factor, digit) in self.factors.iter().zip(digits) {
                let leads = &mut [0; BATCH][..neighbours.len()];
                factor.row(digit, first, leads);
                for (next, lead) in neighbours.iter_mut().zip(leads) {
                    *next = *next * factor.len() + *lead as usize;
                }
            }
            neighbours.iter().for_each(|&next| self.distances.prefetch(next));
            let (turn, next) = self.distances.nearer(number, neighbours.iter().copied())?;
            Some((first + turn, next))
        })
    }

    #[inline]
    fn number(&self, coset: CosetId) -> usize {
        let digits = self.factors.iter().zip(coset.0);
        digits.fold(0, |number, (factor, digit)| number * factor.len() + digit as usize)
    }
}

/// Searches from state 0. Even if it fails, `spheres` gets those that it came to.
fn distances(
    graph: &impl Graph,
    spheres: &mut Vec<u64>,
    control: &Control,
) -> Result<Buffer, Error> {
    let mut search = Bfs::new(graph, [0])?.named("searching cosets");
    let distances = Distances::new(&mut search, control);
    spheres.extend(search.spheres());
    Ok(distances?.into())
}
