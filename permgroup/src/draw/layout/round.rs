//! Layouts on circles: one polygon, concentric rings, or a ring of cosets.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Spot, periodic_cycles};
use crate::cayley::{CosetGraph, Hamiltonian};
use crate::group::orbits::orbits;
use crate::{Control, Perm};

const MOST_RINGS: usize = 8;
const MOST_COSETS: usize = 16;

fn round(order: &[usize]) -> Vec<Spot> {
    let mut spots = vec![Spot::flat(0.0, 0.0); order.len()];
    // Two nodes lie side by side, and a square stands on an edge.
    let start = match order.len() {
        2 => -0.25,
        4 => -0.125,
        _ => 0.0,
    };
    order.iter().enumerate().for_each(|(at, &node)| {
        spots[node] = Spot::polar(1.0, start + at as f64 / order.len() as f64)
    });
    spots
}

/// How multiplying on the left by the element at `node` moves a Cayley graph onto itself.
fn symmetry(graph: &CosetGraph, node: usize) -> Perm {
    let mut images = vec![node; graph.nodes().len()];
    // Nodes are numbered as they are first reached, so each image is known before it is used.
    graph.edges().for_each(|(from, to, generator)| {
        images[to] = graph.actions()[generator].image(images[from])
    });
    Perm::from_fn(images.len(), |at| images[at])
}

/// A few symmetries with long cycles: of short words first, and then of the greatest order.
fn rotations(graph: &CosetGraph) -> Vec<Perm> {
    let count = if graph.is_cayley() { graph.nodes().len() } else { 0 };
    let all = (1..count.min(400))
        .map(|node| symmetry(graph, node))
        .map(|perm| (orbits([&perm], count).len(), perm));
    let groups = all
        .filter(|(rings, _)| *rings <= MOST_RINGS && rings * rings < count && 3 * rings <= count)
        .into_group_map();
    let best = groups.into_iter().sorted_by_cached_key(|(rings, _)| *rings).take(3);
    best.flat_map(|(_, perms)| {
        perms.into_iter().unique_by(|perm| perm.image(0).min(perm.inverse().image(0))).take(4)
    })
    .collect()
}

pub(super) fn polygons(graph: &CosetGraph) -> Vec<Vec<Spot>> {
    let count = graph.nodes().len();
    let mut orders = periodic_cycles(graph.actions());
    orders.retain(|cycle| cycle.len() == count);
    orders.extend(
        rotations(graph)
            .iter()
            .flat_map(|perm| orbits([perm], count))
            .filter(|cycle| cycle.len() == count),
    );
    if orders.is_empty() {
        orders.push(match (count <= 32).then(|| graph.hamiltonian_cycle(&Control::new())) {
            Some(Hamiltonian::Cycle(cycle)) => cycle,
            _ => depth_first(count, |node| {
                graph.actions().iter().map(|action| action.image(node)).collect()
            }),
        });
    }
    orders.iter().map(|order| round(order)).collect()
}

fn depth_first(count: usize, next: impl Fn(usize) -> Vec<usize>) -> Vec<usize> {
    let (mut order, mut pending, mut seen) = (Vec::new(), vec![0], vec![false; count]);
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut seen[node], true) {
            order.push(node);
            pending.extend(next(node).into_iter().rev());
        }
    }
    order
}

/// The parts in an order in which each is next to the one before, where it can be.
fn in_a_row(graph: &CosetGraph, parts: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let mut part_of = vec![0; graph.nodes().len()];
    parts
        .iter()
        .enumerate()
        .for_each(|(at, part)| part.iter().for_each(|&node| part_of[node] = at));
    let next = |at: usize| {
        parts[at]
            .iter()
            .cartesian_product(graph.actions())
            .map(|(&node, action)| part_of[action.image(node)])
            .collect()
    };
    depth_first(parts.len(), next).into_iter().map(|at| parts[at].clone()).collect()
}

