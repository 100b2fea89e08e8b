//! Where the stickers of an N×N×N cube are, and how turning layers moves them.
//!
//! Facelets are numbered face by face in URFDLB order, each face row by row as on the net. The
//! only facts typed in are the directions in which each face looks and is read. Every permutation
//! is derived from those, and sends a facelet to the one where its sticker goes.

use std::fmt;
use std::ops::RangeInclusive;

use permgroup::Perm;

/// A point or direction, with x towards R, y towards U and z towards F.
pub(crate) type Vector = [i32; 3];

/// A face of the cube, named as Singmaster named them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    /// Up.
    U,
    /// Right.
    R,
    /// Front.
    F,
    /// Down.
    D,
    /// Left.
    L,
    /// Back.
    B,
}

use Face::{B, D, F, L, R, U};

impl Face {
    /// The faces in the order of their facelets.
    pub const ALL: [Face; 6] = [U, R, F, D, L, B];

    /// The place of this face in [`Face::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The face on the other side of the cube.
    pub const fn opposite(self) -> Face {
        Face::ALL[(self.index() + 3) % 6]
    }

    /// The same number, 0 to 2, for a face and its opposite.
    pub(crate) const fn axis(self) -> usize {
        self.index() % 3
    }

    pub(crate) const fn letter(self) -> char {
        b"URFDLB"[self.index()] as char
    }

    pub(crate) fn from_letter(letter: char) -> Option<Face> {
        Face::ALL.into_iter().find(|face| face.letter() == letter)
    }

    /// The face that a facelet of the 3×3×3 lies on.
    pub(crate) const fn of(facelet: usize) -> Face {
        Face::ALL[facelet / 9]
    }

    /// The middle facelet of this face on the 3×3×3.
    pub(crate) const fn centre(self) -> usize {
        9 * self.index() + 4
    }

    pub(crate) const fn normal(self) -> Vector {
        [[0, 1, 0], [1, 0, 0], [0, 0, 1], [0, -1, 0], [-1, 0, 0], [0, 0, -1]][self.index()]
    }

    /// The directions in which columns and rows count up on the net.
    pub(crate) const fn reading_directions(self) -> (Vector, Vector) {
        let down = match self {
            U => F.normal(),
            D => B.normal(),
            _ => D.normal(),
        };
        (cross(self.normal(), down), down)
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}

pub(crate) const fn dot(a: Vector, b: Vector) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(crate) const fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

/// The facelets of each corner of the 3×3×3, clockwise from the one on U or D.
pub(crate) const CORNERS: [[usize; 3]; 8] = pieces([
    [U, R, F],
    [U, F, L],
    [U, L, B],
    [U, B, R],
    [D, F, R],
    [D, L, F],
    [D, B, L],
    [D, R, B],
]);

/// The facelets of each edge of the 3×3×3. The one on U or D, or else on F or B, comes first.
pub(crate) const EDGES: [[usize; 2]; 12] = pieces([
    [U, R],
    [U, F],
    [U, L],
    [U, B],
    [D, R],
    [D, F],
    [D, L],
    [D, B],
    [F, R],
    [F, L],
    [B, L],
    [B, R],
]);

const fn pieces<const K: usize, const N: usize>(names: [[Face; K]; N]) -> [[usize; K]; N] {
    let mut facelets = [[0; K]; N];
    let mut i = 0;
    while i < N * K {
        facelets[i / K][i % K] = facelet_between(names[i / K][i % K], &names[i / K]);
        i += 1;
    }
    facelets
}

/// The facelet on `face` of the 3×3×3's piece where `faces` meet.
pub(crate) const fn facelet_between(face: Face, faces: &[Face]) -> usize {
    let (right, down) = face.reading_directions();
    let mut facelet = face.centre() as i32;
    let mut i = 0;
    while i < faces.len() {
        facelet += dot(faces[i].normal(), right) + 3 * dot(faces[i].normal(), down);
        i += 1;
    }
    facelet as usize
}

/// The shape of an N×N×N cube. Stickers are two units wide, so that their middles are whole points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    size: usize,
}

impl Shape {
    pub(crate) const fn new(size: usize) -> Shape {
        Shape { size }
    }

    pub(crate) const fn size(self) -> usize {
        self.size
    }

    pub(crate) const fn facelets(self) -> usize {
        6 * self.size * self.size
    }

    /// A facelet's face, row and column.
    pub(crate) const fn place(self, facelet: usize) -> (Face, usize, usize) {
        let n = self.size;
        (Face::ALL[facelet / (n * n)], facelet / n % n, facelet % n)
    }

