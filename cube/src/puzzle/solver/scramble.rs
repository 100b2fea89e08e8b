//! Scrambles: the reverse of a solution of a random state, or else random moves.

use permgroup::Perm;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Solver;
use crate::puzzle::definition::Scramble;
use crate::puzzle::error::{PuzzleError, Result, invalid, require};

/// Past this many bits of positions, a derived chain is slow and its scrambles are long.
const QUICK_BITS: u64 = 100;
const MOST_DRAWS: usize = 1000;
/// Without a table of all states, each move more takes a search many times as long.
const FARTHEST: usize = 8;
const LONGEST: usize = 100_000;

/// How a scramble is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scrambling {
    /// It leads to a uniformly random state, of those at least this many moves from solved.
    RandomState(usize),
    /// It is this many random moves, of which no two can be joined.
    RandomMoves(usize),
}

impl Solver {
    /// How the definition wants the puzzle scrambled. If it does not say, that is by random state
    /// unless the puzzle is too large to solve quickly.
    pub fn scrambling(&self) -> Scrambling {
        let bits = self.reach.patterns().bits();
        match self.model().definition.scramble {
            Some(Scramble::State(least)) if self.options.moves.is_none() => {
                Scrambling::RandomState(least)
            }
            Some(Scramble::Moves(length)) if self.options.moves.is_none() => {
                Scrambling::RandomMoves(length)
            }
            _ if bits <= 8 => Scrambling::RandomState(1),
            Some(Scramble::Moves(length)) => Scrambling::RandomMoves(length),
            _ if bits <= QUICK_BITS || self.has_chain() => Scrambling::RandomState(2),
            _ => Scrambling::RandomMoves(bits as usize),
        }
    }

    /// Scramble `number` of the endless list that `seed` names.
    ///
    /// ```
    /// use cube::puzzle::{Puzzle, Solver};
    ///
    /// let skewb = Puzzle::built_in("skewb").unwrap();
    /// let solver = Solver::builder(&skewb).build()?;
    /// let scramble = solver.scramble(solver.scrambling(), 7, 0)?;
    /// assert!(solver.solve(&skewb.position(&scramble)?)?.length() >= 7);
    /// # Ok::<(), cube::puzzle::PuzzleError>(())
    /// ```
    pub fn scramble(&self, how: Scrambling, seed: u64, number: u64) -> Result<String, PuzzleError> {
        require(self.options.goal.is_none(), || {
            "a scramble is of the whole puzzle, with no partial goal".into()
        })?;
        require(!self.turns.all.is_empty(), || "the moves move nothing".into())?;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(number);
        let way = match how {
            Scrambling::RandomState(least) => self.to_random_state(least, &mut rng)?,
            Scrambling::RandomMoves(length) => self.random_moves(length, &mut rng)?,
        };
        Ok(self.turns.text(&way))
    }

    fn to_random_state(&self, least: usize, rng: &mut ChaCha8Rng) -> Result<Vec<usize>> {
        for _ in 0..MOST_DRAWS {
            let starts = self.starts(&self.turns.group.random(rng));
            let (ways, is_shortest) = self.ways(&starts, 1)?;
            let solves = |way: &&Vec<usize>| {
                starts.iter().any(|start| self.goal.is_met(&self.turns.follow(start, way)))
            };
            let way = ways.first().filter(solves).ok_or(PuzzleError::Replay)?;
            if self.turns.cost(way) >= least
                && (is_shortest || self.is_as_far_as(least, &starts)?)
            {
                return Ok(self.turns.undoing(way));
            }
        }
        Err(invalid(format!("hardly any state is {least} or more moves from solved")))
    }

    fn is_as_far_as(&self, least: usize, starts: &[Perm]) -> Result<bool> {
        if least <= 2 {
            let near = self.turns.single().iter().filter(|_| least == 2);
            return Ok(!itertools::iproduct!(near, starts)
                .any(|((turn, _), start)| self.goal.is_met(&(start * turn))));
        }
        require(least <= FARTHEST, || {
            format!(
                "in a puzzle of this size, a state can be shown to be at most {FARTHEST} moves from solved"
            )
        })?;
        let starts: Vec<_> = starts.iter().filter_map(|start| self.reach.stand_in(start)).collect();
        match self.shortest(&starts, 1, 0, Some(least - 1)) {
            Err(PuzzleError::NoneWithin(_)) => Ok(true),
            found => found.map(|_| false),
        }
    }

    /// A few moves, always the same for one seed.
    pub(super) fn nudge(&self, seed: u64) -> Vec<usize> {
        self.random_moves(5, &mut ChaCha8Rng::seed_from_u64(seed)).unwrap_or_default()
    }

    fn random_moves(&self, length: usize, rng: &mut ChaCha8Rng) -> Result<Vec<usize>> {
        require(length <= LONGEST, || format!("a scramble is past the limit of {LONGEST} moves"))?;
        let mut way: Vec<usize> = Vec::new();
        while way.len() < length {
            let tail = &way[way.len().saturating_sub(16)..];
            let lengthens = |&turn: &usize| {
                let mut longer = tail.to_vec();
                self.turns.push(&mut longer, turn);
                longer.len() > tail.len()
            };
            let draws = std::iter::repeat_with(|| {
                rng.random_range(0..self.turns.all.len() as u32) as usize
            });
            let turn = draws.take(MOST_DRAWS).find(lengthens);
            way.push(turn.ok_or_else(|| {
                invalid(format!(
                    "these moves make no sequence of {length} that cannot be shortened"
                ))
            })?);
        }
        Ok(way)
    }
}
