//! Where the stickers of a 3×3×3 are, apart from the library.

use cube::Face;

/// By Kociemba's tables, in his order of the pieces.
pub(crate) const CORNERS: [[usize; 3]; 8] = [
    [8, 9, 20],
    [6, 18, 38],
    [0, 36, 47],
    [2, 45, 11],
    [29, 26, 15],
    [27, 44, 24],
    [33, 53, 42],
    [35, 17, 51],
];
#[rustfmt::skip]
pub(crate) const EDGES: [[usize; 2]; 12] = [
    [5, 10], [7, 19], [3, 37], [1, 46], [32, 16], [28, 25],
    [30, 43], [34, 52], [23, 12], [21, 41], [50, 39], [48, 14],
];

pub(crate) fn face_of(facelet: usize) -> Face {
    Face::ALL[facelet / 9]
}

/// 0 for U and D, 1 for R and L, and 2 for F and B.
pub(crate) fn axis(face: Face) -> usize {
    Face::ALL.iter().position(|&it| it == face).unwrap() % 3
}

/// To the right, up and to the front. A face lies at 3, and its rows and columns at -2, 0 and 2.
pub(crate) fn point(facelet: usize) -> [i32; 3] {
    let [down, right] = [facelet % 9 / 3, facelet % 3].map(|at| 2 * at as i32 - 2);
    match face_of(facelet) {
        Face::U => [right, 3, down],
        Face::R => [3, -down, -right],
        Face::F => [right, -down, 3],
        Face::D => [right, -3, -down],
        Face::L => [-3, -down, right],
        Face::B => [-right, -down, -3],
    }
}
