//! Beam search with no pruning table: a state is scored by its gaps and its misplaced pieces.
//!
//! A *gap* is a pair of neighbouring places whose colours are nowhere neighbours in the goal (Helmert,
//! "Landmark heuristics for the pancake problem", 2010). Here two places are neighbours if the moves tend
//! to keep them so, which random walks show. The last moves come from a table of the goal's neighbourhood.

use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::group::orbits::orbits;
use crate::moves::{Goal, MoveSet};
use crate::scatter::{Draws, key_of, scatter};
use crate::{Control, Error, Perm};

/// Places, colours and moves are bytes.
const MOST: usize = 256;
/// The most bytes that are moved to list the goal's neighbourhood.
const NEIGHBOURHOOD_WORK: usize = 1 << 26;
const WALKS: usize = 500;
/// States that one thread expands at a time.
const CHUNK: usize = 256;

/// What adds to a score: a gap, a misplaced piece, and each move that such a piece is from its colour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Penalties {
    pub(crate) gap: i32,
    pub(crate) misplaced: i32,
    pub(crate) distance: i32,
}

/// A move, and all that it changes in a score. Places are named as they are before it.
#[derive(Debug)]
struct GapMove {
    turn: usize,
    inverse: u8,
    /// For each place, the one whose piece arrives there.
    sources: Vec<u8>,
    moved: Vec<[u8; 2]>,
    parted: Vec<[u8; 2]>,
    joined: Vec<[u8; 2]>,
}

#[derive(Debug)]
pub(crate) struct GapSearch {
    goal: Vec<u8>,
    changes: Vec<GapMove>,
    neighbours: Vec<[u8; 2]>,
    /// For each two colours, whether they are a gap.
    gaps: Vec<[bool; MOST]>,
    /// For each place and colour, how far that colour is from where it belongs.
    distances: Vec<[u8; MOST]>,
    /// By the hash of a state, a move that leads nearer to the goal.
    nearer: FxHashMap<u64, u8>,
}

/// A child that may join the beam.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct GapNode {
    score: i32,
    lot: u16,
    parent: u32,
    change: u8,
}

/// The pairs of places that walks scatter least: at most two for each place, as in a row or a ring.
fn neighbours(perms: &[&Perm], degree: usize) -> Vec<[u8; 2]> {
    let (mut draws, length) = (Draws::new(0), (degree / 8).clamp(6, 20));
    let walk = |_| Perm::product((0..length).map(|_| *draws.among(perms)));
    let walks = (0..WALKS).map(walk).collect_vec();
    let orbits =
        orbits(perms.iter().copied(), degree).into_iter().map(|orbit| orbit.into_iter().sorted());
    let pairs: Vec<(usize, usize)> =
        orbits.flat_map(|orbit| orbit.collect_vec().into_iter().tuple_combinations()).collect();
    let landings = |pair: (usize, usize)| {
        walks.iter().map(move |walk| (walk.image(pair.0), walk.image(pair.1)))
    };
    // Pairs that one move parts are the exception among neighbours, so walks from all of them end on few.
    let mut tightness = vec![0.0f32; degree * degree];
    for &(a, b) in &pairs {
        let shifts = perms.iter().map(|perm| (perm.image(a) == a) == (perm.image(b) == b));
        let kept = shifts.filter(|&is_kept| is_kept).count() as f32 / perms.len() as f32;
        (tightness[a * degree + b], tightness[b * degree + a]) = (kept, kept);
    }
    let looseness = |&pair: &(usize, usize)| {
        -landings(pair).map(|(a, b)| tightness[a * degree + b]).sum::<f32>()
    };
    let looseness: Vec<f32> = pairs.par_iter().map(looseness).collect();
    let (mut counts, mut chosen) = (vec![0; degree], Vec::new());
    for (_, (a, b)) in looseness.into_iter().zip(pairs).sorted_by(|a, b| a.0.total_cmp(&b.0)) {
        if counts[a] < 2 && counts[b] < 2 {
            (counts[a], counts[b]) = (counts[a] + 1, counts[b] + 1);
            chosen.push([a as u8, b as u8]);
        }
    }
    chosen
}

impl GapMove {
    #[inline]
    fn apply<'a>(&'a self, state: &'a [u8]) -> impl Iterator<Item = u8> + 'a {
        self.sources.iter().map(|&from| state[usize::from(from)])
    }
}

