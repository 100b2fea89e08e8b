//! The N×N×N cubes and the supercube.
//!
//! Corners and edges are named by their faces, and a wing also by the face that it is nearer to, as in
//! `UFr`. Centres are named by face, row and column, and their sets by one member: `CENTRES23`.

use itertools::{Itertools, iproduct};
use permgroup::Perm;

use super::big_cubes::{self, BigCube};
use super::body::{Body, Part, Tile};
use super::chains;
use crate::Scheme;
use crate::geometry::{Face, Shape, Vector, cross, dot};
use crate::notation::Layers;
use crate::puzzle::definition::{Definition, Role, Scramble};
use crate::puzzle::names::layers_name;

const PITCH: usize = 30;
const GAP: usize = 10;

pub(super) fn cube(size: usize) -> Definition {
    let body = body(Shape::new(size));
    // The WCA's least distances, and the lengths of its random-move scrambles.
    let scramble = match size {
        2 => Scramble::State(4),
        3 | 4 => Scramble::State(2),
        _ => Scramble::Moves(20 * (size - 2)),
    };
    // One table holds the 2×2×2.
    let chain = |is_large| match size {
        3..=big_cubes::LARGEST => BigCube { size, parts: &body.parts, is_large }.chain(),
        _ => Vec::new(),
    };
    Definition {
        cube: Some(size),
        scramble: Some(scramble),
        paths: (4..=7).contains(&size).then_some(4000),
        chain: chain(false),
        large_chain: if matches!(size, 4 | 5) { chain(true) } else { Vec::new() },
        ..body.define(&format!("{size}x{size}x{size}"))
    }
}

/// A 3×3×3 whose centres have four sides each: the ways that an arrow can point on the net.
pub(super) fn supercube() -> Definition {
    let shape = Shape::new(3);
    let mut body = body(shape);
    // Each side moves as the edge's sticker beside it would, if that were fixed to the centre.
    let beside = |face: Face, side: usize| 9 * face.index() + [1, 5, 7, 3][side];
    let number = |face: Face, side: usize| {
        if side == 0 { face.centre() } else { 53 + 3 * face.index() + side }
    };
    let pointers =
        iproduct!(Face::ALL, 0..4).map(|(face, side)| (beside(face, side), (face, side)));
    let pointers: std::collections::HashMap<_, _> = pointers.collect();
    for part in body.parts.iter_mut().filter(|part| part.stickers.len() == 1) {
        part.stickers = (0..4).map(|side| number(Face::of(part.stickers[0]), side)).collect();
    }
    for ((_, _, perm), (_, _, Layers { face: axis, first, last })) in
        body.moves.iter_mut().zip(moves(3))
    {
        let (mut images, rotation) =
            (perm.images().chain(54..72).collect_vec(), shape.rotation(axis));
        for (&facelet, &(face, side)) in &pointers {
            if (first..=last).contains(&shape.layer(axis, face.centre())) {
                let (to, turned) = pointers[&rotation.image(facelet)];
                images[number(face, side)] = number(to, turned);
            }
        }
        *perm = Perm::from_images(images).expect("a rigid motion is one to one");
    }
    let (cube, scramble) = (Some(3), Some(Scramble::State(2)));
    let (chain, paths) = (chains::supercube(&body.parts), Some(4000));
    Definition { cube, scramble, paths, chain, ..body.define("supercube") }
}

/// The outer blocks, as the WCA has them; half of an even cube turns only from U, R and F. Then the
/// single layers and the rotations.
fn moves(size: usize) -> Vec<(String, Role, Layers)> {
    let blocks = iproduct!(1..=size / 2, Face::ALL)
        .filter(|(depth, face)| 2 * depth < size || face.index() < 3);
    let blocks = blocks.map(|(last, face)| (Role::Turn, Layers { face, first: 1, last }));
    let slices = iproduct!(&Face::ALL[..3], 2..=size);
    let slices = slices.map(|(&face, at)| (Role::Notation, Layers { face, first: at, last: at }));
    let rotations = [("x", Face::R), ("y", Face::U), ("z", Face::F)];
    let rotations = rotations
        .map(|(name, face)| (name.into(), Role::Rotation, Layers { face, first: 1, last: size }));
    blocks
        .chain(slices)
        .map(|(role, layers)| (layers_name(layers), role, layers))
        .chain(rotations)
        .collect()
}

