use itertools::Itertools;
use rand::{Rng, SeedableRng};

use super::*;
use crate::snapshot;

/// [`WHEELS`], with A's twists on the slots where its pieces arrive.
const AS_JSON: &str = r#"{
  "name": "Wheels",
  "orbits": [
    { "orbitName": "BIG", "numPieces": 4, "numOrientations": 3 },
    { "orbitName": "SMALL", "numPieces": 3, "numOrientations": 1 }
  ],
  "defaultPattern": { "SMALL": { "pieces": [0, 0, 1], "orientation": [0, 0, 0] } },
  "moves": {
    "A": { "BIG": { "permutation": [1, 2, 0, 3], "orientationDelta": [2, 0, 1, 0] } },
    "B": { "BIG": { "permutation": [0, 3, 1, 2] }, "SMALL": { "permutation": [1, 2, 0] } }
  },
  "derivedMoves": { "D": "C2", "C": "[A, B]" }
}"#;

fn read(text: &str) -> Puzzle {
    Puzzle::read(text).unwrap()
}

fn refusal(text: &str) -> String {
    Puzzle::read(text).unwrap_err().to_string()
}

#[test]
fn the_formats_index_orientations_each_in_its_own_way() {
    let transformation = WHEELS
        .replace("Move A\nBIG\n2 3 1 4\n1 2 0 0", "MoveTransformation A\nBIG\n1 2 0 3\n2 0 1 0");
    for text in
        [WHEELS, &transformation, AS_JSON, &read(WHEELS).to_ron(), &WHEELS.replace('\n', "\r\n")]
    {
        // Piece 2 arrives in slot 1, with the twist that the ksolve text lists second.
        assert_eq!(net(&read(text), "A"), "BIG\n2 3 1 4\n2 0 1 0\nSMALL\n1 1 2");
        assert_eq!(net(&read(text), "A B A' B2"), net(&read(WHEELS), "A B A' B2"));
    }
}

#[test]
fn moves_may_be_defined_by_later_ones() {
    let sequences =
        read(&format!("{WHEELS}MoveSequence D C C\nMoveSequence C A B A' B'\nMoveAlias E D"));
    assert_eq!(net(&sequences, "E"), net(&read(AS_JSON), "D"));
    assert_eq!(sequences.moves().join(" "), "A B D C");
}

/// The names are the examples of twsearch's `docs/architecture.md`.
#[test]
fn twsearchs_rotations_may_be_written_but_are_no_moves() {
    let names = ["Uv", "FRBv", "Z_Av", "x'", "y", "z2", "X", "F", "xx", "T", "v", "2Uv"];
    let moves = names.map(|name| format!("Move {name}\nBIG\n2 1 4 3\nEnd\n")).concat();
    let puzzle = read(&format!("{WHEELS}{moves}MoveSequence Lv y A"));
    assert_eq!(puzzle.moves().join(" "), "A B X F xx T v 2Uv");
    assert_eq!(net(&puzzle, "Lv"), net(&puzzle, "X A"));
    assert_eq!(read(&puzzle.to_ron()).moves().count(), 8);
}

#[test]
fn a_move_that_ends_in_an_illegal_position_is_refused_at_its_place() {
    // A puts piece 2 in slot 1, twisted; B twice puts the odd small piece in slot 1.
    let ksolve = read(&format!("{WHEELS}Illegal BIG 1 2 4\nIllegal SMALL 1 2"));
    for puzzle in [read(&ksolve.to_ron()), ksolve] {
        let blocked = |moves| match puzzle.position(moves) {
            Err(cube::puzzle::PuzzleError::Text(error)) => Some(error.span().start),
            other => other.map(|_| None).unwrap(),
        };
        let found = ["A", "A2", "A2 A2", "B", "B B", "B2", "(B B')2 [B: A]"].map(blocked);
        assert_eq!(found, [Some(0), None, Some(3), None, Some(2), Some(0), Some(12)]);
        assert!(puzzle.state("BIG\n2 1 3 4", None).is_err());
    }
}

