//! Schreier's lemma: a level is right when each generator permutes the cosets that it lists.
//!
//! Both checks trust the levels below, whose group is called H. They fail with an element that
//! fixes the base point and is not in H.

use crate::Perm;
use crate::group::level::Level;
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

/// Whether [`by_suborbits`], which changes base once for each orbit of H, is the quicker.
pub(super) fn has_few_suborbits(chain: &Stabilisers, depth: usize) -> bool {
    let (level, below) = (&chain.levels()[depth], chain.levels().len() - depth);
    let sifts = level.len() * level.generators().len();
    let base_change = 8 * below + 50;
    sifts > 4 * base_change && sifts > suborbits(level, &chain.tail(depth + 1)).len() * base_change
}

/// Checks one point of each orbit of a two-point stabiliser, after Sims's "verify" routine.
///
/// Each orbit of H gets the cosets H·u·h of one element u, which H permutes if the stabiliser of
/// u's point keeps H·u. For a generator z outside H, let L in H fix the point that z takes to the
/// base. If z conjugates L into H, then what holds for a point holds for its orbit under L.
pub(super) fn by_suborbits(chain: &Stabilisers, depth: usize) -> Result<(), Perm> {
    let (level, subgroup) = (&chain.levels()[depth], chain.tail(depth + 1));
    let mut suborbit_of = vec![0; chain.degree()];
    let mut leads = Vec::new();
    for orbit in suborbits(level, &subgroup) {
        orbit.iter().for_each(|&point| suborbit_of[point] = leads.len());
        let element = level.element(level.place(orbit[0]).expect("it is in the orbit"));
        let around = (orbit.len() > 1).then(|| subgroup.rebased(&orbit[..1]));
        let fixing = around.as_ref().map_or(subgroup.levels(), |chain| &chain.levels()[1..]);
        for generator in fixing.iter().take(1).flat_map(Level::generators) {
            sift(chain, depth, &*element * generator)?;
        }
        leads.push((element, around.map(Stabilisers::into_first_level)));
    }
    let leading_to = |point: usize| match &leads[suborbit_of[point]] {
        (element, None) => Perm::clone(element),
        (element, Some(around)) => {
            &**element * &*around.element(around.place(point).expect("it is in the suborbit"))
        }
    };

    for outsider in level.generators().filter(|perm| perm.image(level.base()) != level.base()) {
        let fixing = subgroup.stabiliser(&[outsider.inverse().image(level.base())]);
        for generator in fixing.strong_generators() {
            sift(chain, depth + 1, generator.conjugate_by(outsider))?;
        }
        for orbit in suborbits(level, &fixing) {
            let back = leading_to(outsider.image(orbit[0])).inverse();
            sift(chain, depth + 1, leading_to(orbit[0]) * outsider * &back)?;
        }
    }
    Ok(())
}
