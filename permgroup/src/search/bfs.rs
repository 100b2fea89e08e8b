//! Breadth-first search at two bits a state.
//!
//! A word holds 32 states, with one bit of each in either half. No bit means unseen, and both mean
//! done. The current sphere has its bit in one half and the next sphere in the other, so threads only
//! ever set bits, and the result cannot depend on their order.
//!
//! A thin sphere is kept as a list. A thick one is found by scanning, and once it outnumbers the
//! unseen states, those look for a neighbour in it instead (Beamer, Asanović and Patterson's
//! direction-optimising search). States go in batches, whose addresses are all prefetched before any
//! is read.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::simd::prefetch;
use crate::{Buffer, Control, Error};

/// States numbered from 0, with numbered moves between them. Some numbers may be out of reach.
pub trait Graph: Sync {
    /// A state in whatever form makes a move cheap.
    type Node: Clone;

    /// One more than the largest number of a state.
    fn size(&self) -> u64;

    /// How many moves each state has. A move that does not apply may lead to the state itself.
    fn moves(&self) -> usize;

    /// The state with this number.
    fn node(&self, state: u64) -> Self::Node;

    /// The number of the state that `turn` leads to.
    fn step(&self, node: &Self::Node, turn: usize) -> u64;

    /// [`step`](Self::step) for a batch. Override it to use vector instructions.
    #[inline]
    fn step_all(&self, nodes: &[Self::Node], turn: usize, states: &mut [u64]) {
        for (node, state) in nodes.iter().zip(states) {
            *state = self.step(node, turn);
        }
    }

    /// Whether each move can be undone by a move. If so, [`node`](Self::node) and
    /// [`step`](Self::step) are also asked about numbers that are out of reach.
    fn reversible(&self) -> bool {
        true
    }

    /// Visits the other numbers that stand for the same state, as division by symmetry leaves some.
    #[inline]
    fn twins(&self, _state: u64, _visit: impl FnMut(u64)) {}
}

/// States expanded together: enough to hide the wait for memory, few enough for the first cache.
const BATCH: usize = 256;
/// Words that one thread scans at a time.
const CHUNK: usize = 1024;
/// The longest sphere that one thread expands from a list.
const LISTED: u64 = 2048;

/// A breadth-first search that advances a sphere at a time, on every thread.
///
/// ```
/// use permgroup::Control;
/// use permgroup::search::{Bfs, Graph};
///
/// struct Clock;
///
/// impl Graph for Clock {
///     type Node = u64;
///     fn size(&self) -> u64 { 12 }
///     fn moves(&self) -> usize { 2 }
///     fn node(&self, hour: u64) -> u64 { hour }
///     fn step(&self, hour: &u64, turn: usize) -> u64 { (hour + [1, 11][turn]) % 12 }
/// }
///
/// let mut search = Bfs::new(&Clock, [0])?;
/// while search.advance(&Control::new())? > 0 {}
/// assert_eq!(search.spheres(), [1, 2, 2, 2, 2, 2, 1]);
/// # Ok::<(), permgroup::Error>(())
/// ```
#[derive(Debug)]
pub struct Bfs<'g, G> {
    graph: &'g G,
    marks: Buffer,
    /// The size of each sphere that is not empty.
    spheres: Vec<u64>,
    reached: u64,
    depth: usize,
    /// The current sphere, while it is thin.
    list: Option<Vec<u64>>,
    /// Whether the sphere before the current one still has its mark.
    remembers: bool,
    task: &'g str,
}

impl<'g, G: Graph> Bfs<'g, G> {
    /// A search whose sphere 0 is `starts`. It takes a quarter of a byte for each state.
    pub fn new(graph: &'g G, starts: impl IntoIterator<Item = u64>) -> Result<Self, Error> {
        let mut buffer = Buffer::zeroed((graph.size().div_ceil(32) + 1) * 8)?;
        let marks = Marks { words: buffer.atomics(), depth: 1 };
        let mut list = Vec::new();
        starts
            .into_iter()
            .for_each(|start| marks.discover(graph, start, &mut |state| list.push(state)));
        let reached = list.len() as u64;
        Ok(Self {
            graph,
            marks: buffer,
            spheres: vec![reached],
            reached,
            depth: 0,
            list: Some(list),
            remembers: false,
            task: "searching",
        })
    }

    /// Names the work in reports of progress.
    #[must_use]
    pub fn named(self, task: &'g str) -> Self {
        Self { task, ..self }
    }

    /// How many states lie at each distance so far.
    pub fn spheres(&self) -> &[u64] {
        &self.spheres
    }

