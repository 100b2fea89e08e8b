//! The Towers of Hanoi: n discs take 2ⁿ − 1 moves.

use permgroup::search::{GodsAlgorithm, StateSpace};
use permgroup::{Control, Error};

struct Hanoi;

impl StateSpace for Hanoi {
    /// The discs on each peg, as bits. The lowest is the smallest.
    type State = [u32; 3];
    /// From one peg to another.
    type Move = (usize, usize);

    fn moves(&self, pegs: &[u32; 3], mut visit: impl FnMut((usize, usize), [u32; 3])) {
        for (from, to) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            if pegs[from].trailing_zeros() < pegs[to].trailing_zeros() {
                let (disc, mut next) = (1 << pegs[from].trailing_zeros(), *pegs);
                next[from] ^= disc;
                next[to] ^= disc;
                visit((from, to), next);
            }
        }
    }

    fn is_goal(&self, pegs: &[u32; 3]) -> bool {
        pegs[0] == 0 && pegs[1] == 0
    }
}

fn solve(discs: u32) -> Result<Vec<(usize, usize)>, Error> {
    let start = [(1 << discs) - 1, 0, 0];
    let god = GodsAlgorithm::new(Hanoi, start, 1 << 30, &Control::new())?;
    Ok(god.solution(&start).expect("any tower can be moved"))
}

fn main() -> Result<(), Error> {
    for (from, to) in solve(4)? {
        println!("peg {} to peg {}", from + 1, to + 1);
    }
    Ok(())
}

#[test]
fn n_discs_take_two_to_the_n_less_one_moves() {
    for discs in 0..=9 {
        assert_eq!(solve(discs).unwrap().len(), (1 << discs) - 1);
    }
}
