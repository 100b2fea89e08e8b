//! How many elements lie at each distance from the identity.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::ranked::{RankPlan, Ranked};
use super::shallow::{Counted, Listed};
use super::word::Alphabet;
use crate::coordinate::{Arrangements, reversible};
use crate::group::GroupShape;
use crate::moves::PieceOrbit;
use crate::search::{Bfs, Graph};
use crate::{Control, Error, Group, Perm};

/// A search of a Cayley graph, in which each generator and each inverse is one move. To count
/// every power of a generator as one move, list the powers as generators.
///
/// ```
/// use permgroup::{Control, cayley::Growth};
///
/// let cube = Growth::new(&"cube".parse()?).depth(3).run(&Control::new())?;
/// assert_eq!(cube.sizes(), [1, 12, 114, 1068]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Growth {
    group: Group,
    depth: usize,
    memory: u64,
    antipodes: usize,
    is_directed: bool,
    counted: Counted,
}

/// What a [`Growth`] search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spheres {
    sizes: Vec<u64>,
    complete: bool,
    antipodes: Vec<Perm>,
}

impl Spheres {
    /// How many elements lie at distance 0, 1, 2 and so on.
    pub fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// The greatest distance, if the search reached every element.
    pub fn diameter(&self) -> Option<usize> {
        self.complete.then_some(self.sizes.len() - 1)
    }

    /// Some elements at the greatest distance, if the search reached every element. One that was given
    /// a [`depth`](Growth::depth) may keep none.
    pub fn antipodes(&self) -> &[Perm] {
        &self.antipodes
    }
}

impl Growth {
    /// A search of the whole group within 2 GiB, which keeps up to ten antipodes.
    pub fn new(group: &Group) -> Self {
        Self {
            group: group.clone(),
            depth: usize::MAX,
            memory: 2 << 30,
            antipodes: 10,
            is_directed: false,
            counted: Counted::Elements,
        }
    }

    /// Goes no further than this distance. Groups of any order can then be searched.
    #[must_use]
    pub fn depth(self, depth: usize) -> Self {
        Self { depth, ..self }
    }

    /// The most bytes that it may take. The whole group needs a little over two bits an element.
    #[must_use]
    pub fn memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// The most antipodes to keep.
    #[must_use]
    pub fn antipodes(self, antipodes: usize) -> Self {
        Self { antipodes, ..self }
    }

    /// Moves by the generators alone, and not by their inverses.
    #[must_use]
    pub fn directed(self, is_directed: bool) -> Self {
        Self { is_directed, ..self }
    }

    /// Counts the right cosets of `subgroup`, in place of the elements.
    #[must_use]
    pub fn cosets_of(self, subgroup: &Group) -> Self {
        Self { counted: Counted::Cosets(subgroup.clone()), ..self }
    }

    /// Counts the arrangements of a colouring, in place of the elements. Point `p` starts with
    /// `colours[p]`, and points past the list share one more colour.
    #[must_use]
    pub fn colours<C: Eq + std::hash::Hash>(self, colours: &[C]) -> Self {
        let mut numbers = rustc_hash::FxHashMap::default();
        let number = |point: usize| {
            let next = numbers.len();
            *numbers.entry(colours.get(point)).or_insert(next)
        };
        Self {
            counted: Counted::Arrangements((0..self.group.degree()).map(number).collect()),
            ..self
        }
    }

    /// Searches on every thread.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`]: at once for a whole group, or else at the first sphere that does not fit.
    pub fn run(&self, control: &Control) -> Result<Spheres, Error> {
        self.run_watched(control, &mut |_| ())
    }