    /// The states of the current sphere, in increasing order.
    pub fn sphere(&self) -> impl Iterator<Item = u64> + '_ {
        let listed = self.list.iter().flat_map(|list| itertools::sorted(list.iter().copied()));
        let words = if self.list.is_some() { &[] } else { self.words() };
        listed.chain(
            words.iter().enumerate().flat_map(|(at, &word)| states(at, members(word, self.depth))),
        )
    }

    /// Moves on to the next sphere, and returns its size: 0 when the search is over.
    /// After an error the search is of no more use.
    pub fn advance(&mut self, control: &Control) -> Result<u64, Error> {
        self.step(true, control)
    }

    /// The same, but a thick sphere that is left behind is not marked as done until the next call.
    pub(super) fn advance_and_remember(&mut self, control: &Control) -> Result<u64, Error> {
        if std::mem::take(&mut self.remembers) {
            let (depth, words) = (self.depth, bytemuck::cast_slice_mut::<u8, u64>(&mut self.marks));
            let close = |word: &mut u64| *word |= both_halves(members(*word, depth - 1));
            words.par_chunks_mut(16 * CHUNK).for_each(|words| words.iter_mut().for_each(close));
        }
        self.step(false, control)
    }

    fn step(&mut self, closes: bool, control: &Control) -> Result<u64, Error> {
        let (graph, task, reached) = (self.graph, self.task, self.reached);
        let current = self.spheres.get(self.depth).copied().unwrap_or(0);
        let marks = Marks { words: self.marks.atomics(), depth: self.depth };
        // Scanning costs a word for every 32 states, which a very thin sphere does not repay.
        let list = self.list.take().filter(|_| current <= LISTED.max(graph.size() >> 14));
        let found = if let Some(list) = list {
            let mut next = Vec::new();
            marks.spread(graph, list.iter().copied(), |state| next.push(state));
            list.iter().for_each(|&state| marks.retire(word_of(state), 1 << (state % 32)));
            self.list.insert(next).len() as u64
        } else {
            let backward = graph.reversible() && graph.size() - reached < current * 3;
            let progress = AtomicU64::new(reached);
            // Chunks are handed out in order, so that threads finish together.
            (0..marks.words.len()).step_by(CHUNK).par_bridge().try_for_each(|start| {
                control.proceed()?;
                let found = marks.scan(graph, start, backward);
                let before = progress.fetch_add(found, Relaxed);
                if before >> 20 != (before + found) >> 20 {
                    control.report(task, before.min(graph.size() - 1), graph.size());
                }
                Ok(())
            })?;
            let (depth, words) = (self.depth, bytemuck::cast_slice_mut::<u8, u64>(&mut self.marks));
            self.remembers = !closes;
            let close = |word: &mut u64| {
                *word |= both_halves(if closes { members(*word, depth) } else { 0 });
                u64::from(members(*word, depth + 1).count_ones())
            };
            words
                .par_chunks_mut(16 * CHUNK)
                .map(|words| words.iter_mut().map(close).sum::<u64>())
                .sum()
        };
        control.proceed()?;
        self.depth += 1;
        self.reached += found;
        if found == 0 {
            self.finish(control);
        } else {
            self.spheres.push(found);
        }
        if self.list.is_none() && found <= LISTED {
            self.list = Some(self.sphere().collect());
        }
        Ok(found)
    }

    /// Ends the report of progress.
    pub(crate) fn finish(&self, control: &Control) {
        control.report(self.task, self.graph.size(), self.graph.size());
    }

    pub(super) fn size(&self) -> u64 {
        self.graph.size()
    }

    fn words(&self) -> &[u64] {
        bytemuck::cast_slice(&self.marks)
    }

    /// Calls `paint(cells, offset)` for each state of the current sphere, where `cells` is the part of
    /// `table` that belongs to the state's word, and `offset` is its place in that word.
    pub(super) fn paint<const N: usize>(
        &self,
        table: &mut [[u8; N]],
        paint: impl Fn(&mut [u8; N], usize) + Sync,
    ) {
        if let Some(list) = &self.list {
            return list
                .iter()
                .for_each(|&state| paint(&mut table[word_of(state)], state as usize % 32));
        }
        table.par_iter_mut().zip(self.words()).with_min_len(CHUNK).for_each(|(cells, &word)| {
            states(0, members(word, self.depth)).for_each(|offset| paint(cells, offset as usize));
        });
    }

    /// The marks, as the module describes them, and a spare word.
    pub(super) fn into_marks(self) -> Buffer {
        self.marks
    }
}

#[inline(always)]
fn word_of(state: u64) -> usize {
    (state / 32) as usize
}

#[inline(always)]
fn both_halves(bits: u32) -> u64 {
    u64::from(bits) << 32 | u64::from(bits)
}

/// The states of a word that belong to sphere `depth`, if that is the current sphere or the next.
#[inline(always)]
fn members(word: u64, depth: usize) -> u32 {
    let word = word.rotate_right(32 * (depth as u32 % 2));
    (word & !(word >> 32)) as u32
}

/// The states that `bits` picks from word `at`.
#[inline(always)]
fn states(at: usize, mut bits: u32) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let offset = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(32 * at as u64 + u64::from(offset))
    })
}

