//! Tables that steer the first phase: which turns can still reach the subgroup in time.
//!
//! There are three guides, each slower to make and faster to follow than the one before:
//! [`Pairs`], [`Signed`] and [`Exact`].

use permgroup::search::{Ball, Bfs, Distances};
use permgroup::simd::prefetch;
use permgroup::store::{Store, TableId};
use permgroup::{Buffer, Control, Error};
use rayon::prelude::*;

use super::signpost;
use super::spot::{HOME_EDGES, SPOTS, Spot, Spots, twist};
use crate::solve::packed::{
    Bits, Classes, Coordinate, EVERY_SYMMETRY, FLIP_SYMMETRIES, FLIPS, Folded, Packed, SLICES,
    TWISTS, symmetries_of,
};
use crate::solve::rules::{EVERY_TURN, Rules};

/// Looks spots up in three steps, so that many can be on their way from memory at once.
pub(super) trait Guide: Sync {
    /// Where a spot's entries are.
    type Probe: Copy + Default;

    /// Finds the entries.
    fn aim(&self, spots: &Spots, spot: Spot, left: u32) -> Self::Probe;

    /// Starts fetching them.
    fn fetch(&self, probe: Self::Probe, left: u32);

    /// At least all the turns with which the subgroup can be reached at a cost of `left`.
    fn turns(&self, spots: &Spots, spot: Spot, probe: Self::Probe, left: u32) -> u32;
}

/// The exact distance of every spot, with its signposts: 650 MiB.
#[derive(Debug)]
pub(super) struct Exact {
    twists: Classes,
    signposts: Buffer,
}

impl Exact {
    /// Classes of twists under 16 symmetries.
    const CLASSES: u64 = 168;
    pub(super) const BYTES: u64 = 4 * Self::CLASSES * (SLICES * FLIPS) as u64;

    pub(super) fn id() -> TableId {
        TableId::new(
            "two-phase-first",
            "signposts by twist class, slice and flip; layout 1",
            Self::BYTES,
        )
    }

    pub(super) fn open(store: &Store, control: &Control) -> Result<Exact, Error> {
        let twists = Classes::new(TWISTS, twist, EVERY_TURN, EVERY_SYMMETRY);
        let signposts = store.load_or_build(&Self::id(), control, || {
            let graph = Folded::new(&twists, &SPOTS.edges, Rules::USUAL);
            signpost::table(&graph, &graph.distances(HOME_EDGES, control)?, control)
        })?;
        Ok(Exact { twists, signposts })
    }

    #[inline(always)]
    fn signposts(&self) -> &[u32] {
        bytemuck::cast_slice(&self.signposts)
    }
}

impl Guide for Exact {
    /// The index, and the symmetry in the low four bits.
    type Probe = u32;

    #[inline(always)]
    fn aim(&self, spots: &Spots, spot: Spot, _: u32) -> u32 {
        let [class, symmetry, edges] = spots.fold(&self.twists, spot);
        let index = class * SLICES * FLIPS + edges;
        (index << 4 | symmetry) as u32
    }

    #[inline(always)]
    fn fetch(&self, probe: u32, _: u32) {
        prefetch(&self.signposts, 4 * (probe as usize >> 4));
    }

    #[inline(always)]
    fn turns(&self, spots: &Spots, _: Spot, probe: u32, left: u32) -> u32 {
        spots.real_turns(
            signpost::turns(self.signposts()[probe as usize >> 4], left),
            probe as usize,
        )
    }
}

/// Four small tables, each of two of the three coordinates, as distances or as signposts.
///
/// The flip is paired with the twist twice, once for each axis that can define it. That is from
/// min2phase.
#[derive(Debug)]
pub(super) struct Pairs<T> {
    twists: Classes,
    slices: Classes,
    tables: [T; 4],
}

