use itertools::{Itertools, iproduct};
use magic::{
    Clues, Completions, Conditions, Difficulty, Error, Format, Handout, Kind, Leaf, Made, Number,
    Numbers, RationalSquare, Recipe, Square,
};
use permgroup::{Control, Shard};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn among(numbers: &str) -> Conditions {
    Conditions::new().numbers(numbers.parse().unwrap())
}

fn clues_of(cells: &[Option<i64>]) -> Clues {
    let cells = cells.iter().map(|cell| cell.map(Number::from)).collect_vec();
    Clues::from_rows(cells.chunks(cells.len().isqrt())).unwrap()
}

/// The completion, which must be magic, keep the clues and repeat no number.
fn filled(conditions: &Conditions, clues: &Clues) -> RationalSquare {
    let square = conditions.fill(clues, &Control::new()).unwrap();
    assert!(square.numerators().is_magic() && square.numerators().cells().iter().all_unique());
    assert!(
        clues
            .cells()
            .zip(square.rows().flatten())
            .all(|(clue, cell)| clue.is_none_or(|clue| clue == cell))
    );
    square
}

fn count(conditions: &Conditions, clues: &Clues) -> u64 {
    conditions.tally(clues, Shard::WHOLE, &Control::new()).unwrap().count
}

fn made(recipe: Recipe, numbers: Option<Numbers>, sum: Option<i64>) -> Result<Square, Error> {
    let square = match recipe.build_with(numbers, sum.map(Number::from), &Control::new())? {
        Made::Rule(construction) => construction.square()?,
        Made::Held(square) => square.numerators().clone(),
    };
    assert!(square.is_magic() && square.cells().iter().all_unique());
    assert!(sum.is_none_or(|sum| square.diagnose().constant() == sum.into()));
    Ok(square)
}

#[test]
fn order_three_agrees_with_lucas_s_formula() {
    let (control, mut rng) = (Control::new(), ChaCha8Rng::seed_from_u64(1));
    let primes = (2..130).filter(|&p| (2..p).all(|d| p % d != 0)).collect_vec();
    let sets = [
        (-6..=9).collect_vec(),
        primes,
        (1..40).filter(|x| x % 5 != 0).map(|x| 3 * x + 1).collect(),
    ];
    for set in sets {
        let lucas = |(&c, &x, &y): (&i64, &i64, &i64)| {
            let (a, b) = (x - c, y - c);
            [c + a, c - a - b, c + b, c - a + b, c, c + a - b, c - b, c + a + b, c - a]
        };
        let all = iproduct!(&set, &set, &set).map(lucas);
        let all = all
            .filter(|cells| cells.iter().all_unique() && cells.iter().all(|x| set.contains(x)))
            .collect_vec();
        let conditions = among(&set.iter().join(","));
        for _ in 0..300 {
            let source = all[rng.random_range(0..all.len())];
            let mut cells = source.map(|cell| rng.random_bool(0.2).then_some(cell));
            cells.swap(rng.random_range(0..9), rng.random_range(0..9));
            let fits = |square: &&[i64; 9]| {
                cells.iter().zip(*square).all(|(clue, cell)| clue.is_none_or(|clue| clue == *cell))
            };
            let (clues, expected) = (clues_of(&cells), all.iter().filter(fits).count() as u64);
            assert_eq!(count(&conditions, &clues), expected, "{clues}");
            match (conditions.complete(&clues, &control), expected) {
                (Err(Error::NoCompletion(_)), 0) => {}
                (Ok(found), 1) => assert_eq!(found.completions, Completions::One),
                (Ok(found), 2..) => assert_eq!(found.completions, Completions::Many),
                other => panic!("{clues}: {other:?}"),
            }
        }
    }
}

#[test]
fn a_spare_number_that_cannot_be_used_leaves_frenicle_s_count() {
    let (blank, list) = (clues_of(&[None; 16]), (1..=16).chain([100]).join(","));
    assert_eq!(count(&among(&list), &blank), 8 * 880);
    assert_eq!(count(&among("positive").sum(34), &blank), 8 * 880);
    assert_eq!(count(&among("positive").sum(34).kind(Kind::Pandiagonal), &blank), 8 * 48);
    let part = |index| {
        among(&list).tally(&blank, Shard::new(index, 3).unwrap(), &Control::new()).unwrap().count
    };
    assert_eq!((0..3).map(part).sum::<u64>(), 8 * 880);
    assert_eq!(among("any").tally(&blank, Shard::WHOLE, &Control::new()), Err(Error::Infinite));
}

#[test]
fn squares_of_each_set_are_completed_from_some_of_their_cells() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (n, kept) in iproduct!(4..=7_usize, [0.2, 0.6]) {
        for set in ["any", "positive", "primes", &format!("-3..{}", n * n)] {
            let source =
                made(Recipe::new(n).random(rng.random()), Some(set.parse().unwrap()), None)
                    .unwrap();
            let cells = source
                .cells()
                .iter()
                .map(|&cell| rng.random_bool(kept).then_some(cell))
                .collect_vec();
            let square = filled(&among(set), &clues_of(&cells));
            let is_member = |&x: &i64| match set {
                "any" => true,
                "positive" => x > 0,
                "primes" => x > 1 && (2..x).all(|d| x % d != 0),
                _ => (-3..=(n * n) as i64).contains(&x),
            };
            assert!(square.numerators().cells().iter().all(is_member), "{set}\n{square}");
        }
    }
}

