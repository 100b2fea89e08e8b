//! Matrices over finite fields and modulo n, as permutations of row vectors.

use itertools::Itertools;
use num_bigint::BigUint;

use super::{MAX_POINTS, check_size};
use crate::group::numbers::prime_factors;
use crate::{Group, Perm};

/// The prime and the exponent, if `number` is a power of one prime.
pub(crate) fn prime_power(number: usize) -> Option<(usize, u32)> {
    prime_factors(number).exactly_one().ok().map(|prime| (prime, number.ilog(prime)))
}

/// The integers modulo n, or a finite field whose elements are polynomials, written as digits.
pub(crate) struct Ring {
    size: usize,
    /// The base of the digits.
    characteristic: usize,
    /// In a field, the powers of a primitive root, and their logarithms.
    powers: Vec<usize>,
    logarithms: Vec<usize>,
}

impl Ring {
    pub(crate) fn modulo(size: usize) -> Self {
        Self { size, characteristic: size, powers: Vec::new(), logarithms: Vec::new() }
    }

    /// Takes the first polynomial modulo which x is a primitive root. In a prime field, that makes
    /// x the least primitive root, which is GAP's `Z(p)`.
    pub(crate) fn field(size: usize) -> Result<Self, String> {
        check_size(0, size)?;
        let (p, _) = prime_power(size).ok_or_else(|| {
            format!("no field has {size} elements; give matrices, followed by 'mod {size}'")
        })?;
        let mut field = Self { characteristic: p, ..Self::modulo(size) };
        for remainder in (1..size).filter(|remainder| remainder % p != 0) {
            let times_x = |&a: &usize| {
                let carried =
                    field.digitwise(remainder, 0, |digit, _| digit * (a * p / size) as u64);
                Some(field.add(a * p % size, carried)).filter(|&next| next != 1)
            };
            field.powers = std::iter::successors(Some(1), times_x).collect();
            if field.powers.len() == size - 1 {
                break;
            }
        }
        field.logarithms = vec![0; size];
        field.powers.iter().enumerate().for_each(|(log, &a)| field.logarithms[a] = log);
        Ok(field)
    }

    fn digitwise(&self, mut a: usize, mut b: usize, join: impl Fn(u64, u64) -> u64) -> usize {
        let (base, mut place, mut sum) = (self.characteristic, 1, 0);
        while a + b > 0 {
            sum += place * (join((a % base) as u64, (b % base) as u64) % base as u64) as usize;
            (a, b, place) = (a / base, b / base, place * base);
        }
        sum
    }

    pub(crate) fn add(&self, a: usize, b: usize) -> usize {
        self.digitwise(a, b, |a, b| a + b)
    }

    pub(crate) fn mul(&self, a: usize, b: usize) -> usize {
        if self.powers.is_empty() || a == 0 || b == 0 {
            return (a as u64 * b as u64 % self.size as u64) as usize;
        }
        self.root_to(self.logarithms[a] + self.logarithms[b])
    }

    /// A power of a field's primitive root.
    pub(crate) fn root_to(&self, exponent: usize) -> usize {
        self.powers[exponent % self.powers.len()]
    }

    /// How many vectors there are, other than zero.
    fn vectors(&self, dimension: usize) -> Result<usize, String> {
        let count = self.size.checked_pow(dimension.min(64) as u32).map(|count| count - 1);
        let fault = || format!("these matrices act on more than {MAX_POINTS} vectors");
        count.filter(|&count| count <= MAX_POINTS).ok_or_else(fault)
    }

    /// A multiple of a row, as a vector: a number whose lowest digit is its first entry.
    fn multiple(&self, by: usize, row: &[usize]) -> usize {
        row.iter().rfold(0, |vector, &entry| vector * self.size + self.mul(by, entry))
    }

    /// The image of each vector under some rows of a matrix, at one addition each.
    fn combinations(&self, rows: &[Vec<usize>]) -> Vec<usize> {
        rows.iter().fold(vec![0], |earlier, row| {
            let multiples = (0..self.size).map(|by| self.multiple(by, row));
            multiples.cartesian_product(&earlier).map(|(a, &b)| self.add(a, b)).collect()
        })
    }

    /// How a square matrix permutes the vectors other than zero.
    pub(crate) fn on_vectors(&self, matrix: &[Vec<usize>]) -> Result<Perm, String> {
        self.vectors(matrix.len())?;
        let images = self.combinations(matrix).into_iter().skip(1).map(|it| it.wrapping_sub(1));
        Perm::from_images(images)
            .map_err(|_| format!("this matrix has no inverse modulo {}", self.size))
    }

    /// How it permutes the lines. Each is its vector whose last entry other than 0 is 1.
    fn on_lines(&self, matrix: &[Vec<usize>]) -> Perm {
        let q = self.size;
        let earlier = self.combinations(&matrix[..matrix.len() - 1]);
        let ending_at = |(digits, row): (u32, &Vec<_>)| {
            let last = self.multiple(1, row);
            earlier[..q.pow(digits)].iter().map(move |&rest| self.add(last, rest))
        };
        let images = (0..).zip(matrix).flat_map(ending_at).collect_vec();
        Perm::from_fn(images.len(), |line| {
            let image = images[line];
            let start = q.pow(image.ilog(q));
            let by = self.root_to(q - 1 - self.logarithms[image / start]);
            let places = (0..image.ilog(q)).map(|digits| q.pow(digits));
            let lower = places.map(|place| place * self.mul(image / place % q, by));
            (start - 1) / (q - 1) + lower.sum::<usize>()
        })
    }
}

/// The general and the special linear group, and their actions on lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Linear {
    Gl,
    Sl,
    Pgl,
    Psl,
}

impl Linear {
    /// The order in dimension `n`, over the field of `q` elements.
    pub(crate) fn order(self, n: u32, q: usize) -> BigUint {
        let power = |exponent| BigUint::from(q).pow(exponent);
        let general: BigUint = (0..n).map(|k| power(n) - power(k)).product();
        match self {
            Self::Gl => general,
            Self::Sl | Self::Pgl => general / (q - 1),
            Self::Psl => general / (q - 1) / num_integer::gcd(n as usize, q - 1),
        }
    }

    /// By the two generators of D. E. Taylor, "Pairs of generators for matrix groups" (1987).
    pub(super) fn group(self, n: usize, q: usize) -> Result<Group, String> {
        let field = Ring::field(q)?;
        if n == 0 {
            return Err("a matrix needs at least one row".into());
        }
        let is_projective = matches!(self, Self::Pgl | Self::Psl);
        field.vectors(n - usize::from(is_projective))?;
        let minus_one = field.characteristic - 1;
        let mut first =
            (0..n).map(|i| (0..n).map(|j| usize::from(i == j)).collect_vec()).collect_vec();
        let mut second = vec![vec![0; n]; n];
        second[0][n - 1] = 1;
        (1..n).for_each(|row| second[row][row - 1] = minus_one);
        match self {
            Self::Gl | Self::Pgl if q > 2 => {
                (first[0][0], second[0][0]) = (field.root_to(1), minus_one)
            }
            _ if n == 1 => {}
            _ if q <= 3 => first[0][1] = 1,
            _ => {
                (first[0][0], first[1][1], second[0][0]) =
                    (field.root_to(1), field.root_to(q - 2), minus_one)
            }
        }
        let act = |matrix: &Vec<_>| match is_projective {
            true => Ok(field.on_lines(matrix)),
            false => field.on_vectors(matrix),
        };
        let generators = [first, second].iter().take(n).map(act).try_collect()?;
        Ok(Group::of_order(self.order(n as u32, q), generators))
    }
}