fn body(shape: Shape) -> Body {
    let size = shape.size();
    let place = |facelet: &usize| {
        shape.point(*facelet).map(|at| at.clamp(1 - size as i32, size as i32 - 1))
    };
    let cubies = (0..shape.facelets())
        .into_group_map_by(place)
        .into_iter()
        .sorted_by_cached_key(|(_, facelets)| facelets[0]);
    let mut parts = cubies.map(|(place, facelets)| part(shape, place, facelets)).collect_vec();
    parts.sort_by_cached_key(|part| (3 - part.stickers.len(), part.set.clone()));
    let tile = |facelet: usize| {
        let (row, column) = shape.on_net(facelet);
        let [x, y] = [column, row].map(|cell| cell * PITCH + cell / size * GAP);
        let corners = [(x, y), (x + PITCH, y), (x + PITCH, y + PITCH), (x, y + PITCH)];
        Tile {
            colour: shape.place(facelet).0.index(),
            outline: corners.map(|(x, y)| (x as f64, y as f64)).into(),
        }
    };
    let turn =
        |(name, role, Layers { face, first, last })| (name, role, shape.turn(face, first..=last));
    Body {
        parts,
        tiles: (0..shape.facelets()).map(tile).collect(),
        moves: moves(size).into_iter().map(turn).collect(),
        colours: western().into(),
        cell: (GAP as f64, PITCH as f64 + (10 * GAP / size) as f64 / 10.0),
    }
}

/// The usual colours, in URFDLB order.
pub(super) fn western() -> [(char, String); 6] {
    Face::ALL.map(|face| (Scheme::WESTERN.paint(face).letter, Scheme::WESTERN.paint(face).css()))
}

/// A piece's first side is on U or D, or else on F or B. A wing's is the one that keeps it from ever
/// seeming flipped.
fn part(shape: Shape, place: Vector, mut stickers: Vec<usize>) -> Part {
    let (size, face) = (shape.size(), |facelet: usize| shape.place(facelet).0);
    stickers.sort_by_cached_key(|&facelet| [0, 2, 1][face(facelet).axis()]);
    let letters = |stickers: &[usize]| {
        stickers.iter().map(|&facelet| face(facelet).letter()).collect::<String>()
    };
    let handedness = |a: usize, b: usize| dot(cross(face(a).normal(), face(b).normal()), place);
    let (set, name) = match stickers[..] {
        [a, b, _] => {
            if handedness(a, b) > 0 {
                stickers.swap(1, 2);
            }
            ("CORNERS".into(), letters(&stickers))
        }
        [a, b] if handedness(a, b) == 0 => ("EDGES".into(), letters(&stickers)),
        [a, b] => {
            let beside = Face::ALL
                .into_iter()
                .filter(|end| ![a, b].iter().any(|&at| face(at).axis() == end.axis()));
            let (layer, end) =
                beside.map(|end| (shape.layer(end, a), end)).min().unwrap_or((0, Face::U));
            let name = format!("{}{}", letters(&stickers), end.letter().to_ascii_lowercase());
            if handedness(a, b) > 0 {
                stickers.swap(0, 1);
            }
            (format!("WINGS{layer}"), name)
        }
        _ => {
            let (face, row, column) = shape.place(stickers[0]);
            let digits = (size - 1).to_string().len();
            let turned = std::iter::successors(Some((row, column)), |&(row, column)| {
                Some((column, size - 1 - row))
            });
            match turned.take(4).min().unwrap_or_default() {
                (row, _) if 2 * row + 1 == size => ("CENTRES".into(), face.to_string()),
                (top, left) => (
                    format!("CENTRES{:0digits$}{:0digits$}", top + 1, left + 1),
                    format!("{face}{:0digits$}{:0digits$}", row + 1, column + 1),
                ),
            }
        }
    };
    Part { set, name, stickers }
}
