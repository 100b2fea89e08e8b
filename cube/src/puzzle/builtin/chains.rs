//! The chains of the built-in puzzles. They are data, which `export` writes out in full.

use std::ops::Range;

use itertools::{Itertools, chain};

use super::body::Part;
use crate::puzzle::definition::Sight::{Among, Partners, Pieces, Places, Twists};
use crate::puzzle::definition::{Sight, StatedStep};

pub(super) const FACES: &str = "U R F D L B";
/// These flip no edge, and keep the equator's edges in it.
pub(super) const DOMINO: &str = "U R2 F2 D L2 B2";

pub(super) fn step(
    moves: impl Into<String>,
    tables: impl IntoIterator<Item = Vec<Sight>>,
) -> StatedStep {
    StatedStep {
        moves: moves.into(),
        tables: tables.into_iter().collect(),
        ..StatedStep::default()
    }
}

/// The twelve edges, or a wing from each. Those of D come first, and then those of U.
pub(super) struct Dozen(Vec<String>);

impl Dozen {
    pub(super) fn new<'a>(parts: impl Iterator<Item = &'a Part>) -> Self {
        let parts = parts
            .sorted_by_cached_key(|part| (!part.name.starts_with(['U', 'D']), &part.name[..2]));
        Self(parts.map(|part| format!("{}.{}", part.set, part.name)).collect())
    }

    pub(super) fn all(&self) -> String {
        self.0.join(" ")
    }

    fn poles(&self) -> String {
        self.0[..8].join(" ")
    }

    fn equator(&self) -> String {
        self.0[8..].join(" ")
    }

    pub(super) fn pairs(&self, other: &Self, which: Range<usize>) -> Vec<String> {
        which.map(|at| format!("{} {}", self.0[at], other.0[at])).collect()
    }

    pub(super) fn partners(&self, other: &Self, which: Range<usize>) -> Sight {
        Partners(self.pairs(other, which))
    }
}

/// Kociemba's two phases, with the centres in their tables.
pub(super) fn supercube(parts: &[Part]) -> Vec<StatedStep> {
    let edges = Dozen::new(parts.iter().filter(|part| part.set == "EDGES"));
    let orient = [Twists("CORNERS".into()), Twists(edges.all()), Among(edges.equator())];
    let mut orient = step(FACES, orient.into_iter().combinations(2));
    let (sides, centres) = (Pieces("R F L B".into()), Pieces("CENTRES".into()));
    let twists = ["CORNERS", "EDGES"].map(|set| vec![Twists(set.into()), sides.clone()]);
    orient.tables.extend(twists);
    let [corners, poles, ring] = ["CORNERS".into(), edges.poles(), edges.equator()].map(Places);
    let permute = chain!(
        [vec![corners.clone(), ring.clone(), Pieces("U D".into())]],
        [vec![poles.clone(), ring.clone(), sides]],
        [&corners, &poles, &ring].map(|pieces| vec![pieces.clone(), centres.clone()]),
        ["UF UR UB", "DF DL DB"].map(|few| vec![corners.clone(), Places(few.into())]),
        ["URF UBR ULB", "DFR DLF DBL"].map(|few| vec![poles.clone(), Places(few.into())]),
    );
    vec![orient, step(DOMINO, permute)]
}

/// A face is given up at each step, from the bottom round to the front.
pub(super) fn megaminx() -> Vec<StatedStep> {
    let faces = ["U", "R", "F", "L", "BR", "BL", "FR", "FL", "DR", "DL", "B", "D"];
    let mut steps =
        [12, 10, 9, 8, 7, 6, 5, 4, 3].map(|count| step(faces[..count].join(" "), [])).to_vec();
    let corners = "U_F_L U_L_BL U_BL_BR U_BR_R U_R_F R_F_FR R_FR_DR R_DR_BR";
    let (places, twists) = (Places(corners.into()), Twists(corners.into()));
    let edges = ["U_F", "U_L", "U_BL", "U_BR", "U_R", "R_F", "R_FR", "R_DR", "R_BR"];
    let last = chain!(
        [vec![places.clone(), twists.clone()], vec![Places(edges.join(" "))]],
        edges.chunks(3).map(|some| vec![places.clone(), Places(some.join(" "))]),
        [&edges[..4], &edges[5..]].map(|some| vec![twists.clone(), Places(some.join(" "))]),
    );
    steps.push(step("U R", last));
    steps
}
