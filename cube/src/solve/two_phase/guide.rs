//! Tables that steer the first phase: which turns can still reach the subgroup in time.

use std::sync::LazyLock;

use permgroup::search::Distances;
use permgroup::simd::prefetch;
use permgroup::store::{Store, TableId};
use permgroup::{Buffer, Control, Error};
use rayon::prelude::*;

use super::signpost;
use crate::solve::packed::{
    Bits, Classes, Coordinate, EVERY_SYMMETRY, Edges, FLIP_SYMMETRIES, FLIPS, Folded, Packed,
    SLICES, SYMMETRIES, Side, TWISTS, rank_of_subset, symmetries_of,
};
use crate::solve::rules::{EVERY_TURN, Rules, each, mask_of};

/// A coset of the second phase's subgroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    twist: u16,
    flip: u16,
    slice: u16,
}

impl Spot {
    /// The subgroup itself. The slice's own places come last in the order of subsets.
    pub(super) const HOME: Spot = Spot { twist: 0, flip: 0, slice: SLICES as u16 - 1 };

    #[inline(always)]
    pub(super) fn new(bits: Bits) -> Spot {
        Spot { twist: bits.twist() as u16, flip: bits.flip() as u16, slice: bits.slice() as u16 }
    }
}

/// The action of the turns and the symmetries on spots.
#[derive(Debug)]
pub(super) struct Spots {
    twist: Coordinate,
    edges: Edges,
    /// By symmetry: the real turns for each third of a mask of shown turns.
    real: [[[u32; 64]; 3]; 16],
    /// By slice: what turns a flip into [`Bits::other_flip`].
    other_axis: [u16; 512],
}

pub(super) static SPOTS: LazyLock<Spots> = LazyLock::new(|| {
    let real = SYMMETRIES.each_ref().map(|symmetry| {
        [0, 6, 12].map(|shift| {
            std::array::from_fn(|bits| {
                mask_of(each((bits as u32) << shift).map(|turn| usize::from(symmetry.real[turn])))
            })
        })
    });
    let mut other_axis = [0; 512];
    for places in (0..4096usize).filter(|places| places.count_ones() == 4) {
        other_axis[rank_of_subset(places)] = ((places ^ 0xf00) % FLIPS) as u16;
    }
    let twist = Coordinate::new(TWISTS, twist, EVERY_TURN, 0);
    Spots { twist, edges: Edges::new(SLICES, |cube| cube.bits().slice()), real, other_axis }
});

fn twist(cube: &Packed) -> usize {
    cube.bits().twist()
}

const HOME_EDGES: usize = Spot::HOME.slice as usize * FLIPS;

impl Spots {
    #[inline(always)]
    pub(super) fn turned(&self, spot: Spot, turn: usize) -> Spot {
        Spot {
            twist: self.twist.turned(spot.twist.into(), turn) as u16,
            flip: self.edges.flip.turned(spot.flip.into(), turn) as u16,
            slice: self.edges.slice.turned(spot.slice.into(), turn) as u16,
        }
    }

    /// The class of the twist, the symmetry that shows it, and the edges in that view.
    #[inline(always)]
    fn fold(&self, twists: &Classes, spot: Spot) -> [usize; 3] {
        let fold = twists.fold(spot.twist.into());
        [
            fold.class(),
            fold.symmetry(),
            self.edges.view(spot.slice.into(), spot.flip.into(), fold.symmetry()),
        ]
    }

    #[inline(always)]
    fn real_turns(&self, shown: u32, symmetry: usize) -> u32 {
        let ([low, middle, high], shown) = (&self.real[symmetry % 16], shown as usize);
        low[shown % 64] | middle[(shown >> 6) % 64] | high[(shown >> 12) % 64]
    }
}

/// Looks spots up in two steps, so that many can be on their way from memory at once.
pub(super) trait Guide: Sync {
    /// Where a spot's entries are.
    type Probe: Copy + Default;

    /// Finds the entries, and starts fetching them.
    fn aim(&self, spots: &Spots, spot: Spot) -> Self::Probe;

    /// At least all the turns with which the subgroup can be reached at a cost of `left`.
    fn turns(&self, spots: &Spots, probe: Self::Probe, left: u32) -> u32;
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
    fn aim(&self, spots: &Spots, spot: Spot) -> u32 {
        let [class, symmetry, edges] = spots.fold(&self.twists, spot);
        let index = class * SLICES * FLIPS + edges;
        prefetch(self.signposts(), index);
        (index << 4 | symmetry) as u32
    }

    #[inline(always)]
    fn turns(&self, spots: &Spots, probe: u32, left: u32) -> u32 {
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
    tables: Vec<T>,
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
        let tables = tables.collect::<Result<_, _>>()?;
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

impl Pairs<Buffer> {
    /// For the usual rules. They take 10 MiB.
    pub(super) fn signposts(control: &Control) -> Result<Self, Error> {
        Self::build(Rules::USUAL, control, |graph, distances| {
            signpost::table(graph, &distances, control)
        })
    }

    #[inline(always)]
    fn each(&self) -> [&[u32]; 4] {
        std::array::from_fn(|table| bytemuck::cast_slice(&self.tables[table]))
    }
}

impl Guide for Pairs<Buffer> {
    type Probe = [u32; 5];

    #[inline(always)]
    fn aim(&self, spots: &Spots, spot: Spot) -> [u32; 5] {
        let probe = self.indexes(spots, spot);
        self.each()
            .into_iter()
            .zip(probe)
            .for_each(|(table, index)| prefetch(table, index as usize));
        probe
    }

    #[inline(always)]
    fn turns(&self, spots: &Spots, probe: [u32; 5], left: u32) -> u32 {
        let signposts =
            self.each().into_iter().zip(probe).map(|(table, index)| table[index as usize]);
        spots.real_turns(
            signposts.fold(EVERY_TURN, |turns, signpost| turns & signpost::turns(signpost, left)),
            probe[4] as usize,
        )
    }
}

impl Pairs<Distances> {
    /// For any rules.
    pub(super) fn distances(rules: Rules, control: &Control) -> Result<Self, Error> {
        Self::build(rules, control, |_, distances| Ok(distances))
    }
}

impl Guide for Pairs<Distances> {
    type Probe = [u32; 5];

    #[inline(always)]
    fn aim(&self, spots: &Spots, spot: Spot) -> [u32; 5] {
        let probe = self.indexes(spots, spot);
        self.tables.iter().zip(probe).for_each(|(table, index)| table.prefetch(index as usize));
        probe
    }

    #[inline(always)]
    fn turns(&self, _: &Spots, probe: [u32; 5], left: u32) -> u32 {
        let distances = self
            .tables
            .iter()
            .zip(probe)
            .map(|(table, index)| u32::from(table.get(index as usize)));
        if distances.fold(0, u32::max) <= left { EVERY_TURN } else { 0 }
    }
}
