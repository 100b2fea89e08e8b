//! A subgroup stated as what it keeps: a colouring of the points.

use std::hash::Hash;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::{Group, Perm};

/// What must hold at the end of a step: each point lies where a point of its colour belongs.
///
/// A point with a colour of its own must be home. Points of one colour may stand in for each other,
/// as identical pieces do, or the stickers that show a piece's orientation. The default asks
/// for nothing.
///
/// ```
/// use permgroup::Perm;
/// use permgroup::chain::Goal;
///
/// let goal = Goal::colouring(b"aabb");
/// assert!(goal.is_met(&Perm::from_cycles([[0, 1]])?));
/// assert!(!goal.is_met(&Perm::from_cycles([[1, 2]])?));
/// # Ok::<(), permgroup::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Goal {
    /// Points past the list have colour 0.
    colours: Vec<u32>,
}

impl Goal {
    /// Each point `p` must go to one with the same `colours[p]`. Points past the list share one more
    /// colour.
    pub fn colouring<C: Eq + Hash>(colours: &[C]) -> Self {
        let mut numbers = FxHashMap::default();
        let number = |(colour, fresh)| *numbers.entry(colour).or_insert(fresh);
        Self { colours: colours.iter().zip(1..).map(number).collect() }
    }

    /// Each of `points` must be home.
    pub fn fixing(points: &[usize]) -> Self {
        let mut colours = vec![0; points.iter().max().map_or(0, |last| last + 1)];
        points.iter().for_each(|&point| colours[point] = point as u32 + 1);
        Self { colours }
    }

    /// Both goals at once.
    #[must_use]
    pub fn and(&self, other: &Goal) -> Self {
        let mut numbers = FxHashMap::from_iter([((0, 0), 0)]);
        let number = |point: usize| {
            *numbers.entry((self.colour(point), other.colour(point))).or_insert(point as u32 + 1)
        };
        Self { colours: (0..self.degree().max(other.degree())).map(number).collect() }
    }

    /// Whether `element` is in the goal's subgroup.
    pub fn is_met(&self, element: &Perm) -> bool {
        self.colours.iter().enumerate().all(|(at, &hue)| self.colour(element.image(at)) == hue)
    }

    /// A point that `element` takes to another colour. One of a rare colour tells most.
    pub(crate) fn stray(&self, element: &Perm) -> Option<usize> {
        let counts = self.colours.iter().counts();
        let strays =
            (0..self.degree()).filter(|&at| self.colour(element.image(at)) != self.colours[at]);
        strays.min_by_key(|&at| counts[&self.colours[at]])
    }

    /// The elements of `group` that meet the goal.
    pub fn subgroup(&self, group: &Group) -> Group {
        let colours: Vec<u32> = (0..group.degree()).map(|point| self.colour(point)).collect();
        group.colouring_stabiliser(&colours)
    }

    #[inline]
    pub(crate) fn colour(&self, point: usize) -> u32 {
        self.colours.get(point).copied().unwrap_or(0)
    }

    pub(crate) fn degree(&self) -> usize {
        self.colours.len()
    }

    /// The points of `orbit` by colour, rarest first, without the commonest: it is wherever the
    /// others are not.
    pub(crate) fn classes(&self, orbit: &[usize]) -> Vec<Vec<usize>> {
        let classes = orbit.iter().copied().into_group_map_by(|&point| self.colour(point));
        let mut classes = classes.into_values().collect_vec();
        classes.sort_by_cached_key(|class| (class.len(), class[0]));
        classes.pop();
        classes
    }
}
