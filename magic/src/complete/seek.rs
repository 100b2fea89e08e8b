//! One completion, by whichever search suits the numbers.
//!
//! Just n² numbers that are evenly spaced, or close together, go to the search on bit sets. For the
//! rest, the exact search over the general solution takes turns with short runs of itself, which are
//! quick where numbers abound, and with the local search, which is quick where they are scarce.

use itertools::Itertools;
use permgroup::{Control, Shard};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::descent::{FreeSearch, LineAim};
use super::equations::{GeneralSolution, MagicSystem};
use crate::existence::check_exists;
use crate::search::reach::{self, DOUBTFUL_ROUND, FURTHEST, WeightedSum};
use crate::search::{self, Constraints, Local, SearchEnd, Sum};
use crate::{Error, Partial, Square, Tally};

/// A question whose equations are solved, ready for search.
pub(crate) struct Reduced {
    pub(crate) question: MagicSystem,
    solution: GeneralSolution,
    search: FreeSearch,
}

/// How long a search for one completion goes on.
#[derive(Clone, Copy)]
pub(crate) enum Patience {
    /// About a millisecond.
    Glance,
    /// Some hundredths of a second.
    Brief,
    /// Up to about a second.
    Short,
    Endless,
}

impl Reduced {
    /// Fails with [`Error::NoCompletion`] where no search is needed to show why there is none.
    pub(crate) fn new(mut question: MagicSystem) -> Result<Self, Error> {
        let solution = question.solve()?;
        Ok(Self { search: FreeSearch::new(&question, &solution)?, question, solution })
    }

    /// Whether the equations alone fill every blank.
    pub(crate) fn is_determined(&self) -> bool {
        self.search.freedom() == 0
    }

    /// How many of the pool's steps a number is past the least, counted from 1.
    fn rank(&self, number: i128) -> i64 {
        let pool = &self.question.pool;
        ((number - pool.low) / pool.step + 1) as i64
    }

    /// The question in ranks, if the search on bit sets can take it.
    fn model(&self) -> Result<Option<Constraints>, Error> {
        const WIDEST: i128 = 256;
        let MagicSystem { order, cells, pool, kind, .. } = &self.question;
        let is_narrow = pool.is_progression() || (pool.high - pool.low) / pool.step < WIDEST;
        if pool.size() != Some(cells.len() as i128) || !is_narrow || self.is_determined() {
            return Ok(None);
        }
        if pool.is_progression() {
            check_exists(*order, *kind)?;
        }
        let givens = cells.iter().map(|cell| cell.map_or(0, |given| self.rank(given))).collect();
        let ranks = pool.from(pool.low, 1).map(|number| self.rank(number)).collect_vec();
        Constraints::with_numbers(&Partial::new(Square::new(*order, givens)), *kind, &ranks)
            .map(Some)
    }

    pub(super) fn count(&self, shard: Shard, control: &Control) -> Result<Tally, Error> {
        match self.model() {
            Ok(Some(model)) => {
                search::exact(&model, search::FULL_REACH).count(shard, None, control)
            }
            Ok(None) => self.search.count(shard, control),
            Err(Error::Impossible { .. }) => Ok(Tally::NONE),
            Err(error) => Err(error),
        }
    }

    /// Seeks a completion other than `except`. With a `seed`, its numbers are spread more widely.
    pub(crate) fn seek(
        &self,
        except: Option<&Square>,
        seed: Option<u64>,
        patience: Patience,
        control: &Control,
    ) -> Result<SearchEnd, Error> {
        let MagicSystem { order, pool, .. } = &self.question;
        // A step costs more in a larger square.
        let rounds = match patience {
            Patience::Glance => 4,
            Patience::Brief => 7,
            Patience::Short => 12 - (order / 6) as u64,
            Patience::Endless => search::ROUNDS,
        };
        let Some(model) = self.model()? else {
            return Ok(self.take_turns(except, seed, rounds, control));
        };
        // A kind's many equations leave little free, which the search on bit sets cannot see.
        if self.question.kind.is_some() {
            match self.take_turns(except, seed, rounds.min(8), control) {
                SearchEnd::Undecided => {}
                outcome => return Ok(outcome),
            }
        }
        let mapped = |square: &Square, rule: &dyn Fn(i128) -> i128| {
            Square::new(*order, square.cells().iter().map(|&x| rule(x.into()) as i64).collect())
        };
        let except = except.map(|square| mapped(square, &|x| self.rank(x).into()));
        Ok(match search::find(&model, except.as_ref(), seed.unwrap_or(0), rounds, control) {
            SearchEnd::Found(square) => {
                SearchEnd::Found(mapped(&square, &|x| pool.low + (x - 1) * pool.step))
            }
            outcome => outcome,
        })
    }

