//! A state of the cube, which is always one that moves can reach.

use std::fmt;
use std::sync::LazyLock;

use permgroup::{Group, Perm};
use rand::Rng;

use super::moves::Moves;
use super::pieces::{self, Fault, Stickers};
use super::turn::Turn;
use crate::geometry::{CUBE, Face};

/// The group that the quarter turns of U, R, F, D, L and B generate on the 54 facelets.
///
/// ```
/// assert_eq!(cube::group().order().to_string(), "43252003274489856000");
/// ```
pub fn group() -> Group {
    Group::new(Face::ALL.map(|face| Turn::new(face, 1).perm().clone()))
}

/// A solvable state of the 3×3×3, with its faces named by their centres.
///
/// It is a permutation of the 54 facelets in URFDLB order, which sends each sticker's home to
/// where it is now. So the cube that some face turns make is their product, left to right.
///
/// ```
/// use cube::Cube;
///
/// let cube: Cube = "R U R' U'".parse()?;
/// assert_eq!(cube.order(), 6);
/// assert_eq!(cube.facelets().parse::<Cube>()?, cube);
/// # Ok::<(), cube::ReadError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cube(Perm);

impl Cube {
    /// The solved cube.
    pub fn solved() -> Cube {
        Cube(Perm::identity(CUBE.facelets()))
    }

    /// A uniformly random cube. The same generator gives the same cube on every platform.
    pub fn random(rng: &mut impl Rng) -> Cube {
        Cube(pieces::random_perm(rng))
    }

    /// The cube that a permutation of the facelets makes, if face turns can make it too.
    pub fn from_perm(perm: Perm) -> Result<Cube, Fault> {
        if (0..CUBE.facelets()).any(|facelet| perm.image(facelet) >= CUBE.facelets()) {
            return Err(Fault::Torn);
        }
        let cube = Cube::from_stickers(&stickers_of(&perm))?;
        if cube.0 == perm { Ok(cube) } else { Err(Fault::Torn) }
    }

    pub(crate) fn from_stickers(stickers: &Stickers) -> Result<Cube, Fault> {
        pieces::solvable_perm(stickers).map(Cube)
    }

    /// Where each sticker is now, by its home facelet. The centres are fixed.
    pub fn perm(&self) -> &Perm {
        &self.0
    }

    /// The cube after some moves. If they move the centres, the faces are named anew, for the
    /// cube as it is then held.
    #[must_use]
    pub fn apply(&self, moves: &Moves) -> Cube {
        let moved = &self.0 * &moves.perm();
        if keeps_centres(&moved) {
            return Cube(moved);
        }
        static ROTATIONS: LazyLock<Vec<Perm>> = LazyLock::new(|| CUBE.rotations());
        let renamed = ROTATIONS.iter().map(|rotation| rotation * &moved).find(keeps_centres);
        Cube(renamed.expect("the centres move as one body"))
    }

    /// This cube after any face turns that make `next` from a solved cube.
    #[must_use]
    pub fn then(&self, next: &Cube) -> Cube {
        Cube(&self.0 * &next.0)
    }

    /// The cube that a solution of this one makes from a solved cube.
    #[must_use]
    pub fn inverse(&self) -> Cube {
        Cube(self.0.inverse())
    }

    /// Whether each face has one colour.
    pub fn is_solved(&self) -> bool {
        self.0.is_identity()
    }

    /// How often the face turns that make this cube must be repeated to give a solved cube.
    pub fn order(&self) -> u32 {
        let powers = std::iter::successors(Some(self.clone()), |power| Some(power.then(self)));
        1 + powers.take_while(|power| !power.is_solved()).count() as u32
    }

    /// The 54 stickers as face letters, in URFDLB order.
    pub fn facelets(&self) -> String {
        self.stickers().iter().map(|face| face.letter()).collect()
    }

    pub(crate) fn stickers(&self) -> Stickers {
        stickers_of(&self.0)
    }
}

/// The colour on each facelet once `perm` has moved the stickers of a solved cube.
fn stickers_of(perm: &Perm) -> Stickers {
    let mut stickers = [Face::U; 54];
    (0..54).for_each(|home| stickers[perm.image(home)] = Face::of(home));
    stickers
}

fn keeps_centres(perm: &Perm) -> bool {
    [Face::U, Face::R].iter().all(|face| perm.image(face.centre()) == face.centre())
}

impl Default for Cube {
    fn default() -> Cube {
        Cube::solved()
    }
}

/// The same as [`Cube::facelets`].
impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.facelets())
    }
}

impl fmt::Debug for Cube {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cube({self})")
    }
}
