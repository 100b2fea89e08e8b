//! The choice of a pattern database: which colouring of the stickers it sees.
//!
//! A good colouring is kept by many symmetries, which divide its table, and by some moves: since the last
//! move of a solution is idle in one of the colouring's conjugates, that one must be solved a move early,
//! which is worth a whole level of search. So an *axis* is chosen, a few generators that the symmetries
//! move as a block. The colourings that it and its symmetries keep form a small lattice for each orbit,
//! and the largest product that fits is taken. On the cube this finds the tables of Rokicki's nxopt.

use itertools::{Itertools, iproduct};
use num_traits::ToPrimitive;

use super::{Ball, MOST_VIEWS, PruningTable};
use crate::Group;
use crate::coordinate::{Arrangements, Board};
use crate::moves::{PieceOrbit, PieceOrbits, StandardForm, Symmetries};
use crate::simd::{IDENTITY, Lanes};

/// The most values of the sym-coordinate, classes of it, and values of the raw coordinate.
const MOST_SYM: u64 = 1 << 23;
const MOST_CLASSES: u64 = 1 << 18;
const MOST_RAW: u64 = 1 << 18;
/// How many axes, colourings of an orbit and partial products are looked at.
const MOST_AXES: usize = 6;
const MOST_COLOURINGS: usize = 200;
const MOST_PRODUCTS: usize = 400;

/// For each lane, the first of its colour.
type Partition = Lanes;

/// A colouring of some orbits that the symmetries of an axis move among themselves.
#[derive(Clone, Debug)]
struct OrbitColouring {
    orbits: Vec<PieceOrbit>,
    size: u64,
    bits: usize,
}

#[derive(Debug)]
struct Axis {
    /// The symmetries that keep it, and one from each of their cosets.
    stabiliser: Vec<usize>,
    views: Vec<usize>,
    /// Whether each move is idle in some view.
    covers: bool,
    /// For each class of orbits.
    choices: Vec<Vec<OrbitColouring>>,
}

/// What a pattern database will see.
#[derive(Clone, Debug)]
pub(crate) struct DatabasePlan {
    pub(super) stabiliser: Vec<usize>,
    pub(super) views: Vec<usize>,
    /// The orbits of the sym-coordinate and of the raw one, in their new colours.
    pub(super) parts: [Vec<PieceOrbit>; 2],
    /// The index of the subgroup that keeps the colours of each part.
    pub(super) indexes: [u64; 2],
    /// The share of the entries that some state has.
    pub(super) density: f64,
    pub(crate) entries: u64,
    pub(crate) bytes: u64,
    /// About how many sequences a [`Neighbourhood`](super::Neighbourhood) must hold to spare a search as much.
    pub(crate) worth: f64,
}

/// The colourings that a puzzle's databases can be made of.
#[derive(Debug)]
pub(crate) struct Colourings {
    group: Group,
    moves: usize,
    axes: Vec<Axis>,
}

impl Colourings {
    pub(crate) fn new(form: &StandardForm, symmetries: &Symmetries) -> Self {
        let (moves, pieces, board) = (&form.steps, &form.pieces, &Board::new(&form.pieces));
        let generators = moves.generators();
        let all = 0..symmetries.perms().len();
        // A generator stands for its powers, which turn the same points.
        let support = |turn: usize| moves.perms[turn].moved_points().collect_vec();
        let family = (0..moves.perms.len())
            .map(|turn| generators.iter().position(|&it| support(it) == support(turn)));
        let family = family.map(|at| 1u64 << at.unwrap_or(0)).collect_vec();
        let shown = |set: u64, symmetry: usize| {
            let turns = (0..family.len()).filter(|&turn| family[turn] & set != 0);
            turns.fold(0, |shown, turn| shown | family[symmetries.shown(symmetry, turn)])
        };
        let block = |(a, b): (u64, u64)| {
            let wider = |set: u64| {
                all.clone()
                    .map(|it| shown(set, it))
                    .filter(|it| it & set != 0)
                    .fold(0, |all, it| all | it)
            };
            std::iter::successors(Some(a | b), |&set| {
                Some(wider(set)).filter(|&wider| wider != set)
            })
            .last()
        };
        let families = family.iter().copied().unique().collect_vec();
        let everything = families.iter().sum::<u64>();
        let blocks = iproduct!(families.iter().copied(), families.iter().copied())
            .unique_by(|&(a, b)| a | b)
            .filter_map(block);
        let blocks = blocks.unique().unique_by(|&set| all.clone().map(|it| shown(set, it)).min());
        let axis = |set: u64| {
            let stabiliser = all.clone().filter(|&it| shown(set, it) == set).collect_vec();
            let views = all
                .clone()
                .unique_by(|&it| shown(set, symmetries.inverse(it)))
                .take(MOST_VIEWS)
                .collect_vec();
            let covered = views.iter().fold(0, |all, &it| all | shown(set, symmetries.inverse(it)));
            let idle = (0..family.len()).filter(|&turn| family[turn] & set != 0);
            let idle = idle.map(|turn| board.shuffle(&moves.perms[turn]).0).collect_vec();
            let kept_by =
                stabiliser.iter().map(|&it| board.shuffle(&symmetries.perms()[it]).0).collect();
            Axis {
                choices: choices(pieces, board, &idle, kept_by),
                stabiliser,
                views,
                covers: covered == everything,
            }
        };
        let sets = blocks
            .filter(|&set| set != everything)
            .sorted_by_cached_key(|set| std::cmp::Reverse(set.count_ones()));
        let group =
            Group::on(pieces.degree, generators.iter().map(|&turn| moves.perms[turn].clone()));
        Self {
            axes: sets.take(MOST_AXES).chain([0]).map(axis).collect(),
            group,
            moves: family.len(),
        }
    }

