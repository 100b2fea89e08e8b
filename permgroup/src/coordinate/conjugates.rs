//! A few conjugates of a state, which are the same few for all states of its class.
//!
//! To try every symmetry on every state would cost more than symmetry saves. So the ways to fill one slot
//! are sorted into classes, and ranked. Only the slots of a state that have its highest rank count, and
//! for each of those only the symmetries that show it as its class's first member: two or three in all.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::{Block, Board};
use crate::moves::{PieceOrbit, PieceOrbits, Symmetries};
use crate::simd::{self, Vector};

/// With fewer symmetries, or more slots to read, it does not repay its work.
const FEWEST_SYMMETRIES: usize = 12;
const MOST_SLOTS: usize = 32;

/// What lies on a slot's first sticker.
#[derive(Clone, Copy, Debug, Default)]
struct ConjugateFilling {
    rank: u16,
    /// Where its symmetries start in the list of all.
    first: u16,
}

/// The chosen conjugates of the states of a [`Board`].
#[derive(Debug)]
pub(crate) struct Conjugates {
    /// The lane of each slot that is read, and by its colour what that means.
    slots: Vec<(usize, [ConjugateFilling; 64])>,
    /// By rank: how many symmetries a filling has.
    counts: Vec<usize>,
    symmetries: Vec<u8>,
    /// By symmetry and then by vector: its shuffle, and what it makes of each colour.
    shuffles: Vec<[Block; 2]>,
    width: usize,
}

impl Conjugates {
    /// `None` if they would not repay their work.
    pub(crate) fn new(
        pieces: &PieceOrbits,
        board: &Board,
        symmetries: &Symmetries,
    ) -> Option<Self> {
        let lane = |point: usize| board.lane(point).expect("each piece is on the board");
        let points = pieces.orbits.iter().flat_map(|orbit| &orbit.points).copied().collect_vec();
        let stays = |perm: &&crate::Perm| {
            points.iter().all(|&it| lane(perm.image(it)) / 64 == lane(it) / 64)
        };
        let perms = symmetries.perms().iter().filter(stays).collect_vec();
        if perms.len() < FEWEST_SYMMETRIES || !board.is_narrow {
            return None;
        }
        // The orbits that are read are those that the symmetries make of one.
        let class = |of: &PieceOrbit| {
            let is_met = |it: &&PieceOrbit| {
                perms.iter().any(|perm| it.points.contains(&perm.image(of.points[0])))
            };
            pieces.orbits.iter().filter(is_met).collect_vec()
        };
        let slots = |class: &[&PieceOrbit]| class.len() * class[0].slots();
        let work = |class: &Vec<&PieceOrbit>| {
            slots(class) + 3 * perms.len() / class[0].colours.iter().unique().count()
        };
        let class = pieces
            .orbits
            .iter()
            .map(class)
            .filter(|it| slots(it) <= MOST_SLOTS)
            .min_by_key(work)?;

        // Any sticker with its place names a filling: the lane of the slot's first place, and the colour there.
        let mut fillings = FxHashMap::default();
        for (orbit, mate) in
            class.iter().flat_map(|&orbit| orbit.mates.iter().map(move |mate| (orbit, mate)))
        {
            for (first, sticker) in
                iproduct!((0..orbit.points.len()).step_by(orbit.sides()), 0..orbit.points.len())
            {
                let filling =
                    (lane(orbit.points[first]), board.colour(lane(orbit.points[sticker])));
                fillings.insert([mate[first], mate[sticker]].map(|at| orbit.points[at]), filling);
            }
        }
        let shown = |pair: &[usize; 2]| {
            perms.iter().map(|perm| fillings[&pair.map(|it| perm.image(it))]).collect_vec()
        };
        let all =
            fillings.iter().sorted().unique_by(|(_, filling)| *filling).map(|(pair, &filling)| {
                let shown = shown(pair);
                let least = *shown.iter().min().unwrap_or(&filling);
                (filling, least, shown.iter().positions(|&it| it == least).collect_vec())
            });
        // The fewer its symmetries, the higher a filling ranks.
        let all = all
            .sorted_by_cached_key(|(_, least, own)| (std::cmp::Reverse(own.len()), *least))
            .collect_vec();
        let (mut slots, mut counts, mut listed) = (FxHashMap::default(), Vec::new(), Vec::new());
        for class in all.chunk_by(|a, b| a.1 == b.1) {
            for ((lane, colour), _, own) in class {
                let filling = ConjugateFilling {
                    rank: counts.len() as u16,
                    first: u16::try_from(listed.len()).ok()?,
                };
                slots.entry(*lane).or_insert([ConjugateFilling::default(); 64])
                    [usize::from(*colour)] = filling;
                listed.extend(own.iter().map(|&symmetry| symmetry as u8));
            }
            counts.push(class[0].2.len());
        }
        // A filling of a lower rank is read past its own symmetries, though never used.
        listed.resize(listed.len() + perms.len(), 0);
        let shuffles = perms.iter().flat_map(|perm| {
            let (forward, back) = (board.sources(perm), board.sources(&perm.inverse()));
            (0..board.width()).map(move |at| {
                let places = std::array::from_fn(|lane| forward[64 * at + lane] as u8 % 64);
                [
                    Block(places),
                    Block(std::array::from_fn(|lane| board.colour(back[64 * at + lane]))),
                ]
            })
        });
        let slots = slots.into_iter().sorted_by_cached_key(|slot| slot.0).collect();
        Some(Self {
            slots,
            counts,
            symmetries: listed,
            shuffles: shuffles.collect(),
            width: board.width(),
        })
    }

