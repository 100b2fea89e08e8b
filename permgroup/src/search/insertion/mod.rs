//! Insertions: a 3-cycle may be made at any time, so it is made where most of its moves cancel.
//!
//! Solvers for fewest moves finish a *skeleton*, which leaves a few pieces unsolved, in this way.
//! KMCoders won Kaggle's Santa 2023 by doing it on a large scale: they solved the few tangled orbits and
//! all parities, brought the rest roughly into place by annealing, and inserted 3-cycles for what was left.
//!
//! Everything here is found from the generators: the pieces, the algorithms and the tangled orbits.

mod anneal;
mod breeding;
mod finish;
mod formula;
mod letters;
mod shelf;
mod sparse;
mod stickers;
mod tangle;
mod three_cycles;

use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

pub(crate) use self::anneal::{Annealing, Schedule};
use self::formula::{Formula, MOST_PIECES};
use self::letters::Letters;
use self::stickers::StickerNumbers;
use self::three_cycles::ThreeCycles;
use crate::moves::{Goal, MoveSet, PieceOrbits, Symmetries};
use crate::{Control, Error, Perm};

const MOST_LETTERS: usize = 1024;

/// Finds a puzzle's 3-cycles, and finishes skeletons by inserting them.
///
/// ```
/// use permgroup::moves::{Goal, MoveSet};
/// use permgroup::search::InsertionSearch;
/// use permgroup::{Control, Group, Perm};
///
/// let cube: Group = "cube".parse()?;
/// let turns = cube.generators().iter().flat_map(|face| (1..4).map(|times| (face.pow(times), 1)));
/// let (moves, goal) = (MoveSet::new(turns), Goal::fixing(&Vec::from_iter(0..48)));
/// let search = InsertionSearch::new(moves.clone(), &goal, &Control::new())?;
///
/// // The skeleton undoes two moves, and leaves three corners.
/// let corners = search.algorithms().into_iter().find(|it| it.pieces == 3 && it.sides == 3).unwrap();
/// let scramble = moves.apply(&Perm::identity(48), &[&corners.moves[..], &[0, 3]].concat());
/// let (solution, insertions) = search.finish(&scramble, &[5, 2], 10, &Control::new())?.unwrap();
/// assert!(moves.solves(&scramble, &solution, &goal) && insertions.len() == 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct InsertionSearch {
    moves: Arc<MoveSet>,
    stickers: StickerNumbers,
    letters: Letters,
    /// Shortest first.
    formulas: Vec<Formula>,
    /// For each orbit that has them all.
    cycles: Vec<Option<ThreeCycles>>,
}

/// One algorithm that was put into a skeleton.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Insertion {
    /// The moves that come before it, with all earlier insertions made.
    pub before: Vec<usize>,
    /// The algorithm.
    pub moves: Vec<usize>,
    /// The moves that come after it.
    pub after: Vec<usize>,
}

/// A sequence that moves few pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SparseAlgorithm {
    /// The sequence.
    pub moves: Vec<usize>,
    /// How many pieces it moves or twists.
    pub pieces: usize,
    /// How many sides the first of those has.
    pub sides: usize,
    /// The cycles of its pieces, each piece as one of its points, and whether the cycle comes back twisted.
    pub cycles: Vec<(Vec<usize>, bool)>,
}

impl InsertionSearch {
    /// Looks for sparse algorithms, which takes from milliseconds to some seconds.
    ///
    /// # Errors
    /// If moves can be blocked, or the cheapest moves are over 1,024 or lack their inverses, or there are
    /// over 65,535 points.
    pub fn new(
        moves: impl Into<Arc<MoveSet>>,
        goal: &Goal,
        control: &Control,
    ) -> Result<Self, Error> {
        let (moves, refusal) = (moves.into(), || Error::TooCostly("insertions for these moves"));
        let unit = moves.unit();
        if moves.can_block()
            || moves.costs.iter().filter(|&&cost| cost == unit).count() > MOST_LETTERS
        {
            return Err(refusal());
        }
        let stickers = StickerNumbers::new(&moves, goal).ok_or_else(refusal)?;
        let letters = Letters::new(&moves, &stickers).ok_or_else(refusal)?;
        let symmetries = || Symmetries::new(&moves, &PieceOrbits::new(&moves, goal));
        let formulas = sparse::find(&letters, &stickers, symmetries, control)?;
        let seeds =
            formulas.iter().filter_map(|formula| Some((formula.three_cycle(&stickers)?, formula)));
        let seeds = seeds.into_group_map_by(|(cycle, _)| usize::from(stickers.owners[cycle[0]]));
        let cycles = stickers.orbits.par_iter().enumerate().map(|(at, orbit)| {
            ThreeCycles::new(orbit, &letters, seeds.get(&at).filter(|_| !control.stopped())?)
        });
        let cycles = cycles.collect();
        control.proceed()?;
        Ok(Self { moves, stickers, letters, formulas, cycles })
    }