/// Places each part in the one of its `choices` that keeps its edges to the others shortest.
fn settle(
    graph: &CosetGraph,
    parts: usize,
    choices: impl Fn(usize) -> Vec<Vec<(usize, Spot)>>,
) -> Vec<Spot> {
    let steps =
        graph.actions().iter().flat_map(|perm| [perm.clone(), perm.inverse()]).collect_vec();
    let (mut spots, choices) =
        (vec![None::<Spot>; graph.nodes().len()], (0..parts).map(choices).collect_vec());
    for part in (0..parts).chain(1..parts) {
        choices[part][0].iter().for_each(|&(node, _)| spots[node] = None);
        let strain = |choice: &&Vec<(usize, Spot)>| {
            let lengths = choice
                .iter()
                .cartesian_product(&steps)
                .filter_map(|(&(node, here), step)| Some(here.distance(spots[step.image(node)]?)));
            (1e4 * lengths.map(|length| length * length).sum::<f64>()).round() as u64
        };
        choices[part]
            .iter()
            .min_by_key(strain)
            .into_iter()
            .flatten()
            .for_each(|&(node, spot)| spots[node] = Some(spot));
    }
    spots.into_iter().flatten().collect()
}

pub(super) fn rings(graph: &CosetGraph) -> Vec<Vec<Spot>> {
    let layout = |rotation: &Perm| {
        let rings = in_a_row(graph, orbits([rotation], graph.nodes().len()));
        let length = rings[0].len();
        let innermost = match length {
            3 => 0.7 / rings.len() as f64,
            _ => (length as f64 / 6.0) / (length as f64 / 6.0 + rings.len() as f64 - 1.0),
        };
        // A ring may be turned by half steps.
        settle(graph, rings.len(), |ring| {
            let radius = 1.0 - (1.0 - innermost) * ring as f64 / (rings.len() - 1).max(1) as f64;
            let turned = |half: usize| {
                rings[ring]
                    .iter()
                    .zip(0..)
                    .map(|(&node, at)| {
                        (node, Spot::polar(radius, (2 * at + half) as f64 / (2 * length) as f64))
                    })
                    .collect()
            };
            (0..if ring == 0 { 1 } else { 2 * length }).map(turned).collect()
        })
    };
    rotations(graph).iter().map(layout).collect()
}

pub(super) fn cosets(graph: &CosetGraph) -> Vec<Vec<Spot>> {
    let (count, actions) = (graph.nodes().len(), graph.actions());
    let subsets = (1..=3).flat_map(|size| actions.iter().take(6).cloned().combinations(size));
    let subgroups =
        subsets.filter(|_| graph.is_cayley()).map(|subset| (orbits(&subset, count), subset));
    let subgroups = subgroups
        .filter(|(cosets, _)| cosets.len() > 1 && cosets[0].len() > 1)
        .unique_by(|(cosets, _)| cosets[0].iter().copied().sorted().collect_vec());
    let subgroups = subgroups.sorted_by_cached_key(|(cosets, _)| {
        (cosets.len().max(MOST_COSETS), Reverse(cosets.len().min(cosets[0].len())))
    });
    let layout = |(cosets, subset): (Vec<Vec<usize>>, Vec<Perm>)| {
        let cosets = in_a_row(graph, cosets);
        let own = periodic_cycles(&subset).into_iter().find(|cycle| cycle.len() == cosets[0].len());
        let (pattern, many) = (own.unwrap_or_else(|| cosets[0].clone()), cosets.len() as f64);
        let size = 0.62 * (std::f64::consts::PI / many).sin();
        settle(graph, cosets.len(), |coset| {
            let turn = coset as f64 / many - if cosets.len() == 2 { 0.25 } else { 0.0 };
            let centre = Spot::polar(1.0, turn);
            let from = |&first: &usize| {
                let shift = symmetry(graph, first);
                let spots =
                    (0..).map(|at| Spot::polar(size, turn + f64::from(at) / pattern.len() as f64));
                pattern
                    .iter()
                    .zip(spots)
                    .map(|(&node, by)| {
                        (shift.image(node), Spot::flat(centre.x + by.x, centre.y + by.y))
                    })
                    .collect()
            };
            cosets[coset].iter().take(if coset == 0 { 1 } else { 24 }).map(from).collect()
        })
    };
    subgroups.take(4).map(layout).map(super::normalised).collect()
}