    fn take_turns(
        &self,
        except: Option<&Square>,
        seed: Option<u64>,
        rounds: u64,
        control: &Control,
    ) -> SearchEnd {
        const SLOW_ROUND: u64 = 18;
        let mut rng = ChaCha8Rng::seed_from_u64(seed.unwrap_or(0));
        let aim = self.aim(seed.is_some());
        let short = 64 * (self.search.freedom() as u64 + 8);
        for round in (0..rounds).take_while(|_| !control.stopped()) {
            if round == SLOW_ROUND {
                control.note(search::SLOW_NOTE);
            }
            if round == DOUBTFUL_ROUND && except.is_none() && self.is_out_of_reach() {
                return SearchEnd::Exhausted;
            }
            let budget = short << round;
            let restarts =
                std::iter::repeat_n(short << (round / 3), (1 << (round - round / 3)) / 2);
            for steps in std::iter::once(budget).chain(restarts).take_while(|_| !control.stopped())
            {
                // Later rounds look further afield, in case no square has numbers so small.
                let wider = 1 << rng.random_range(0..=round / 2);
                let lift = rng.random_range(0..wider) * aim.spread;
                let aim = LineAim { mean: aim.mean + lift, spread: aim.spread * wider };
                match self.search.first(except, aim, steps, rng.random(), control) {
                    SearchEnd::Undecided => {}
                    outcome => return outcome,
                }
            }
            let met = self.wander(aim, budget / 16, &mut rng, control);
            if let Some(square) = met.filter(|square| Some(square) != except) {
                return SearchEnd::Found(square);
            }
        }
        SearchEnd::Undecided
    }

    fn is_out_of_reach(&self) -> bool {
        let MagicSystem { order, cells, pool, .. } = &self.question;
        let (blanks, n, sum) = (&self.solution.blanks, *order as i128, self.solution.sum.fixed());
        // No positive number exceeds the sum.
        let high = sum.filter(|_| pool.low > 0).map_or(pool.high, |sum| sum.min(pool.high));
        if high - pool.low > FURTHEST {
            return false;
        }
        let free = |from, way| {
            let free = pool.from(from, way).filter(|&x| !cells.contains(&Some(x)));
            free.take(blanks.len()).map(|x| x - pool.low).collect_vec()
        };
        let (least, greatest, groups) = (free(pool.low, 1), free(high, -1), self.question.groups());
        // Each group averages what the first row does, unless the sum is known.
        let weighted = |group: &Vec<usize>| {
            let size = group.len() as i128;
            let row = groups[0].iter().filter(|_| sum.is_none()).map(|&cell| (cell, -size));
            let (mut terms, mut total) = (Vec::new(), size * sum.unwrap_or(0));
            for (cell, by) in group.iter().map(|&cell| (cell, n)).chain(row) {
                total -= by * cells[cell].unwrap_or(pool.low);
                terms.extend(blanks.iter().position(|&blank| blank == cell).map(|at| (at, by)));
            }
            WeightedSum { terms, total }
        };
        greatest.len() == blanks.len()
            && reach::is_out_of_reach(&groups.iter().map(weighted).collect_vec(), &least, &greatest)
    }

    /// Numbers of the size of the givens, or else small ones, and twice as many as there are cells.
    fn aim(&self, is_random: bool) -> LineAim {
        let MagicSystem { order, cells, pool, .. } = &self.question;
        let (givens, size) = (self.question.givens(), cells.len() as i128);
        let (count, total) = (givens.clone().count() as i128, givens.clone().sum::<i128>());
        let known = self.solution.sum.fixed().map(|sum| sum / *order as i128);
        if is_random && count == 0 && known.is_none() && pool.size().is_some() {
            return LineAim {
                mean: pool.low.midpoint(pool.high),
                spread: (pool.high - pool.low) / 2,
            };
        }
        let centre = known.or(total.checked_div(count)).unwrap_or(size.clamp(pool.low, pool.high));
        let is_free = |x: &i128| !cells.contains(&Some(*x));
        let near = pool.around(centre).take(2 * cells.len()).filter(is_free).collect_vec();
        let blanks = (size - count) * near.iter().sum::<i128>() / (near.len() as i128).max(1);
        let mean = known.unwrap_or((total + blanks) / size);
        let span = near
            .into_iter()
            .chain(givens)
            .minmax()
            .into_option()
            .map_or(0, |(low, high)| high - low);
        // With a known sum, small numbers leave as much room above the mean as there is below it.
        let room = if is_random && known.is_some() {
            (mean - pool.low.max(0)).min(pool.high - mean)
        } else {
            0
        };
        LineAim { mean, spread: (span / 2).max(room) }
    }

