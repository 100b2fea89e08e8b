//! The tuples of some factors' values, as a graph. The first factor's digit is the highest.

use super::{CosetCoordinate, Graph, MOST_FACTORS};

pub(crate) struct CoordinateProduct<'a> {
    pub(crate) factors: Vec<&'a CosetCoordinate>,
    /// Which of their moves join the tuples.
    pub(crate) moves: Vec<usize>,
}

/// The digits of tuple `index`.
#[inline]
pub(crate) fn digits<'a>(
    mut index: u64,
    factors: impl DoubleEndedIterator<Item = &'a CosetCoordinate> + ExactSizeIterator,
) -> [u32; MOST_FACTORS] {
    let mut digits = [0; MOST_FACTORS];
    for (factor, digit) in factors.zip(&mut digits).skip(1).rev() {
        (index, *digit) = (index / factor.len() as u64, (index % factor.len() as u64) as u32);
    }
    digits[0] = index as u32;
    digits
}

impl Graph for CoordinateProduct<'_> {
    type Node = [u64; MOST_FACTORS];

    fn size(&self) -> u64 {
        self.factors.iter().fold(1, |size, factor| size.saturating_mul(factor.len() as u64))
    }

    fn moves(&self) -> usize {
        self.moves.len()
    }

    #[inline]
    fn node(&self, index: u64) -> Self::Node {
        let (digits, mut node) = (digits(index, self.factors.iter().copied()), [0; MOST_FACTORS]);
        for (factor, digit, unpacked) in itertools::izip!(&self.factors, digits, &mut node) {
            *unpacked = factor.unpack(digit);
        }
        node
    }

    fn step(&self, node: &Self::Node, turn: usize) -> u64 {
        let mut index = [0];
        self.step_all(&[*node], turn, &mut index);
        index[0]
    }

    #[inline]
    fn step_all(&self, nodes: &[Self::Node], turn: usize, indices: &mut [u64]) {
        indices.fill(0);
        let turn = self.moves[turn];
        for (at, factor) in (0..MOST_FACTORS).zip(&self.factors) {
            let keys = nodes.iter().map(|node| node[at]);
            match factor {
                CosetCoordinate::Counted(all) => all.append_all(keys, turn, indices),
                CosetCoordinate::Matched(all) => {
                    all.moves.of_each_key(keys, turn, indices, |keys, it| all.number_all(keys, it))
                }
                CosetCoordinate::Listed(_) => {
                    let len = factor.len() as u64;
                    for (key, index) in keys.zip(&mut *indices) {
                        *index = *index * len + u64::from(factor.step(key, turn));
                    }
                }
            }
        }
    }
}
