//! Big products of small numbers.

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
