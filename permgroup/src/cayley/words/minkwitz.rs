//! A stabiliser chain whose elements carry short words (Minkwitz, 1998).
//!
//! Words are sifted through the table, and wherever one is shorter than the entry that it meets, it
//! takes that entry's place. The deep levels, where sifted words grow long, are filled first from
//! the conjugates of words that move few points.

use itertools::Itertools;
use rand::Rng;

use super::ball::{NearElements, Spelled};
use super::{ShortWords, seeds};
use crate::cayley::word::Alphabet;
use crate::group::GroupShape;
use crate::group::MOST_IMAGES;
use crate::group::shaker::seeded;
use crate::{Control, Error, Group, Perm};

const TASK: &str = "finding short words";
/// The most letters that the table may hold.
const MOST_LETTERS: usize = 1 << 27;
/// Rounds that go on shortening a table once it is full.
const POLISHING_ROUNDS: usize = 4;
/// How many ways of starting a word are compared.
const STARTS: usize = 500;

/// Takes a level's base point to one point of its orbit.
#[derive(Clone, Debug)]
struct Entry {
    element: Spelled,
    back: Perm,
}

#[derive(Debug)]
struct WordRow {
    base: usize,
    orbit: Vec<usize>,
    /// By the point that each leads to.
    entries: Vec<Option<Box<Entry>>>,
}

impl WordRow {
    fn length(&self, point: usize) -> usize {
        self.entries[point].as_ref().map_or(usize::MAX, |entry| entry.element.moves.len())
    }

    fn elements(&self) -> impl Iterator<Item = &Spelled> {
        self.orbit[1..].iter().filter_map(|&point| Some(&self.entries[point].as_ref()?.element))
    }
}

#[derive(Debug)]
pub(super) struct Minkwitz {
    rows: Vec<WordRow>,
    ball: NearElements,
}

/// Points in an order in which short words stay usable for long: next comes the point that the
/// fewest of the remaining ones move.
fn base_order(mut usable: Vec<&Spelled>, degree: usize) -> Vec<usize> {
    let mut order = Vec::new();
    loop {
        let mut weights = vec![0.0; degree];
        for Spelled { perm, moves } in &usable {
            let weight = 1.0 / (moves.len() as f64).powi(4);
            perm.moved_points().for_each(|point| weights[point] += weight);
        }
        let moved = (0..degree).filter(|&point| weights[point] > 0.0);
        let Some(point) = moved.min_by(|&a, &b| weights[a].total_cmp(&weights[b])) else {
            return order;
        };
        usable.retain(|element| element.perm.image(point) == point);
        let still_moved = usable.iter().flat_map(|element| element.perm.moved_points());
        still_moved.for_each(|point| weights[point] = 0.0);
        order.push(point);
        order.extend((0..degree).filter(|&other| other != point && weights[other] > 0.0));
    }
}

/// About how many entries a group's table has, without building a chain that it does not have.
fn entries(group: &Group) -> usize {
    match group.shape() {
        GroupShape::Plain(chain) => chain.levels().iter().map(|level| level.len()).sum(),
        GroupShape::Giant(giant) => giant.points.len().saturating_pow(2) / 2,
        GroupShape::Product(factors) => factors.iter().map(|factor| entries(&factor.group)).sum(),
    }
}

impl Minkwitz {
    pub(super) fn new(
        group: &Group,
        alphabet: &Alphabet,
        control: &Control,
    ) -> Result<Self, Error> {
        let (degree, size) = (group.degree(), entries(group));
        if size.saturating_mul(degree) > MOST_IMAGES {
            let counted = "for the degree times the lengths of its stabiliser chain's orbits";
            return Err(Error::TooLarge { task: "find words", counted, most: MOST_IMAGES as u64 });
        }
        let effort = (40 * size).clamp(2000, 30_000).min(MOST_IMAGES / 8 / degree);
        let ball = NearElements::new(alphabet, degree, effort);
        let seeds = seeds::find(alphabet, &ball, degree, effort / 2);
        let first =
            base_order(ball.elements[1..].iter().take(3000).chain(&seeds).collect(), degree);
        let chain = group.chain().rebased(&first);
        let rows = chain.levels().iter().map(|level| {
            let (element, mut entries) = (ball.elements[0].clone(), vec![None; degree]);
            entries[level.base()] = Some(Box::new(Entry { back: element.perm.clone(), element }));
            WordRow { base: level.base(), orbit: level.orbit().collect(), entries }
        });
        let mut table = Self { rows: rows.collect(), ball };

        let smallest = seeds.first().map_or(0, |seed| seed.perm.moved_points().count());
        for seed in &seeds {
            control.proceed()?;
            let moved = seed.perm.moved_points().count();
            let share = if moved <= 2 * smallest { 100 * size } else { 10 * size };
            table.plant(alphabet, seed, share.min(2_000_000 / moved));
        }
        for at in 1..table.ball.elements.len() {
            table.sift(alphabet, 0, table.ball.elements[at].clone(), 40);
        }
        table.improve(alphabet, size, control)?;
        Ok(table)
    }

