use cube::{Cube, Metric};
use itertools::Itertools;
use num_bigint::BigUint;

use super::*;
use crate::snapshot;

#[test]
fn positions_are_as_many_as_published() {
    let factorial = |n: u32| (1..=n).map(BigUint::from).product::<BigUint>();
    let (wings, centres) = (factorial(24), factorial(24) / 24u32.pow(6));
    let (even, odd) = (BigUint::from(3_674_160u32), BigUint::from(43_252_003_274_489_856_000u128));
    // Jaap Scherphuis's puzzle pages.
    let counts = [
        even.clone(),
        odd.clone(),
        &even * &wings * &centres,
        &odd * &wings * centres.pow(2),
        &even * wings.pow(2) * centres.pow(4),
        &odd * wings.pow(2) * centres.pow(6),
        &odd * 2048u32,
        75_582_720u32.into(),
        3_149_280u32.into(),
        factorial(20) * 3u32.pow(19) * factorial(30) * 2u32.pow(27),
        31_408_133_379_194_880_000_000u128.into(),
        11_958_666_854_400u64.into(),
    ];
    for (name, count) in Puzzle::BUILT_IN.iter().zip_eq(counts) {
        assert_eq!(built_in(name).positions().unwrap(), count, "{name}");
    }
}

#[test]
fn the_pocket_cube_grows_as_published_however_it_is_held() {
    // OEIS A079761 and A079762.
    let (pocket, half_turns) = (built_in("2x2x2"), [1, 9, 54, 321, 1847, 9992]);
    assert_eq!(spheres(Growth::new(&pocket).depth(5)), half_turns);
    assert_eq!(spheres(Growth::new(&pocket).moves("U D R L F B").depth(4)), half_turns[..5]);
    assert_eq!(
        spheres(Growth::new(&pocket).metric(Metric::Qtm).depth(5)),
        [1, 6, 27, 120, 534, 2256]
    );
}

#[test]
fn the_pyraminx_and_the_skewb_grow_as_published() {
    // Jaap Scherphuis's tables.
    let pyraminx = spheres(Growth::new(&built_in("pyraminx")).moves("⟨U, L, R, B⟩"));
    assert_eq!(pyraminx, [1, 8, 48, 288, 1728, 9896, 51808, 220111, 480467, 166276, 2457, 32]);
    assert_eq!(
        spheres(Growth::new(&built_in("skewb")).depth(6)),
        [1, 8, 48, 288, 1728, 10248, 59304]
    );
}

#[test]
fn the_3x3x3_agrees_with_the_cube_that_has_its_own_model() {
    let cube = built_in("3x3x3");
    for moves in (0..20).map(|number| random_moves(&cube, 25, number)) {
        let face = |letter| "URFDLB".chars().nth("WRGYOB".find(letter).unwrap()).unwrap();
        let shown: String = stickers(&cube, &moves).chars().map(face).collect();
        assert_eq!(shown, moves.parse::<Cube>().unwrap().facelets());
    }
}

#[test]
fn moves_that_mean_the_same_look_the_same() {
    for (name, moves, same) in [
        ("4x4x4", "Lw", "Rw x'"),
        ("5x5x5", "3r M' 2-3Uw", "R 2R 3R2 2U E'"),
        ("7x7x7", "3Bw 4Fw'", "z'"),
        ("supercube", "[x: U] M", "F R L' x'"),
        ("skewb", "[y: R]", "[y': L]"),
        ("pyraminx", "[Uv: L]", "R"),
        ("megaminx", "R++ D--", "DRv2 L2 Dv2' U2'"),
    ] {
        assert_eq!(net(&built_in(name), moves), net(&built_in(name), same), "{name}");
    }
}

#[test]
fn only_the_supercube_shows_a_turned_centre() {
    let half_turn = "(U R L U2 R' L')2";
    let is_solved = |name| built_in(name).is_solved(&built_in(name).position(half_turn).unwrap());
    assert!(is_solved("3x3x3") && !is_solved("supercube"));
    assert!(stickers(&built_in("supercube"), half_turn).starts_with("WWWWW↓"));
}

#[test]
fn every_picture_and_every_export_can_be_read_back() {
    // The Square-1 has its own tests, as it has no random moves.
    for puzzle in
        Puzzle::BUILT_IN.iter().filter(|&&name| name != "square1").map(|name| built_in(name))
    {
        let (moves, exported) =
            (random_moves(&puzzle, 40, 0), Puzzle::read(&puzzle.to_ron()).unwrap());
        // This shows every field of a definition, and so also one that an export would leave out.
        let fields =
            |it: &Puzzle| format!("{it:?}").split_once("names: Names").unwrap().0.to_owned();
        assert!(fields(&exported) == fields(&puzzle), "{}", puzzle.name());
        for text in [net(&puzzle, &moves), stickers(&puzzle, &moves)] {
            let read = exported.state(&text, None).unwrap();
            let back = exported.apply(&read, &format!("({moves})'")).unwrap();
            assert!(exported.is_solved(&back), "{}", puzzle.name());
        }
    }
}

#[test]
fn nets_look_as_they_did() {
    let cases = [
        ("4x4x4", "Rw U"),
        ("supercube", "R U2"),
        ("pyraminx", "U r"),
        ("skewb", "R"),
        ("megaminx", "U"),
    ];
    let nets =
        cases.map(|(name, moves)| format!("{name} {moves}\n{}", net(&built_in(name), moves)));
    snapshot("puzzle_nets", &nets.join("\n\n"));
    let pyraminx = built_in("pyraminx");
    snapshot(
        "pyraminx_svg",
        &pyraminx.picture(&pyraminx.position("U r").unwrap()).unwrap().svg().unwrap(),
    );
}

/// The count by Chris Hardwick's formula, and a solution with no chain.
#[test]
fn a_big_cube_is_counted_and_needs_no_chain() {
    let text = built_in("8x8x8").to_ron();
    let cube = Puzzle::read(&format!("{})", text.split_once("    chain: [").unwrap().0)).unwrap();
    let orders =
        |count: u32| (1..=count).map(num_bigint::BigUint::from).product::<num_bigint::BigUint>();
    let count = orders(7) * 3u32.pow(6) * orders(24).pow(3 + 9) / orders(4).pow(6 * 9);
    assert_eq!(cube.positions().unwrap(), count);
    let solver = Solver::builder(&cube).build().unwrap();
    let scramble = solver.scramble(solver.scrambling(), 1, 0).unwrap();
    let position = cube.apply(&cube.position("").unwrap(), &scramble).unwrap();
    let solution = solver.solve(&position).unwrap().to_string();
    assert!(cube.is_solved(&cube.apply(&position, &solution).unwrap()));
}
