//! What a table sees of an element.

use std::cmp::Reverse;

use itertools::Itertools;
use num_bigint::BigUint;

use super::MOST_FACTORS;
use crate::Group;

/// One aspect of an element, such as where a few pieces are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct View {
    pub(crate) kind: ViewKind,
    pub(crate) blocks: Vec<Vec<usize>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ViewKind {
    Colours,
    Partners,
    Parity,
    Alike,
}

impl View {
    /// Where each block of points is, as a set.
    pub fn colours(blocks: Vec<Vec<usize>>) -> Self {
        Self { kind: ViewKind::Colours, blocks }
    }

    /// Which places the blocks join, whichever block joins them.
    pub fn partners(blocks: Vec<Vec<usize>>) -> Self {
        Self { kind: ViewKind::Partners, blocks }
    }

    /// Whether the blocks are in an even order. Each stands where it lies on one of their first points.
    pub fn parity(blocks: Vec<Vec<usize>>) -> Self {
        Self { kind: ViewKind::Parity, blocks: blocks.into_iter().sorted().collect() }
    }

    /// How unlike the blocks lie, each in an orbit of up to 64 points. It needs no table, but the step's
    /// free moves must turn those orbits alike.
    pub fn alike(blocks: Vec<Vec<usize>>) -> Self {
        Self { kind: ViewKind::Alike, blocks }
    }

    /// The same view of points with other numbers.
    pub(crate) fn map(&self, number: impl Fn(usize) -> usize) -> Self {
        let blocks = self.blocks.iter().map(|block| block.iter().map(|&it| number(it)).collect());
        Self { kind: self.kind, blocks: blocks.collect() }
    }

    /// Views that together see all `blocks`, each with its number of states under `group`. That is at
    /// most `most`, unless one block alone has more. A block that the earlier ones pin down is left out.
    pub fn covering(group: &Group, blocks: &[Vec<usize>], most: u64) -> Vec<(Self, u64)> {
        let mut orbits = group.orbits();
        orbits
            .retain(|orbit| orbit.len() > 1 && blocks.iter().flatten().any(|p| orbit.contains(p)));
        let points = orbits.concat().into_iter().sorted().collect_vec();
        let group = group.restrict(&points);
        let (mut views, mut taken) = (Vec::new(), Vec::new());
        let (mut keeps_all, mut keeps_taken) = (group.clone(), group.clone());
        let index = |subgroup: &Group| group.order() / subgroup.order();
        let mut close = |taken: &mut Vec<Vec<usize>>, states: BigUint| {
            let states = states.try_into().unwrap_or(u64::MAX);
            views.extend(
                (!taken.is_empty()).then(|| (Self::colours(std::mem::take(taken)), states)),
            );
        };
        for block in blocks {
            let places = block.iter().filter_map(|point| points.binary_search(point).ok());
            let places = places.collect_vec();
            let smaller = keeps_all.set_stabiliser(&places);
            if smaller.order() == keeps_all.order() {
                continue;
            }
            keeps_all = smaller;
            let mut keeps_more = keeps_taken.set_stabiliser(&places);
            if !taken.is_empty() && index(&keeps_more) > most.into() {
                close(&mut taken, index(&keeps_taken));
                keeps_more = group.set_stabiliser(&places);
            }
            taken.push(places.iter().map(|&place| points[place]).collect());
            keeps_taken = keeps_more;
        }
        close(&mut taken, index(&keeps_taken));
        views
    }

    /// Tables of at most `most` states that hold every view. Each takes a view from every family in
    /// turn, as a table that sees two kinds of piece knows how they get in each other's way.
    pub fn tables(mut families: Vec<Vec<(Self, u64)>>, most: u64) -> Vec<Vec<Self>> {
        families.retain(|family| !family.is_empty());
        families.sort_by_cached_key(|family| Reverse(family.len()));
        let mut tables = Vec::new();
        for rank in 0..families.first().map_or(0, Vec::len) {
            let (mut table, mut size) = (Vec::new(), 1u64);
            for (view, states) in families.iter().map(|family| &family[rank % family.len()]) {
                let is_full = size.saturating_mul(*states) > most || table.len() == MOST_FACTORS;
                if is_full && !table.is_empty() {
                    tables.push(std::mem::take(&mut table));
                    size = 1;
                }
                table.push(view.clone());
                size = size.saturating_mul(*states);
            }
            tables.push(table);
        }
        tables.into_iter().unique().collect()
    }
}
