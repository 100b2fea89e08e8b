//! Spheres as sorted lists, where numbering all states would cost more, or cannot be done.

use crate::search::{StateSpace, Words, sorted_spheres};
use crate::{Control, Error, Group, Perm};

/// What is counted.
#[derive(Clone, Debug)]
pub(super) enum Counted {
    /// Each is kept as its images of a base.
    Elements,
    /// Each is kept as the images of its representative.
    Cosets(Group),
    /// The colour of each point, from 0.
    Arrangements(Vec<usize>),
}

/// One search.
#[derive(Clone, Copy)]
pub(super) struct Listed<'a> {
    pub(super) counted: &'a Counted,
    pub(super) moves: &'a [Perm],
    pub(super) is_reversible: bool,
    pub(super) depth: usize,
    pub(super) memory: u64,
}

/// Points packed into words, as many as fit in each.
struct Packed<'a, W> {
    search: Listed<'a>,
    bits: u32,
    points: usize,
    blank: W,
}

impl<W: Words> Packed<'_, W> {
    fn sizes(
        &self,
        start: &[usize],
        control: &Control,
        watch: &mut dyn FnMut(&[u64]),
    ) -> Result<Vec<u64>, Error> {
        let (Listed { is_reversible, depth, memory, .. }, start) =
            (self.search, self.pack(start.iter().copied()));
        let (spheres, end) = sorted_spheres(self, start, depth, memory, is_reversible, control);
        let sizes: Vec<u64> = spheres.iter().map(|sphere| sphere.len() as u64).collect();
        watch(&sizes);
        end.map(|()| sizes)
    }

    fn pack(&self, mut points: impl Iterator<Item = usize>) -> W {
        let mut words = self.blank.clone();
        for word in words.as_mut() {
            let places = (0..64 / self.bits).map(|place| place * self.bits);
            *word =
                places.zip(&mut points).fold(0, |word, (at, point)| word | (point as u64) << at);
        }
        words
    }

    fn unpack(&self, words: &W) -> impl Iterator<Item = usize> {
        let places = (0..64 / self.bits).map(|place| place * self.bits);
        let mask = (1 << self.bits) - 1;
        let points = move |&word: &u64| places.clone().map(move |at| (word >> at & mask) as usize);
        words.as_ref().iter().flat_map(points).take(self.points)
    }
}

impl<W: Words> StateSpace for Packed<'_, W> {
    type State = W;
    type Move = ();

    fn moves(&self, state: &W, mut visit: impl FnMut((), W)) {
        let points: Vec<_> = self.unpack(state).collect();
        for turn in self.search.moves {
            let next = match self.search.counted {
                Counted::Elements => self.pack(points.iter().map(|&point| turn.image(point))),
                Counted::Cosets(subgroup) => {
                    let moved = Perm::from_fn(points.len(), |at| turn.image(points[at]));
                    self.pack(subgroup.coset_representative(&moved).images())
                }
                Counted::Arrangements(_) => self.pack(
                    turn.inverse()
                        .images()
                        .chain(turn.degree()..)
                        .take(points.len())
                        .map(|from| points[from]),
                ),
            };
            visit((), next);
        }
    }

    fn is_goal(&self, _: &W) -> bool {
        false
    }

    fn bytes(&self, state: &W) -> usize {
        state.bytes()
    }
}

impl Listed<'_> {
    /// The size of each sphere round `start`.
    pub(super) fn spheres(
        self,
        start: &[usize],
        control: &Control,
        watch: &mut dyn FnMut(&[u64]),
    ) -> Result<Vec<u64>, Error> {
        let degrees = self
            .moves
            .iter()
            .map(Perm::degree)
            .filter(|_| !matches!(self.counted, Counted::Arrangements(_)));
        let values = degrees.chain(start.iter().map(|value| value + 1)).fold(2, usize::max);
        let (bits, points) = ((values - 1).ilog2() + 1, start.len());
        match points.div_ceil((64 / bits) as usize) {
            ..=2 => {
                Packed { search: self, bits, points, blank: [0; 2] }.sizes(start, control, watch)
            }
            words => {
                let blank = Box::<[u64]>::from(vec![0; words]);
                Packed { search: self, bits, points, blank }.sizes(start, control, watch)
            }
        }
    }
}