#[test]
fn orientations_that_cannot_be_seen_do_not_count() {
    let dial = |visible: &str| {
        read(&format!(
            r#"{{"orbits": [{{"orbitName": "P", "numPieces": 2, "numOrientations": 4}}],
                "defaultPattern": {{"P": {{"orientationMod": {visible}}}}},
                "moves": {{"A": {{"P": {{"orientationDelta": [1, 0]}}}}, "S": {{"P": {{"permutation": [1, 0]}}}}}}}}"#
        ))
    };
    let counts = ["[0, 0]", "[2, 0]", "[2, 1]", "[1, 1]"]
        .map(|visible| spheres(Growth::new(&dial(visible))).iter().sum::<u64>());
    assert_eq!(counts, [2 * 4 * 4, 2 * 2 * 4, 2 * 2, 2]);
    // A4 on the large pieces and three places for the odd small one, whatever the moves twist.
    let twisting = WHEELS.replace("1 2 0 0", "1 0 0 0");
    let unseen = twisting.replace("Solved\n", "Solved\nBIG\n1 2 3 4\n? ? ? ?\n");
    assert_eq!(read(&unseen).positions().unwrap(), 36u32.into());
    assert!(read(&twisting).positions().unwrap() > 36u32.into());
}

#[test]
fn a_state_is_read_in_either_format() {
    let wheels = read(&WHEELS.replace("Solved\n", "Solved\nBIG\n4 3 2 1\n0 1 2 0\n"));
    let shown = net(&wheels, "A B");
    assert_eq!(shown, "BIG\n3 1 2 4\n0 0 2 1\nSMALL\n1 2 1");
    let json = r#"{"BIG": {"pieces": [2, 0, 1, 3], "orientation": [0, 0, 2, 1]}, "SMALL": {"pieces": [0, 1, 0]}}"#;
    for text in [&shown, &format!("Scramble mine\n{shown}\nEnd"), json] {
        assert_eq!(wheels.picture(&wheels.state(text, None).unwrap()).unwrap().to_string(), shown);
    }
}

