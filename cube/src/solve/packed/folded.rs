//! Coset spaces divided by symmetry, as graphs for the core's search.
//!
//! A state is a pair of coordinates. The cube is viewed so that the first becomes the chosen member of
//! its class, and the index is that class and the second coordinate in the same view.

use permgroup::search::{Bfs, Distances, Graph};
use permgroup::{Control, Error};

use super::{Coordinate, EVERY_SYMMETRY, PACKED_TURNS, Packed, SYMMETRIES, Side};
use crate::solve::rules::{EVERY_TURN, Rules, TURNS, each, mask_of};

/// A class, and the symmetry that shows a value as the chosen member of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fold(u32);

impl Fold {
    const UNKNOWN: Fold = Fold(u32::MAX);

    #[inline(always)]
    pub(crate) fn class(self) -> usize {
        self.0 as usize / 16
    }

    #[inline(always)]
    pub(crate) fn symmetry(self) -> usize {
        self.0 as usize % 16
    }
}

/// The values of a coordinate, sorted into classes that look alike under some symmetries.
#[derive(Debug)]
pub(crate) struct Classes {
    folds: Vec<Fold>,
    turns: u32,
    /// By class: where each turn takes its chosen member.
    turned: Vec<[Fold; 18]>,
    /// By class: the symmetries, but the identity, under which its chosen member looks the same.
    unchanged: Vec<u16>,
}

impl Classes {
    /// Sorts the values that `read` takes under `turns`. The solved cube's class is 0.
    pub(crate) fn new(
        len: usize,
        read: impl Fn(&Packed) -> usize,
        turns: u32,
        symmetries: u32,
    ) -> Classes {
        let undo: [usize; 16] = SYMMETRIES.each_ref().map(|symmetry| number_of(symmetry.real));
        let mut classes = Classes {
            folds: vec![Fold::UNKNOWN; len],
            turns,
            turned: Vec::new(),
            unchanged: Vec::new(),
        };
        let fold = |classes: &mut Classes, chosen: &mut Vec<Packed>, cube: Packed| {
            let value = read(&cube);
            if classes.folds[value] == Fold::UNKNOWN {
                let views = each(symmetries)
                    .map(|symmetry| (symmetry, read(&SYMMETRIES[symmetry].view(&cube))));
                let mut unchanged = 0;
                for (symmetry, view) in views {
                    unchanged |= u16::from(view == value) << symmetry;
                    if classes.folds[view] == Fold::UNKNOWN {
                        classes.folds[view] = Fold((16 * chosen.len() + undo[symmetry]) as u32);
                    }
                }
                classes.unchanged.push(unchanged & !1);
                chosen.push(cube);
            }
            classes.folds[value]
        };
        let mut chosen = Vec::new();
        fold(&mut classes, &mut chosen, Packed::SOLVED);
        while let Some(&cube) = chosen.get(classes.turned.len()) {
            let mut turned = [Fold::UNKNOWN; 18];
            for (column, turn) in each(turns).enumerate() {
                turned[column] = fold(&mut classes, &mut chosen, cube.then(&PACKED_TURNS[turn]));
            }
            classes.turned.push(turned);
        }
        classes
    }

    pub(crate) fn len(&self) -> usize {
        self.turned.len()
    }

    #[inline(always)]
    pub(crate) fn fold(&self, value: usize) -> Fold {
        self.folds[value]
    }

    /// The index of a pair of values in a table over these classes and `side`.
    #[inline(always)]
    pub(crate) fn index(&self, value: usize, side: &impl Side, other: usize) -> usize {
        let fold = self.fold(value);
        fold.class() * side.len() + side.viewed(other, fold.symmetry())
    }
}

/// The [`Classes`] of a pair of coordinates, looked up in two steps by tables that fit the cache: the
/// first coordinate is folded alone, and what symmetry that leaves is spent on the second.
#[derive(Debug)]
pub(crate) struct PairFolds {
    first: Classes,
    second: Coordinate,
    /// By the first's class, then by the second as that class shows it.
    rest: Vec<Fold>,
    /// The symmetry that shows what one does, and then another.
    products: [[u8; 16]; 16],
}

impl PairFolds {
    /// `whole` sorts the values `first * seconds + second`, under every turn and symmetry.
    pub(crate) fn new(
        whole: &Classes,
        seconds: usize,
        read: impl Fn(&Packed) -> usize,
    ) -> PairFolds {
        let (firsts, read_first) =
            (whole.folds.len() / seconds, |cube: &Packed| read(cube) / seconds);
        let first = Classes::new(firsts, read_first, EVERY_TURN, EVERY_SYMMETRY);
        let second =
            Coordinate::new(seconds, |cube| read(cube) % seconds, EVERY_TURN, EVERY_SYMMETRY);
        let mut rest = vec![Fold::UNKNOWN; first.len() * seconds];
        for (fold, row) in first.folds.iter().zip(whole.folds.chunks(seconds)) {
            if fold.symmetry() == 0 {
                rest[fold.class() * seconds..][..seconds].copy_from_slice(row);
            }
        }
        let products = SYMMETRIES.each_ref().map(|one| {
            SYMMETRIES
                .each_ref()
                .map(|other| number_of(one.shown.map(|turn| other.shown[usize::from(turn)])) as u8)
        });
        PairFolds { first, second, rest, products }
    }

