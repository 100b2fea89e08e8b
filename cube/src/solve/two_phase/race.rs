//! The best finish of any of many cubes, such as the ways to reduce a big one.
//!
//! A first phase has about thirteen times as many ways with each move more. So thirteen cubes, searched side by
//! side, give as many ways into the subgroup as one does, and each is a move shorter.

use std::time::Duration;

use itertools::Itertools;
use permgroup::{Control, Error};

use super::first::Pass;
use super::results::Results;
use super::{Request, TwoPhase};
use crate::solve::Solution;
use crate::{Cube, Moves};

/// Without a clock, the first phase is searched at so many costs. Deeper ones repay all threads.
const ROUNDS: u32 = 3;

impl TwoPhase {
    /// The best `count` solutions that are found, and some worse, each with its entrant. An entrant comes with a
    /// cube and with what it has cost already, the cheapest first.
    pub(in crate::solve) fn race<T: Clone>(
        &self,
        entrants: impl Iterator<Item = (T, Cube, u32)>,
        (count, time): (usize, Option<Duration>),
        control: &Control,
    ) -> Result<Vec<(T, Moves)>, Error> {
        let timed = time.map_or_else(|| control.clone(), |time| control.clone().within(time));
        let mut entrants = entrants.peekable();
        let Some((favourite, cube, least)) = entrants.peek().cloned() else {
            return Ok(Vec::new());
        };
        let first = self.solve(&cube, Request { count, ..Request::ANY }, control)?;
        let mut bound = least + first.last().map_or(0, Solution::length) as u32;
        let mut found =
            first.iter().map(|it| (favourite.clone(), it.moves().clone())).collect_vec();
        let (near, mut runners) = (self.setup().near, Vec::new());
        for round in (0..).take_while(|&round| time.is_some() || round < ROUNDS) {
            let joining =
                entrants.peeking_take_while(|it| it.2 <= least + round && !timed.stopped());
            runners.extend(joining.map(|(entrant, cube, lead)| (entrant, self.views(&cube), lead)));
            if timed.stopped() || round > 0 && least + near + round >= bound {
                break;
            }
            for (entrant, views, lead) in runners.iter().take_while(|_| !timed.stopped()) {
                let mut results = Results::new(count, &self.rules, Request::ANY.accept);
                let Some(limit) = bound.checked_sub(lead + 1) else { break };
                results.seek(limit as usize, 0);
                let (deepest, is_timed) = (least + near + round - lead, time.is_some());
                let most_arrivals = self.setup().crowd(deepest);
                let pass = self.pass(views, &results, &timed);
                let pass = Pass { deepest, is_timed, most_arrivals, ..pass };
                match deepest >= near + ROUNDS && rayon::current_thread_index().is_none() {
                    true => self.run_everywhere(pass)?,
                    false => self.run(pass)?,
                };
                if let Some([_, longest]) = results.lengths().filter(|_| results.is_full()) {
                    bound = lead + longest as u32;
                }
                found.extend(results.into_moves().map(|moves| (entrant.clone(), moves)));
            }
        }
        Ok(found)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;
    use crate::solve::rules::Rules;

    #[test]
    fn a_race_is_won_by_the_cube_that_costs_least_with_its_lead() {
        let easy = Cube::solved().apply(&"R U2 F' L D B2 R'".parse().unwrap());
        let (solver, mut rng) = (TwoPhase::new(Rules::USUAL, 0), ChaCha8Rng::seed_from_u64(1));
        for (lead, time) in [(1, None), (2, Some(Duration::from_secs(60)))] {
            let others = (0..3).map(|_| ("random", Cube::random(&mut rng), 0));
            let entrants = others.chain([("easy", easy.clone(), lead)]);
            let (name, moves) =
                solver.race(entrants, (1, time), &Control::new()).unwrap().pop().unwrap();
            assert_eq!((name, moves.turns().unwrap().len()), ("easy", 7));
            assert!(easy.apply(&moves).is_solved());
        }
    }
}
