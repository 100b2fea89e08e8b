//! One step with its tables built.

use itertools::Itertools;

use super::factor::{Factor, Leads};
use super::{MOST_VIEWS, Room, View};
use crate::search::{Bfs, Distances, Graph};
use crate::store::TableId;
use crate::{Control, Error, Perm};

/// A table with up to this many entries and moves is built sooner than it is read from a file.
const SMALL: u64 = 1 << 18;
/// With more words than this, looking at each pair costs more than it saves.
const MOST_PAIRED: usize = 100;

/// A move of a step: one turn or a whole algorithm.
#[derive(Clone, Debug)]
pub(super) struct Word {
    pub(super) turns: Vec<usize>,
    pub(super) cost: u32,
    pub(super) perm: Perm,
}

/// How far each tuple of some factors' states is from the goal.
#[derive(Debug)]
pub(super) struct Table {
    /// Each factor's number, and what its state is multiplied by.
    pub(super) strides: Vec<(usize, usize)>,
    pub(super) distances: Distances,
}

impl Table {
    #[inline(always)]
    pub(super) fn index(&self, state: impl Fn(usize) -> u32) -> usize {
        self.strides.iter().map(|&(factor, stride)| state(factor) as usize * stride).sum()
    }
}

#[derive(Debug)]
pub(super) struct Stage {
    pub(super) words: Vec<Word>,
    pub(super) factors: Vec<Factor>,
    pub(super) tables: Vec<Table>,
    /// For each pair of words, whether they come to one or none. Empty if the words are many.
    merges: Vec<bool>,
}

/// The tuples of some factors' states, joined by some of the moves.
struct Tuples<'a> {
    factors: Vec<(Leads<'a>, u64)>,
    moves: &'a [usize],
}

impl Graph for Tuples<'_> {
    type Node = [u32; MOST_VIEWS];

    fn size(&self) -> u64 {
        self.factors.iter().fold(1, |size, &(_, len)| size.saturating_mul(len))
    }

    fn moves(&self) -> usize {
        self.moves.len()
    }

    #[inline]
    fn node(&self, mut index: u64) -> Self::Node {
        let mut node = [0; MOST_VIEWS];
        for (&(_, len), state) in self.factors.iter().zip(&mut node).rev() {
            (index, *state) = (index / len, (index % len) as u32);
        }
        node
    }

    fn step(&self, node: &Self::Node, turn: usize) -> u64 {
        let mut index = [0];
        self.step_all(&[*node], turn, &mut index);
        index[0]
    }

    #[inline]
    fn step_all(&self, nodes: &[Self::Node], turn: usize, indices: &mut [u64]) {
        indices.fill(0);
        let turn = self.moves[turn];
        for (at, &(leads, len)) in (0..MOST_VIEWS).zip(&self.factors) {
            for (node, index) in nodes.iter().zip(&mut *indices) {
                *index = *index * len + u64::from(leads.step(node[at], turn));
            }
        }
    }
}

impl Tuples<'_> {
    /// Distances from all that the moves `free` can make of `home`.
    fn distances(&self, home: u64, free: &[usize], control: &Control) -> Result<Distances, Error> {
        let mut goals = vec![home];
        if !free.is_empty() {
            let within = Tuples { factors: self.factors.clone(), moves: free };
            let mut search = Bfs::new(&within, [home])?.named("listing goals");
            while search.advance(control)? > 0 {
                goals.extend(search.sphere());
            }
        }
        Distances::new(&mut Bfs::new(self, goals)?.named("building a table"), control)
    }
}

