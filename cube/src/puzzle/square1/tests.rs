use std::collections::HashMap;

use super::*;

#[test]
fn shortest_solutions_agree_with_a_plain_search() {
    let turns = || itertools::iproduct!(0..12, 0..12).map(<[u8; 2]>::from);
    let twists =
        |from: Square1| turns().map(move |turn| from.turn(turn)).filter(|it| it.can_twist());
    let (mut distances, mut layer) = (HashMap::new(), vec![Square1::solved()]);
    for distance in 0..=2 {
        layer = layer
            .into_iter()
            .flat_map(twists)
            .filter(|it| !distances.contains_key(it))
            .unique()
            .collect();
        distances.extend(layer.iter().map(|&position| (position, distance)));
        layer = layer.into_iter().map(Square1::twist).collect();
    }
    let farther =
        layer.into_iter().filter(|it| !distances.contains_key(it)).map(|it| (it, 3)).collect_vec();
    let near =
        distances.into_iter().sorted_by_key(|(position, _)| (position.layers, position.is_flipped));
    for (position, distance) in chain!(near, farther).step_by(37) {
        let (twists, is_proved) = solve(position, None, u64::MAX, permgroup::Control::new);
        let twists = twists.unwrap();
        assert_eq!((twists.count(), is_proved), (distance, true), "{position}");
        assert_eq!(follow(position, &twists.to_string()).unwrap(), Square1::solved());
    }
}

#[test]
fn a_blocked_twist_is_refused_with_its_place() {
    let error = follow(Square1::solved(), "/ (0,0) / (2, 0) /").unwrap_err();
    assert_eq!((error.to_string().as_str(), error.span()), ("twist 3 is blocked", 17..18));
    let plain = follow(Square1::solved(), "(1,0) / (-3,3) /");
    assert_eq!(follow(Square1::solved(), "1,0/ −3,3 / // a comment"), plain);
}
