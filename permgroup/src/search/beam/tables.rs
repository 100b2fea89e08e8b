//! The tables of one step, and the score that they give a state.

use std::cmp::Reverse;

use itertools::{Either, Itertools};

use crate::coordinate::{
    CoordinateProduct, CosetCoordinate, Graph, MOST_FACTORS, Overlay, View, ViewKind, reversible,
};
use crate::moves::MoveSet;
use crate::pruning::{Bfs, Distances, SoftDistances};
use crate::scatter::scatter;
use crate::simd::prefetch;
use crate::store::MemoryBudget;
use crate::{Buffer, Control, Error, Perm};

/// A table with up to this many entries and moves is built sooner than it is read from a file.
const SMALL: u64 = 1 << 18;
/// With more moves than this, looking at each pair costs more than it saves.
const MOST_PAIRED: usize = 100;
/// How many look-ups are on their way from memory at once.
const AHEAD: usize = 64;
/// A score and a hash share a word.
pub(super) const HASH_BITS: u32 = 40;
const MOST_WEIGHT: f32 = (1 << (64 - HASH_BITS)) as f32;
/// Two overlays count as this many moves from agreeing, and this many more for each place where they differ.
const MISMATCH: [f32; 2] = [2.0, 0.4];

/// How far each tuple of some factors' states is from the goal.
#[derive(Debug)]
struct BeamTable {
    /// Each factor's number, and what its state is multiplied by.
    strides: Vec<(usize, usize)>,
    /// Those of [`Distances`] in a step that is exact, and else those of [`SoftDistances`].
    bytes: Buffer,
}

impl BeamTable {
    #[inline(always)]
    fn byte(&self, number: impl Fn(usize) -> u64) -> u8 {
        let terms = self.strides.iter().map(|&(factor, stride)| number(factor) as usize * stride);
        self.bytes[terms.sum::<usize>()]
    }
}

/// A state is a word for each factor, and then one for each overlay.
#[derive(Debug)]
pub(crate) struct BeamTables {
    pub(super) moves: usize,
    /// What each word sees.
    pub(super) views: Vec<View>,
    factors: Vec<CosetCoordinate>,
    tables: Vec<BeamTable>,
    overlays: Vec<Overlay>,
    /// The words of the overlays that must agree.
    comparisons: Vec<[usize; 2]>,
    /// What each byte of a table adds to a score, and each number of places at which two overlays differ.
    weights: [u32; 256],
    mismatches: [u32; 65],
    /// For each pair of moves, whether they come to one or none. Empty if the moves are many.
    merges: Vec<bool>,
    /// The moves, for their canonical sequences. Empty too if they are many.
    few: MoveSet,
    /// Whether one table sees all, so that a way can go straight down it.
    pub(super) is_exact: bool,
}

/// What a distance adds to a score. Cubes keep the tables abreast, where a plain sum would finish
/// one and leave the others no budget.
pub(super) fn weight(distance: f32) -> u32 {
    (16.0 * distance.powi(3)).ceil().min(MOST_WEIGHT) as u32
}

/// About how many moves a state with this score needs.
pub(super) fn moves_left(score: u32) -> f32 {
    (score as f32 / 16.0).cbrt()
}

/// Distances from all that the moves `free` can make of the solved state.
fn distances(
    tuples: &CoordinateProduct,
    free: &[usize],
    control: &Control,
) -> Result<Distances, Error> {
    let mut goals = vec![0];
    if !free.is_empty() {
        let within = CoordinateProduct { factors: tuples.factors.clone(), moves: free.to_vec() };
        let mut search = Bfs::new(&within, [0])?.named("listing goals");
        while search.advance(control)? > 0 {
            goals.extend(search.sphere());
        }
    }
    Distances::new(&mut Bfs::new(tuples, goals)?.named("building a table"), control)
}

