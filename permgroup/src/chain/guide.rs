//! The choice of how to get from one goal to the next.

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::cases::Cases;
use super::pairs::Pairs;
use super::{Goal, Move, Seeker, Wanted};
use crate::{Control, Error, Group, Perm};

/// A table of this many cosets is as quickly made as a sheet of cases, and is exact.
const SMALL_TABLE: u64 = 1 << 18;
const MOST_CASES: u64 = 1 << 18;
/// Among more cosets than this, a search takes minutes.
const MOST_COSETS: u64 = 1 << 40;
/// When several ways are wanted from a search, they may be this many moves longer than the best.
const SLACK: u32 = 3;

#[derive(Debug)]
pub(super) struct Guide {
    /// Which of the step's moves it uses.
    used: Vec<usize>,
    finder: Finder,
}

#[derive(Debug)]
enum Finder {
    Cases(Cases),
    /// With the cost of every move.
    Seeker(Seeker, u32),
}

/// How many cosets of the goal the moves reach: those in which `kept` is met, and all.
fn cosets(moves: &[&Move], kept: &Goal, goal: &Goal) -> [u64; 2] {
    let group = Group::on(goal.degree(), moves.iter().map(|turn| turn.perm.clone()));
    let end = goal.subgroup(&group).order();
    [&kept.subgroup(&group), &group]
        .map(|group| (group.order() / &end).to_u64().unwrap_or(u64::MAX))
}

impl Guide {
    /// The `goals` are what held a step ago, what holds, and what is to hold. `None` if the way is too
    /// long to find.
    pub(super) fn new(
        moves: &[Move],
        goals: [&Goal; 3],
        memory: u64,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        let ([_, kept, goal], mut moves) = (goals, moves.iter().collect_vec());
        let [cases, mut all] = cosets(&moves, kept, goal);
        let harmless = moves.iter().copied().filter(|turn| kept.is_met(&turn.perm)).collect_vec();
        if harmless.len() < moves.len() && cosets(&harmless, kept, goal)[0] == cases {
            (moves, all) = (harmless, cases);
        }
        let used = moves.iter().map(|turn| turn.generator).collect();
        let priced = || moves.iter().map(|turn| (turn.perm.clone(), turn.cost));
        // Tables count moves, so they tell little where some moves cost more than others.
        let unit = moves.iter().map(|turn| turn.cost).all_equal_value().ok();
        if (unit.is_none() || all > SMALL_TABLE)
            && cases <= MOST_CASES.min(memory / Cases::BYTES)
            && let Some(cases) = Cases::new(Pairs::new(priced())?, goals, cases as usize, control)?
        {
            return Ok(Some(Self { used, finder: Finder::Cases(cases) }));
        }
        let Some(unit) = unit.filter(|_| all <= MOST_COSETS) else { return Ok(None) };
        let seeker = Seeker::new(priced(), goal.clone(), memory, control)?;
        Ok(Some(Self { used, finder: Finder::Seeker(seeker, unit) }))
    }

    /// Up to `count` ways, cheapest first, as the numbers of the step's moves.
    pub(super) fn find(&self, element: &Perm, count: usize, control: &Control) -> Vec<Vec<usize>> {
        let mut ways = match &self.finder {
            Finder::Cases(cases) => cases.find(element, count),
            Finder::Seeker(seeker, unit) => {
                let found = seeker.find(element, Wanted::count(count).slack(SLACK * unit), control);
                found.map(|found| found.solutions).unwrap_or_default()
            }
        };
        ways.iter_mut().flatten().for_each(|turn| *turn = self.used[*turn]);
        ways
    }
}
