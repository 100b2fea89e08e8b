use std::collections::HashSet;

use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::Group;
use crate::moves::tests::cube;
use crate::moves::{Goal, MoveSet, PieceOrbits, Symmetries};

#[test]
fn a_cubes_orbits_have_their_known_numbers_of_arrangements() {
    let (moves, goal) = cube();
    let pieces = PieceOrbits::new(&moves, &goal);
    // 8! × 3⁷ corners; the 12! × 2¹¹ edges are too many for one coordinate.
    assert_eq!(
        pieces.orbits.iter().map(Arrangements::count).collect_vec(),
        [Some(88_179_840), None]
    );
}

#[test]
fn arrangements_number_the_colourings_that_moves_make_and_follow_the_moves() {
    let (mut rng, (moves, _)) = (ChaCha8Rng::seed_from_u64(1), cube());
    let group = Group::new(moves.perms().to_vec());
    for _ in 0..30 {
        let kinds = rng.random_range(2..5);
        let goal =
            Goal::colouring(&(0..48).map(|_| rng.random_range(0..12).min(kinds)).collect_vec());
        for orbit in PieceOrbits::new(&moves, &goal)
            .orbits
            .iter()
            .filter(|it| Arrangements::count(it).is_some())
        {
            let all = Arrangements::new(orbit, moves.perms());
            let looks = |element: &Perm| {
                let back = element.inverse();
                orbit.points.iter().map(|&place| goal.colour(back.image(place))).collect_vec()
            };
            let (mut numbers, mut colourings) = (HashSet::new(), HashSet::new());
            assert_eq!(all.locate(|point| point), Some(0));
            for _ in 0..100 {
                let element = group.random(&mut rng);
                let (number, turn) =
                    (all.locate(|it| element.image(it)).unwrap(), rng.random_range(0..18));
                assert_eq!(numbers.insert(number), colourings.insert(looks(&element)));
                let next = all.number(all.moved(all.key(number), turn));
                assert_eq!(
                    all.locate(|it| moves.perms()[turn].image(element.image(it))),
                    Some(next as u32)
                );
            }
        }
    }
}

#[test]
fn the_classes_of_a_necklace_are_its_bracelets() {
    // Three black beads of nine, which neighbours' swaps can put anywhere, make 7 bracelets (OEIS A001399).
    let swaps = (0..9).map(|at| (Perm::from_cycles([[at, (at + 1) % 9]]).unwrap(), 1));
    let moves = MoveSet::new(swaps);
    let symmetries =
        Symmetries::new(&moves, &PieceOrbits::new(&moves, &Goal::fixing(&Vec::from_iter(0..9))));
    assert_eq!(symmetries.perms().len(), 18);

    struct Beads<'a>(PermAction<'a>, &'a Symmetries);
    impl PuzzleAction for Beads<'_> {
        type State = Perm;
        fn home(&self) -> Perm {
            self.0.home()
        }
        fn moves(&self) -> usize {
            self.0.moves()
        }
        fn moved(&self, state: &Perm, turn: usize) -> Perm {
            self.0.moved(state, turn)
        }
        fn symmetries(&self) -> Vec<[usize; 2]> {
            self.0.symmetries()
        }
        fn conjugated(&self, state: &Perm, symmetry: usize) -> Perm {
            state * &self.1.perms()[symmetry]
        }
    }
    let beads = Beads(PermAction::new(&moves, &symmetries), &symmetries);
    let black = |state: &Perm| (0..3).map(|bead| 1 << state.image(bead)).sum();
    let classes = SymCoordinate::new(&beads, 1 << 9, black).unwrap();
    assert_eq!((classes.classes(), classes.reached()), (7, 84));
    assert_eq!(RawCoordinate::<u16>::new(&beads, 1 << 9, black).unwrap().reached(), 84);
}