impl BeamTables {
    /// The step ends at all that the `moves` with the numbers `free` can reach.
    pub(super) fn new(
        moves: &[Perm],
        tables: &[Vec<View>],
        free: &[usize],
        budget: &mut MemoryBudget,
    ) -> Result<Self, Error> {
        reversible(moves)?;
        let purpose = format!("views 3: {}", moves.iter().join(" "));
        let degree = moves.iter().map(Perm::degree).max().unwrap_or(0);
        let is_alike = |view: &&View| view.kind == ViewKind::Alike;
        let (alike, views): (Vec<_>, Vec<_>) = tables.iter().flatten().unique().partition(is_alike);
        let factors = views.iter().map(|view| CosetCoordinate::new(view, moves, &purpose, budget));
        let factors: Vec<_> = factors.try_collect()?;
        let (mut overlays, mut comparisons) = (Vec::new(), Vec::new());
        for view in &alike {
            let words = (factors.len() + overlays.len()..).take(view.blocks.len());
            comparisons.extend(words.array_combinations::<2>());
            overlays.extend(Overlay::all(&view.blocks, moves, free, degree)?);
        }
        let few = moves.iter().filter(|_| moves.len() <= MOST_PAIRED).map(|it| (it.clone(), 1));
        let few = MoveSet::new(few);
        let pairs = itertools::iproduct!(0..few.perms.len(), 0..few.perms.len());
        let is_exact = tables.len() <= 1 && alike.is_empty();
        let distance = |byte: u8| {
            if is_exact { f32::from(byte.wrapping_sub(1)) } else { SoftDistances::distance(byte) }
        };
        let [base, each] = MISMATCH;
        let sets = alike.iter().flat_map(|view| &view.blocks);
        let sets = sets.map(|set| View::colours(vec![set.clone()]));
        let mut own = Self {
            moves: moves.len(),
            views: views.iter().copied().cloned().chain(sets).collect(),
            factors,
            tables: Vec::new(),
            overlays,
            comparisons,
            weights: std::array::from_fn(|byte| {
                if byte == 0 { u32::MAX } else { weight(distance(byte as u8)) }
            }),
            mismatches: std::array::from_fn(|it| {
                if it == 0 { 0 } else { weight(base + each * it as f32) }
            }),
            merges: pairs.map(|(first, then)| few.merges(first, then)).collect(),
            few,
            is_exact,
        };
        for table in tables {
            let numbers = table.iter().filter_map(|view| views.iter().position(|&v| v == view));
            let numbers =
                numbers.sorted_by_cached_key(|&at| Reverse(own.factors[at].len())).collect_vec();
            if !numbers.is_empty() {
                let purpose = format!("{purpose} {free:?} {is_exact} {table:?}");
                own.tables.push(own.table(&numbers, free, &purpose, budget)?);
            }
        }
        Ok(own)
    }

    fn table(
        &self,
        numbers: &[usize],
        free: &[usize],
        purpose: &str,
        budget: &mut MemoryBudget,
    ) -> Result<BeamTable, Error> {
        if numbers.len() > MOST_FACTORS {
            let (counted, most) = ("views in a table", MOST_FACTORS as u64);
            return Err(Error::TooLarge { task: "search", counted, most });
        }
        let factors = numbers.iter().map(|&at| &self.factors[at]).collect();
        let tuples = CoordinateProduct { factors, moves: (0..self.moves).collect() };
        let bytes = Distances::bytes(tuples.size());
        budget.check(bytes.saturating_add(if self.is_exact { bytes / 4 } else { bytes }))?;
        budget.take(bytes)?;

        let stride =
            |at: usize| tuples.factors[at + 1..].iter().map(|factor| factor.len()).product();
        let strides =
            numbers.iter().enumerate().map(|(at, &factor)| (factor, stride(at))).collect_vec();
        let build = || {
            let distances = distances(&tuples, free, budget.control)?;
            if self.is_exact {
                Ok(distances.into())
            } else {
                Ok(SoftDistances::new(distances, &tuples, budget.control)?.0)
            }
        };
        let is_small = bytes * self.moves as u64 <= SMALL;
        Ok(BeamTable {
            strides,
            bytes: if is_small { build()? } else { budget.kept(purpose, bytes, build)? },
        })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.tables.iter().map(|table| table.bytes.len() as u64).sum()
    }

    /// How hard the step is, by the bits of its largest table.
    pub(super) fn difficulty(&self) -> f64 {
        let bits = self.tables.iter().map(|table| table.bytes.len().ilog2()).fold(16, u32::max);
        f64::from(bits * bits) * if self.is_exact { 0.4 } else { 1.0 }
    }

    /// The highest score of a state that is `distance` from the goal.
    pub(super) fn most(&self, distance: u32) -> u32 {
        weight(distance as f32).saturating_mul(self.tables.len() as u32)
    }

    pub(super) fn has_overlays(&self) -> bool {
        !self.overlays.is_empty()
    }

    /// The words of a state.
    pub(super) fn words(&self) -> usize {
        self.factors.len() + self.overlays.len()
    }

    /// Whether two moves in a row are known to do what one or none does.
    #[inline(always)]
    pub(super) fn merge(&self, first: u32, then: usize) -> bool {
        self.merges.get(first as usize * self.moves + then) == Some(&true)
    }

    /// The moves that are worth making after `last`, if every order of commuting moves is as good.
    pub(super) fn after(&self, last: Option<usize>) -> impl Iterator<Item = usize> {
        match last.filter(|_| !self.merges.is_empty()) {
            None => Either::Left(0..self.moves),
            last => Either::Right(self.few.after(last).iter().copied()),
        }
    }

    /// Whether there are so many moves that only those straight down the table are worth following.
    pub(super) fn is_strict(&self) -> bool {
        self.is_exact && self.merges.is_empty()
    }

    /// The number of one word of the element that has these images.
    #[inline(always)]
    pub(super) fn number(&self, word: usize, image: impl Fn(usize) -> usize) -> Option<u64> {
        match self.factors.get(word) {
            Some(factor) => factor.locate_by(image).map(u64::from),
            None => self.overlays[word - self.factors.len()].locate(image),
        }
    }

