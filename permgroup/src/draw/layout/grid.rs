//! Layouts by the exponents of a normal form: a grid, or a torus.

use std::f64::consts::TAU;

use itertools::Itertools;

use super::{Spot, normalised, stress};
use crate::Perm;
use crate::cayley::CosetGraph;

/// Each node as the walk ...cᵏbʲaⁱ, and how many values each exponent has.
struct Exponents {
    of: Vec<Vec<usize>>,
    ranges: Vec<usize>,
}

/// `None` unless every node is just one such walk. The first of `steps` is made last.
fn exponents(count: usize, steps: &[&Perm]) -> Option<Exponents> {
    let (mut reached, mut ranges) = (vec![0], Vec::new());
    for step in steps {
        let walk = std::iter::successors(Some(step.image(0)), |&node| Some(step.image(node)));
        ranges.push(1 + walk.take_while(|node| !reached.contains(node)).count());
        reached = crate::group::orbits::orbits(steps[..ranges.len()].iter().copied(), count)
            .swap_remove(0);
    }
    (ranges.iter().try_fold(1usize, |product, &range| product.checked_mul(range)) == Some(count))
        .then_some(())?;
    let (steps, ranges): (Vec<&Perm>, Vec<_>) =
        steps.iter().zip(ranges).filter(|&(_, range)| range > 1).unzip();
    let mut of = vec![None; count];
    for tuple in ranges.iter().map(|&range| 0..range).multi_cartesian_product() {
        let node = steps
            .iter()
            .zip(&tuple)
            .rfold(0, |node, (step, &times)| (0..times).fold(node, |at, _| step.image(at)));
        of[node] = Some(tuple);
    }
    Some(Exponents { of: of.into_iter().collect::<Option<_>>()?, ranges })
}

/// With the longest cycles first, and then in some other orders.
fn normal_forms(graph: &CosetGraph) -> impl Iterator<Item = Exponents> {
    let steps = graph
        .actions()
        .iter()
        .sorted_by_cached_key(|perm| std::cmp::Reverse(perm.order()))
        .collect_vec();
    let count = steps.len();
    let found = steps
        .into_iter()
        .permutations(count)
        .take(6)
        .filter_map(|steps| exponents(graph.nodes().len(), &steps));
    found.unique_by(|form| form.ranges.clone()).take(2)
}

pub(super) fn grids(graph: &CosetGraph) -> Vec<Vec<Spot>> {
    let mut layouts = Vec::new();
    for Exponents { of, ranges } in normal_forms(graph) {
        // A third axis goes into the page, or else beside the grid as any further ones do.
        let depths: &[bool] = match ranges[..] {
            [2, 2, 2] => &[true],
            [_, _, _, ..] => &[false, true],
            _ => &[false],
        };
        for &is_deep in depths {
            let (mut axes, mut width, mut height) = (Vec::new(), 0.0, 0.0);
            for (at, last) in ranges.iter().map(|&range| range as f64 - 1.0).enumerate() {
                let (x, y) = match at {
                    0 => (1.0, 0.0),
                    1 => (0.0, 1.0),
                    2 if is_deep => (0.42 / last.sqrt(), -0.62 / (last + 1.0)),
                    _ if width <= height * 1.3 => (width + 0.8, 0.13 + 0.07 * at as f64),
                    _ => (0.15 + 0.07 * at as f64, height + 0.8),
                };
                (width, height) = (width + last * x, height + last * f64::abs(y));
                axes.push((x, y));
            }
            let spot = |tuple: &Vec<usize>| {
                let parts = tuple
                    .iter()
                    .zip(&axes)
                    .map(|(&times, &(x, y))| (times as f64 * x, times as f64 * y));
                parts.fold(Spot::flat(0.0, 0.0), |sum, (x, y)| Spot::flat(sum.x + x, sum.y + y))
            };
            layouts.push(normalised(of.iter().map(spot).collect()));
        }
    }
    layouts
}

pub(super) fn tori(graph: &CosetGraph) -> Vec<Vec<Spot>> {
    let Some(Exponents { of, ranges }) = normal_forms(graph).find(|form| form.ranges.len() == 2)
    else {
        return Vec::new();
    };
    let view = |(tilt, phase): (f64, f64)| {
        let place = |tuple: &Vec<usize>| {
            let [(sin, cos), (up, out)] = [0, 1]
                .map(|axis| (TAU * (tuple[axis] as f64 + phase) / ranges[axis] as f64).sin_cos());
            let radius = 0.68 + 0.32 * out;
            let (x, y, z) = (radius * sin, radius * cos, 0.32 * up);
            stress::seen([x, y * tilt.cos() + z * tilt.sin(), z * tilt.cos() - y * tilt.sin()])
        };
        of.iter().map(place).collect()
    };
    [0.3, 0.6].into_iter().cartesian_product([0.1, 0.3]).map(view).collect()
}
