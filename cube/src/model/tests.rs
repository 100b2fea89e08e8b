use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::geometry::{CORNERS, EDGES};
use permgroup::Perm;

fn moves(text: &str) -> Moves {
    text.parse().unwrap()
}

fn cube(text: &str) -> Cube {
    Cube::solved().apply(&moves(text))
}

#[test]
fn a_turn_moves_the_stickers_as_on_a_real_cube() {
    assert_eq!(cube("R").facelets(), "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB");
}

#[test]
fn sequences_have_their_known_orders() {
    for (text, order) in [("", 1), ("R U", 105), ("R U'", 63), ("R U2 D' B D'", 1260)] {
        assert_eq!(cube(text).order(), order, "{text}");
    }
}

#[test]
fn the_centres_name_the_faces() {
    for (text, same) in [("x y z", ""), ("M", "R L'"), ("Rw", "L"), ("y R y'", "B"), ("R y", "F")] {
        assert_eq!(cube(text), cube(same), "{text}");
    }
}

#[test]
fn turns_merge_across_their_axis() {
    for (text, merged) in [("R L R", "R2 L"), ("U R L R' L' U", "U2"), ("M x R M", "M2 x R")] {
        assert_eq!(moves(text).merged().to_string(), merged);
    }
}

#[test]
fn each_metric_counts_in_its_own_way() {
    let lengths = |text| [Metric::Htm, Metric::Qtm, Metric::Stm].map(|m| moves(text).length(m));
    assert_eq!(["R2", "M", "M2", "x"].map(lengths), [[1, 2, 1], [2, 2, 1], [2, 4, 1], [0; 3]]);
}

#[test]
fn random_cubes_are_solvable_and_even_handed() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut seen = [[0i32; 54]; 54];
    for _ in 0..12_000 {
        let cube = Cube::random(&mut rng);
        assert_eq!(Cube::from_perm(cube.perm().clone()).as_ref(), Ok(&cube));
        (0..54).for_each(|home| seen[home][cube.perm().image(home)] += 1);
    }
    for facelets in [CORNERS.as_flattened(), EDGES.as_flattened()] {
        for (&home, &place) in itertools::iproduct!(facelets, facelets) {
            assert!((seen[home][place] - 500).abs() < 110, "five standard deviations");
        }
    }
}

#[test]
fn impossible_permutations_are_refused_with_the_cause() {
    let fault = |cycles: &[&[usize]]| Cube::from_perm(Perm::from_cycles(cycles).unwrap());
    let orbit = |twist, flipped, swapped| Err(Fault::Orbit { twist, flipped, swapped });
    let [a, b, ..] = EDGES;
    assert_eq!(fault(&[&CORNERS[0]]), orbit(1, false, false));
    assert_eq!(fault(&[&a]), orbit(0, true, false));
    assert_eq!(fault(&[&[a[0], b[0]], &[a[1], b[1]]]), orbit(0, false, true));
    assert_eq!(fault(&[&[a[0], b[0]]]), Err(Fault::Torn));
    assert_eq!(fault(&[&CORNERS[0][..2]]), Err(Fault::NoSuchPiece(CORNERS[0].to_vec())));
}

#[test]
fn any_moves_are_undone_by_face_turns_about_the_centres() {
    for text in ["R M U", "x y R Fw' S2 E z' D", "[Rw U, M'] y2 Lw B"] {
        let moves: Moves = text.parse().unwrap();
        let (cube, undoing) = (Cube::solved().apply(&moves), moves.inverse().about_centres());
        assert!(undoing.turns().is_some() && cube.apply(&undoing).is_solved(), "{text}");
    }
}
