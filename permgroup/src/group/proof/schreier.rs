//! Schreier's lemma: a level is right when each generator permutes the cosets that it lists.
//!
//! Both checks trust the levels below, whose group is called H. They fail with an element that
//! fixes the base point and is not in H.

use std::borrow::Cow;
use std::sync::Arc;

use crate::Perm;
use crate::group::level::{Invertible, Level};
use crate::group::orbits::orbits;
use crate::group::stabilisers::Stabilisers;

/// About how many images [`by_every_point`] looks up. A vector product counts as a few.
pub(super) fn work(chain: &Stabilisers, depth: usize) -> usize {
    let level = &chain.levels()[depth];
    let products = level.len() * level.generators().len() * (chain.levels().len() - depth);
    products.saturating_mul(if chain.degree() <= 64 { 8 } else { chain.degree() })
}

fn sift(chain: &Stabilisers, depth: usize, mut perm: Perm) -> Result<(), Perm> {
    if chain.contains_from(depth, &mut perm) { Ok(()) } else { Err(perm) }
}

pub(super) fn by_every_point(chain: &Stabilisers, depth: usize) -> Result<(), Perm> {
    let level = &chain.levels()[depth];
    (0..level.len()).try_for_each(|place| {
        let element = level.element(place);
        level.generators().try_for_each(|generator| sift(chain, depth, &*element * generator))
    })
}

/// The orbits of `subgroup` inside the level's orbit.
fn suborbits(level: &Level, subgroup: &Stabilisers) -> Vec<Vec<usize>> {
    let mut orbits = orbits(subgroup.strong_generators(), subgroup.degree());
    orbits.retain(|orbit| level.place(orbit[0]).is_some());
    orbits
}

/// Whether the group of the last level is seen to have no element but the identity that fixes the
/// base point. It takes no product, and so has no cost quadratic in the degree.
///
/// That stabiliser fixes a point just if a map that commutes with the group takes the base there.
/// If it fixes each generator's image of the base it is normal, and fixes whole orbits or none.
pub(super) fn is_semiregular(level: &Level, degree: usize) -> bool {
    let commutes = |target: usize| {
        let mut partners = vec![None; level.len()];
        partners[0] = Some(target);
        let mut pending = vec![0];
        while let Some(place) = pending.pop() {
            for generator in level.generators() {
                let next =
                    level.place(generator.image(level.point(place))).expect("orbits are closed");
                let partner = partners[place].map(|partner| generator.image(partner));
                match std::mem::replace(&mut partners[next], partner) {
                    None => pending.push(next),
                    known if known != partner => return false,
                    _ => {}
                }
            }
        }
        true
    };
    let others = orbits(level.generators(), degree).into_iter().filter(|orbit| orbit.len() > 1);
    let neighbours = level.generators().map(|generator| generator.image(level.base()));
    neighbours.chain(others.map(|orbit| orbit[0])).all(commutes)
}

/// Whether [`by_suborbits`], which changes base once for each orbit of H, is the quicker.
pub(super) fn has_few_suborbits(chain: &Stabilisers, depth: usize) -> bool {
    let (level, below) = (&chain.levels()[depth], chain.levels().len() - depth);
    let sifts = level.len() * level.generators().len();
    let base_change = 8 * below + 50;
    sifts > 4 * base_change && {
        // A fixed point needs no change of base.
        let suborbits = suborbits(level, &chain.tail(depth + 1));
        sifts > suborbits.iter().filter(|orbit| orbit.len() > 1).count() * base_change
    }
}

/// An element that takes the base point to each point of a level's orbit, such that H permutes
/// their cosets: for each orbit of H an element u, and then u·h.
struct Leads {
    /// The leads to fixed points of H normalise it. So do their products, which need no check.
    fixed: Level,
    suborbit_of: Vec<usize>,
    /// Each other u, with the elements h.
    moved: Vec<(Perm, Level)>,
}

impl Leads {
    /// H permutes the cosets H·u·h if the stabiliser of u's point keeps H·u.
    fn new(chain: &Stabilisers, depth: usize, subgroup: &Stabilisers) -> Result<Self, Perm> {
        let level = &chain.levels()[depth];
        let mut fixed = Level::new(level.base(), chain.degree(), Vec::new());
        let (mut suborbit_of, mut moved) = (vec![usize::MAX; chain.degree()], Vec::new());
        for orbit in suborbits(level, subgroup) {
            if fixed.place(orbit[0]).is_some() {
                continue;
            }
            let element = level.element(level.place(orbit[0]).expect("it is in the orbit"));
            let around = (orbit.len() > 1).then(|| subgroup.rebased(&orbit[..1]));
            let fixing = around.as_ref().map_or(subgroup.levels(), |chain| &chain.levels()[1..]);
            for generator in fixing.iter().take(1).flat_map(Level::generators) {
                sift(chain, depth, &*element * generator)?;
            }
            if let Some(around) = around {
                orbit.iter().for_each(|&point| suborbit_of[point] = moved.len());
                moved.push((element.into_owned(), around.into_first_level()));
            } else {
                fixed.add(Arc::new(Invertible::new(element.into_owned())));
            }
        }
        Ok(Self { fixed, suborbit_of, moved })
    }

    fn to(&self, point: usize) -> Cow<'_, Perm> {
        if let Some(place) = self.fixed.place(point) {
            return self.fixed.element(place);
        }
        let (element, around) = &self.moved[self.suborbit_of[point]];
        Cow::Owned(element * &*around.element(around.place(point).expect("it is in the suborbit")))
    }
}

/// Checks one point of each orbit of a two-point stabiliser, after Sims's "verify" routine.
///
/// For a generator z outside H, let L in H fix the point that z takes to the base. If z conjugates
/// L into H, then what holds for a point holds for its orbit under L. Once the generators so far
/// reach the whole orbit, the cosets make up a group, and the others need only lie in it.
pub(super) fn by_suborbits(chain: &Stabilisers, depth: usize) -> Result<(), Perm> {
    let (level, subgroup) = (&chain.levels()[depth], chain.tail(depth + 1));
    let leads = Leads::new(chain, depth, &subgroup)?;
    let follows = |point: usize, generator: &Perm| {
        let back = leads.to(generator.image(point)).inverse();
        sift(chain, depth + 1, &*leads.to(point) * generator * &back)
    };
    let (mut checked, mut is_transitive) = (Vec::from_iter(subgroup.strong_generators()), false);
    for outsider in level.generators().filter(|perm| perm.image(level.base()) != level.base()) {
        if is_transitive {
            follows(level.base(), outsider)?;
            continue;
        }
        let fixing = subgroup.stabiliser(&[outsider.inverse().image(level.base())]);
        for generator in fixing.strong_generators() {
            sift(chain, depth + 1, generator.conjugate_by(outsider))?;
        }
        suborbits(level, &fixing).iter().try_for_each(|orbit| follows(orbit[0], outsider))?;
        checked.push(outsider);
        let is_whole =
            |orbit: &Vec<_>| orbit.len() == level.len() && level.place(orbit[0]).is_some();
        is_transitive = orbits(checked.iter().copied(), chain.degree()).iter().any(is_whole);
    }
    Ok(())
}
