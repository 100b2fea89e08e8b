//! Algorithms for puzzles whose cuts are too deep for a commutator of moves to be sparse.
//!
//! Powers of short sequences move fewer pieces than moves do. From those, sparser ones are bred: the
//! commutator of two that hardly overlap, or the product of two that nearly undo each other. For each number
//! of pieces the shortest few are kept, as annealing has a use for the cheap and rough ones too.

use std::collections::BTreeMap;

use itertools::{Itertools, chain, iproduct};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::formula::{Formula, MOST_PIECES};
use super::letters::Letters;
use super::stickers::StickerNumbers;
use crate::moves::Symmetries;
use crate::scatter::Draws;
use crate::{Control, Error};

/// The most letters of an algorithm.
const LONGEST: usize = 400;
/// Breeding ends after so many rounds, or so many with no gain. Each takes about so many steps of a sticker.
const MOST_ROUNDS: u64 = 64;
const PATIENCE: u64 = 5;
const ROUND_WORK: usize = 1 << 24;
const LITTERS: u64 = 16;
/// In each niche, the shortest few are kept.
const KEPT: usize = 6;
/// About how many setups there are, and how many of them are tried for one pair of parents.
const SETUPS: usize = 4096;
const TRIED: usize = 128;
/// About the most stickers that the results move, all together, with their cyclic shifts and inverses.
const MOST_MOVED: usize = 1 << 23;

/// The orbits that an algorithm touches, how many pieces it moves, and whether it is a 3-cycle.
type Niche = (Vec<u16>, usize, bool);

/// A way to do an algorithm elsewhere: as a symmetry shows it, and after some moves.
struct Conjugator {
    symmetry: usize,
    word: Vec<u16>,
    /// Where the stickers that it moved then lie.
    images: Vec<u16>,
}

pub(super) struct Breeder<'a> {
    letters: &'a Letters,
    stickers: &'a StickerNumbers,
    /// For each symmetry, what each letter looks like.
    mirrors: Vec<Vec<u16>>,
    /// Shortest first.
    setups: Vec<Conjugator>,
    pool: BTreeMap<Niche, Vec<Formula>>,
}

impl<'a> Breeder<'a> {
    pub(super) fn new(
        letters: &'a Letters,
        stickers: &'a StickerNumbers,
        symmetries: &Symmetries,
    ) -> Self {
        let images = stickers.images(symmetries.perms().iter());
        let mirror = |symmetry: usize| {
            let shown = letters.turns.iter().map(|&turn| symmetries.shown(symmetry, turn));
            shown.map(|turn| letters.turns.partition_point(|&it| it < turn) as u16).collect()
        };
        let count = SETUPS.min((1 << 22) / stickers.len().max(1)).div_ceil(images.len());
        let (mut words, mut draws) = (vec![Vec::new()], Draws::new(0));
        for at in 0..count {
            let Some(word) = words.get(at).cloned().filter(|_| words.len() < count) else { break };
            let longer = letters.all().map(|last| letters.merged(chain!(word.clone(), [last])));
            words.extend(longer.filter(|longer| longer.len() > word.len()));
        }
        // The crossings of long rings lie many steps apart.
        let run =
            |draws: &mut Draws| vec![draws.below(letters.turns.len()) as u16; 1 + draws.below(32)];
        let far = (0..count).map(|at| letters.merged((0..=at % 4).flat_map(|_| run(&mut draws))));
        let words = chain!(words, far).unique().sorted_by_cached_key(Vec::len);
        let setup = |(word, (symmetry, images)): (Vec<u16>, (usize, &Vec<u16>))| {
            let back = |&at: &u16| letters.undoing(&word).fold(at, |at, it| letters.image(it, at));
            Conjugator { symmetry, images: images.iter().map(back).collect(), word }
        };
        Self {
            setups: iproduct!(words, images.iter().enumerate()).map(setup).collect(),
            mirrors: (0..images.len()).map(mirror).collect(),
            pool: BTreeMap::new(),
            letters,
            stickers,
        }
    }

