//! The nodes that a beam has taken up, each of which remembers the way to it.

use std::borrow::Cow;

use itertools::Itertools;
use rayon::prelude::*;

use super::BeamSearch;
use super::tables::HASH_BITS;
use crate::Perm;
use crate::moves::Move;
use crate::simd::prefetch;

/// The parent of a start.
const NOBODY: u32 = u32::MAX;
const FORMS_AT_ONCE: usize = 4096;

/// Moves, and the element that they have led to.
#[derive(Clone, Debug)]
pub(crate) struct BeamPath<'m> {
    pub(crate) element: Perm,
    pub(crate) moves: Vec<&'m Move>,
    pub(crate) cost: u32,
}

impl<'m> BeamPath<'m> {
    pub(crate) fn at(element: &Perm) -> Self {
        Self { element: element.clone(), moves: Vec::new(), cost: 0 }
    }

    pub(crate) fn then(&self, more: impl Iterator<Item = &'m Move>) -> Self {
        let moves = self.moves.iter().copied().chain(more).collect_vec();
        let more = &moves[self.moves.len()..];
        let cost = self.cost + more.iter().map(|turn| turn.cost).sum::<u32>();
        Self { element: Move::follow(&self.element, more), moves, cost }
    }
}

/// A node that may be taken up: its parent and the move from there, or else the number of a start's form.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// Its score, and below that a hash of its state.
    pub(super) rank: u64,
    parent: u32,
    pub(super) turn: u32,
}

impl Candidate {
    #[inline(always)]
    fn new(score: u32, hash: u64, parent: u32, turn: usize) -> Self {
        let score = u64::from(score).min(u64::MAX >> HASH_BITS);
        Self { rank: score << HASH_BITS | hash, parent, turn: turn as u32 }
    }

    pub(super) fn score(self) -> u32 {
        (self.rank >> HASH_BITS) as u32
    }

    pub(super) fn hash(self) -> u64 {
        self.rank % (1 << HASH_BITS)
    }
}

pub(super) struct BeamTree<'a, 'm> {
    pub(super) search: &'a BeamSearch,
    pub(super) moves: &'m [Move],
    starts: &'a [BeamPath<'m>],
    /// The starts that were planted, as the tables see them under each grip.
    seen: Vec<Option<Cow<'a, Perm>>>,
    /// The candidates that were taken up, and their states side by side.
    pub(super) nodes: Vec<Candidate>,
    states: Vec<u64>,
}

