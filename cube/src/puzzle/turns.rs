//! The moves that a search may make: every power of some listed moves.

use std::collections::HashMap;

use itertools::Itertools;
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
    /// What each does, and its cost.
    pub(super) all: Vec<(Perm, u32)>,
    pub(super) group: Group,
    texts: Vec<String>,
    numbers: HashMap<Perm, usize>,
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
            for times in 1..count {
                let exponent = (i64::from(amount) * times).rem_euclid(period);
                let exponent = if exponent > period / 2 { exponent - period } else { exponent };
                let cost = if metric == Metric::Qtm { times.min(count - times) as u32 } else { 1 };
                let perm = base.pow(exponent);
                turns.push((names.spell(name, exponent, &perm), (perm, cost)));
            }
            generators.push(generator);
        }
        turns.sort_by_key(|(_, (_, cost))| *cost);
        let (texts, all): (Vec<_>, Vec<_>) =
            turns.into_iter().unique_by(|(_, (perm, _))| perm.clone()).unzip();
        let numbers = all.iter().map(|(perm, _)| perm.clone()).zip(0..).collect();
        Ok(Self { all, group: Group::on(degree, generators), texts, numbers })
    }

    /// Those that cost 1.
    pub(super) fn single(&self) -> &[(Perm, u32)] {
        &self.all[..self.all.partition_point(|&(_, cost)| cost == 1)]
    }

    pub(super) fn number(&self, perm: &Perm) -> Option<usize> {
        self.numbers.get(perm).copied()
    }

    pub(super) fn follow(&self, start: &Perm, way: &[usize]) -> Perm {
        Perm::product(std::iter::once(start).chain(way.iter().map(|&turn| &self.all[turn].0)))
    }

    pub(super) fn cost(&self, way: &[usize]) -> usize {
        way.iter().map(|&turn| self.all[turn].1 as usize).sum()
    }

    pub(super) fn undoing(&self, way: &[usize]) -> Vec<usize> {
        way.iter().rev().map(|&turn| self.numbers[&self.all[turn].0.inverse()]).collect()
    }

    pub(super) fn text(&self, way: &[usize]) -> String {
        way.iter().map(|&turn| self.texts[turn].as_str()).collect_vec().join(" ")
    }

    /// Appends a turn, or joins it to an earlier one that it can be moved up to.
    pub(super) fn push(&self, way: &mut Vec<usize>, turn: usize) {
        const REACH: usize = 16;
        let (perm, cost) = &self.all[turn];
        for at in (0..way.len()).rev().take(REACH) {
            let (earlier, spent) = &self.all[way[at]];
            let both = earlier * perm;
            if both.is_identity() {
                way.remove(at);
                return;
            } else if let Some(joined) =
                self.number(&both).filter(|&one| self.all[one].1 <= spent + cost)
            {
                way[at] = joined;
                return;
            } else if both != perm * earlier {
                break;
            }
        }
        way.push(turn);
    }

    /// The same effect, with neighbouring turns joined where they can be.
    pub(super) fn merged(&self, way: &[usize]) -> Vec<usize> {
        let mut merged = Vec::with_capacity(way.len());
        way.iter().for_each(|&turn| self.push(&mut merged, turn));
        if merged.len() < way.len() { self.merged(&merged) } else { merged }
    }
}
