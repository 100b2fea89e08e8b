//! A regular solid, cut by planes into stickers and unfolded.
//!
//! Every face lies at distance 1 from the middle, with x to the right, y up and z to the front.

use std::cmp::Reverse;
use std::f64::consts::TAU;

use itertools::Itertools;
use permgroup::Perm;

use super::body::{Part, Tile};

pub(super) type Direction = [f64; 3];
type Polygon = Vec<Direction>;

/// Far above the errors of rounding, and far below the size of a sticker.
const TINY: f64 = 1e-6;

fn dot(a: Direction, b: Direction) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Direction, b: Direction) -> Direction {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// The sum of some vectors, each times its number.
pub(super) fn sum(terms: impl IntoIterator<Item = (f64, Direction)>) -> Direction {
    terms
        .into_iter()
        .fold([0.0; 3], |sum, (times, v)| std::array::from_fn(|i| sum[i] + times * v[i]))
}

pub(super) fn unit(v: Direction) -> Direction {
    sum([(1.0 / dot(v, v).sqrt(), v)])
}

fn middle(points: &[Direction]) -> Direction {
    sum(points.iter().map(|&point| (1.0 / points.len() as f64, point)))
}

/// Turns `v` clockwise, as seen from the end of `axis`.
fn rotate(v: Direction, axis: Direction, angle: f64) -> Direction {
    let (sin, cos) = angle.sin_cos();
    sum([(cos, v), (sin, cross(v, axis)), ((1.0 - cos) * dot(v, axis), axis)])
}

/// The part of a convex polygon that is at most `height` along `axis`.
fn below(polygon: &Polygon, axis: Direction, height: f64) -> Polygon {
    let mut kept = Vec::new();
    for (&a, &b) in polygon.iter().circular_tuple_windows() {
        let (from, to) = (dot(a, axis) - height, dot(b, axis) - height);
        kept.extend((from < TINY).then_some(a));
        if from.min(to) < -TINY && from.max(to) > TINY {
            kept.push(sum([(to / (to - from), a), (from / (from - to), b)]));
        }
    }
    kept
}

pub(super) struct Polyhedron {
    faces: Vec<(&'static str, Direction)>,
    cuts: Vec<(Direction, f64)>,
    /// Each sticker's face and outline.
    stickers: Vec<(usize, Polygon)>,
}

impl Polyhedron {
    /// Each cut is a plane at some height along an axis.
    pub(super) fn new(faces: Vec<(&'static str, Direction)>, cuts: Vec<(Direction, f64)>) -> Self {
        let whole = |&(_, normal): &(&str, Direction)| {
            let across = unit(cross(normal, [1.0, 2.0, 3.0]));
            let plane = (0..4).map(|at| {
                sum([(1.0, normal), (9.0, rotate(across, normal, TAU * f64::from(at) / 4.0))])
            });
            faces.iter().fold(plane.collect(), |polygon, &(_, other)| below(&polygon, other, 1.0))
        };
        let mut stickers = faces.iter().map(whole).enumerate().collect_vec();
        for &(axis, height) in &cuts {
            let halves = |(face, polygon): &(usize, Polygon)| {
                [1.0, -1.0].map(|side| (*face, below(polygon, sum([(side, axis)]), side * height)))
            };
            stickers =
                stickers.iter().flat_map(halves).filter(|(_, polygon)| polygon.len() > 2).collect();
        }
        Self { faces, cuts, stickers }
    }

    /// Turns what lies above `height` along `axis`, clockwise by a share of a full turn.
    pub(super) fn turn(&self, axis: Direction, height: f64, share: f64) -> Perm {
        let middles = self.stickers.iter().map(|(_, polygon)| middle(polygon)).collect_vec();
        let image = |&from: &Direction| {
            let to = if dot(from, axis) > height { rotate(from, axis, TAU * share) } else { from };
            let found =
                middles.iter().position(|other| (0..3).all(|i| (other[i] - to[i]).abs() < TINY));
            found.expect("a turn keeps the solid's shape")
        };
        Perm::from_images(middles.iter().map(image)).expect("a rigid motion is one to one")
    }

    /// The pieces, which no cut runs through. `set` names one's set from how many stickers it has and
    /// how many cuts it lies above.
    pub(super) fn parts(&self, set: impl Fn(usize, usize) -> &'static str) -> Vec<Part> {
        let middle_of = |sticker: usize| middle(&self.stickers[sticker].1);
        let sides = |&at: &usize| {
            self.cuts.iter().map(|&(axis, height)| dot(middle_of(at), axis) > height).collect_vec()
        };
        let part = |(sides, mut stickers): (Vec<bool>, Vec<usize>)| {
            // Clockwise round the piece, from the first.
            let (axis, first) = (
                middle(&stickers.iter().map(|&at| middle_of(at)).collect_vec()),
                middle_of(stickers[0]),
            );
            let angle = |&at: &usize| {
                let [a, b] = [first, middle_of(at)].map(|point| cross(unit(axis), point));
                (dot(cross(b, a), unit(axis)).atan2(dot(a, b)).rem_euclid(TAU) * 100.0) as u32
            };
            stickers[1..].sort_by_cached_key(angle);
            let faces = stickers.iter().map(|&sticker| self.faces[self.stickers[sticker].0].0);
            let joint = if self.faces.iter().any(|(name, _)| name.len() > 1) { "_" } else { "" };
            let set = set(stickers.len(), sides.iter().filter(|&&above| above).count()).into();
            Part { set, name: faces.format(joint).to_string(), stickers }
        };
        let parts = (0..self.stickers.len()).into_group_map_by(sides).into_iter().map(part);
        parts
            .sorted_by_cached_key(|part| {
                (Reverse(part.stickers.len()), part.set.clone(), part.stickers[0])
            })
            .collect()
    }

    /// The net, `scale` units to 1. `hinges` such as `F-U` each fold a face out from an earlier one.
    /// On the first face, `down` points down.
    pub(super) fn tiles(&self, hinges: &str, down: Direction, scale: f64) -> Vec<Tile> {
        let number =
            |name: &str| self.faces.iter().position(|face| face.0 == name).expect("a face");
        let hinges = hinges.split(' ').filter_map(|hinge| hinge.split_once('-'));
        let hinges = hinges.map(|(fixed, folded)| (number(fixed), number(folded))).collect_vec();
        let first = self.faces[hinges[0].0].1;
        let down = unit(sum([(1.0, down), (-dot(down, first), first)]));
        // For each face and each axis of the net: its direction on the solid, and an offset.
        let mut frames = vec![[(cross(first, down), 0.0), (down, 0.0)]; self.faces.len()];
        for (fixed, folded) in hinges {
            let (a, b) = (self.faces[fixed].1, self.faces[folded].1);
            let on_hinge = sum([a, b].map(|normal| (1.0 / (1.0 + dot(a, b)), normal)));
            frames[folded] = frames[fixed].map(|(way, offset)| {
                let turned = rotate(way, unit(cross(b, a)), dot(a, b).acos());
                (turned, offset + dot(way, on_hinge) - dot(turned, on_hinge))
            });
        }
        let flat = |(face, polygon): &(usize, Polygon)| {
            polygon
                .iter()
                .map(|&corner| frames[*face].map(|(way, offset)| dot(way, corner) + offset))
                .collect_vec()
        };
        let outlines = self.stickers.iter().map(flat).collect_vec();
        let least =
            [0, 1].map(|i| outlines.iter().flatten().map(|corner| corner[i]).fold(0.0, f64::min));
        let placed =
            |corner: &[f64; 2], i: usize| ((corner[i] - least[i]) * scale * 10.0).round() / 10.0;
        let tile = |(outline, (face, _)): (&Vec<[f64; 2]>, &(usize, Polygon))| Tile {
            colour: *face,
            outline: outline.iter().map(|corner| (placed(corner, 0), placed(corner, 1))).collect(),
        };
        outlines.iter().zip(&self.stickers).map(tile).collect()
    }
}
