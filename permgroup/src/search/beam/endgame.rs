//! All states within a few moves of a step's goal.
//!
//! Near the goal the tables mislead: each may be one move from home, by different moves. A beam gathers in
//! such hollows. With the true distances at hand it needs only to pass nearby.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::StepRecipe;
use super::tables::{BeamTables, HASH_BITS};
use crate::simd::prefetch;
use crate::store::MemoryBudget;
use crate::{Buffer, Control, Error, Perm};

/// An entry has one more than the distance in its low bits, and above that the rest of the state's hash.
const DISTANCES: u32 = 1 << 8;
const FEWEST_BYTES: u64 = 1 << 19;
const USUAL_BYTES: u64 = 1 << 24;
/// States with more words take too long to list.
const MOST_WORDS: usize = 18;

/// A hash table that is at most half full. It may hold a state that is not near, so it proves nothing.
#[derive(Debug)]
pub(crate) struct Endgame(Buffer);

/// The place of a hash among `entries`, or else the free one where it would go, and its entry there.
#[inline(always)]
fn find(entries: &[u32], hash: u64) -> (usize, u32) {
    let (mask, tag) = (entries.len() - 1, (hash >> (HASH_BITS - 24)) as u32 * DISTANCES);
    let mut at = hash as usize & mask;
    while entries[at] != 0 && entries[at] ^ tag >= DISTANCES {
        at = (at + 1) & mask;
    }
    (at, tag)
}

impl Endgame {
    /// One that suits the size of the step's tables, unless those are exact, or the goals too many to list.
    pub(super) fn open(
        tables: &BeamTables,
        (moves, views, free): &StepRecipe,
        budget: &mut MemoryBudget,
    ) -> Result<Option<Self>, Error> {
        let bytes =
            (64 * tables.bytes()).min(USUAL_BYTES + tables.bytes() / 3).min(budget.left() / 3);
        let is_worthwhile = !tables.is_exact
            && !tables.has_overlays()
            && bytes >= FEWEST_BYTES
            && tables.words() <= MOST_WORDS;
        let Some(home) = tables.locate(&Perm::identity(0)).filter(|_| is_worthwhile) else {
            return Ok(None);
        };
        let bytes = 1 << bytes.ilog2();
        budget.take(bytes)?;
        let purpose = format!("endgame 1: {} {views:?} {free:?}", moves.iter().join(" "));
        let make = || Ok(Self::new(tables, &home, free, bytes, budget.control)?.0);
        Ok(Some(Self(budget.kept(&purpose, bytes, make)?)).filter(|endgame| endgame.radius() > 1))
    }

    /// The nearest states that fit `bytes`, a power of two. The goals are all that the moves `free` reach.
    fn new(
        tables: &BeamTables,
        home: &[u64],
        free: &[usize],
        bytes: u64,
        control: &Control,
    ) -> Result<Self, Error> {
        let mut buffer = Buffer::zeroed(bytes)?;
        let entries = bytemuck::cast_slice_mut::<u8, u32>(&mut buffer);
        let (words, mut room, mut numbers) = (tables.words(), entries.len() / 2, Vec::new());
        let (at, tag) = find(entries, tables.hash(home, 1, 0));
        entries[at] = tag + 1;
        // Adds what lies one of the `turns` from a sphere, while there is room.
        let mut spread = |sphere: &[u64], turns: &[usize], distance: u32| {
            let mut next = Vec::new();
            for states in sphere.chunks(32 * words) {
                control.proceed()?;
                let count = tables.number_all(states, &mut numbers);
                let children =
                    states.chunks(words).zip((0..).step_by(tables.moves)).cartesian_product(turns);
                let children = children.map(|((state, first), &turn)| {
                    let hash = tables.hash(&numbers, count, first + turn);
                    prefetch(entries, hash as usize % entries.len());
                    (state, turn, hash)
                });
                for (state, turn, hash) in children.collect_vec() {
                    let (at, tag) = find(entries, hash);
                    if room == 0 {
                        return Ok(Vec::new());
                    } else if entries[at] == 0 {
                        (entries[at], room) = (tag + 1 + distance, room - 1);
                        // No later sphere would have room.
                        if next.len() < words * (room + 1) {
                            next.extend(tables.advance(state, turn));
                        }
                    }
                }
            }
            Ok::<_, Error>(next)
        };
        let mut sphere = tables.state(home);
        let mut done = 0;
        while done < sphere.len() {
            let more = spread(&sphere[done..], free, 0)?;
            done = sphere.len();
            sphere.extend(more);
        }
        for distance in 1..DISTANCES - 1 {
            sphere = spread(&sphere, &Vec::from_iter(0..tables.moves), distance)?;
        }
        Ok(Self(buffer))
    }

    /// The distance of its farthest states.
    pub(super) fn radius(&self) -> u32 {
        let sample = self.0.values::<u32>().iter().take(1 << 12);
        sample.map(|entry| entry % DISTANCES).max().unwrap_or(0).saturating_sub(1)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u64) {
        let entries = self.0.values::<u32>();
        prefetch(entries, hash as usize & (entries.len() - 1));
    }

    #[inline(always)]
    pub(super) fn distance(&self, hash: u64) -> Option<u32> {
        let entries = self.0.values::<u32>();
        (entries[find(entries, hash).0] % DISTANCES).checked_sub(1)
    }

    /// Visits each way of just so many moves from a state to the goal that stays within the table. `way` holds
    /// the moves so far.
    pub(super) fn ways(
        &self,
        tables: &BeamTables,
        (state, length): (&[u64], u32),
        way: &mut Vec<usize>,
        visit: &mut dyn FnMut(&[usize]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut numbers = Vec::new();
        let count = tables.number_all(state, &mut numbers);
        let children = tables
            .after(way.last().copied())
            .map(|turn| (turn, tables.hash(&numbers, count, turn)));
        for (turn, hash) in children.inspect(|it| self.prefetch(it.1)).collect_vec() {
            let Some(distance) = self.distance(hash).filter(|&it| it < length) else { continue };
            way.push(turn);
            if distance > 0 {
                let state = tables.advance(state, turn).collect_vec();
                self.ways(tables, (&state, length - 1), way, visit)?;
            } else if length == 1 && tables.is_home(|at| numbers[at * count + turn]) {
                visit(way)?;
            }
            way.pop();
        }
        ControlFlow::Continue(())
    }
}