impl Stage {
    /// The goal is all that the words with the numbers `free` can reach.
    pub(super) fn new(
        words: Vec<Word>,
        free: &[usize],
        tables: &[Vec<View>],
        room: &mut Room,
    ) -> Result<Self, Error> {
        let perms = words.iter().map(|word| word.perm.clone()).collect_vec();
        let known: rustc_hash::FxHashSet<&Perm> = perms.iter().collect();
        if let Some(lone) = perms.iter().find(|perm| !known.contains(&perm.inverse())) {
            return Err(Error::NoInverse(lone.to_string()));
        }
        let purpose = format!("descent 1: {}", perms.iter().join(" "));
        let views = tables.iter().flatten().unique().collect_vec();
        let factors = views.iter().map(|view| Factor::new(view, &perms, &purpose, room));
        let few = if perms.len() <= MOST_PAIRED { &perms[..] } else { &[] };
        let products = itertools::iproduct!(few, few).map(|(first, then)| first * then);
        let merges = products.map(|both| both.is_identity() || known.contains(&both)).collect();
        let mut stage = Self { factors: factors.try_collect()?, words, tables: Vec::new(), merges };
        for table in tables {
            let numbers = table.iter().filter_map(|view| views.iter().position(|&v| v == view));
            let purpose = format!("{purpose} {free:?} {table:?}");
            let table = stage.table(&numbers.collect_vec(), free, &purpose, room)?;
            stage.tables.push(table);
        }
        Ok(stage)
    }

    fn table(
        &self,
        numbers: &[usize],
        free: &[usize],
        purpose: &str,
        room: &mut Room,
    ) -> Result<Table, Error> {
        if numbers.len() > MOST_VIEWS {
            let (counted, most) = ("views in a table", MOST_VIEWS as u64);
            return Err(Error::TooLarge { task: "search", counted, most });
        }
        let (factors, moves) = (numbers.iter().map(|&at| &self.factors[at]), 0..self.words.len());
        let factors = factors.map(|factor| (factor.leads(), factor.len() as u64)).collect_vec();
        let tuples = Tuples { factors, moves: &moves.collect_vec() };
        let bytes = Distances::bytes(tuples.size());
        room.check(bytes.saturating_add(bytes / 4))?;
        room.take(bytes)?;

        let stride =
            |at: usize| tuples.factors[at + 1..].iter().map(|&(_, len)| len as usize).product();
        let strides =
            numbers.iter().enumerate().map(|(at, &factor)| (factor, stride(at))).collect_vec();
        let home = |&(factor, stride): &(usize, usize)| {
            let home = self.factors[factor].locate(&Perm::identity(0));
            home.expect("a factor is listed from the identity") as u64 * stride as u64
        };
        let build = || tuples.distances(strides.iter().map(home).sum(), free, &room.control);
        let distances = if bytes * self.words.len() as u64 <= SMALL {
            build()?
        } else {
            let id = TableId::new(&room.name, purpose, bytes);
            room.store.load_or_build(&id, &room.control, || Ok(build()?.into()))?.into()
        };
        Ok(Table { strides, distances })
    }

    /// Whether two words in a row are known to do what one or none does.
    #[inline(always)]
    pub(super) fn merge(&self, first: u32, then: u32) -> bool {
        self.merges.get(first as usize * self.words.len() + then as usize) == Some(&true)
    }

    /// The state of `element` in each factor, unless a table shows that the goal is out of reach.
    #[inline]
    pub(super) fn locate(&self, element: &Perm) -> Option<Vec<u32>> {
        let states = self.factors.iter().map(|factor| factor.locate(element));
        let states: Vec<u32> = states.collect::<Option<_>>()?;
        let distance = |table: &Table| table.distances.get(table.index(|at| states[at]));
        self.tables.iter().all(|table| distance(table) != Distances::MODULUS).then_some(states)
    }

    /// The words that lead straight down the first table.
    pub(super) fn walk(&self, element: &Perm) -> Option<impl Iterator<Item = &Word>> {
        let mut states = self.locate(element)?;
        let leads = self.factors.iter().map(Factor::leads).collect_vec();
        let mut indices = Vec::with_capacity(self.words.len());
        Some(std::iter::from_fn(move || {
            let table = self.tables.first()?;
            let distance = table.distances.get(table.index(|at| states[at]));
            let nearer = distance.checked_sub(1).unwrap_or(Distances::MODULUS - 1);
            indices.clear();
            let index = |turn| table.index(|at| leads[at].step(states[at], turn));
            indices.extend(
                (0..self.words.len()).map(index).inspect(|&at| table.distances.prefetch(at)),
            );
            let turn = indices.iter().position(|&index| table.distances.get(index) == nearer)?;
            states
                .iter_mut()
                .zip(&leads)
                .for_each(|(state, leads)| *state = leads.step(*state, turn));
            Some(&self.words[turn])
        }))
    }
}