    /// Algorithms that touch the orbits which are `lacking` a 3-cycle, each as every symmetry shows it.
    pub(super) fn breed(
        mut self,
        parents: Vec<Formula>,
        lacking: &[u16],
        control: &Control,
    ) -> Result<Vec<Formula>, Error> {
        self.keep(parents, lacking);
        let (mut records, mut last_gain) = (Vec::new(), 0);
        for round in 0..MOST_ROUNDS {
            control.proceed()?;
            let few = self.pool.iter().filter(|(niche, _)| niche.1 <= 2 * MOST_PIECES);
            let now = few.map(|(niche, kept)| (niche.clone(), kept[0].word.len())).collect_vec();
            if now != records {
                (records, last_gain) = (now, round);
            }
            let has_all = self.pool.keys().filter(|niche| niche.2).count() == lacking.len();
            if round - last_gain > if has_all { PATIENCE } else { 3 * PATIENCE } {
                break;
            }
            let fit = self.pool.values().flatten().collect_vec();
            let litters = (0..LITTERS).into_par_iter().filter(|_| !fit.is_empty());
            let young = litters.flat_map_iter(|at| self.litter(&fit, round * LITTERS + at));
            self.keep(young.collect(), lacking);
        }
        Ok(self.results())
    }

    fn results(&self) -> Vec<Formula> {
        let (Self { letters, mirrors, stickers, .. }, mut room) = (self, MOST_MOVED);
        // The best of every niche comes before the second of any.
        let ranked = self.pool.values().flat_map(|kept| kept.iter().enumerate());
        let ranked = ranked.filter(|(_, it)| 2 * it.effect.len() <= stickers.len().max(24));
        let ranked = ranked.sorted_by_cached_key(|(rank, it)| (*rank, it.effect.len()));
        let chosen = ranked.map(|(_, it)| it).filter(|it| {
            let size = 2 * mirrors.len() * it.word.len() * it.effect.len();
            room = room.saturating_sub(size);
            room > 0 || it.three_cycle(stickers).is_some()
        });
        let words = iproduct!(chosen.collect_vec(), 0..mirrors.len())
            .map(|(formula, symmetry)| self.mirrored(symmetry, &formula.word));
        words.unique().map(|word| Formula::new(letters, word)).collect()
    }

    fn mirrored(&self, symmetry: usize, word: &[u16]) -> Vec<u16> {
        word.iter().map(|&letter| self.mirrors[symmetry][usize::from(letter)]).collect()
    }

    fn niche(&self, formula: &Formula) -> Niche {
        let orbits = formula.effect.iter().map(|pair| self.stickers.owners[usize::from(pair[0])]);
        let pieces = formula.pieces(self.stickers);
        // Large counts are rounded to three bits.
        let step = 1 << pieces.max(4).ilog2().saturating_sub(2);
        let is_cycle = formula.three_cycle(self.stickers).is_some();
        (orbits.dedup().sorted().dedup().collect(), pieces / step * step, is_cycle)
    }

    fn keep(&mut self, young: Vec<Formula>, lacking: &[u16]) {
        // Shifts, inverses and mirror images of an algorithm use their letters equally often.
        let look = |formula: &Formula| {
            let uses = formula.word.iter().map(|&it| it.min(self.letters.inverse(it))).counts();
            uses.into_values().sorted().collect_vec()
        };
        for formula in young {
            let niche = self.niche(&formula);
            if niche.0.iter().any(|orbit| lacking.contains(orbit)) {
                let kept = self.pool.entry(niche).or_default();
                let place = kept.partition_point(|other| other.word.len() <= formula.word.len());
                let is_like = |it: &Formula| {
                    it.word.len() == formula.word.len() && look(it) == look(&formula)
                };
                if place < KEPT && !kept.iter().any(is_like) {
                    kept.insert(place, formula);
                    kept.truncate(KEPT);
                }
            }
        }
        // One that is much longer than a sparser one on the same orbits has nothing to give.
        let mut shortest = FxHashMap::default();
        self.pool.retain(|(orbits, _, is_cycle), kept| {
            let least = shortest.entry(orbits.clone()).or_insert(usize::MAX);
            *least = kept[0].word.len().min(*least);
            kept.retain(|it| *is_cycle || it.word.len() <= *least + *least / 4);
            !kept.is_empty()
        });
    }

