//! Magic squares as index permutations.
