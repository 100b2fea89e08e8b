//! Scrambles to uniformly random states.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::rules::Rules;
use super::two_phase::Request;
use super::{SolveError, Solver};
use crate::{Cube, Face, Moves, Turn};

impl Solver {
    /// Scramble `number` of the endless list that `seed` names. It leads to a uniformly random state at
    /// least two moves from solved, and is the same on every platform, whatever the tables and threads.
    ///
    /// ```
    /// let scramble = cube::Solver::new()?.scramble(7, 0)?;
    /// assert!(scramble.len() <= 20);
    /// # Ok::<(), cube::SolveError>(())
    /// ```
    pub fn scramble(&self, seed: u64, number: u64) -> Result<Moves, SolveError> {
        self.scramble_between(&Moves::default(), seed, number)
    }

    /// As [`Solver::scramble`], but it starts and ends with `R' U' F`, as in fewest-moves contests,
    /// where that hides how the scramble was found. The state is still uniformly random.
    pub fn fewest_moves_scramble(&self, seed: u64, number: u64) -> Result<Moves, SolveError> {
        let padding = [Turn::new(Face::R, 3), Turn::new(Face::U, 3), Turn::new(Face::F, 1)];
        self.scramble_between(&padding.into_iter().collect(), seed, number)
    }

    fn scramble_between(
        &self,
        padding: &Moves,
        seed: u64,
        number: u64,
    ) -> Result<Moves, SolveError> {
        if self.rules != Rules::USUAL {
            return Err(SolveError::Options("scrambles use all faces, and the half-turn metric"));
        }
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(number);
        let state = loop {
            let state = Cube::random(&mut rng);
            if !state.is_solved() && Turn::ALL.iter().all(|turn| turn.perm() != state.perm()) {
                break state;
            }
        };
        let ends = Cube::solved().apply(padding);
        let whole = |middle: &Moves| [padding, middle, padding].into_iter().collect::<Moves>();
        let request =
            Request { accept: &|middle| whole(middle).merged() == whole(middle), ..Request::ANY };
        let undone = ends.then(&state.inverse()).then(&ends);
        let scramble =
            whole(self.two_phase.solve(&undone, request, &self.options.control)?[0].moves());
        if Cube::solved().apply(&scramble) == state {
            Ok(scramble)
        } else {
            Err(SolveError::Replay)
        }
    }
}