#[test]
fn ramanujan_s_top_row_gets_no_needless_negatives() {
    let square = filled(&among("any"), &"22 12 18 87; . . . .; . . . .; . . . .".parse().unwrap());
    assert!(square.numerators().cells().iter().all(|&cell| cell > 0));
}

#[test]
fn fractions_are_completed_exactly() {
    for (conditions, clues, expected) in [
        (among("any"), "4 0.5 .; . 2.5 .; . . .", "4 0.5 3; 1.5 2.5 3.5; 2 4.5 1"),
        (
            Conditions::new().sum(1),
            "8/15 1/15 .; . . .; . . .",
            "8/15 1/15 2/5; 1/5 1/3 7/15; 4/15 3/5 2/15",
        ),
        (
            among("fractions").sum(31),
            "13 6 .; . . .; . . .",
            "13 6 12; 28/3 31/3 34/3; 26/3 44/3 23/3",
        ),
        (among("0.5..4.5"), "4 . .; . . 3.5; . . .", "4 0.5 3; 1.5 2.5 3.5; 2 4.5 1"),
    ] {
        assert_eq!(filled(&conditions, &clues.parse().unwrap()), expected.parse().unwrap());
    }
}

#[test]
fn the_reason_for_no_completion_is_given() {
    for (conditions, clues, reason) in [
        (Conditions::new().sum(31), ". . .; . . .; . . .", "row 2, column 2 would hold 31/3"),
        (among("any"), "5 . .; . 5 .; . . .", "5 is given twice"),
        (Conditions::new().sum(15), "5 . .; . . .; . . .", "would hold 5, as row 1, column 1 does"),
        (among("positive"), "20 . .; . 5 .; . . .", "would hold -10"),
        (among("primes"), "2 . .; . . .; . . .", "the only even prime"),
        (
            among("primes").sum(121),
            ". . . .; . . . .; . . . .; . . . .",
            "cannot all have the sum 121",
        ),
        (among("positive").sum(33), ". . . .; . . . .; . . . .; . . . .", "the least 16 numbers"),
        (among("1..8"), ". . .; . . .; . . .", "are only 8"),
        (among("1,2,3,4,5,6,7,8,10"), ". . .; . . .; . . .", "cannot share equally"),
        (among("any"), ". .; . .", "the same number"),
    ] {
        let error = conditions.fill(&clues.parse().unwrap(), &Control::new()).unwrap_err();
        assert!(matches!(&error, Error::NoCompletion(why) if why.contains(reason)), "{error}");
    }
}

#[test]
fn sums_that_are_out_of_reach_only_together_are_refused() {
    // All rows, less the border's four lines and the diagonals, leave eight cells with twice the corners' sum.
    let clues = format!("1 . . . . 2; {} 3 . . . . 4", ". . . . . .;".repeat(4)).parse().unwrap();
    for conditions in [Conditions::new(), among("1..40"), among("positive").sum(120)] {
        let outcome = conditions.fill(&clues, &Control::new());
        assert!(matches!(outcome, Err(Error::NoCompletion(_))), "{outcome:?}");
    }
}

#[test]
fn every_sum_from_the_least_gets_positive_numbers() {
    for n in (4..=10).chain([17, 18, 40]) {
        let least = n * (n * n + 1) / 2;
        for sum in (least..least + n + 2).chain([least + 1_000_003]) {
            let square = made(Recipe::new(n as usize), None, Some(sum)).unwrap();
            assert!(square.cells().iter().all(|&cell| cell > 0), "{square}");
        }
        let refused = made(Recipe::new(n as usize), Some(Numbers::Positive), Some(least - 1));
        assert!(matches!(refused, Err(Error::NoSquare(_))), "{refused:?}");
    }
}

#[test]
fn each_puzzle_of_a_handout_has_one_answer() {
    use Difficulty::*;
    let control = Control::new();
    let choices = [
        Conditions::new(),
        Conditions::new().sum(60),
        among("primes"),
        among("-10..10"),
        among("0.5..12"),
    ];
    for (conditions, n, difficulty) in iproduct!(&choices, [3, 4], [Easy, Medium, Hard]) {
        let handout = Handout::new(n, 3, conditions, difficulty, 5, &control).unwrap();
        assert!(
            handout.exercises().iter().map(|exercise| exercise.clues().to_string()).all_unique()
        );
        for exercise in handout.exercises() {
            let (clues, steps) = (exercise.clues(), exercise.steps().len());
            let blanks = clues.cells().filter(Option::is_none).count();
            assert_eq!(
                (count(conditions, &clues), &filled(conditions, &clues)),
                (1, exercise.answer())
            );
            assert!(blanks > n && (steps >= blanks) == (difficulty == Easy), "{clues}");
        }
    }
}

#[test]
fn a_handout_prints_its_puzzles_and_their_steps() {
    let handout =
        Handout::new(3, 2, &among("-9..9"), Difficulty::Easy, 1, &Control::new()).unwrap();
    let mut text = Vec::new();
    for format in [Format::Text, Format::Json, Format::Latex] {
        format.write_handout(&handout, &[Leaf::Puzzles, Leaf::Answers], &mut text).unwrap();
    }
    crate::snapshot("handout", str::from_utf8(&text).unwrap());
}
