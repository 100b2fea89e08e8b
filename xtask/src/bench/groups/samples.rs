//! The groups whose orders are timed: puzzles, giants, linear groups and wreath products.

use std::path::Path;

use anyhow::{Context, Result};
use itertools::Itertools;
use permgroup::{Group, Perm};
use rand::SeedableRng;

type Sample = (String, Vec<Perm>);

pub(super) fn built_in() -> Vec<Sample> {
    let named = |name: &str| name.parse::<Group>().expect("the name is known");
    let (giant, mut rng) = (named("S100"), rand_chacha::ChaCha8Rng::seed_from_u64(1));
    let [two, six, twenty] = ["S2", "S6", "S20"].map(named);
    let sylow = (1..7).fold(two.clone(), |inner, _| wreath(&inner, &two));
    let others = [
        ("M24", named("M24").generators().to_vec()),
        ("two random on 100 points", vec![giant.random(&mut rng), giant.random(&mut rng)]),
        ("PSL(4,7) on 400 points", projective(4, 7)),
        ("PSL(10,2) on 1023 points", projective(10, 2)),
        ("S6 wr S20", wreath(&six, &twenty).generators().to_vec()),
        ("Sylow 2 of S128", sylow.generators().to_vec()),
    ];
    let cubes = [3, 4, 5, 7].map(|n| (format!("{n}x{n}x{n} stickers"), stickers(n)));
    cubes.into_iter().chain(others.map(|(name, generators)| (name.into(), generators))).collect()
}

pub(super) fn read(path: &Path) -> Result<Vec<Sample>> {
    let sample = |line: &str| {
        let mut object: serde_json::Value = serde_json::from_str(line)?;
        let generators = serde_json::from_value(object["generators"].take())?;
        Ok((object["name"].as_str().context("a group has no name")?.to_owned(), generators))
    };
    std::fs::read_to_string(path)?
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(sample)
        .collect()
}

/// How a function permutes a sorted list.
fn acting<T: Ord>(things: &[T], function: impl Fn(&T) -> T) -> Perm {
    let images = things.iter().flat_map(|thing| things.binary_search(&function(thing)));
    Perm::from_images(images).expect("the function permutes the list")
}

/// A turn of each layer of an n×n×n cube, but for the middle ones. The faces lie at ±n.
fn stickers(n: i32) -> Vec<Perm> {
    let across = (1 - n..n).step_by(2);
    let places = itertools::iproduct!(0..3, [-n, n], across.clone(), across.clone());
    let places = places.map(|(axis, face, u, v)| [0, 1, 2].map(|at| [face, u, v][(at + axis) % 3]));
    let places = places.sorted().collect_vec();
    let turn = |(axis, layer): (usize, i32)| {
        acting(&places, |&(mut place)| {
            let (u, v) = ((axis + 1) % 3, (axis + 2) % 3);
            if place[axis].clamp(1 - n, n - 1) == layer {
                (place[u], place[v]) = (place[v], -place[u]);
            }
            place
        })
    };
    (0..3).cartesian_product(across.filter(|&layer| layer != 0)).map(turn).collect()
}

/// PSL(d,p) for a prime p, on the vectors whose first entry other than 0 is 1.
fn projective(d: usize, p: u32) -> Vec<Perm> {
    let leading = |vector: &[u32]| vector.iter().copied().find(|&entry| entry != 0);
    let vectors = (0..d).map(|_| 0..p).multi_cartesian_product();
    let points = vectors.filter(|vector| leading(vector) == Some(1)).collect_vec();
    let by = |matrix: &dyn Fn(&mut [u32])| {
        acting(&points, |point| {
            let mut image = point.clone();
            matrix(&mut image);
            let mut multiples =
                (1..p).map(|k| image.iter().map(|entry| entry * k % p).collect_vec());
            multiples.find(|multiple| leading(multiple) == Some(1)).expect("p is prime")
        })
    };
    let shear = by(&|vector| vector[0] += vector[1]);
    let shift = by(&|vector| {
        vector.rotate_left(1);
        vector[0] *= if d.is_multiple_of(2) { p - 1 } else { 1 };
    });
    vec![shear, shift]
}

/// Copies of `inner` side by side, permuted by the transitive group `outer`.
fn wreath(inner: &Group, outer: &Group) -> Group {
    let (size, points) = (inner.degree(), (0..inner.degree() * outer.degree()).collect_vec());
    let on_blocks =
        |perm: &Perm| acting(&points, |point| perm.image(point / size) * size + point % size);
    Group::new(inner.generators().iter().cloned().chain(outer.generators().iter().map(on_blocks)))
}