    fn litter(&self, fit: &[&Formula], seed: u64) -> Vec<Formula> {
        let (letters, mut draws) = (self.letters, Draws::new(seed));
        let (mut work, mut young, mut seen) = (0, Vec::new(), FxHashSet::default());
        while work < ROUND_WORK / LITTERS as usize {
            let mut parent = || {
                let [a, b] = [0; 2].map(|_| *draws.among(fit));
                let parent = if a.word.len() <= b.word.len() { a } else { b };
                parent.shifted(letters, draws.below(parent.word.len()))
            };
            let (a, b) = (parent(), parent());
            let mut plain = |most: usize| {
                let length = 1 + draws.below(most);
                (0..length).map(|_| draws.below(letters.turns.len()) as u16).collect_vec()
            };
            let (short, long) = (plain(4), plain(8));
            let child = letters.cyclically_merged(match draws.below(8) {
                0 => long,
                1 => letters.commutator(&a.word, &short),
                2 => [a.word, short].concat(),
                way => {
                    work += TRIED * b.effect.len();
                    let b = if way % 2 == 0 { b.inverse(letters) } else { b };
                    match way < 6 {
                        true => [self.mate(&a, &b, true, &mut draws), a.word].concat(),
                        false => letters.commutator(&a.word, &self.mate(&a, &b, false, &mut draws)),
                    }
                }
            });
            work += (child.len() + 32) * self.stickers.len().max(64);
            if (1..=LONGEST).contains(&child.len()) && seen.insert(child.clone()) {
                let child = Formula::new(letters, child);
                young.extend(powers(letters, &child));
                young.push(child);
            }
        }
        young
    }

    /// `b` with the setup that makes its product with `a` sparsest, or else their commutator.
    fn mate(&self, a: &Formula, b: &Formula, is_product: bool, draws: &mut Draws) -> Vec<u16> {
        let images = a.images(self.stickers.len());
        let image = |at: u16| images[usize::from(at)];
        let reach = (self.setups.len() >> draws.below(8)).max(self.mirrors.len());
        let moved = |setup: &&Conjugator| {
            let pairs = b.effect.iter().map(|pair| pair.map(|at| setup.images[usize::from(at)]));
            let count: usize = match is_product {
                true => {
                    let more = pairs.map(|[from, to]| {
                        usize::from(image(to) != from) + usize::from(image(from) == from)
                    });
                    a.effect.len() + more.sum::<usize>() - b.effect.len()
                }
                false => pairs.filter(|&[from, _]| image(from) != from).count(),
            };
            // None at all is worst.
            count.wrapping_sub(1)
        };
        let tried = (0..TRIED).map(|_| draws.among(&self.setups[..reach]));
        let setup = tried.min_by_key(moved).unwrap_or(&self.setups[0]);
        self.letters.conjugate(&setup.word, &self.mirrored(setup.symmetry, &b.word))
    }
}

/// The powers of a formula in which its cycles of some length have come round.
fn powers(letters: &Letters, formula: &Formula) -> Vec<Formula> {
    let mut images = formula.images(letters.images[0].len());
    let cycle = |&[from, _]: &[u16; 2]| {
        let step = |&at: &u16| {
            Some(std::mem::replace(&mut images[usize::from(at)], at))
                .filter(|&next| next != from && next != at)
        };
        Some(std::iter::successors(Some(from), step).collect_vec()).filter(|cycle| cycle.len() > 1)
    };
    let cycles = formula.effect.iter().filter_map(cycle).collect_vec();
    let lengths = cycles.iter().map(Vec::len).sorted().dedup().collect_vec();
    let both = lengths.iter().tuple_combinations().map(|(&a, &b)| num_integer::lcm(a, b));
    let power = |times: usize| {
        let left = cycles.iter().filter(|cycle| !times.is_multiple_of(cycle.len()));
        // Only one that is much sparser is worth its length.
        (1..=formula.effect.len() * 2 / 3)
            .contains(&left.clone().map(Vec::len).sum())
            .then_some(())?;
        let effect = left.flat_map(|cycle| {
            (0..cycle.len()).map(move |at| [cycle[at], cycle[(at + times) % cycle.len()]])
        });
        Some(Formula {
            word: letters.merged(formula.word.repeat(times)),
            effect: effect.sorted().collect(),
        })
    };
    let all = chain!(lengths.iter().copied(), both).sorted().dedup();
    all.take_while(|times| times * formula.word.len() <= LONGEST).filter_map(power).collect()
}
