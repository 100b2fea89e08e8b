//! Concentric rings: one for a cyclic group, and two or three for one with as many long cycles.
//!
//! Each ring is a cycle of one element. An inner ring is turned, and perhaps reversed, so that its
//! edges to the outer ones are shortest.

use std::f64::consts::TAU;

use itertools::Itertools;

use super::Spot;
use crate::Perm;
use crate::cayley::CosetGraph;
use crate::group::orbits::orbits;

/// An element whose few cycles show the graph's shape.
fn rotation(graph: &CosetGraph) -> Option<Perm> {
    let count = graph.nodes().len();
    let rings = |perm: &Perm| orbits([perm], count).len();
    let generator = graph.actions().iter().min_by_key(|perm| rings(perm));
    let generator = generator.cloned().unwrap_or_else(|| Perm::identity(count));
    if count <= 2 || rings(&generator) == 1 {
        return Some(generator);
    }
    if !graph.is_cayley() {
        return None;
    }
    let along = |perm: &Perm| {
        let node = graph.nodes().iter().position(|other| other == perm).expect("it is an element");
        graph.word(node).evaluate(graph.actions())
    };
    let of_order =
        |order: usize| graph.nodes().iter().find(move |perm| perm.order() == order.into());
    let is_dihedral = |turn: &&Perm| {
        let (back, powers) = (turn.inverse(), crate::Group::new([(*turn).clone()]));
        let outside = graph.nodes().iter().find(|perm| !powers.contains(perm));
        outside.is_some_and(|flip| (flip * flip).is_identity() && turn.conjugate_by(flip) == back)
    };
    match rings(&generator) {
        _ if of_order(count).is_some() => of_order(count).map(along),
        2 if count > 4 => Some(generator),
        3 if count > 9 => Some(generator),
        _ if count.is_multiple_of(2) => of_order(count / 2).filter(is_dihedral).map(along),
        _ => None,
    }
}

pub(super) fn layout(graph: &CosetGraph) -> Option<Vec<Spot>> {
    let count = graph.nodes().len();
    let rings = orbits([&rotation(graph)?], count);
    let mut spots: Vec<Option<Spot>> = vec![None; count];
    for (number, ring) in rings.iter().enumerate() {
        let length = ring.len();
        let gap = (9.0 / length as f64).min(0.9 / rings.len() as f64)
            + if length == 3 { 0.1 } else { 0.0 };
        let radius = 1.0 - number as f64 * gap;
        let spot = |place: usize| {
            let (sin, cos) = (TAU * place as f64 / length as f64).sin_cos();
            match length {
                // Rings of two make a square, as on one line their edges would overlap.
                ..=2 => Spot {
                    x: place as f64 * 2.0 - 1.0,
                    y: number as f64 * 2.0 - 1.0,
                    nearness: 1.0,
                },
                _ => Spot { x: radius * sin, y: -radius * cos, nearness: 1.0 },
            }
        };
        let places = |&(step, start): &(usize, usize)| {
            ring.iter().zip(0..).map(move |(&node, at)| (node, spot((start + at * step) % length)))
        };
        let strain = |choice: &(usize, usize)| {
            let pairs = places(choice).cartesian_product(graph.actions());
            let lengths = pairs.filter_map(|((node, here), action)| {
                spots[action.image(node)].map(|there| (here.x - there.x).hypot(here.y - there.y))
            });
            (1000.0 * lengths.sum::<f64>()).round() as u64
        };
        let best = [1, length - 1].into_iter().cartesian_product(0..length).min_by_key(strain)?;
        places(&best).for_each(|(node, spot)| spots[node] = Some(spot));
    }
    spots.into_iter().collect()
}
