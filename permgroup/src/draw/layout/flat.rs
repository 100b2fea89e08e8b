//! A planar graph without crossings, by Tutte's method (1963): pin one face to a circle, and put every
//! other node at the mean of its neighbours.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Spot, Stroke, periodic_cycles};
use crate::cayley::CosetGraph;
use crate::draw::figure::crossings;

const MOST_FACES: usize = 12;

pub(super) fn embeddings(graph: &CosetGraph, strokes: &[Stroke]) -> Vec<Vec<Spot>> {
    let simple = graph.to_undirected();
    let count = simple.node_count();
    // Euler's bound.
    if simple.edge_count() + 6 > 3 * count.max(3) {
        return Vec::new();
    }
    let neighbours = simple
        .node_indices()
        .map(|node| simple.neighbors(node).map(|it| it.index()).collect_vec())
        .collect_vec();
    let has_no_chord = |face: &Vec<usize>| {
        face.len() > 2
            && face
                .iter()
                .all(|&node| neighbours[node].iter().filter(|it| face.contains(it)).count() == 2)
    };
    let faces = periodic_cycles(graph.actions())
        .into_iter()
        .filter(has_no_chord)
        .take(MOST_FACES)
        .sorted_by_cached_key(|face| Reverse(face.len()));
    let origin = Spot::flat(0.0, 0.0);
    let pinned = |face: Vec<usize>| {
        let mut spots = vec![origin; count];
        face.iter()
            .enumerate()
            .for_each(|(at, &node)| spots[node] = Spot::polar(1.0, at as f64 / face.len() as f64));
        let free = (0..count).filter(|node| !face.contains(node)).collect_vec();
        for &node in free.iter().cycle().take(300 * free.len()) {
            let mean = |along: fn(Spot) -> f64| {
                neighbours[node].iter().map(|&other| along(spots[other])).sum::<f64>()
                    / neighbours[node].len() as f64
            };
            spots[node] = Spot::flat(mean(|spot| spot.x), mean(|spot| spot.y));
        }
        spots
    };
    let is_plane = |spots: &Vec<Spot>| {
        // A cycle that is no face can lay one edge along another, which is no better than a crossing.
        let is_clear = |stroke: &Stroke| {
            let (from, to) = (spots[stroke.from], spots[stroke.to]);
            let is_on =
                |it: &&Spot| it.distance(from) + it.distance(to) < 1.000_01 * from.distance(to);
            spots.iter().filter(is_on).count() <= 2
        };
        crossings(spots, strokes) == 0.0
            && spots.iter().tuple_combinations().all(|(a, b)| a.distance(*b) > 1e-5)
            && strokes.iter().all(is_clear)
    };
    // The middle comes out crowded, so it is also offered with its nodes moved towards even density.
    let spread = |spots: Vec<Spot>| {
        let radii =
            spots.iter().map(|spot| spot.distance(origin)).sorted_by(f64::total_cmp).collect_vec();
        [0.0, 0.3, 0.55, 0.8].map(|share| {
            let pushed = |spot: &Spot| {
                let radius = spot.distance(origin).max(1e-9);
                let even = (radii.partition_point(|&other| other < radius + 1e-3) as f64
                    / count as f64)
                    .sqrt();
                let by = 1.0 - share + share * even / radius;
                Spot::flat(by * spot.x, by * spot.y)
            };
            spots.iter().map(pushed).collect()
        })
    };
    faces.map(pinned).filter(is_plane).take(2).flat_map(spread).filter(is_plane).collect()
}
