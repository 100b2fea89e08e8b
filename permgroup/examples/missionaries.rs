//! Missionaries and cannibals, asking only for the next move each time. Three of each cross in 11
//! trips of a boat for two, and four of each cannot cross.

use permgroup::Control;
use permgroup::search::{GodsAlgorithm, StateSpace};

/// With this many of each.
struct River(i8);

impl StateSpace for River {
    /// The missionaries and cannibals on the near bank, and whether the boat is there.
    type State = (i8, i8, bool);
    /// The missionaries and cannibals in the boat.
    type Move = (i8, i8);

    fn moves(&self, &(m, c, near): &Self::State, mut visit: impl FnMut((i8, i8), Self::State)) {
        let is_safe = |m: i8, c: i8| m >= 0 && c >= 0 && (m == 0 || m >= c);
        let way = if near { -1 } else { 1 };
        for crew in [(1, 0), (2, 0), (0, 1), (0, 2), (1, 1)] {
            let (m, c) = (m + way * crew.0, c + way * crew.1);
            if is_safe(m, c) && is_safe(self.0 - m, self.0 - c) {
                visit(crew, (m, c, !near));
            }
        }
    }

    fn is_goal(&self, &(m, c, _): &Self::State) -> bool {
        m == 0 && c == 0
    }
}

fn cross(each: i8) -> Result<Vec<(i8, i8)>, Box<dyn std::error::Error>> {
    let (mut state, mut crews) = ((each, each, true), Vec::new());
    let god = GodsAlgorithm::new(River(each), state, 1 << 20, &Control::new())?;
    while let Some((crew, next)) = god.next_move(&state)? {
        crews.push(crew);
        state = next;
    }
    Ok(crews)
}

fn main() {
    for each in [3, 4] {
        match cross(each) {
            Ok(crews) => println!("{each} of each: the boat takes {crews:?}"),
            Err(impossible) => println!("{each} of each: {impossible}"),
        }
    }
}

#[test]
fn three_of_each_take_eleven_trips_and_four_cannot_cross() {
    assert_eq!(cross(3).unwrap().len(), 11);
    assert!(cross(4).unwrap_err().to_string().starts_with("impossible"));
}
