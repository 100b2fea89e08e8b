//! Chores: the demo, the benchmarks and CI.

fn main() {}
