//! A group from generators and relators, by Todd and Coxeter's coset enumeration.
//!
//! The cosets of the trivial subgroup are the elements. Each relator is traced from each coset, and
//! new cosets are defined to close it (the strategy of Haselgrove, Leech and Trotter). Two names for
//! one coset are a coincidence, and are merged with all that follows from it. See Holt, Eick and
//! O'Brien, *Handbook of Computational Group Theory*, chapter 5.

use itertools::Itertools;

use crate::{Group, Perm};

/// A word in which `2g` is generator g, and `2g + 1` its inverse.
pub(crate) type Relator = Vec<u32>;

/// The most cosets that may ever be defined, entries of their table, and letters traced.
const MOST_COSETS: usize = 1 << 22;
const MOST_ENTRIES: usize = 1 << 25;
const MOST_STEPS: usize = 1 << 27;
const UNKNOWN: u32 = u32::MAX;

struct Enumeration {
    columns: usize,
    table: Vec<u32>,
    /// A union-find forest. A coset is alive if it is its own parent.
    parents: Vec<u32>,
    /// A bit for each of the first relators that is known to close at the coset.
    closed: Vec<u32>,
    steps: usize,
}

impl Enumeration {
    fn entry(&mut self, coset: u32, letter: u32) -> &mut u32 {
        &mut self.table[coset as usize * self.columns + letter as usize]
    }

    fn join(&mut self, from: u32, letter: u32, to: u32) {
        *self.entry(from, letter) = to;
        *self.entry(to, letter ^ 1) = from;
    }

    /// `None` past the limits.
    fn define(&mut self) -> Option<u32> {
        let coset = self.parents.len();
        (coset < MOST_COSETS && self.table.len() < MOST_ENTRIES).then(|| {
            self.table.resize(self.table.len() + self.columns, UNKNOWN);
            self.parents.push(coset as u32);
            self.closed.push(0);
            coset as u32
        })
    }

    fn is_alive(&self, coset: u32) -> bool {
        self.parents[coset as usize] == coset
    }

    fn root(&mut self, mut coset: u32) -> u32 {
        while !self.is_alive(coset) {
            let grandparent = self.parents[self.parents[coset as usize] as usize];
            self.parents[coset as usize] = grandparent;
            coset = grandparent;
        }
        coset
    }

    fn merge(&mut self, a: u32, b: u32, dead: &mut Vec<u32>) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            self.parents[a.max(b) as usize] = a.min(b);
            dead.push(a.max(b));
        }
    }

    fn coincide(&mut self, a: u32, b: u32) {
        let (mut dead, mut next) = (Vec::new(), 0);
        self.merge(a, b, &mut dead);
        while let Some(&coset) = dead.get(next) {
            next += 1;
            for letter in 0..self.columns as u32 {
                let target = *self.entry(coset, letter);
                if target == UNKNOWN {
                    continue;
                }
                *self.entry(target, letter ^ 1) = UNKNOWN;
                let (from, to) = (self.root(coset), self.root(target));
                match (*self.entry(from, letter), *self.entry(to, letter ^ 1)) {
                    (UNKNOWN, UNKNOWN) => self.join(from, letter, to),
                    (UNKNOWN, other) => self.merge(from, other, &mut dead),
                    (other, _) => self.merge(to, other, &mut dead),
                }
            }
        }
    }

    /// Traces the relator from both of its ends, and fills the gap between them.
    fn close(&mut self, coset: u32, mut gap: &[u32]) -> Option<()> {
        let (mut front, mut back) = (coset, coset);
        self.steps = Some(self.steps + gap.len()).filter(|&steps| steps < MOST_STEPS)?;
        loop {
            while let [first, rest @ ..] = gap
                && *self.entry(front, *first) != UNKNOWN
            {
                (front, gap) = (*self.entry(front, *first), rest);
            }
            while let [rest @ .., last] = gap
                && *self.entry(back, last ^ 1) != UNKNOWN
            {
                (back, gap) = (*self.entry(back, last ^ 1), rest);
            }
            match *gap {
                [] => self.coincide(front, back),
                [only] => self.join(front, only, back),
                [first, ..] => {
                    let new = self.define()?;
                    self.join(front, first, new);
                    continue;
                }
            }
            return Some(());
        }
    }

    fn run(&mut self, relators: &[Relator]) -> Option<()> {
        let period = |word: &Relator| {
            let mut lengths = (1..word.len()).filter(|&length| word.len().is_multiple_of(length));
            lengths.find(|&length| word[length..] == word[..word.len() - length])
        };
        let periods = relators.iter().map(period).collect_vec();
        let mut coset = self.define()?;
        while (coset as usize) < self.parents.len() {
            crate::interrupt::checkpoint();
            for (number, (relator, period)) in relators.iter().zip(&periods).enumerate() {
                let bit = 1u32.checked_shl(number as u32).unwrap_or(0);
                if !self.is_alive(coset) {
                    break;
                } else if self.closed[coset as usize] & bit != 0 {
                    continue;
                }
                self.close(coset, relator)?;
                // A power wⁿ that closes here closes after each w too, so a long one is traced once.
                let mut at = self.root(coset);
                for part in period.iter().flat_map(|&period| relator.chunks(period)) {
                    at = part.iter().fold(at, |at, &letter| *self.entry(at, letter));
                    self.closed[at as usize] |= bit;
                }
            }
            for letter in 0..self.columns as u32 {
                if self.is_alive(coset) && *self.entry(coset, letter) == UNKNOWN {
                    let new = self.define()?;
                    self.join(coset, letter, new);
                }
            }
            coset += 1;
        }
        Some(())
    }
}

/// The group, with its generators in their order.
pub(crate) fn from_presentation(generators: usize, relators: &[Relator]) -> Result<Group, String> {
    // An empty one says nothing, and would take time at each coset that no limit counts.
    let relators = relators.iter().filter(|it| !it.is_empty()).unique().cloned();
    let relators = relators.sorted_by_cached_key(Vec::len).collect_vec();
    if relators.len() < generators {
        return Err("this group is infinite, as it has fewer relations than generators".into());
    }
    let (table, parents, closed) = Default::default();
    let mut cosets = Enumeration { columns: 2 * generators, table, parents, closed, steps: 0 };
    cosets.run(&relators).ok_or_else(|| {
        let defined = cosets.parents.len();
        format!("this group is perhaps infinite: coset enumeration reached its limit, at {defined} cosets")
    })?;
    let alive = (0..cosets.parents.len() as u32).filter(|&at| cosets.is_alive(at)).collect_vec();
    alive.iter().zip(0..).for_each(|(&coset, number)| cosets.parents[coset as usize] = number);
    let action = |generator: u32| {
        Perm::from_fn(alive.len(), |at| {
            let target = *cosets.entry(alive[at], 2 * generator);
            cosets.parents[target as usize] as usize
        })
    };
    let regular = Group::on(alive.len(), (0..generators as u32).map(action));
    Ok(regular.on_fewer_points(&alive.len().into()))
}
