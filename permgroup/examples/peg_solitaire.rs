//! Peg solitaire on the triangle of 15 holes, where no move can be undone. From an empty corner,
//! 13 jumps leave one peg.

use itertools::Itertools;
use permgroup::search::{GodsAlgorithm, StateSpace};
use permgroup::{Control, Error};

/// A bit for each hole that has a peg, by rows from the tip.
const START: u16 = 0x7ffe;

/// The last peg must be in one of these holes.
struct Triangle(u16);

fn hole(row: i32, place: i32) -> Option<i32> {
    (row < 5 && (0..=row).contains(&place)).then(|| row * (row + 1) / 2 + place)
}

impl StateSpace for Triangle {
    type State = u16;
    /// From one hole to another.
    type Move = (i32, i32);

    fn moves(&self, &pegs: &u16, mut visit: impl FnMut((i32, i32), u16)) {
        let ways = [(0, 1), (1, 0), (1, 1), (0, -1), (-1, 0), (-1, -1)];
        for ((row, place), (down, along)) in (0..5).cartesian_product(0..5).cartesian_product(ways)
        {
            let line = [0, 1, 2].map(|step| hole(row + step * down, place + step * along));
            if let [Some(from), Some(over), Some(to)] = line {
                let (jumping, landing) = (1 << from | 1 << over, 1 << to);
                if pegs & (jumping | landing) == jumping {
                    visit((from, to), pegs ^ jumping ^ landing);
                }
            }
        }
    }

    fn is_goal(&self, pegs: &u16) -> bool {
        pegs.count_ones() == 1 && pegs & self.0 != 0
    }
}

fn search(last: u16) -> Result<GodsAlgorithm<Triangle>, Error> {
    GodsAlgorithm::new(Triangle(last), START, 1 << 24, &Control::new())
}

fn main() -> Result<(), Error> {
    for (name, last) in [("anywhere", !0), ("in the middle", 1 << 4)] {
        match search(last)?.solution(&START) {
            Ok(jumps) => println!("to end {name}, jump {jumps:?}"),
            Err(impossible) => println!("to end {name} is {impossible}"),
        }
    }
    Ok(())
}

#[test]
fn thirteen_jumps_can_end_in_four_holes() {
    assert_eq!(search(!0).unwrap().solution(&START).unwrap().len(), 13);
    // Colouring the holes by thirds leaves five; the middle one is known to be out of reach.
    let can_end = |hole: &u16| search(1 << hole).unwrap().solution(&START).is_ok();
    assert_eq!((0..15).filter(can_end).collect_vec(), [0, 6, 9, 12]);
}