    /// As [`Growth::run`], and shows `watch` the sizes so far after each sphere.
    ///
    /// # Errors
    /// The same.
    pub fn run_watched(
        &self,
        control: &Control,
        watch: &mut dyn FnMut(&[u64]),
    ) -> Result<Spheres, Error> {
        let mut moves = Alphabet::new(self.group.generators()).perms;
        moves.retain(|turn| !self.is_directed || self.group.generators().contains(turn));
        let listed = Listed {
            counted: &self.counted,
            moves: &moves,
            is_reversible: reversible(&moves).is_ok(),
            depth: self.depth,
            memory: self.memory,
        };
        let sizes = match &self.counted {
            Counted::Elements => return self.of_elements(listed, control, watch),
            Counted::Cosets(subgroup) => {
                self.group.index(subgroup).ok_or(Error::NotASubgroup)?;
                let points = 0..self.group.degree().max(subgroup.degree());
                listed.spheres(&points.collect_vec(), control, watch)?
            }
            Counted::Arrangements(colours) => {
                // Numbers are wasted on arrangements that are out of reach.
                let reach =
                    BigUint::from((moves.len() as u64).saturating_pow(self.depth.min(64) as u32))
                        .min(self.group.order());
                let orbit = PieceOrbit::of_points((0..colours.len()).collect(), |at| colours[at]);
                let repays = |&size: &u64| {
                    size / 4 <= self.memory && reach >= (size >> 10).max(1 << 16).into()
                };
                match Arrangements::count(&orbit).filter(repays) {
                    Some(_) => self
                        .search(&Arrangements::new(&orbit, &moves), control, watch)?
                        .spheres()
                        .to_vec(),
                    None => listed.spheres(colours, control, watch)?,
                }
            }
        };
        Ok(Spheres { complete: sizes.len() <= self.depth, sizes, antipodes: Vec::new() })
    }

    fn search<'g, G: Graph>(
        &self,
        graph: &'g G,
        control: &Control,
        watch: &mut dyn FnMut(&[u64]),
    ) -> Result<Bfs<'g, G>, Error> {
        let (mut search, mut reached, mut found) = (Bfs::new(graph, [0])?, 1, 1);
        while found > 0 && reached < graph.size() && search.spheres().len() <= self.depth {
            found = search.advance(control)?;
            reached += found;
            watch(search.spheres());
        }
        search.finish(control);
        Ok(search)
    }

    fn of_elements(
        &self,
        listed: Listed,
        control: &Control,
        watch: &mut dyn FnMut(&[u64]),
    ) -> Result<Spheres, Error> {
        let moves = listed.moves;
        let order = self.group.order();
        let plan = RankPlan::new(&self.group, moves.len());
        let marks = (&order / 4u8).to_u64().unwrap_or(u64::MAX);
        let needed = marks.saturating_add(plan.map_or(0, |plan| plan.bytes()));
        let whole = self.depth == usize::MAX;
        // A few listed states cost less than ranks for all.
        let reach = (moves.len() as u64).saturating_pow(self.depth.min(64) as u32);
        match plan.filter(|plan| needed <= self.memory && (whole || reach >= plan.size >> 10)) {
            Some(plan) => self.by_ranks(plan, listed, control, watch),
            None if whole => Err(Error::OutOfMemory { needed, allowed: self.memory }),
            None => {
                let sizes = listed.spheres(&self.base(), control, watch)?;
                let complete = BigUint::from(sizes.iter().sum::<u64>()) == order;
                Ok(Spheres { sizes, complete, antipodes: Vec::new() })
            }
        }
    }

    fn base(&self) -> Vec<usize> {
        match self.group.shape() {
            GroupShape::Plain(chain) => chain.levels().iter().map(|level| level.base()).collect(),
            _ => (0..self.group.degree()).collect(),
        }
    }

    fn by_ranks(
        &self,
        plan: RankPlan,
        listed: Listed,
        control: &Control,
        watch: &mut dyn FnMut(&[u64]),
    ) -> Result<Spheres, Error> {
        let chain = self.group.chain();
        let mut graph = Ranked::new(plan, chain, listed.moves, control)?;
        graph.is_reversible = listed.is_reversible;
        let search = self.search(&graph, control, watch)?;
        let complete = search.spheres().iter().sum::<u64>() == plan.size;
        let farthest = search.sphere().take(if complete { self.antipodes } else { 0 });
        let antipodes = farthest.map(|rank| chain.unrank(rank)).collect();
        Ok(Spheres { sizes: search.spheres().to_vec(), complete, antipodes })
    }
}