    /// The local search, among the numbers near the aim and for a sum near it.
    fn wander(
        &self,
        aim: LineAim,
        steps: u64,
        rng: &mut ChaCha8Rng,
        control: &Control,
    ) -> Option<Square> {
        /// Past this, numbers abound.
        const MOST_SPARE: usize = 448;
        let MagicSystem { order, cells, pool, .. } = &self.question;
        let (blanks, form, n) = (&self.solution.blanks, &self.solution.sum, *order as i128);
        let stride = form.coefficients.iter().fold(0, |shared, x| num_integer::gcd(shared, *x));
        let wanted = n * aim.mean + rng.random_range(0..=2 * n) * pool.step - n * pool.step;
        let sum =
            form.constant + (wanted - form.constant).checked_div(stride).unwrap_or(0) * stride;
        let near = pool.around(aim.mean).filter(|x| !cells.contains(&Some(*x)));
        let is_near = |&(index, x): &(usize, i128)| {
            index < 2 * blanks.len() || (x - aim.mean).abs() <= 2 * aim.spread
        };
        let near = near
            .enumerate()
            .take_while(is_near)
            .map(|(_, x)| x)
            .take(blanks.len() + MOST_SPARE)
            .collect_vec();
        let small =
            |x: i128| i32::try_from(x / pool.step).ok().filter(|x| x.abs() <= Local::reach(*order));
        let origin = *near.first()?;
        let numbers: Vec<i32> = near.iter().map(|x| small(x - origin)).collect::<Option<_>>()?;
        let equation = |group: Vec<usize>| {
            let known: i128 = group.iter().map(|&cell| cells[cell].unwrap_or(origin)).sum();
            let total = i32::try_from((group.len() as i128 * sum / n - known) / pool.step).ok()?;
            let blanks = group
                .iter()
                .filter_map(|cell| blanks.iter().position(|blank| blank == cell))
                .collect();
            (total.abs() / *order as i32 <= Local::reach(*order)).then_some(Sum { blanks, total })
        };
        let sums: Vec<Sum> =
            self.question.groups().into_iter().map(equation).collect::<Option<_>>()?;
        let placed = Local::new(&sums, blanks.len(), &numbers, rng.random()).run(steps, control)?;
        let mut filled = cells.iter().map(|cell| cell.unwrap_or(0) as i64).collect_vec();
        for (&cell, number) in blanks.iter().zip(placed) {
            filled[cell] = (origin + pool.step * i128::from(number)) as i64;
        }
        Some(Square::new(*order, filled))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Conditions, Kind, Numbers, Recipe};

    #[test]
    fn what_is_left_of_a_square_is_within_reach() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for (n, kind) in [(4, None), (5, Some(Kind::Associative)), (6, None)] {
            let recipe = kind.into_iter().fold(Recipe::new(n).random(1), Recipe::kind);
            let (square, size) = (recipe.build().unwrap().square().unwrap(), (n * n) as i64);
            for conditions in [
                Conditions::new(),
                Conditions::new().numbers(Numbers::Range((-1).into(), (size + 2).into())),
                Conditions::new().numbers(Numbers::Positive).sum(n as i64 * (size + 1) / 2),
            ] {
                let mut cell = |x: &i64| if rng.random() { x.to_string() } else { ".".into() };
                let mut rows =
                    square.cells().chunks(n).map(|row| row.iter().map(&mut cell).join(" "));
                let clues = rows.join(";").parse().unwrap();
                let question = Conditions { kind, ..conditions }.searched(&clues).unwrap();
                let reduced = Reduced::new(question).unwrap();
                assert!(!reduced.is_out_of_reach(), "{clues}");
                assert!(reduced.model().unwrap().is_none_or(|it| !it.is_out_of_reach()), "{clues}");
            }
        }
    }
}
