//! The passes of one solve: is the cube easy, then any good solutions, then better ones.

use permgroup::search::Wanted;
use permgroup::{Control, Error};

use super::first::{DEEPEST, Pass};
use super::results::Results;
use super::view::Viewpoint;
use super::{GODS_NUMBER, REPAYS_MASKS, Request, TwoPhase};
use crate::Cube;
use crate::solve::Solution;

/// First phases longer than this are too many to try for a list of solutions.
const FRUITFUL: u32 = 13;
/// A cube this many moves away is solved sooner than the tables of unusual rules are made.
const NEAR: u32 = 8;
/// The states that unusual rules may meet to improve a solution, if they have neither goal nor clock.
const POLISH: u64 = 4_000_000;
/// A search is long once it has met this many states.
const HARD: u64 = 2_000_000;

struct Passes<'a> {
    search: &'a TwoPhase,
    request: Request<'a>,
    views: Vec<Viewpoint>,
    results: Results<'a>,
    /// No solution that was not seen is shorter.
    proved: u32,
    control: &'a Control,
}

impl TwoPhase {
    /// Up to `request.count` solutions, shortest first. There is at least one, but it may be longer than
    /// the goal: if the search was cut short, or if its lower bound shows that no such solution exists.
    /// The allowed turns must be able to solve the cube.
    pub(in crate::solve) fn solve(
        &self,
        cube: &Cube,
        request: Request<'_>,
        control: &Control,
    ) -> Result<Vec<Solution>, Error> {
        if let Some(easy) = self.glance(cube, request) {
            return Ok(vec![easy]);
        }
        // The tables are made now, so that the clock does not count them.
        let is_long = request.time.is_some() || request.goal.is_some_and(|goal| goal < GODS_NUMBER);
        self.foresee(if is_long { REPAYS_MASKS } else { request.count }, control)?;
        self.second_tables(control)?;
        let timed = request.time.map(|time| control.clone().within(time));

        let results = Results::new(request.count, &self.rules, request.accept);
        let mut passes =
            Passes { search: self, request, views: self.views(cube), results, proved: 0, control };
        passes.look_nearby(cube)?;
        if self.is_usual() {
            passes.fill_usual()?
        } else {
            passes.fill_unusual()?
        }
        if request.time.is_some() || request.goal.is_some() || !self.is_usual() {
            passes.improve(timed.as_ref())?;
        }
        let Passes { results, proved, .. } = passes;
        let [shortest, _] = results.lengths().ok_or(Error::Stopped)?;
        let bound = shortest.min(proved as usize);
        Ok(results.into_moves().map(|moves| self.staged(&moves).proved(bound)).collect())
    }
}

impl TwoPhase {
    /// The solution of a cube that is so near that it needs no table, unless more is asked for.
    fn glance(&self, cube: &Cube, request: Request<'_>) -> Option<Solution> {
        // This search reads no clock, so it is left out once the tables are there to keep the time.
        let is_spared = request.time.is_some() && self.unusual.get().is_some();
        if self.is_usual() || request.count > 1 || is_spared {
            return None;
        }
        let wanted =
            Wanted::default().max_cost(self.setup().near.min(NEAR * self.rules.cheapest()));
        let found = self.near.find(cube.perm(), wanted, &Control::new())?;
        let moves = self.rules.spell(found.solutions.first()?);
        (request.accept)(&moves).then(|| self.staged(&moves).proved(found.lower_bound as usize))
    }
}

