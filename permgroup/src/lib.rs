//! Permutation groups, cosets and Cayley-graph search.
