use itertools::{Itertools, iproduct};
use magic::{Census, Difficulty, Error, Kind, Partial, Recipe, Square, Worksheet};
use permgroup::{Control, Shard};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn fits(square: &Square, partial: &Partial) -> bool {
    partial
        .givens()
        .cells()
        .iter()
        .zip(square.cells())
        .all(|(&given, &cell)| given == 0 || given == cell)
}

/// Keeps each cell with the given chance.
fn thinned(square: &Square, kept: f64, rng: &mut impl Rng) -> Vec<i64> {
    square.cells().iter().map(|&cell| if rng.random_bool(kept) { cell } else { 0 }).collect()
}

fn partial(cells: &[i64]) -> Partial {
    Partial::new(Square::from_rows(cells.chunks(cells.len().isqrt())).unwrap())
}

#[test]
fn completions_of_order_four_are_those_among_all_its_squares() {
    let (control, mut rng) = (Control::new(), ChaCha8Rng::seed_from_u64(1));
    let view = |(square, turn): (Square, usize)| {
        let flip = |x: usize, bit: usize| if turn & bit == 0 { x } else { 3 - x };
        let cell = |(r, c)| if turn & 4 == 0 { square[(r, c)] } else { square[(c, r)] };
        let cells =
            iproduct!(0..4, 0..4).map(|(r, c)| cell((flip(r, 1), flip(c, 2)))).collect_vec();
        Square::from_rows(cells.chunks(4)).unwrap()
    };
    let all = iproduct!(Census::new(4).list(&control).unwrap(), 0..8).map(view).collect_vec();
    for square in all.iter().step_by(29) {
        let mut cells = thinned(square, 0.25, &mut rng);
        cells.swap(rng.random_range(0..16), rng.random_range(0..16));
        let puzzle = partial(&cells);
        let expected = all.iter().filter(|square| fits(square, &puzzle)).collect_vec();
        assert_eq!(puzzle.count(None, Shard::WHOLE, &control), Ok(expected.len() as u64));
        match puzzle.complete(None, &control) {
            Ok(square) => assert!(expected.contains(&&square)),
            Err(error) => assert!(expected.is_empty() && matches!(error, Error::NoCompletion(_))),
        }
    }
}

#[test]
fn sparse_and_dense_squares_are_completed() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (n, kept) in iproduct!([1, 3, 5, 6, 8, 9, 12, 17], [0.0, 0.2, 0.85, 1.0]) {
        let square = Recipe::new(n).random(1).build().unwrap().square().unwrap();
        let puzzle = partial(&thinned(&square, kept, &mut rng));
        let filled = puzzle.complete(None, &Control::new()).unwrap();
        assert!(filled.is_magic() && filled.is_normal() && fits(&filled, &puzzle), "{puzzle}");
    }
}

#[test]
fn a_completion_has_the_kind_asked_for() {
    for (&kind, n) in Kind::ALL.iter().zip([7, 5, 8, 7]) {
        assert!(partial(&vec![0; n * n]).complete(Some(kind), &Control::new()).unwrap().is(kind));
    }
}

#[test]
fn a_plain_conflict_is_named() {
    for (text, reason) in [
        ("1 . .; . 1 .; . . .", "1 is given twice"),
        ("10 . .; . . .; . . .", "10 is not among the numbers 1 to 9"),
        (". . .; 1 2 3; . . .", "row 2 is full and does not add up to 15"),
    ] {
        let outcome = text.parse::<Partial>().unwrap().complete(None, &Control::new());
        assert_eq!(outcome, Err(Error::NoCompletion(reason.into())));
    }
}

#[test]
fn a_worksheet_has_one_answer() {
    use Difficulty::*;
    let control = Control::new();
    for (n, difficulty) in iproduct!(3..=7, [Easy, Medium, Hard]) {
        let sheet = Worksheet::new(n, difficulty, 3, &control).unwrap();
        assert!(sheet.answer().is_magic() && fits(sheet.answer(), sheet.puzzle()));
        assert!(sheet.puzzle().givens().cells().iter().filter(|&&cell| cell == 0).count() > n);
        assert_eq!(sheet.puzzle().count(None, Shard::WHOLE, &control), Ok(1));
    }
}

#[test]
fn a_seed_picks_the_same_worksheet_everywhere() {
    let sheet = Worksheet::new(5, Difficulty::Medium, 1, &Control::new()).unwrap();
    crate::snapshot("worksheet", &format!("{}\n\n{}", sheet.puzzle(), sheet.answer()));
}