impl Passes<'_> {
    /// One search for solutions of at most `limit`, until those that are held are at most `goal`.
    fn pass(
        &mut self,
        [limit, goal]: [usize; 2],
        adjust: impl FnOnce(Pass<'_>) -> Pass<'_>,
    ) -> Result<(), Error> {
        self.results.seek(limit, goal);
        let pass = self.search.pass(&self.views, &self.results, self.control);
        let pass = adjust(Pass { is_timed: self.request.time.is_some(), ..pass });
        self.proved = self.proved.max(self.search.run(pass)?);
        Ok(())
    }

    fn wants_more(&self) -> bool {
        !self.results.is_full() && !self.control.stopped()
    }

    /// Finds the shortest solution of an easy cube.
    fn look_nearby(&mut self, cube: &Cube) -> Result<(), Error> {
        let (setup, is_list) = (self.search.setup(), self.request.count > 1);
        // A search for several may wander among the endless ways to do nothing.
        let (effort, most_arrivals) =
            if is_list { (1 << 20, u64::MAX) } else { (u64::MAX, setup.crowd(setup.easy)) };
        self.pass([setup.easy as usize, 0], |pass| Pass {
            views: &pass.views[..1],
            after_premoves: u32::MAX,
            effort,
            most_arrivals,
            ..pass
        })?;
        // The optimal search is no slower near the subgroup.
        if !is_list && self.proved as i32 <= self.results.limit() {
            let wanted = Wanted::default().max_cost(self.results.limit() as u32);
            if let Some(found) = self.search.near.find(cube.perm(), wanted, self.control) {
                for way in &found.solutions {
                    _ = self.results.offer(self.search.rules.spell(way));
                }
                self.proved = self.proved.max(found.lower_bound);
            }
        }
        Ok(())
    }

    /// Finds as many solutions as are wanted, where God's number says what length to expect.
    fn fill_usual(&mut self) -> Result<(), Error> {
        // A higher limit would only make the first second phases slower.
        let mut limit = self.request.goal.unwrap_or(0).clamp(GODS_NUMBER, GODS_NUMBER + 1);
        // A hard cube, such as the superflip, repays the better table by itself.
        if !self.results.is_full() && self.search.lacks_masks() {
            self.pass([limit; 2], |pass| Pass { effort: HARD, ..pass })?;
            let more = if self.results.is_full() { 0 } else { REPAYS_MASKS };
            self.search.foresee(more, self.control)?;
        }
        // A cube has only so many solutions of each length, so a long list must take longer ones.
        let mut deepest = if self.request.count > 1 { FRUITFUL } else { DEEPEST };
        while self.wants_more() && limit <= self.search.rules.longest() {
            self.pass([limit; 2], |pass| Pass { deepest, ..pass })?;
            if self.results.lengths().is_some() || deepest == DEEPEST {
                limit += 1;
            } else {
                deepest += 1;
            }
        }
        Ok(())
    }

    /// The same where the length within reach is not known. Any will do, but long second phases are
    /// slow to search, so they are allowed only as the effort grows.
    fn fill_unusual(&mut self) -> Result<(), Error> {
        let (rules, mut effort) = (&self.search.rules, 100_000u64);
        let (longest, mut finish) = (rules.longest(), self.search.setup().short_finish as usize);
        let mut rounds = 0..;
        while self.wants_more() && (rounds.next() < Some(12) || self.results.lengths().is_none()) {
            let longest_finish = finish as i32;
            self.pass([longest; 2], |pass| Pass { effort, longest_finish, ..pass })?;
            finish = longest.min(finish + rules.dearest() as usize);
            effort = effort.saturating_mul(2);
        }
        Ok(())
    }

    /// Searches on, until the goal is met, the best is proved shortest, or the time or effort is spent.
    fn improve(&mut self, timed: Option<&Control>) -> Result<(), Error> {
        let goal = self.request.goal.unwrap_or(0);
        let [_, longest] = self.results.lengths().ok_or(Error::Stopped)?;
        if longest <= goal || (self.request.count == 1 && self.proved as usize >= longest) {
            return Ok(());
        }
        self.results.seek(longest, goal);
        let pass = self.search.pass(&self.views, &self.results, timed.unwrap_or(self.control));
        let effort = if timed.is_some() || self.request.goal.is_some() { u64::MAX } else { POLISH };
        let pass = Pass { effort, is_timed: timed.is_some(), ..pass };
        // A batch has a cube for each thread already, and without a clock the answer must not vary.
        let is_shared = timed.is_some() && rayon::current_thread_index().is_none();
        let proved =
            if is_shared { self.search.run_everywhere(pass)? } else { self.search.run(pass)? };
        self.proved = self.proved.max(proved);
        Ok(())
    }
}