    /// Enters the conjugates of `seed` wherever they are shortest.
    fn plant(&mut self, alphabet: &Alphabet, seed: &Spelled, most: usize) {
        let mut depths = vec![usize::MAX; seed.perm.degree()];
        self.rows.iter().enumerate().for_each(|(depth, row)| depths[row.base] = depth);
        seeds::conjugates(&seed.perm, alphabet, most, |arrows, by| {
            let first = arrows.iter().map(|&(from, to)| (depths[from as usize], to as usize)).min();
            let (depth, point) = first.expect("a seed moves some point");
            if seed.moves.len() + 2 * by.len() < self.rows[depth].length(point) {
                let mut moves = alphabet.undoing(by).collect();
                self.ball.append(&mut moves, seed.moves.iter().copied());
                self.ball.append(&mut moves, by.iter().copied());
                let by = Perm::product(by.iter().map(|&turn| &alphabet.perms[turn as usize]));
                self.enter(alphabet, depth, &Spelled { perm: seed.perm.conjugate_by(&by), moves });
            }
        });
    }

    /// Stores an element of a row's group, and its inverse, where they beat what is there.
    fn enter(&mut self, alphabet: &Alphabet, depth: usize, element: &Spelled) {
        let row = &mut self.rows[depth];
        let inverse = element.inverse(alphabet);
        for (element, other) in [(element, &inverse), (&inverse, element)] {
            let point = element.perm.image(row.base);
            if element.moves.len() < row.length(point) {
                let entry = Entry { element: element.clone(), back: other.perm.clone() };
                row.entries[point] = Some(Box::new(entry));
            }
        }
    }

    /// Sifts an element from row `start` on, until its word is longer than `longest`.
    fn sift(&mut self, alphabet: &Alphabet, start: usize, mut element: Spelled, longest: usize) {
        for depth in start..self.rows.len() {
            let row = &self.rows[depth];
            let point = element.perm.image(row.base);
            if element.moves.len() > longest {
                return;
            } else if element.moves.len() < row.length(point) {
                // The displaced entry still has something to tell the deeper rows.
                let displaced = row.entries[point].as_ref().map(|entry| entry.element.clone());
                self.enter(alphabet, depth, &element);
                let Some(displaced) = displaced else { return };
                element = displaced;
            }
            if let Some(entry) =
                self.rows[depth].entries[point].as_ref().filter(|_| point != self.rows[depth].base)
            {
                element.perm *= &entry.back;
                self.ball.append(&mut element.moves, alphabet.undoing(&entry.element.moves));
            }
        }
    }

    fn product(&self, a: &Spelled, b: &Spelled) -> Spelled {
        let mut moves = a.moves.clone();
        self.ball.append(&mut moves, b.moves.iter().copied());
        Spelled { perm: &a.perm * &b.perm, moves }
    }

    /// Extends each row's entries by the shortest elements of its own and of deeper rows.
    fn close_orbits(&mut self, alphabet: &Alphabet, longest: usize) {
        let mut steps: Vec<Spelled> = Vec::new();
        for depth in (0..self.rows.len()).rev() {
            steps.extend(self.rows[depth].elements().cloned());
            steps.sort_by_cached_key(|step| step.moves.len());
            steps.truncate(128);
            for (point, step) in
                self.rows[depth].orbit.clone().into_iter().cartesian_product(&steps)
            {
                let row = &self.rows[depth];
                let Some(entry) = &row.entries[point] else { continue };
                let length = entry.element.moves.len() + step.moves.len();
                if length <= longest && length < row.length(step.perm.image(point)) {
                    let product = self.product(&entry.element, step);
                    self.enter(alphabet, depth, &product);
                }
            }
        }
    }