impl GapSearch {
    /// For the cheapest moves. `None` past 256 points or such moves, or if one lacks its inverse.
    pub(crate) fn new(moves: &MoveSet, goal: &Goal) -> Option<Self> {
        let (degree, unit) = (moves.degree().max(goal.degree()), moves.unit());
        let turns = moves.costs.iter().positions(|&cost| cost == unit).collect_vec();
        (degree <= MOST && (1..=MOST).contains(&turns.len()) && !moves.can_block()).then_some(())?;
        let perms = turns.iter().map(|&turn| &moves.perms[turn]).collect_vec();
        let first =
            |at: usize| (0..at).find(|&other| goal.colour(other) == goal.colour(at)).unwrap_or(at);
        let goal = (0..degree).map(|at| first(at) as u8).collect_vec();
        let neighbours = neighbours(&perms, degree);
        let change = |(&turn, perm): (&usize, &&Perm)| {
            let back = perm.inverse();
            let source = |at: u8| back.image(at.into()) as u8;
            let after = neighbours
                .iter()
                .map(|pair| pair.map(source))
                .map(|[a, b]| [a.min(b), a.max(b)])
                .collect_vec();
            let without = |these: &[[u8; 2]], those: &[[u8; 2]]| {
                these.iter().filter(|it| !those.contains(it)).copied().collect()
            };
            Some(GapMove {
                turn,
                inverse: perms.iter().position(|&other| *other == back)? as u8,
                sources: (0..degree).map(|at| source(at as u8)).collect(),
                moved: perm.moved_points().map(|at| [at as u8, perm.image(at) as u8]).collect(),
                parted: without(&neighbours, &after),
                joined: without(&after, &neighbours),
            })
        };
        let changes = turns.iter().zip(&perms).map(change).collect::<Option<_>>()?;
        let mut gaps = vec![[true; MOST]; MOST];
        for [a, b] in
            neighbours.iter().map(|pair| pair.map(|at| usize::from(goal[usize::from(at)])))
        {
            (gaps[a][b], gaps[b][a]) = (false, false);
        }
        let mut distances = vec![[u8::MAX; MOST]; MOST];
        let mut layer = goal.iter().map(|&colour| usize::from(colour)).enumerate().collect_vec();
        for distance in 0..u8::MAX {
            layer.retain(|&(at, colour)| {
                let known = &mut distances[at][colour];
                std::mem::replace(known, distance.min(*known)) == u8::MAX
            });
            layer = iproduct!(layer, &perms)
                .map(|((at, colour), perm)| (perm.image(at), colour))
                .collect();
        }
        let mut search =
            Self { goal, changes, neighbours, gaps, distances, nearer: FxHashMap::default() };
        search.list_neighbourhood();
        Some(search)
    }

    fn list_neighbourhood(&mut self) {
        let (mut states, mut child, degree) = (self.goal.clone(), Vec::new(), self.goal.len());
        self.nearer.insert(key_of(&self.goal), 0);
        for parent in 0..NEIGHBOURHOOD_WORK / degree.max(64) / self.changes.len() {
            for change in &self.changes {
                let Some(state) = states.get(parent * degree..(parent + 1) * degree) else {
                    return;
                };
                child.clear();
                child.extend(change.apply(state));
                self.nearer.entry(key_of(&child)).or_insert_with(|| {
                    states.extend(&child);
                    change.inverse
                });
            }
        }
    }

    #[inline]
    fn gaps(&self, state: &[u8], pairs: &[[u8; 2]]) -> i32 {
        let colour = |at: u8| usize::from(state[usize::from(at)]);
        pairs.iter().map(|&[a, b]| i32::from(self.gaps[colour(a)][colour(b)])).sum()
    }