    #[inline(always)]
    pub(crate) fn fold(&self, first: usize, second: usize) -> Fold {
        let (one, rest) =
            (self.first.fold(first), self.rest[self.first.index(first, &self.second, second)]);
        Fold(rest.0 & !15 | u32::from(self.products[one.symmetry()][rest.symmetry()]))
    }
}

/// The symmetry that shows the turns so.
fn number_of(shown: [u8; TURNS]) -> usize {
    SYMMETRIES.iter().position(|symmetry| symmetry.shown == shown).expect("symmetries form a group")
}

/// The pairs of a class and a value of a side. Both must have been made for the same turns.
pub(crate) struct Folded<'a, S> {
    classes: &'a Classes,
    side: &'a S,
    /// The turns that cost 1, then those that cost 2, by their places among the coordinates' turns.
    columns: Vec<usize>,
    singles: usize,
}

impl<'a, S: Side> Folded<'a, S> {
    pub(crate) fn new(classes: &'a Classes, side: &'a S, rules: Rules) -> Self {
        let [singles, doubles] = rules.only(classes.turns).steps();
        let column = |turn: usize| (classes.turns & mask_of(0..turn)).count_ones() as usize;
        let columns = each(singles).chain(each(doubles)).map(column).collect();
        Folded { classes, side, columns, singles: singles.count_ones() as usize }
    }

    /// The cost from each pair to the solved one, where the side has the value `solved`.
    pub(crate) fn distances(&self, solved: usize, control: &Control) -> Result<Distances, Error> {
        if self.singles == self.columns.len() {
            Distances::new(&mut Bfs::new(self, [solved as u64])?.named("building tables"), control)
        } else {
            Distances::new(
                &mut Bfs::new(&Staged(self), [solved as u64])?.named("building tables"),
                control,
            )
        }
    }
}

impl<S: Side> Graph for Folded<'_, S> {
    type Node = [u32; 2];

    fn size(&self) -> u64 {
        self.classes.len() as u64 * self.side.len() as u64
    }

    fn moves(&self) -> usize {
        self.columns.len()
    }

    #[inline(always)]
    fn node(&self, state: u64) -> [u32; 2] {
        let width = self.side.len() as u64;
        [(state / width) as u32, (state % width) as u32]
    }

    #[inline(always)]
    fn step(&self, &[class, value]: &[u32; 2], turn: usize) -> u64 {
        let column = self.columns[turn];
        let fold = self.classes.turned[class as usize][column];
        let value = self.side.viewed(self.side.turned(value as usize, column), fold.symmetry());
        fold.class() as u64 * self.side.len() as u64 + value as u64
    }

    /// Nodes come in long runs of one class, which settles the symmetry for all of them.
    #[inline]
    fn step_all(&self, mut nodes: &[[u32; 2]], turn: usize, mut states: &mut [u64]) {
        let column = self.columns[turn];
        while let Some(&[class, _]) = nodes.first() {
            let fold = self.classes.turned[class as usize][column];
            let (first, side) = (
                fold.class() as u64 * self.side.len() as u64,
                self.side.turned_and_viewed(column, fold.symmetry()),
            );
            let mut done = 0;
            for (node, state) in
                nodes.iter().zip(&mut *states).take_while(|(node, _)| node[0] == class)
            {
                *state = first + side(node[1] as usize) as u64;
                done += 1;
            }
            (nodes, states) = (&nodes[done..], &mut states[done..]);
        }
    }

    #[inline(always)]
    fn twins(&self, state: u64, mut visit: impl FnMut(u64)) {
        let [class, value] = self.node(state);
        for symmetry in each(u32::from(self.classes.unchanged[class as usize])) {
            visit(state - u64::from(value) + self.side.viewed(value as usize, symmetry) as u64);
        }
    }
}

/// A graph in which each turn that costs 2 passes through a state of its own, half way. Those states
/// are numbered after the real ones.
struct Staged<'a, S>(&'a Folded<'a, S>);

impl<S: Side> Graph for Staged<'_, S> {
    /// The real state, and which of the costly turns is under way, counted from 1.
    type Node = (u64, [u32; 2], usize);

    fn size(&self) -> u64 {
        self.0.size() * (1 + self.0.moves() - self.0.singles) as u64
    }

    fn moves(&self) -> usize {
        self.0.moves()
    }

    fn node(&self, state: u64) -> Self::Node {
        let real = state % self.0.size();
        (real, self.0.node(real), (state / self.0.size()) as usize)
    }

    fn step(&self, (real, node, under_way): &Self::Node, turn: usize) -> u64 {
        match (under_way, turn.checked_sub(self.0.singles)) {
            (0, None) => self.0.step(node, turn),
            (0, Some(costly)) => (costly as u64 + 1) * self.0.size() + real,
            _ => self.0.step(node, self.0.singles + under_way - 1),
        }
    }

    fn reversible(&self) -> bool {
        false
    }

    fn twins(&self, state: u64, visit: impl FnMut(u64)) {
        if state < self.0.size() {
            self.0.twins(state, visit);
        }
    }
}
