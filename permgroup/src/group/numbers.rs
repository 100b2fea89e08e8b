//! Big products of small numbers, and their primes.

use num_bigint::BigUint;

/// Multiplies in a balanced tree, so that a million factors take seconds and not hours.
pub(crate) fn product(factors: impl IntoIterator<Item = usize>) -> BigUint {
    fn tree(words: &[u64]) -> BigUint {
        if words.len() <= 16 {
            return words.iter().product();
        }
        let (left, right) = words.split_at(words.len() / 2);
        tree(left) * tree(right)
    }

    let mut words = Vec::new();
    let mut word = 1u64;
    for factor in factors {
        word = word.checked_mul(factor as u64).unwrap_or_else(|| {
            words.push(word);
            factor as u64
        });
    }
    words.push(word);
    tree(&words)
}

/// The different primes that divide `number`, ascending.
pub(crate) fn prime_factors(mut number: usize) -> impl Iterator<Item = usize> {
    let mut divisors = 2..;
    std::iter::from_fn(move || {
        let rest = Some(number).filter(|&rest| rest > 1)?;
        let divisor = divisors.find(|&d: &usize| rest.is_multiple_of(d) || d > rest / d)?;
        let prime = if rest.is_multiple_of(divisor) { divisor } else { rest };
        while number.is_multiple_of(prime) {
            number /= prime;
        }
        Some(prime)
    })
}

pub(crate) fn is_prime(number: usize) -> bool {
    prime_factors(number).next() == Some(number)
}