    /// A facelet's row and column on the net, where L F R B lie side by side between U and D.
    pub(crate) const fn on_net(self, facelet: usize) -> (usize, usize) {
        let (face, row, column) = self.place(facelet);
        let (down, across) = [(0, 1), (1, 2), (1, 1), (2, 1), (1, 0), (1, 3)][face.index()];
        (down * self.size + row, across * self.size + column)
    }

    /// The middle of a facelet.
    pub(crate) fn point(self, facelet: usize) -> Vector {
        let n = self.size as i32;
        let (face, row, column) = self.place(facelet);
        let (right, down) = face.reading_directions();
        let (across, along) = (2 * column as i32 + 1 - n, 2 * row as i32 + 1 - n);
        std::array::from_fn(|i| n * face.normal()[i] + across * right[i] + along * down[i])
    }

    pub(crate) fn facelet_at(self, point: Vector) -> usize {
        let n = self.size as i32;
        let face = Face::ALL.into_iter().find(|face| dot(face.normal(), point) == n);
        let face = face.expect("a symmetry keeps stickers on the surface");
        let (right, down) = face.reading_directions();
        let step = |direction| ((dot(point, direction) + n - 1) / 2) as usize;
        (face.index() * self.size + step(down)) * self.size + step(right)
    }

    /// The layer that holds a facelet, counting from 1 at `face`.
    pub(crate) fn layer(self, face: Face, facelet: usize) -> usize {
        let n = self.size as i32;
        let height = dot(self.point(facelet), face.normal()).clamp(1 - n, n - 1);
        ((n + 1 - height) / 2) as usize
    }

    /// A quarter turn of some layers, clockwise as seen from `face`.
    pub(crate) fn turn(self, face: Face, layers: RangeInclusive<usize>) -> Perm {
        let axis = face.normal();
        self.permutation(|facelet, point| {
            if !layers.contains(&self.layer(face, facelet)) {
                return point;
            }
            std::array::from_fn(|i| cross(point, axis)[i] + dot(point, axis) * axis[i])
        })
    }

    /// A quarter turn of the whole cube, clockwise as seen from `face`.
    pub(crate) fn rotation(self, face: Face) -> Perm {
        self.turn(face, 1..=self.size)
    }

    /// The 24 ways to hold the cube, the identity first.
    pub(crate) fn rotations(self) -> Vec<Perm> {
        let [x, y, z] = [R, U, F].map(|face| self.rotation(face));
        let tops = [x.pow(0), x.pow(1), x.pow(2), x.pow(3), z.pow(1), z.pow(3)];
        itertools::iproduct!(&tops, 0..4).map(|(top, spin)| top * &y.pow(spin)).collect()
    }

    /// The reflection that exchanges left and right.
    pub(crate) fn mirror(self) -> Perm {
        self.permutation(|_, [x, y, z]| [-x, y, z])
    }

    fn permutation(self, map: impl Fn(usize, Vector) -> Vector) -> Perm {
        let images = (0..self.facelets()).map(|i| self.facelet_at(map(i, self.point(i))));
        Perm::from_images(images).expect("a rigid motion is one to one")
    }
}

/// The shape of the 3×3×3.
pub(crate) const CUBE: Shape = Shape::new(3);

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn pieces_have_kociembas_facelets() {
        // U9 R1 F3, D9 R9 B7; U6 R2, B4 R6.
        assert_eq!((CORNERS[0], CORNERS[7]), ([8, 9, 20], [35, 17, 51]));
        assert_eq!((EDGES[0], EDGES[11]), ([5, 10], [48, 14]));
        assert!(CORNERS.as_flattened().iter().chain(EDGES.as_flattened()).all_unique());
    }

    #[test]
    fn corners_are_listed_clockwise() {
        for corner in CORNERS {
            let [a, b, c] = corner.map(|facelet| Face::of(facelet).normal());
            assert_eq!(dot(cross(a, b), c), -1);
        }
    }

    #[test]
    fn every_size_has_24_rotations_made_of_its_layers() {
        for shape in (1..=7).map(Shape::new) {
            assert_eq!(shape.rotations().iter().unique().count(), 24);
            let layers = (1..=shape.size()).map(|layer| shape.turn(F, layer..=layer));
            assert_eq!(layers.reduce(|a, b| &a * &b), Some(shape.rotation(F)));
        }
    }

    #[test]
    fn the_mirror_image_of_r_is_l_prime() {
        assert_eq!(CUBE.turn(R, 1..=1).conjugate_by(&CUBE.mirror()), CUBE.turn(L, 1..=1).inverse());
    }
}
