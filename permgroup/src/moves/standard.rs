//! A small puzzle under numbers that follow from what its moves do, so that two definitions of it share
//! their pattern databases.
//!
//! Stickers are told apart by colour refinement, and by individualising one wherever a tie is left (McKay,
//! "Practical graph isomorphism", 1981). Its colours are called hues here, as the goal has colours too.
//! There is no backtracking, so this is not quite a canonical form: if tied stickers are not symmetric
//! after all, the numbers are as valid, and a table is merely not shared.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{MoveSet, PieceOrbits};
use crate::Perm;
use crate::group::orbits::restrict;
use crate::scatter::scatter;

/// The most stickers, and the most steps.
const MOST: usize = 64;

/// The steps of a puzzle on the stickers that matter, each at a cost of 1, and its pieces.
#[derive(Debug)]
pub(crate) struct StandardForm {
    pub(crate) steps: MoveSet,
    pub(crate) pieces: PieceOrbits,
    /// What each sticker was called.
    points: Vec<usize>,
}

impl StandardForm {
    /// `None` if the puzzle is too large.
    pub(crate) fn new(moves: &MoveSet, pieces: &PieceOrbits) -> Option<Self> {
        let stickers = pieces.orbits.iter().flat_map(|orbit| {
            orbit.points.iter().zip(&orbit.colours).map(|(&at, &first)| (at, orbit.points[first]))
        });
        let (points, colours): (Vec<usize>, Vec<usize>) = stickers.unzip();
        if points.len() > MOST || moves.perms.len() > MOST {
            return None;
        }
        let steps = moves.steps();
        let hues = distinct_hues(&renumbered(&steps, &points), &colours);
        let order = (0..points.len()).sorted_by_cached_key(|&at| hues[at]).collect_vec();
        let points = order.iter().map(|&at| points[at]).collect_vec();
        let mut steps = renumbered(&steps, &points);
        // A turn comes before its square, and so is taken as the generator.
        steps.sort_by_cached_key(|step| (Reverse(step.order()), step.clone()));
        let steps = MoveSet::new(steps.into_iter().map(|step| (step, 1)));
        let generators = steps.perms.iter().collect_vec();
        let pieces =
            PieceOrbits::of_generators(&generators, points.len(), true, |at| colours[order[at]]);
        (steps.perms.len() <= MOST).then_some(Self { steps, pieces, points })
    }

    /// Its pieces, in its order, under the numbers of a puzzle with `degree` points.
    pub(crate) fn pieces_as_given(&self, degree: usize) -> PieceOrbits {
        let mut orbits = self.pieces.orbits.clone();
        orbits.iter_mut().flat_map(|orbit| &mut orbit.points).for_each(|at| *at = self.points[*at]);
        PieceOrbits { orbits, degree }
    }
}

/// What `steps` do to the places in `points`, without repeats and the identity.
fn renumbered(steps: &[Perm], points: &[usize]) -> Vec<Perm> {
    restrict(steps, points).into_iter().filter(|step| !step.is_identity()).unique().collect()
}

fn distinct_hues(steps: &[Perm], colours: &[usize]) -> Vec<u64> {
    let count = |hues: &[u64]| hues.iter().sorted().dedup().count();
    let mut hues = vec![0; colours.len()];
    for mark in 0..colours.len() as u64 {
        let mut before = 0;
        while count(&hues) > before {
            (before, hues) = (count(&hues), refined(&hues, steps, colours));
        }
        let mut by_hue = (0..hues.len()).sorted_by_cached_key(|&at| hues[at]).tuple_windows();
        let Some((tied, _)) = by_hue.find(|&(a, b)| hues[a] == hues[b]) else { break };
        hues[tied] = mark;
    }
    hues
}

/// Mixes into each hue those of the stickers of its colour, and of where each step takes it.
fn refined(hues: &[u64], steps: &[Perm], colours: &[usize]) -> Vec<u64> {
    let mix = |a: u64, b: u64| scatter(scatter(a) ^ b);
    let alike = |at: usize| (0..hues.len()).filter(move |&it| colours[it] == colours[at]);
    let own = |at: usize| alike(at).fold(0u64, |sum, it| sum.wrapping_add(mix(hues[at], hues[it])));
    let mut next = (0..hues.len()).map(own).collect_vec();
    for step in steps {
        let arrow = |at: usize| {
            let to = step.image(at);
            mix(mix(hues[at], hues[to]), u64::from(step.image(to) == at))
        };
        let whole = step.moved_points().map(arrow).fold(0, u64::wrapping_add);
        step.moved_points().for_each(|at| next[at] = next[at].wrapping_add(mix(whole, arrow(at))));
    }
    next
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::SliceRandom;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::construct::Family::{Cube, Lrx, Pancake};
    use crate::moves::Goal;

    #[test]
    fn it_is_the_same_however_stickers_and_moves_are_numbered() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let cases = [(Cube, 1, 1), (Cube, 3, 1), (Pancake(12), 1, 1), (Lrx(12), 1, 3)];
        for (family, powers, alike) in cases {
            let group = family.sample();
            let turns = group.generators().iter().cartesian_product(1..=powers);
            let mut turns = turns.map(|(turn, power)| turn.pow(power)).collect_vec();
            let mut names = Vec::from_iter(0..group.degree() + 6);
            let mut form = || {
                names.shuffle(&mut rng);
                turns.shuffle(&mut rng);
                let rename = Perm::from_images(names.iter().copied()).unwrap();
                let moves = MoveSet::new(turns.iter().map(|turn| (turn.conjugate_by(&rename), 1)));
                let colours = rename.inverse().images().map(|point| point / alike).collect_vec();
                let pieces = PieceOrbits::new(&moves, &Goal::colouring(&colours));
                let form = StandardForm::new(&moves, &pieces).unwrap();
                assert_eq!(form.points.len(), group.degree());
                format!("{:?} {:?}", form.steps.perms, form.pieces)
            };
            assert_eq!((0..50).map(|_| form()).unique().count(), 1, "{family:?}");
        }
    }
}
