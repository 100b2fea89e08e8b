//! The `coset` command.

fn main() {}
