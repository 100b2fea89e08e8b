//! What a solver answers.

use std::fmt;

use crate::{Metric, Moves, Stage};

/// Moves that solve a cube, and what is proved about them. It displays as its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    moves: Moves,
    stages: Vec<Stage>,
    metric: Metric,
    lower_bound: usize,
}

impl Solution {
    /// The stages end to end, with the turns that meet at a border merged.
    pub(crate) fn new(stages: Vec<Stage>, metric: Metric) -> Solution {
        let moves = Moves::joined(stages.iter().map(Stage::moves));
        Solution { moves, stages, metric, lower_bound: 0 }
    }

    /// Records a proof that no solution is shorter than `lower_bound`.
    pub(super) fn proved(self, lower_bound: usize) -> Solution {
        Solution { lower_bound: lower_bound.max(self.lower_bound).min(self.length()), ..self }
    }

    /// The moves.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The same moves, as the method found them.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// How many moves there are, in the solver's metric.
    pub fn length(&self) -> usize {
        self.moves.length(self.metric)
    }

    /// It is proved that no solution by the solver's moves is shorter than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether it is proved that no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.length()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.fmt(f)
    }
}