    /// The best database in at most `bytes`, for a tree in which a state has `branching` children.
    pub(crate) fn plan(&self, bytes: u64, branching: f64) -> Option<DatabasePlan> {
        let plans = self.axes.iter().filter_map(|axis| self.plan_on(axis, bytes, branching));
        plans.max_by(|a, b| a.worth.total_cmp(&b.worth))
    }

    fn plan_on(&self, axis: &Axis, most: u64, branching: f64) -> Option<DatabasePlan> {
        let order = axis.stabiliser.len() as u64;
        // A class that some symmetry keeps has fewer members, so there are a few more classes.
        let classes = |sym: u64| sym.min(sym / order + 2 * sym.isqrt());
        let bytes = |[sym, raw]: [u64; 2]| {
            Ball::bytes(classes(sym) * raw)
                + 4 * sym
                + (classes(sym) + raw) * 4 * (self.moves as u64 + order)
        };
        let fits = |sizes @ [sym, raw]: [u64; 2]| {
            sym <= MOST_SYM.min(MOST_CLASSES * order) && raw <= MOST_RAW && bytes(sizes) <= most
        };
        let mut products: Vec<([u64; 2], [Vec<&OrbitColouring>; 2])> =
            vec![([1; 2], Default::default())];
        for choices in &axis.choices {
            let longer =
                iproduct!(&products, choices, 0..2).filter_map(|((sizes, parts), choice, side)| {
                    let mut sizes = *sizes;
                    sizes[side] *= choice.size;
                    let bits = parts[side].iter().map(|it| it.bits).sum::<usize>() + choice.bits;
                    (fits(sizes) && bits <= 64).then(|| {
                        let mut parts = parts.clone();
                        parts[side].push(choice);
                        (sizes, parts)
                    })
                });
            products.extend(longer.collect_vec());
            products.sort_by_cached_key(|&([sym, raw], _)| std::cmp::Reverse((sym * raw, sym)));
            products.dedup_by_key(|product| product.0);
            // Small products are kept too, as a later orbit may fill their room better.
            let stride = products.len().div_ceil(MOST_PRODUCTS);
            products = products.into_iter().step_by(stride).collect();
        }
        let (sizes @ [sym, raw], parts) = products.swap_remove(0);
        let parts =
            parts.map(|part| part.into_iter().flat_map(|it| it.orbits.clone()).collect_vec());
        let cosets = self.index(parts.iter().flatten()) as f64;
        let lookups = axis.views.len() as f64;
        Some(DatabasePlan {
            indexes: parts.each_ref().map(|part| self.index(part.iter())),
            density: cosets / (sym * raw) as f64,
            entries: classes(sym) * raw,
            bytes: bytes(sizes),
            worth: cosets * if axis.covers { branching } else { 1.0 } * lookups.sqrt() / 8.0,
            stabiliser: axis.stabiliser.clone(),
            views: axis.views.clone(),
            parts,
        })
        .filter(|_| sym > 1)
    }