impl<T: Send> Pairs<T> {
    fn build(
        rules: Rules,
        control: &Control,
        finish: impl Fn(&Folded<'_, Coordinate>, Distances) -> Result<T, Error> + Sync,
    ) -> Result<Self, Error> {
        let symmetries = symmetries_of(rules) & FLIP_SYMMETRIES;
        let twists = Classes::new(TWISTS, twist, EVERY_TURN, symmetries);
        type Read = fn(Bits) -> usize;
        // Not divided, so that this table too can be read in the view that the twist chooses.
        let slices = Classes::new(SLICES, |cube| cube.bits().slice(), EVERY_TURN, 1);
        let pairs: [(&Classes, usize, Read); 4] = [
            (&twists, FLIPS, Bits::flip),
            (&twists, FLIPS, Bits::other_flip),
            (&slices, FLIPS, Bits::flip),
            (&twists, SLICES, Bits::slice),
        ];
        let tables = pairs.into_par_iter().map(|(classes, len, read)| {
            let side = Coordinate::new(len, |cube| read(cube.bits()), EVERY_TURN, symmetries);
            let graph = Folded::new(classes, &side, rules);
            finish(&graph, graph.distances(read(Packed::SOLVED.bits()), control)?)
        });
        let mut tables = tables.collect::<Result<Vec<T>, _>>()?.into_iter();
        let tables = std::array::from_fn(|_| tables.next().expect("there are four pairs"));
        Ok(Pairs { twists, slices, tables })
    }

    /// The index in each table, and the symmetry.
    #[inline(always)]
    fn indexes(&self, spots: &Spots, spot: Spot) -> [u32; 5] {
        let [class, symmetry, edges] = spots.fold(&self.twists, spot);
        let (slice, flip) = (edges / FLIPS, edges % FLIPS);
        let other_flip = flip ^ usize::from(spots.other_axis[slice % 512]);
        let slice_and_flip = self.slices.fold(slice).class() * FLIPS + flip;
        [
            class * FLIPS + flip,
            class * FLIPS + other_flip,
            slice_and_flip,
            class * SLICES + slice,
            symmetry,
        ]
        .map(|index| index as u32)
    }
}

impl Pairs<Distances> {
    /// For any rules. They take 3 MiB for the usual ones.
    pub(super) fn distances(rules: Rules, control: &Control) -> Result<Self, Error> {
        Self::build(rules, control, |_, distances| Ok(distances))
    }
}

impl Guide for Pairs<Distances> {
    type Probe = [u32; 5];

    #[inline(always)]
    fn aim(&self, spots: &Spots, spot: Spot, _: u32) -> [u32; 5] {
        self.indexes(spots, spot)
    }

    #[inline(always)]
    fn fetch(&self, probe: [u32; 5], _: u32) {
        (0..4).for_each(|table| self.tables[table].prefetch(probe[table] as usize));
    }

    #[inline(always)]
    fn turns(&self, _: &Spots, _: Spot, probe: [u32; 5], left: u32) -> u32 {
        let distance = |table: usize| u32::from(self.tables[table].get(probe[table] as usize));
        let bound = distance(0).max(distance(1)).max(distance(2)).max(distance(3));
        if bound <= left { EVERY_TURN } else { 0 }
    }
}

/// The pairs as signposts, and a ball of spots: 43 MiB, for the usual rules.
///
/// The pairs say little of a spot that is eight moves away or more, as nearly all are. The ball says
/// which of those are exactly eight away, and so spares fifteen searches in sixteen.
#[derive(Debug)]
pub(super) struct Signed {
    pairs: Pairs<Buffer>,
    twists: Classes,
    ball: Ball,
}

impl Signed {
    const RADIUS: u32 = 8;

    pub(super) fn new(control: &Control) -> Result<Signed, Error> {
        let twists = Classes::new(TWISTS, twist, EVERY_TURN, EVERY_SYMMETRY);
        let graph = Folded::new(&twists, &SPOTS.edges, Rules::USUAL);
        let search = Bfs::new(&graph, [HOME_EDGES as u64])?.named("building tables");
        let ball = Ball::new(search, Self::RADIUS, control)?;
        let pairs = Pairs::build(Rules::USUAL, control, |graph, distances| {
            signpost::table(graph, &distances, control)
        })?;
        Ok(Signed { pairs, twists, ball })
    }

    #[inline(always)]
    fn signposts(&self, table: usize) -> &[u32] {
        bytemuck::cast_slice(&self.pairs.tables[table])
    }
}

impl Guide for Signed {
    /// The pairs' indexes; or, at the ball's radius, the ball's index first.
    type Probe = [u32; 5];

    #[inline(always)]
    fn aim(&self, spots: &Spots, spot: Spot, left: u32) -> [u32; 5] {
        if left == Self::RADIUS {
            let [class, _, edges] = spots.fold(&self.twists, spot);
            return [(class * SLICES * FLIPS + edges) as u32, 0, 0, 0, 0];
        }
        self.pairs.indexes(spots, spot)
    }

    #[inline(always)]
    fn fetch(&self, probe: [u32; 5], left: u32) {
        if left == Self::RADIUS {
            return self.ball.prefetch(probe[0].into());
        }
        (0..4).for_each(|table| prefetch(&self.pairs.tables[table], 4 * probe[table] as usize));
    }

    #[inline(always)]
    fn turns(&self, spots: &Spots, spot: Spot, mut probe: [u32; 5], left: u32) -> u32 {
        if left == Self::RADIUS {
            if self.ball.bound(probe[0].into()) > left {
                return 0;
            }
            probe = self.pairs.indexes(spots, spot);
        }
        let mut turns = EVERY_TURN;
        for (table, index) in probe[..4].iter().enumerate() {
            turns &= signpost::turns(self.signposts(table)[*index as usize], left);
        }
        spots.real_turns(turns, probe[4] as usize)
    }
}
