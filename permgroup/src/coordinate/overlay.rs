//! Sets of points in several orbits, laid over each other so that they can be compared.
//!
//! Some moves turn two orbits alike, as a big cube's outer layers do the two halves of each bar of
//! centres. Other moves then have to make the patterns agree, and there are far too many pairs of
//! patterns for a table. The number of places at which they differ stands in for one.

use itertools::Itertools;

use super::KeyMoves;
use crate::group::orbits::orbits;
use crate::{Error, Perm};

/// Where a set of points is, with a bit for each place of its orbit.
#[derive(Debug)]
pub(crate) struct Overlay {
    members: Vec<usize>,
    bits: Vec<Option<u8>>,
    pub(crate) moves: KeyMoves,
}

impl Overlay {
    /// One for each of the `sets`. They agree wherever the moves with the numbers `free` lead from home.
    pub(crate) fn all(
        sets: &[Vec<usize>],
        moves: &[Perm],
        free: &[usize],
        degree: usize,
    ) -> Result<Vec<Self>, Error> {
        let free = free.iter().map(|&turn| moves[turn].clone()).collect_vec();
        let orbit = |moves: &[Perm], set: &[usize]| {
            orbits(moves, degree).into_iter().find(|orbit| set.iter().all(|it| orbit.contains(it)))
        };
        let overlay = |set: &Vec<usize>| {
            let like = orbit(&free, &sets[0]).filter(|orbit| orbit.len() <= 64)?;
            let places = set.iter().find_map(|&start| {
                let images = twins(*sets[0].first()?, start, &free, degree)?;
                let agrees =
                    sets[0].iter().map(|&it| images[it]).sorted().eq(set.iter().copied().sorted());
                agrees.then(|| like.iter().map(|&point| images[point]).collect_vec())
            })?;
            let mut bits = vec![None; degree];
            places.iter().zip(0..).for_each(|(&place, bit)| bits[place] = Some(bit));
            let moves = KeyMoves::new((places.len(), 1), moves.len(), |at, digit, turn| {
                (digit as u64) << bits[moves[turn].image(places[at])].unwrap_or(0)
            });
            Some((places.len(), Self { members: set.clone(), bits, moves }))
        };
        let whole = |set: &Vec<usize>| {
            let (places, overlay) = overlay(set)?;
            (orbit(moves, set)?.len() == places).then_some(overlay)
        };
        sets.iter().map(whole).collect::<Option<_>>().ok_or(Error::NotAlike)
    }

    /// The places to which an element with these images takes the set, if they are in its orbit.
    pub(crate) fn locate(&self, image: impl Fn(usize) -> usize) -> Option<u64> {
        let bit = |point: usize| *self.bits.get(image(point))?;
        self.members.iter().try_fold(0, |key, &point| Some(key | 1 << bit(point)?))
    }
}

/// For each point in the orbit of `first`, where the moves that lead there take `twin`, if that is one place.
fn twins(first: usize, twin: usize, moves: &[Perm], degree: usize) -> Option<Vec<usize>> {
    let (mut images, mut waiting) = (vec![usize::MAX; degree], vec![(first, twin)]);
    while let Some((point, twin)) = waiting.pop() {
        match std::mem::replace(&mut images[point], twin) {
            usize::MAX => waiting.extend(moves.iter().map(|it| (it.image(point), it.image(twin)))),
            known if known != twin => return None,
            _ => {}
        }
    }
    Some(images)
}