    /// The shortest algorithm that was found for each kind of change, such as a 3-cycle in one orbit.
    /// Those that move fewest pieces come first.
    pub fn algorithms(&self) -> Vec<SparseAlgorithm> {
        let stickers = &self.stickers;
        let cycles = |formula: &Formula| {
            let (mut cycles, mut seen) = (Vec::new(), Vec::new());
            for &[start, _] in formula.effect.iter().sorted() {
                let (orbit, mut cycle, mut at) =
                    (stickers.orbit_of(start.into()), Vec::new(), start);
                let piece = |at: u16| usize::from(at) - orbit.side(at.into());
                while !seen.contains(&piece(at)) {
                    seen.push(piece(at));
                    cycle.push(usize::from(at));
                    at = formula.image(at);
                }
                cycles.extend((!cycle.is_empty()).then_some((cycle, at != start)));
            }
            cycles
        };
        let kind = |(formula, cycles): &(&Formula, Vec<(Vec<usize>, bool)>)| {
            let shape = cycles
                .iter()
                .map(|(cycle, is_twisted)| (stickers.owners[cycle[0]], cycle.len(), *is_twisted));
            (formula.effect.len(), shape.sorted().collect_vec())
        };
        let few = self.formulas.iter().filter(|it| it.pieces(stickers) <= MOST_PIECES);
        let kinds = few.map(|formula| (formula, cycles(formula))).unique_by(kind);
        let algorithm = |(formula, cycles): (&Formula, Vec<(Vec<usize>, bool)>)| SparseAlgorithm {
            moves: self.sequence(&formula.word),
            pieces: formula.pieces(stickers),
            sides: stickers.orbit_of(cycles[0].0[0]).sides,
            cycles: cycles
                .iter()
                .map(|(cycle, is_twisted)| {
                    (cycle.iter().map(|&at| stickers.points[at]).collect(), *is_twisted)
                })
                .collect(),
        };
        kinds
            .map(algorithm)
            .sorted_by_cached_key(|it| (it.pieces, it.cycles.len(), it.moves.len()))
            .collect()
    }

    /// A solution of `element` that is `skeleton` with 3-cycles inserted, and the insertions in the order in
    /// which they were made. The search keeps `width` ways at a time.
    ///
    /// `None` if 3-cycles cannot do what the skeleton leaves, as when that is an odd permutation.
    #[allow(clippy::type_complexity)]
    pub fn finish(
        &self,
        element: &Perm,
        skeleton: &[usize],
        width: usize,
        control: &Control,
    ) -> Result<Option<(Vec<usize>, Vec<Insertion>)>, Error> {
        let Some((shown, word)) =
            self.stickers.read(element).zip(self.letters.spell(&self.moves, skeleton))
        else {
            return Ok(None);
        };
        let draft = self.complete(&shown, word, width.max(1), control)?;
        let insertion = |(word, place, inserted): &(Vec<u16>, usize, Vec<u16>)| Insertion {
            before: self.sequence(&word[..*place]),
            moves: self.sequence(inserted),
            after: self.sequence(&word[*place..]),
        };
        let found = draft.map(|draft| {
            (self.sequence(&draft.word), draft.history.iter().map(insertion).collect())
        });
        Ok(found.filter(|(solution, _): &(Vec<usize>, _)| {
            self.moves.solves(element, solution, &self.stickers.goal)
        }))
    }

    /// The mean length of a 3-cycle, in the orbit where that is greatest.
    fn cycle_length(&self) -> f32 {
        self.cycles.iter().flatten().map(|cycles| cycles.mean_length).fold(0.0, f32::max)
    }

    fn sequence(&self, word: &[u16]) -> Vec<usize> {
        self.moves.merged(&self.letters.sequence(word))
    }
}