impl<'a, 'm> BeamTree<'a, 'm> {
    pub(super) fn new(
        search: &'a BeamSearch,
        moves: &'m [Move],
        starts: &'a [BeamPath<'m>],
    ) -> Self {
        let starts = &starts[..starts.len().min(u32::MAX as usize / search.forms.len())];
        Self { search, moves, starts, seen: Vec::new(), nodes: Vec::new(), states: Vec::new() }
    }

    /// The forms of a few more starts, with the costs of those, until all are planted.
    pub(super) fn plant(&mut self) -> Option<Vec<(u32, Vec<Candidate>)>> {
        let (BeamSearch { forms, tables, .. }, starts) = (self.search, self.starts);
        let (first, each) = (self.seen.len(), forms.renamings.len());
        let end = (first + FORMS_AT_ONCE.div_ceil(each)).min(starts.len() * forms.grips());
        let planted = (first..end).into_par_iter().map(|held| {
            let (start, mut found) = (&starts[held / forms.grips()], Vec::new());
            let seen = forms.seen(&start.element, held % forms.grips());
            if let Some(seen) = &seen {
                forms.each(tables, seen, |renaming, score, hash| {
                    found.push(Candidate::new(score, hash, NOBODY, held * each + renaming));
                });
            }
            (seen, (start.cost, found))
        });
        let (seen, found): (Vec<_>, _) = planted.collect::<Vec<_>>().into_iter().unzip();
        self.seen.extend(seen);
        (first < end).then_some(found)
    }

    /// Works out the states of the nodes from `first` on.
    pub(super) fn settle(&mut self, first: usize) {
        let (words, mut state) = (self.search.tables.words(), Vec::new());
        for at in first..self.nodes.len() {
            let later = self.nodes.get(at + 8).map_or(0, |it| it.parent as usize);
            prefetch(&self.states, later.wrapping_mul(words));
            prefetch(&self.states, later.wrapping_mul(words).wrapping_add(words - 1));
            self.state(self.nodes[at], &mut state);
            self.states.extend_from_slice(&state);
        }
    }

    #[inline(always)]
    pub(super) fn state(&self, Candidate { parent, turn, .. }: Candidate, state: &mut Vec<u64>) {
        let (BeamSearch { forms, tables, .. }, turn) = (self.search, turn as usize);
        state.clear();
        if parent != NOBODY {
            let before = &self.states[parent as usize * tables.words()..][..tables.words()];
            return state.extend(tables.advance(before, turn));
        }
        let (held, renaming) = (turn / forms.renamings.len(), turn % forms.renamings.len());
        let word = |word: usize| {
            let number = forms.number(tables, self.seen[held].as_ref()?, [renaming, word])?;
            Some(tables.unpack(word, number))
        };
        state.extend((0..tables.words()).map(|at| word(at).expect("it was located")));
    }

    /// The children of some nodes, whose scores are within the `limit`.
    pub(super) fn expand(&self, nodes: &[u32], limit: u32) -> Vec<Candidate> {
        let (tables, mut numbers) = (&*self.search.tables, Vec::new());
        let (words, moves) = (tables.words(), tables.moves);
        let mut states = Vec::with_capacity(words * nodes.len());
        for &node in nodes {
            states.extend_from_slice(&self.states[node as usize * words..][..words]);
        }
        let count = tables.number_all(&states, &mut numbers);
        let scores = tables.scores(&numbers, count);
        // Sieved without a branch first, as which will pass cannot be predicted.
        let (mut passed, mut kept) = (vec![(0, 0); count + 1], 0);
        for (at, scores) in scores.chunks(moves).enumerate() {
            for (turn, &score) in scores.iter().enumerate() {
                passed[kept] = (at as u16, turn as u16);
                kept += usize::from(score <= limit);
            }
        }
        let (is_strict, mut children) = (tables.is_strict(), Vec::with_capacity(kept));
        for &(at, turn) in &passed[..kept] {
            let (at, turn) = (usize::from(at), usize::from(turn));
            let (parent, place) = (self.nodes[nodes[at] as usize], at * moves + turn);
            let hash = tables.hash(&numbers, count, place);
            let child = Candidate::new(scores[place], hash, nodes[at], turn);
            let undoes = parent.parent != NOBODY && tables.merge(parent.turn, turn);
            let strays = is_strict && child.score() >= parent.score();
            if !undoes && !strays && hash != parent.hash() {
                children.push(child);
            }
        }
        children
    }

    /// The path to a node, and on by the moves `rest`.
    pub(super) fn path(&self, mut node: Candidate, rest: &[usize]) -> BeamPath<'m> {
        let mut backwards = rest.iter().rev().map(|&turn| &self.moves[turn]).collect_vec();
        while node.parent != NOBODY {
            backwards.push(&self.moves[node.turn as usize]);
            node = self.nodes[node.parent as usize];
        }
        let BeamSearch { forms, tables, .. } = self.search;
        let (form, renamings) = (node.turn as usize, &forms.renamings);
        let (held, [renaming, _]) = (form / renamings.len(), &renamings[form % renamings.len()]);
        let grip = (held % forms.grips()).checked_sub(1).map(|at| &self.moves[tables.moves + at]);
        let start = &self.starts[held / forms.grips()];
        let mut path = start.then(grip.into_iter().chain(backwards.into_iter().rev()));
        if let Some(grip) = grip {
            path.element = grip.perm.inverse() * &path.element;
        }
        if renamings.len() > 1 {
            path.element = renaming * &path.element;
        }
        path
    }
}