    /// Sifts products of entries, allowing longer words for as long as the table has gaps.
    fn improve(
        &mut self,
        alphabet: &Alphabet,
        size: usize,
        control: &Control,
    ) -> Result<(), Error> {
        let total: usize = self.rows.iter().map(|row| row.orbit.len() - 1).sum();
        let (mut rng, mut longest, mut polished) = (seeded(), 16, 0);
        while polished < POLISHING_ROUNDS {
            self.close_orbits(alphabet, longest);
            let places = self.rows.iter().enumerate().flat_map(|(depth, row)| {
                let filled = row.orbit[1..].iter().filter(|&&point| row.entries[point].is_some());
                filled.map(move |&point| (depth, point))
            });
            let places = places.collect_vec();
            let lengths = places.iter().map(|&(depth, point)| self.rows[depth].length(point));
            if lengths.clone().sum::<usize>() > MOST_LETTERS || longest > MOST_LETTERS {
                return Err(Error::TooCostly("words of a usable length"));
            } else if places.len() == total {
                (longest, polished) = (lengths.max().unwrap_or(0), polished + 1);
            } else {
                longest += longest / 3;
            }
            control.proceed()?;
            control.report(
                TASK,
                (places.len() + polished) as u64,
                (total + POLISHING_ROUNDS) as u64,
            );

            for (turn, perm) in (0..).zip(&alphabet.perms) {
                self.sift(alphabet, 0, Spelled { perm: perm.clone(), moves: vec![turn] }, longest);
            }
            for _ in 0..(8 * size).clamp(2000, 40_000) {
                let first = rng.random_range(0..places.len() as u32);
                let (depth, _) = places[first as usize];
                let peers = places.partition_point(|&(other, _)| other < depth) as u32;
                let end = if rng.random() {
                    places.len()
                } else {
                    places.partition_point(|&(other, _)| other <= depth)
                };
                let [a, b] = [first, rng.random_range(peers..end as u32)].map(|at| {
                    let (depth, point) = places[at as usize];
                    &self.rows[depth].entries[point].as_ref().expect("entries stay").element
                });
                if a.moves.len() + b.moves.len() <= longest {
                    let product =
                        if rng.random() { self.product(a, b) } else { self.product(b, a) };
                    self.sift(alphabet, depth, product, longest);
                }
            }
        }
        control.report(TASK, 1, 1);
        Ok(())
    }

    pub(super) fn short_words(&self) -> Vec<ShortWords> {
        let word = |element: &Spelled| element.moves.iter().map(|&turn| turn as usize).collect();
        let level = |row: &WordRow| ShortWords {
            base: row.base,
            entries: row.elements().map(word).collect(),
            spares: Vec::new(),
        };
        let mut levels = self.rows.iter().map(level).collect_vec();
        for element in &self.ball.elements {
            let moves_base = |level: &&mut ShortWords| element.perm.image(level.base) != level.base;
            if let Some(level) = levels.iter_mut().find(moves_base) {
                level.spares.push(word(element));
            }
        }
        levels
    }

    /// The entries whose product, from last to first, is the element `perm`.
    fn factors(&self, mut perm: Perm) -> impl Iterator<Item = &Spelled> {
        self.rows.iter().map(move |row| {
            let entry = row.entries[perm.image(row.base)].as_ref().expect("the table is full");
            perm *= &entry.back;
            &entry.element
        })
    }

    /// Moves whose product is the element `perm`.
    pub(super) fn moves(&self, alphabet: &Alphabet, perm: &Perm) -> Vec<u32> {
        let length = |extra: &&Spelled| {
            let factors = self.factors(perm * &extra.perm);
            extra.moves.len() + factors.map(|factor| factor.moves.len()).sum::<usize>()
        };
        let starts = STARTS.min(1 + (1 << 24) / (self.rows.len() * perm.degree()).max(1));
        let extra =
            self.ball.elements.iter().take(starts).min_by_key(length).expect("it has the identity");
        let factors = self.factors(perm * &extra.perm).collect_vec();
        let moves = factors.iter().rev().flat_map(|factor| factor.moves.iter().copied());
        self.ball.shorten(alphabet, moves.chain(alphabet.undoing(&extra.moves)).collect())
    }
}
