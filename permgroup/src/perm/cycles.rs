//! A permutation as disjoint cycles: its order, sign, powers and printed form.

use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;
use num_integer::Integer;

use super::Perm;
use crate::Error;

impl Perm {
    /// The product of `cycles`, left to right. They may share points.
    pub fn from_cycles<C: AsRef<[usize]>>(
        cycles: impl IntoIterator<Item = C>,
    ) -> Result<Self, Error> {
        // Built as the inverse, where appending a cycle touches only that cycle's points.
        let mut sources: Vec<usize> = Vec::new();
        for cycle in cycles {
            let cycle = cycle.as_ref();
            let Some(&point) = cycle.iter().max() else { continue };
            if point >= Self::MAX_DEGREE {
                return Err(Error::PointOutOfRange { point, degree: Self::MAX_DEGREE });
            }
            if let Some(&repeated) = cycle.iter().duplicates().next() {
                return Err(Error::RepeatedPoint(repeated));
            }
            sources.extend(sources.len()..=point);
            cycle[1..].iter().for_each(|&point| sources.swap(cycle[0], point));
        }
        Ok(Self::from_fn(sources.len(), |point| sources[point]).inverse())
    }

    /// The cycles of two or more points, each from its least point, in order of those.
    pub fn cycles(&self) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.degree()];
        let mut cycles = Vec::new();
        for start in 0..self.degree() {
            if !seen[start] && self.image(start) != start {
                let next = |&point: &usize| Some(self.image(point)).filter(|&next| next != start);
                cycles.push(
                    std::iter::successors(Some(start), next)
                        .inspect(|&point| seen[point] = true)
                        .collect(),
                );
            }
        }
        cycles
    }

    /// The lengths of the cycles of two or more points, longest first.
    pub fn cycle_type(&self) -> Vec<usize> {
        self.cycle_lengths().filter(|&length| length > 1).sorted_by(|a, b| b.cmp(a)).collect()
    }

    fn cycle_lengths(&self) -> impl Iterator<Item = usize> {
        let mut seen = vec![false; self.degree()];
        (0..self.degree()).filter_map(move |start| {
            let cycle = std::iter::successors(Some(start), |&point| Some(self.image(point)));
            let unseen = cycle.take_while(|&point| !std::mem::replace(&mut seen[point], true));
            Some(unseen.count()).filter(|&length| length > 0)
        })
    }

    /// The least positive power that is the identity.
    pub fn order(&self) -> BigUint {
        let lengths = self.cycle_lengths().unique();
        lengths.fold(BigUint::from(1u8), |order, length| order.lcm(&BigUint::from(length)))
    }

    /// 1 if it is even, and -1 if it is odd.
    pub fn sign(&self) -> i8 {
        let exchanges = self.degree() - self.cycle_lengths().count();
        if exchanges.is_multiple_of(2) { 1 } else { -1 }
    }

    /// Any power, negative too, in time that does not depend on `exponent`.
    #[must_use]
    pub fn pow(&self, exponent: i64) -> Self {
        let mut images: Vec<usize> = (0..self.degree()).collect();
        for cycle in self.cycles() {
            let shift = exponent.rem_euclid(cycle.len() as i64) as usize;
            for (&point, &image) in cycle.iter().zip(cycle.iter().cycle().skip(shift)) {
                images[point] = image;
            }
        }
        Self::from_fn(images.len(), |point| images[point])
    }
}

impl Perm {
    /// The disjoint cycles as text, with the first point called `first`.
    pub(crate) fn cycles_from(&self, first: usize) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            if self.is_identity() {
                return f.write_str("()");
            }
            self.cycles().iter().try_for_each(|cycle| {
                write!(f, "({})", cycle.iter().map(|point| point + first).format(","))
            })
        })
    }
}

/// Disjoint cycles with points counted from 1, as `(1,2,3)(4,5)`. The identity is `()`.
impl fmt::Display for Perm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cycles_from(1).fmt(f)
    }
}

impl fmt::Debug for Perm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