#[test]
fn what_cubing_js_adds_to_a_definition_or_a_pattern_is_read() {
    let described =
        AS_JSON.replace("[2, 0, 1, 0]", "[-1, 0, -2, 0]").replace("\"B\":", "\"Bv\": {}, \"B\":");
    let described = described.replacen('{', r#"{"experimentalPuzzleDescription": "c f 0","#, 1);
    let puzzle = read(&format!(r#"{{"definition": {described}}}"#));
    assert_eq!(puzzle.moves().join(" "), "A B");
    assert_eq!(net(&puzzle, "A B"), net(&read(WHEELS), "A B"));
    let pattern =
        r#"{"experimentalPuzzleName": "Wheels", "patternData": {"SMALL": {"pieces": [0, 1, 0]}}}"#;
    assert!(
        puzzle
            .picture(&puzzle.state(pattern, None).unwrap())
            .unwrap()
            .to_string()
            .ends_with("1 2 1")
    );
    assert!(refusal(&AS_JSON.replace("defaultPattern", "defaultPatern")).contains("defaultPatern"));
}

#[test]
fn moves_are_read_as_other_programs_write_them() {
    for (name, text, plain) in [
        (
            "4x4x4",
            "https://alpha.twizzle.net/edit/?puzzle=4x4x4&alg=Rw+U&setup-anchor=end",
            "U' Rw'",
        ),
        ("megaminx", "https://alpha.twizzle.net/edit/?puzzle=megaminx&alg=R%2B%2B+BR", "R++ BR"),
        ("4x4x4", "m e' s2 Uv", "2L 2R' 2U 2D' 2F2 2B2 y"),
        ("5x5x5", "m", "2L M 2R'"),
        ("skewb", "1. 4.56   R U'   @2024-01-01", "R U'"),
        ("skewb", "RUR'U'", "R U R' U'"),
        ("2x2x2", "ScrambleAlg short\n  R U\n  F\nEnd\n", "R U F"),
    ] {
        assert_eq!(stickers(&built_in(name), text), stickers(&built_in(name), plain), "{text}");
    }
    for (name, text, cause) in [
        ("megaminx", "U DBR'", "`DBR` is not a move"),
        ("skewb", "UR", "`UR` is not a move"),
        ("skewb", "https://alpha.twizzle.net/edit/?puzzle=skewb&alg=R+UL%27", "`UL` is not a move"),
        ("skewb", "https://alpha.twizzle.net/edit/?alg=R", "another puzzle, the 3x3x3"),
    ] {
        assert!(built_in(name).position(text).unwrap_err().to_string().contains(cause), "{text}");
    }
    let notes = ["Rw r'", "Rw 2R'"].map(|text| built_in("4x4x4").note(text));
    assert_eq!(notes, [Some(cube::Note::MixedWide), None]);
}

#[test]
fn a_power_is_never_written_as_another_moves_name() {
    let ring =
        read("Set P 5 1\nSolved\nEnd\nMove A\nP\n2 3 4 5 1\nEnd\nMove A2\nP\n2 1 3 4 5\nEnd");
    let solution = Solver::builder(&ring).build().unwrap().solve(&ring.position("A' A'").unwrap());
    assert_eq!(solution.unwrap().to_string(), "A^2");
}

#[test]
fn faults_are_named() {
    let ron = read(WHEELS).to_ron();
    let with = |field: &str| ron.replace("version: 1,", &format!("version: 1, {field},"));
    let faults = [
        String::new(),
        format!("{WHEELS}Illegal BIG 1 1"),
        format!("{WHEELS}Illegal BIG 5 1"),
        format!("{WHEELS}Illegal SMALL 1 3"),
        format!("{WHEELS}Block\nBIG\n1 2\nEnd"),
        format!("{WHEELS}MoveAlias C D\nMoveAlias D C"),
        format!("{WHEELS}Move A\nEnd"),
        WHEELS.replace("2 3 1 4", "2 2 1 4"),
        WHEELS.replace("1 2 0 0", "1 3 0 0"),
        WHEELS.replace("1 1 2", "1 2"),
        WHEELS.replace("BIG 4 3", "BIG 4000 3000"),
        WHEELS.replace("SMALL #", "TINY #"),
        WHEELS.trim_end_matches("End\n").into(),
        AS_JSON.replace("[1, 2, 0, 3]", "[1, 2, 4, 3]"),
        AS_JSON.replace("orientationDelta", "orientation"),
        AS_JSON.replace("\"B\":", "\"A\":"),
        AS_JSON.replace("[A, B]", "[A, Q]"),
        ron.replace("version: 1", "version: 2, future: true"),
        with("bandaged: true"),
        with("cube: 3"),
        with("chain: [(moves: \"A\", tables: [[Places(\"HUGE\")]])]"),
        with("drawing: (cell: (1, 1), colours: [('A', \"\\\"><x\")], stickers: [])"),
    ];
    snapshot("puzzle_faults", &faults.iter().map(|text| refusal(text)).join("\n"));
    snapshot("puzzle_ron", &ron);
}

#[test]
fn a_name_stays_text_in_a_picture() {
    let skewb = read(&built_in("skewb").to_ron().replace("\"skewb\"", "\"<script>&\""));
    let svg = skewb.picture(&skewb.position("").unwrap()).unwrap().svg().unwrap();
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains("<script"));
}

#[test]
fn damaged_definitions_are_read_or_refused() {
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let samples =
        [WHEELS.into(), AS_JSON.into(), read(AS_JSON).to_ron(), built_in("pyraminx").to_ron()];
    let scraps =
        ["0", "1", "3", "99999999999999999999", "?", "-", "\n", " ", "é", "\"", "End", "A", ""];
    let mut accepted = 0;
    for sample in samples.iter().cycle().take(2000) {
        let mut text: String = sample.clone();
        let at = rng.random_range(0..text.len() - 3);
        text.replace_range(
            at..at + rng.random_range(0..3),
            scraps[rng.random_range(0..scraps.len())],
        );
        let Ok(puzzle) = Puzzle::read(&text) else { continue };
        let first = puzzle.moves().next().unwrap();
        assert_eq!(net(&read(&puzzle.to_ron()), first), net(&puzzle, first), "{text}");
        accepted += 1;
    }
    assert!((100..1500).contains(&accepted), "{accepted}");
}