    /// By Schreier–Sims.
    fn index<'a>(&self, orbits: impl Iterator<Item = &'a PieceOrbit>) -> u64 {
        let mut colours = vec![None; self.group.degree()];
        for orbit in orbits {
            orbit
                .points
                .iter()
                .zip(&orbit.colours)
                .for_each(|(&point, &first)| colours[point] = Some(orbit.points[first]));
        }
        (self.group.order() / self.group.colouring_stabiliser(&colours).order())
            .to_u64()
            .unwrap_or(u64::MAX)
    }
}

/// For each class of orbits, its colourings that the `idle` moves keep, and that `kept_by` map to themselves.
fn choices(
    pieces: &PieceOrbits,
    board: &Board,
    idle: &[Lanes],
    mut kept_by: Vec<Lanes>,
) -> Vec<Vec<OrbitColouring>> {
    let lanes = |orbit: &PieceOrbit| {
        orbit.points.iter().filter_map(|&point| board.lane(point)).collect_vec()
    };
    let lanes = pieces.orbits.iter().map(lanes).collect_vec();
    let is_joined =
        |a: usize, b: usize| kept_by.iter().any(|it| lanes[b].contains(&it[lanes[a][0]].into()));
    let classes =
        (0..lanes.len()).map(|a| (0..lanes.len()).filter(|&b| is_joined(a, b)).collect_vec());
    let classes = classes.unique().collect_vec();
    // One sticker must tell the colours of its whole piece.
    for (orbit, lanes) in pieces.orbits.iter().zip(&lanes) {
        kept_by.extend(orbit.mates.iter().map(|mate| {
            let mut map = IDENTITY;
            lanes.iter().zip(mate).for_each(|(&lane, &mate)| map[lane] = lanes[mate] as u8);
            map
        }));
    }
    let alike = [board.home[0].0].into_iter().chain(idle.iter().copied());
    let finest = joined(IDENTITY, alike.flat_map(|map| (0..).zip(map)), &kept_by);
    let lattice = |class: &Vec<usize>| {
        let cells = lanes[class[0]].iter().map(|&lane| finest[lane]).unique().collect_vec();
        let least =
            |cell: &u8| kept_by.iter().map(|it| finest[usize::from(it[usize::from(*cell)])]).min();
        let pairs = iproduct!(cells.iter().unique_by(|cell| least(cell)), &cells);
        let atoms = pairs.map(|(&a, &b)| joined(finest, [(a, b)], &kept_by)).unique().collect_vec();
        let mut all = atoms.clone();
        for at in 0..MOST_COLOURINGS {
            let Some(&known) = all.get(at).filter(|_| all.len() < MOST_COLOURINGS) else { break };
            let coarser = atoms.iter().map(|&atom| joined(known, (0..).zip(atom), &[]));
            all.extend(coarser.unique().filter(|it| !all.contains(it)).collect_vec());
        }
        let colouring = |partition: Partition| {
            let recoloured = |&at: &usize| {
                let first = |&lane: &usize| usize::from(partition[lane]) - lanes[at][0];
                PieceOrbit {
                    colours: lanes[at].iter().map(first).collect(),
                    ..pieces.orbits[at].clone()
                }
            };
            let orbits = class.iter().map(recoloured).collect_vec();
            let size = Arrangements::count(&orbits[0])?.checked_pow(orbits.len() as u32)?;
            let bits = orbits.len() * Arrangements::key_bits(&orbits[0]);
            (2..=MOST_SYM).contains(&size).then_some(OrbitColouring { orbits, size, bits })
        };
        all.into_iter().filter_map(colouring).collect()
    };
    classes.iter().map(lattice).collect()
}

/// The finest partition past `partition` that joins `pairs`, and that each of `maps` takes to itself
/// (Atkinson, 1975).
fn joined(
    mut partition: Partition,
    pairs: impl IntoIterator<Item = (u8, u8)>,
    maps: &[Lanes],
) -> Partition {
    let mut waiting = Vec::from_iter(pairs);
    while let Some((a, b)) = waiting.pop() {
        let [a, b] = [a, b].map(usize::from);
        let (kept, lost) = (partition[a].min(partition[b]), partition[a].max(partition[b]));
        if kept != lost {
            partition = partition.map(|cell| if cell == lost { kept } else { cell });
            waiting.extend(maps.iter().map(|map| (map[a], map[b])));
        }
    }
    partition
}
