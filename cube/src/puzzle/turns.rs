//! The moves that a search may make: every power of some listed moves, with their names.

use std::sync::Arc;

use itertools::Itertools;
use permgroup::moves::MoveSet;
use permgroup::{Group, Perm};

use super::error::{Result, invalid};
use super::names::{Name, Names};
use crate::Metric;
use crate::notation::Power;

/// The most moves in a search, counting each power.
const MOST_TURNS: i64 = 4096;

/// Turns that all differ and include their inverses, cheapest first.
#[derive(Debug)]
pub(super) struct Turns {
    pub(super) set: Arc<MoveSet>,
    pub(super) group: Group,
    texts: Vec<String>,
}

fn order(perm: &Perm) -> Option<i64> {
    perm.order().try_into().ok()
}

impl Turns {
    /// In the quarter-turn metric, a listed move and its inverse cost 1.
    pub(super) fn new(
        names: &Names,
        listed: &[Power<Name>],
        metric: Metric,
        degree: usize,
        forbidden: Vec<(usize, usize)>,
    ) -> Result<Self> {
        let too_many = || {
            invalid(format!("counting each power, the moves are past the limit of {MOST_TURNS}"))
        };
        let (mut turns, mut generators) = (Vec::new(), Vec::new());
        for &Power { name, amount } in listed {
            let base = names.perm(name);
            let generator = base.pow(amount.into());
            if generator.is_identity() || generators.contains(&generator) {
                continue;
            }
            let (period, count) = order(&base).zip(order(&generator)).ok_or_else(too_many)?;
            if count - 1 > MOST_TURNS - turns.len() as i64 {
                return Err(too_many());
            }
            let powers =
                std::iter::successors(Some(generator.clone()), |power| Some(power * &generator));
            for (times, perm) in (1..count).zip(powers) {
                let exponent = (i64::from(amount) * times).rem_euclid(period);
                let exponent = if exponent > period / 2 { exponent - period } else { exponent };
                let cost = if metric == Metric::Qtm { times.min(count - times) as u32 } else { 1 };
                turns.push((names.spell(name, exponent, &perm), (perm, cost)));
            }
            generators.push(generator);
        }
        turns.sort_by_cached_key(|(_, (_, cost))| *cost);
        // Sorted by place, as a set of their copies would double the memory of a long ring.
        let alike = (0..turns.len()).sorted_by_cached_key(|&at| &turns[at].1.0).tuple_windows();
        let repeats: Vec<usize> =
            alike.filter(|&(a, b)| turns[a].1.0 == turns[b].1.0).map(|(_, b)| b).collect();
        let kept = turns.into_iter().enumerate().filter(|(at, _)| !repeats.contains(at));
        let (texts, all): (Vec<_>, Vec<_>) = kept.map(|(_, turn)| turn).unzip();
        let set = MoveSet::new(all).forbidding(forbidden).into();
        Ok(Self { set, group: Group::on(degree, generators), texts })
    }

    /// Each with its cost.
    pub(super) fn priced(&self) -> Vec<(Perm, u32)> {
        self.set.perms().iter().cloned().zip(self.set.costs().iter().copied()).collect()
    }

    /// Those that cost 1, which keep their numbers.
    pub(super) fn singles(&self) -> Arc<MoveSet> {
        match self.set.costs().partition_point(|&cost| cost == 1) {
            all if all == self.texts.len() => self.set.clone(),
            some => self.set.first(some).into(),
        }
    }

    pub(super) fn undoing(&self, way: &[usize]) -> Vec<usize> {
        self.set.undoing(way).expect("each turn has its inverse")
    }

    pub(super) fn text(&self, way: &[usize]) -> String {
        way.iter().map(|&turn| self.texts[turn].as_str()).collect_vec().join(" ")
    }
}
