use itertools::Itertools;

use super::*;
use crate::Perm;
use crate::construct::Family;

/// Every power of each generator, at a cost of 1.
pub(crate) fn powers(generators: &[Perm]) -> MoveSet {
    let all = |turn: &Perm| {
        let powers = std::iter::successors(Some(turn.clone()), |power| Some(power * turn));
        powers.take_while(|power| !power.is_identity()).map(|power| (power, 1)).collect_vec()
    };
    MoveSet::new(generators.iter().flat_map(all))
}

pub(crate) fn cube() -> (MoveSet, Goal) {
    (powers(Family::Cube.sample().generators()), Goal::fixing(&Vec::from_iter(0..48)))
}

#[test]
fn the_cube_has_the_published_numbers_of_canonical_sequences() {
    // Rokicki, Kociemba, Davidson and Dethridge (2013), table 5.1.
    let counts = cube().0.sequences().take(6).map(|(_, count)| count as u64).collect_vec();
    assert_eq!(counts, [1, 18, 243, 3240, 43_254, 577_368]);
}

#[test]
fn the_cubes_twists_and_flips_are_found_to_add_up_to_none() {
    let (moves, goal) = cube();
    assert!(PieceOrbits::new(&moves, &goal).orbits.iter().all(|orbit| orbit.keeps_twist));
}

#[test]
fn stickers_that_always_move_together_are_one_piece_across_orbits() {
    let twice = |cycle: &[usize]| {
        Perm::from_cycles([cycle.to_vec(), cycle.iter().map(|point| point + 4).collect()]).unwrap()
    };
    let moves = powers(&[twice(&[0, 1, 2, 3]), twice(&[0, 1])]);
    let pieces = PieceOrbits::new(&moves, &Goal::colouring(b"aabbcdcd"));
    assert_eq!(pieces.shapes().collect_vec(), [(4, 1)]);
    assert!(pieces.orbits[0].colours.iter().all_unique());
}

#[test]
fn symmetries_conjugate_the_moves_and_keep_the_goal() {
    let (moves, whole) = cube();
    // A face has the eight symmetries of a square, and two faces that meet have four.
    let face = Goal::fixing(&moves.perms[0].moved_points().collect_vec());
    let meets = |turn: &&Perm| &moves.perms[0] * turn != *turn * &moves.perms[0];
    let two = powers(&[moves.perms[0].clone(), moves.perms.iter().find(meets).unwrap().clone()]);
    for (moves, goal, count) in [(&moves, &whole, 48), (&moves, &face, 8), (&two, &whole, 4)] {
        let pieces = PieceOrbits::new(moves, goal);
        let symmetries = Symmetries::new(moves, &pieces);
        assert_eq!(symmetries.perms().len(), count);
        for (at, perm) in symmetries.perms().iter().enumerate() {
            for (turn, own) in moves.perms.iter().enumerate() {
                let (seen, shown) =
                    (own.conjugate_by(perm), &moves.perms[symmetries.shown(at, turn)]);
                let mut points = pieces.orbits.iter().flat_map(|orbit| &orbit.points);
                assert!(points.all(|&point| seen.image(point) == shown.image(point)));
            }
        }
    }
}

#[test]
fn moves_that_share_a_point_keep_both_orders_where_one_may_be_blocked() {
    let [a, b] =
        [[[0, 1], [2, 3]], [[0, 2], [1, 3]]].map(|pairs| Perm::from_cycles(pairs).unwrap());
    let free = MoveSet::new([(a, 1), (b, 1)]);
    assert!(free.after(Some(1)).is_empty());
    assert_eq!(free.forbidding([(0, 1)]).after(Some(1)), [0]);
}
