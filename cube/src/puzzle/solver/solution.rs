//! What a solver answers.

use std::fmt;

use itertools::Itertools;
use permgroup::moves::MoveSet;
use serde::Serialize;

use crate::puzzle::turns::Turns;

/// Moves that solve a position. It displays as its moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Solution {
    #[serde(rename = "solution")]
    text: String,
    length: usize,
    optimal: bool,
    stages: Vec<StepMoves>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct StepMoves {
    name: String,
    moves: String,
}

impl Solution {
    pub(super) fn new(route: &Route, turns: &Turns, optimal: bool) -> Self {
        let stage = |(moves, number): (&Vec<usize>, usize)| StepMoves {
            name: format!("Step {number}"),
            moves: turns.text(&turns.set.merged(moves)),
        };
        let whole =
            Self::plain(turns.text(&route.turns), turns.set.cost(&route.turns) as usize, optimal);
        match route.stages.len() {
            1 => whole,
            _ => Self { stages: route.stages.iter().zip(1..).map(stage).collect(), ..whole },
        }
    }

    pub(super) fn plain(text: String, length: usize, optimal: bool) -> Self {
        let stages = vec![StepMoves { name: "Solve".into(), moves: text.clone() }];
        Self { text, length, optimal, stages }
    }

    /// How many moves it has, in the solver's metric.
    pub fn length(&self) -> usize {
        self.length
    }

    /// Whether it is proved that none is shorter.
    pub fn is_optimal(&self) -> bool {
        self.optimal
    }

    /// The name and the moves of each step of the chain that found it, before any were merged with those
    /// of its neighbours. A search straight at the goal has one.
    pub fn stages(&self) -> impl Iterator<Item = (&str, &str)> {
        self.stages.iter().map(|stage| (stage.name.as_str(), stage.moves.as_str()))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// A solution as the numbers of its turns, before it is replayed.
#[derive(Clone, Debug)]
pub(super) struct Route {
    pub(super) turns: Vec<usize>,
    stages: Vec<Vec<usize>>,
}

impl Route {
    pub(super) fn whole(turns: Vec<usize>) -> Self {
        Self { stages: vec![turns.clone()], turns }
    }

    pub(super) fn staged(stages: Vec<Vec<usize>>, moves: &MoveSet) -> Self {
        Self { turns: moves.merged(&stages.concat()), stages }
    }

    /// The cheapest `count` that differ. Of equal ones, the earlier.
    pub(super) fn best(routes: Vec<Route>, count: usize, moves: &MoveSet) -> Vec<Route> {
        let different = routes.into_iter().unique_by(|route| route.turns.clone());
        different.sorted_by_cached_key(|route| moves.cost(&route.turns)).take(count).collect()
    }
}