    /// How many symmetries there are.
    pub(crate) fn order(&self) -> usize {
        self.shuffles.len() / self.width
    }

    /// Appends each chosen symmetry of a state, in the low byte beside `tag`.
    #[inline(always)]
    fn choose(&self, state: &[Block], tag: u32, chosen: &mut Vec<u32>, len: &mut usize) {
        let (vector, mut fillings, mut top) =
            (&state[self.slots[0].0 / 64].0, [ConjugateFilling::default(); MOST_SLOTS], 0);
        for ((lane, meanings), filling) in self.slots.iter().zip(&mut fillings) {
            *filling = meanings[usize::from(vector[lane % 64]) % 64];
            top = top.max(filling.rank);
        }
        for turn in 0..self.counts[usize::from(top)] {
            if chosen.len() <= *len + MOST_SLOTS {
                chosen.resize(2 * (*len + MOST_SLOTS), 0);
            }
            // Without a branch, as which slots have the top rank cannot be predicted.
            let (room, mut count) = (&mut chosen[*len..][..MOST_SLOTS], 0);
            for filling in &fillings[..self.slots.len()] {
                room[count % MOST_SLOTS] =
                    tag | u32::from(self.symmetries[usize::from(filling.first) + turn]);
                count += usize::from(filling.rank == top);
            }
            *len += count;
        }
    }

    /// For each state, the sum of its chosen conjugates, lane by lane: a mark that its whole class shares.
    #[inline(always)]
    pub(crate) fn sums<V: Vector>(
        &self,
        cpu: V,
        states: &[Block],
        chosen: &mut Vec<u32>,
        sums: &mut Vec<Block>,
    ) {
        let (width, mut len) = (self.width, 0);
        for (state, tag) in states.chunks_exact(width).zip((0..).step_by(256)) {
            self.choose(state, tag, chosen, &mut len);
        }
        sums.clear();
        sums.resize(states.len(), Block([0; 64]));
        for vector in 0..width {
            for &choice in &chosen[..len] {
                let (at, [places, colours]) = (
                    (choice >> 8) as usize * width + vector,
                    &self.shuffles[choice as usize % 256 * width + vector],
                );
                let conjugate = cpu.store(
                    cpu.look_up(&colours.0, cpu.look_up(&states[at].0, cpu.load(&places.0))),
                );
                sums[at]
                    .0
                    .iter_mut()
                    .zip(conjugate)
                    .for_each(|(sum, lane)| *sum = sum.wrapping_add(lane));
            }
        }
    }

    /// The least of a state's chosen conjugates, which names its class exactly.
    pub(crate) fn least(&self, state: &[Block]) -> Vec<[u8; 64]> {
        let (mut chosen, mut len) = (Vec::new(), 0);
        self.choose(state, 0, &mut chosen, &mut len);
        let conjugate = |&symmetry: &u32| {
            let vector = |(it, [places, colours]): (&Block, &[Block; 2])| {
                simd::look_up(&colours.0, &simd::look_up(&it.0, &places.0))
            };
            state
                .iter()
                .zip(&self.shuffles[symmetry as usize * self.width..])
                .map(vector)
                .collect_vec()
        };
        chosen[..len].iter().map(conjugate).min().unwrap_or_default()
    }
}