    /// The way to the goal, or to the best state if a beam of `width` stops coming nearer. Each `seed`
    /// breaks ties anew.
    pub(crate) fn solve(
        &self,
        element: &Perm,
        penalties: Penalties,
        width: usize,
        seed: u64,
        control: &Control,
    ) -> Result<Vec<usize>, Error> {
        let (degree, origin) = (self.goal.len(), element.inverse());
        let Penalties { gap, misplaced, distance } = penalties;
        let price =
            |moves: u8| if moves == 0 { 0 } else { misplaced + distance * i32::from(moves) };
        let prices =
            self.distances.iter().map(|row| row.map(|moves| price(moves) as i16)).collect_vec();
        let price = |at: u8, colour: u8| i32::from(prices[usize::from(at)][usize::from(colour)]);
        let Some(mut states) = (0..degree)
            .map(|at| self.goal.get(origin.image(at)).copied())
            .collect::<Option<Vec<_>>>()
        else {
            return Ok(Vec::new());
        };
        let placing: i32 = (0..=u8::MAX).zip(&states).map(|(at, &colour)| price(at, colour)).sum();
        let root = GapNode {
            score: placing + gap * self.gaps(&states, &self.neighbours),
            lot: 0,
            parent: 0,
            change: 0,
        };
        let (mut layers, mut seen) = (vec![vec![root]], FxHashSet::default());
        let (mut keys, mut best, mut stalled) = (vec![key_of(&states)], root.score, 0);
        while stalled < 20 + degree / 2 && !keys.is_empty() {
            control.proceed()?;
            if let Some(arrival) = keys.iter().position(|key| self.nearer.contains_key(key)) {
                return Ok([
                    self.path(&layers, arrival),
                    self.rest(&states[arrival * degree..][..degree]),
                ]
                .concat());
            }
            let (parents, is_root) = (&layers[layers.len() - 1], layers.len() == 1);
            let expand = |first: usize| {
                let mut children = Vec::with_capacity(CHUNK * self.changes.len());
                for (at, parent) in parents.iter().enumerate().skip(first).take(CHUNK) {
                    let state = &states[at * degree..][..degree];
                    for (change, number) in self.changes.iter().zip(0..=u8::MAX) {
                        if change.inverse == parent.change && !is_root {
                            continue;
                        }
                        let mut score = parent.score;
                        if gap > 0 {
                            score += gap
                                * (self.gaps(state, &change.joined)
                                    - self.gaps(state, &change.parted));
                        }
                        if misplaced + distance > 0 {
                            let shift = |&[from, to]: &[u8; 2]| {
                                price(to, state[usize::from(from)])
                                    - price(from, state[usize::from(from)])
                            };
                            score += change.moved.iter().map(shift).sum::<i32>();
                        }
                        let lot = scatter(keys[at] ^ seed ^ u64::from(number) << 32) as u16;
                        children.push(GapNode { score, lot, parent: at as u32, change: number });
                    }
                }
                best_of(children, 2 * width)
            };
            let children =
                (0..parents.len()).into_par_iter().step_by(CHUNK).flat_map_iter(expand).collect();
            let mut children = best_of(children, 2 * width);
            children.par_sort_unstable();
            let mut made = vec![0; children.len() * degree];
            let make = |(state, child): (&mut [u8], &GapNode)| {
                let parent = &states[child.parent as usize * degree..][..degree];
                state.iter_mut().set_from(self.changes[usize::from(child.change)].apply(parent));
                key_of(&*state)
            };
            let hashes: Vec<u64> =
                made.par_chunks_mut(degree).zip(&children).with_min_len(CHUNK).map(make).collect();
            let kept =
                (0..children.len()).filter(|&at| seen.insert(hashes[at])).take(width).collect_vec();
            states.clear();
            kept.iter().for_each(|&at| states.extend(&made[at * degree..][..degree]));
            keys = kept.iter().map(|&at| hashes[at]).collect();
            layers.push(kept.iter().map(|&at| children[at]).collect());
            let score = kept.first().map_or(best, |&at| children[at].score);
            (best, stalled) = if score < best { (score, 0) } else { (best, stalled + 1) };
        }
        Ok(self.path(&layers[..layers.len() - stalled], 0))
    }

    /// The moves to a state of the last layer.
    fn path(&self, layers: &[Vec<GapNode>], mut at: usize) -> Vec<usize> {
        let back = layers[1..].iter().rev().map(|layer| {
            let GapNode { change, parent, .. } = layer[at];
            at = parent as usize;
            self.changes[usize::from(change)].turn
        });
        back.collect_vec().into_iter().rev().collect()
    }

    /// The moves on from a state of the neighbourhood.
    fn rest(&self, state: &[u8]) -> Vec<usize> {
        let mut state = state.to_vec();
        let step = || {
            let &change = self.nearer.get(&key_of(&state)).filter(|_| state != self.goal)?;
            let change = &self.changes[usize::from(change)];
            state = change.apply(&state).collect();
            Some(change.turn)
        };
        std::iter::from_fn(step).take(self.nearer.len()).collect()
    }
}

fn best_of(mut children: Vec<GapNode>, count: usize) -> Vec<GapNode> {
    if children.len() > count {
        children.select_nth_unstable(count);
        children.truncate(count);
    }
    children
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::construct::Family;

    /// Each flip closes at most one gap (Helmert), and random stacks are known to need few more.
    #[test]
    fn pancakes_take_about_a_flip_each() {
        let pancakes = Family::Pancake(30).sample();
        let moves = MoveSet::new(pancakes.generators().iter().map(|flip| (flip.clone(), 1)));
        let goal = Goal::fixing(&Vec::from_iter(0..30));
        let stack = pancakes.random(&mut ChaCha8Rng::seed_from_u64(3));
        let gaps = Penalties { gap: 1, misplaced: 0, distance: 0 };
        let search = GapSearch::new(&moves, &goal).unwrap();
        let solution = search.solve(&stack, gaps, 200, 0, &Control::new()).unwrap();
        assert!(
            moves.solves(&stack, &solution, &goal) && solution.len() <= 34,
            "{}",
            solution.len()
        );
    }
}