    /// The numbers of all words of `element`, unless the goal is out of reach.
    pub(super) fn locate(&self, element: &Perm) -> Option<Vec<u64>> {
        let numbers = (0..self.words()).map(|word| self.number(word, |it| element.image(it)));
        let numbers = numbers.collect::<Option<Vec<_>>>()?;
        self.tables.iter().all(|table| table.byte(|at| numbers[at]) > 0).then_some(numbers)
    }

    /// Whether the state whose words have these numbers is at the goal, by its tables.
    pub(super) fn is_home(&self, number: impl Fn(usize) -> u64) -> bool {
        self.tables.iter().all(|table| table.byte(&number) == 1)
    }

    /// The word with this number.
    #[inline(always)]
    pub(super) fn unpack(&self, word: usize, number: u64) -> u64 {
        self.factors.get(word).map_or(number, |factor| factor.unpack(number as u32))
    }

    /// The state whose words have these numbers.
    pub(super) fn state(&self, numbers: &[u64]) -> Vec<u64> {
        numbers.iter().enumerate().map(|(word, &number)| self.unpack(word, number)).collect()
    }

    /// The same for equal states. It is that of entry `at` in columns of `count` numbers.
    #[inline(always)]
    pub(super) fn hash(&self, numbers: &[u64], count: usize, at: usize) -> u64 {
        let stir = |hash: u64, word: usize| {
            (hash.rotate_left(23) ^ numbers[word * count + at]).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        scatter((0..self.words()).fold(1, stir)) >> (64 - HASH_BITS)
    }

    /// A state after a move.
    #[inline(always)]
    pub(super) fn advance(&self, state: &[u64], turn: usize) -> impl Iterator<Item = u64> {
        state.iter().enumerate().map(move |(at, &word)| match self.factors.get(at) {
            Some(factor) => factor.advance(word, turn),
            None => self.overlays[at - self.factors.len()].moves.moved(word, turn),
        })
    }

    /// Gives `numbers` a column for each word, with an entry for each move from each of the `states`.
    /// Returns the length of a column.
    pub(super) fn number_all(&self, states: &[u64], numbers: &mut Vec<u64>) -> usize {
        let (words, moves) = (self.words(), self.moves);
        let count = states.len() / words * moves;
        numbers.clear();
        numbers.resize(words * count, 0);
        let mut keys = Vec::new();
        for (at, column) in numbers.chunks_mut(count).enumerate() {
            keys.clear();
            keys.extend(states[at..].iter().step_by(words));
            if let Some(factor) = self.factors.get(at) {
                factor.rows(&keys, moves, column);
                continue;
            }
            let overlay = &self.overlays[at - self.factors.len()];
            keys.iter()
                .zip(column.chunks_mut(moves))
                .for_each(|(&key, row)| overlay.moves.by_each_move(key, row));
        }
        count
    }

    /// The scores of columns of `count` numbers, with the highest for a goal out of reach. Each stage has a loop
    /// of its own, so that many look-ups overlap.
    pub(super) fn scores(&self, numbers: &[u64], count: usize) -> Vec<u32> {
        let column = |at: usize| &numbers[at * count..][..count];
        let (mut scores, mut indices) = (vec![0u32; count], vec![0; count + AHEAD]);
        for &[a, b] in &self.comparisons {
            for (score, a, b) in itertools::izip!(&mut scores, column(a), column(b)) {
                *score += self.mismatches[(a ^ b).count_ones() as usize];
            }
        }
        for BeamTable { strides, bytes } in &self.tables {
            indices
                .iter_mut()
                .zip(column(strides[0].0))
                .for_each(|(index, &number)| *index = number as usize);
            for &(factor, _) in &strides[1..] {
                let radix = self.factors[factor].len();
                indices
                    .iter_mut()
                    .zip(column(factor))
                    .for_each(|(index, &number)| *index = *index * radix + number as usize);
            }
            let bytes = &**bytes;
            indices[..AHEAD].iter().for_each(|&index| prefetch(bytes, index));
            for (score, &index, &later) in
                itertools::izip!(&mut scores, &indices, &indices[AHEAD..])
            {
                prefetch(bytes, later);
                *score = score.saturating_add(self.weights[usize::from(bytes[index])]);
            }
        }
        scores
    }

    /// The numbers of the moves that lead straight down the table of a step that is exact.
    pub(super) fn walk(&self, element: &Perm) -> Option<impl Iterator<Item = usize> + use<'_>> {
        let (mut here, mut numbers) = (self.locate(element)?, Vec::new());
        let mut state = self.state(&here);
        Some(std::iter::from_fn(move || {
            let table = self.tables.first()?;
            let byte = table.byte(|at| here[at]);
            self.number_all(&state, &mut numbers);
            let number = |at: usize, turn: usize| numbers[at * self.moves + turn];
            let is_nearer = |&turn: &usize| table.byte(|at| number(at, turn)) % 255 + 1 == byte;
            let turn = (0..self.moves).find(is_nearer)?;
            here.iter_mut().zip(0..).for_each(|(here, at)| *here = number(at, turn));
            state = self.advance(&state, turn).collect();
            Some(turn)
        }))
    }
}