/// The marks while sphere `depth` is being expanded.
#[derive(Clone, Copy)]
struct Marks<'a> {
    words: &'a [AtomicU64],
    depth: usize,
}

impl Marks<'_> {
    /// Puts `bits` of word `at` in the next sphere.
    #[inline(always)]
    fn admit(self, at: usize, bits: u32) {
        self.words[at].fetch_or(u64::from(bits) << (32 * (1 - self.depth % 2)), Relaxed);
    }

    fn retire(self, at: usize, bits: u32) {
        self.words[at].fetch_or(both_halves(bits), Relaxed);
    }

    #[inline(always)]
    fn is_unseen(self, state: u64) -> bool {
        self.words[word_of(state)].load(Relaxed) >> (state % 32) & both_halves(1) == 0
    }

    /// Puts `state` and its twins in the next sphere, unless they were seen.
    #[inline(always)]
    fn discover(self, graph: &impl Graph, state: u64, found: &mut impl FnMut(u64)) {
        let mut admit = |state: u64| {
            let unseen = self.is_unseen(state);
            if unseen {
                self.admit(word_of(state), 1 << (state % 32));
                found(state);
            }
            unseen
        };
        if admit(state) {
            graph.twins(state, |twin| _ = admit(twin));
        }
    }

    /// Expands the chunk of words from `start`, and returns about how many states that found.
    fn scan(self, graph: &impl Graph, start: usize, backward: bool) -> u64 {
        let words = (start..self.words.len().min(start + CHUNK))
            .map(|at| (at, self.words[at].load(Relaxed)));
        let mut found = 0;
        if backward {
            let mut admitted = [0u32; CHUNK];
            let unseen = words.flat_map(|(at, word)| states(at, !(word | word >> 32) as u32));
            self.gather(graph, unseen.take_while(|&state| state < graph.size()), |state| {
                admitted[word_of(state) - start] |= 1 << (state % 32);
                found += 1;
            });
            (start..)
                .zip(admitted)
                .filter(|&(_, bits)| bits != 0)
                .for_each(|(at, bits)| self.admit(at, bits));
        } else {
            self.spread(
                graph,
                words.flat_map(|(at, word)| states(at, members(word, self.depth))),
                |_| found += 1,
            );
        }
        found
    }

    /// Discovers the neighbours of `sphere`.
    #[inline]
    fn spread<G: Graph>(
        self,
        graph: &G,
        mut sphere: impl Iterator<Item = u64>,
        mut found: impl FnMut(u64),
    ) {
        let (mut nodes, mut targets) = (Vec::new(), [0; BATCH]);
        loop {
            nodes.clear();
            nodes.extend(sphere.by_ref().take(BATCH).map(|state| graph.node(state)));
            if nodes.is_empty() {
                return;
            }
            for turn in 0..graph.moves() {
                let targets = self.targets(graph, &nodes, turn, &mut targets);
                // Sieved without a branch first, as whether a state is new cannot be predicted.
                let mut fresh = 0;
                for at in 0..targets.len() {
                    let state = targets[at];
                    targets[fresh] = state;
                    fresh += usize::from(self.is_unseen(state));
                }
                targets[..fresh].iter().for_each(|&state| self.discover(graph, state, &mut found));
            }
        }
    }

    /// Finds the `unseen` states that have a neighbour in the current sphere.
    #[inline]
    fn gather<G: Graph>(
        self,
        graph: &G,
        mut unseen: impl Iterator<Item = u64>,
        mut found: impl FnMut(u64),
    ) {
        let (mut waiting, mut nodes, mut targets) = (Vec::new(), Vec::new(), [0; BATCH]);
        loop {
            waiting.clear();
            waiting.extend(unseen.by_ref().take(BATCH));
            if waiting.is_empty() {
                return;
            }
            nodes.clear();
            nodes.extend(waiting.iter().map(|&state| graph.node(state)));
            let mut live = waiting.len();
            for turn in 0..graph.moves() {
                let targets = self.targets(graph, &nodes[..live], turn, &mut targets);
                live = 0;
                for (at, &target) in targets.iter().enumerate() {
                    let hit = members(self.words[word_of(target)].load(Relaxed), self.depth)
                        >> (target % 32)
                        & 1;
                    waiting.swap(live, at);
                    nodes[live] = nodes[at].clone();
                    live += usize::from(hit == 0);
                }
                if live == 0 {
                    break;
                }
            }
            waiting[live..].iter().for_each(|&state| found(state));
        }
    }

    /// Where `turn` leads from each node, with the marks of those states on their way to the cache.
    #[inline(always)]
    fn targets<'t, G: Graph>(
        self,
        graph: &G,
        nodes: &[G::Node],
        turn: usize,
        room: &'t mut [u64],
    ) -> &'t mut [u64] {
        let targets = &mut room[..nodes.len()];
        graph.step_all(nodes, turn, targets);
        targets.iter().for_each(|&state| prefetch(self.words, word_of(state)));
        targets
    }
}
