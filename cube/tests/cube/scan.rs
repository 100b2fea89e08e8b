//! Cubes of known stickers, seen through a simulated camera or with some stickers hidden or changed.

use cube::puzzle::{Puzzle, PuzzleError};
use cube::{Face, Fault, Layout, ReadError, Reader};
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::facelets::{CORNERS, EDGES};

/// The face that each sticker belongs on, after random turns of outer blocks.
fn scrambled(size: usize, rng: &mut ChaCha8Rng) -> Vec<usize> {
    let mut turn = || match (Face::ALL.choose(rng).unwrap(), rng.random_range(1..=size / 2)) {
        (face, 1) => face.to_string(),
        (face, layers) => format!("{layers}{face}w"),
    };
    let puzzle = puzzle(size);
    let position = puzzle.position(&(0..99).map(|_| turn()).join(" ")).unwrap();
    let colours = puzzle.picture(&position).unwrap().stickers().unwrap();
    colours.chars().map(|colour| "WRGYOB".find(colour).unwrap()).collect()
}

fn letters(faces: &[usize]) -> String {
    faces.iter().map(|&face| b"URFDLB?"[face] as char).collect()
}

/// Readings under a warm lamp, with uneven shade and noise.
fn filmed(faces: &[usize], rng: &mut ChaCha8Rng) -> Vec<Option<[u8; 3]>> {
    let colours = [
        [230, 210, 170],
        [170, 20, 15],
        [40, 140, 50],
        [220, 190, 20],
        [230, 80, 15],
        [30, 60, 130],
    ];
    let mut read = |colour: [u8; 3]| {
        let shade = rng.random_range(0.65..1.0);
        Some(colour.map(|it| (f64::from(it) * shade + rng.random_range(0.0..6.0)) as u8))
    };
    faces.iter().map(|&face| read(colours[face])).collect()
}

fn json(readings: &[Option<[u8; 3]>]) -> String {
    serde_json::to_string(readings).unwrap()
}

fn puzzle(size: usize) -> Puzzle {
    Puzzle::built_in(&format!("{size}x{size}x{size}")).unwrap()
}

#[test]
fn a_scan_of_any_size_is_read_as_its_stickers_are() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for puzzle_size in 2..=7 {
        let puzzle = puzzle(puzzle_size);
        for _ in 0..5 {
            let faces = scrambled(puzzle_size, rng);
            let [seen, typed] = [json(&filmed(&faces, rng)), letters(&faces)].map(|text| {
                puzzle.picture(&puzzle.state(&text, None).unwrap()).unwrap().stickers()
            });
            assert_eq!(seen, typed);
        }
    }
}

#[test]
fn glare_and_an_unseen_sticker_are_mended_and_named() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for _ in 0..10 {
        let faces = scrambled(3, rng);
        let mut readings = filmed(&faces, rng);
        let blue = CORNERS.concat().into_iter().find(|&at| faces[at] == 5).unwrap();
        (readings[blue], readings[EDGES[3][0]]) = (Some([235, 215, 175]), None);
        let reading = Reader::new().read(&json(&readings)).unwrap();
        assert_eq!(reading.cube().facelets(), letters(&faces));
        assert!([blue, EDGES[3][0]].iter().all(|at| reading.doubtful().contains(at)));
        assert_eq!(reading.scheme(None), cube::Scheme::WESTERN);
    }
}

#[test]
fn a_twisted_corner_is_not_taken_for_three_bad_readings() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    let (mut faces, [a, b, c]) = (scrambled(3, rng), CORNERS[0]);
    (faces[a], faces[b], faces[c]) = (faces[b], faces[c], faces[a]);
    let Err(ReadError::Impossible(cube)) = Reader::new().read(&json(&filmed(&faces, rng))) else {
        panic!("it was read");
    };
    assert!(matches!(cube.fault(), Some(Fault::Orbit { twist: 1 | 2, .. })));
}

#[test]
fn scans_of_no_cube_are_refused() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    for size in [3, 4, 5] {
        let mut faces = scrambled(size, rng);
        let noise = faces.iter().map(|_| Some(rng.random())).collect_vec();
        let five = filmed(&faces.iter().map(|&face| face.min(4)).collect_vec(), rng);
        rand::seq::SliceRandom::shuffle(&mut faces[..], rng);
        for readings in [noise, five, filmed(&faces, rng), vec![Some([90; 3]); faces.len()]] {
            let outcome = puzzle(size).state(&json(&readings), None);
            assert!(matches!(outcome, Err(PuzzleError::Unreachable(_))), "{outcome:?}");
        }
    }
}

/// The parities of the edges' exchanges and of their flips, if each edge is there once.
fn edge_parities(faces: &[usize]) -> Option<[usize; 2]> {
    let found = EDGES.map(|[a, b]| {
        let mut sides = EDGES.iter().flat_map(|&[c, d]| [[c / 9, d / 9], [d / 9, c / 9]]);
        sides.position(|side| side == [faces[a], faces[b]])
    });
    let found: Vec<usize> = found.into_iter().collect::<Option<_>>()?;
    let exchanges = found.iter().tuple_combinations().filter(|(a, b)| a > b).count();
    let is_whole = found.iter().map(|side| side / 2).all_unique();
    is_whole.then(|| [exchanges % 2, found.iter().sum::<usize>() % 2])
}

#[test]
fn unknown_stickers_are_deduced_just_when_trying_every_colour_leaves_one_cube() {
    let (rng, mut outcomes) = (&mut ChaCha8Rng::seed_from_u64(5), Vec::new());
    for _ in 0..30 {
        let faces = scrambled(3, rng);
        // Hiding one side of each of some edges leaves a choice often enough.
        let hidden = EDGES.choose_multiple(rng, 5).map(|edge| edge[0]).collect_vec();
        let with = |colours: &[usize]| {
            let mut faces = faces.clone();
            hidden.iter().zip(colours).for_each(|(&at, &colour)| faces[at] = colour);
            faces
        };
        let orders = hidden.iter().map(|&at| faces[at]).permutations(hidden.len()).unique();
        let solvable = orders
            .map(|order| with(&order))
            .filter(|it| edge_parities(it) == edge_parities(&faces));
        let only = solvable.exactly_one().ok().map(|faces| letters(&faces));
        outcomes.push(only.is_some());
        let reading = Reader::new().layout(Layout::Urfdlb).read(&letters(&with(&[6; 5])));
        assert_eq!(reading.ok().map(|reading| reading.cube().facelets()), only);
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn a_misread_sticker_of_a_big_cube_is_among_those_named() {
    let rng = &mut ChaCha8Rng::seed_from_u64(6);
    for size in [2, 4, 5] {
        let (puzzle, each) = (puzzle(size), size * size);
        for _ in 0..10 {
            let (mut faces, at) = (scrambled(size, rng), rng.random_range(0..6 * each));
            let meant = letters(&faces[at..=at]);
            faces[at] = (faces[at] + rng.random_range(1..6)) % 6;
            let error = puzzle.state(&letters(&faces), None).unwrap_err().to_string();
            let side = ["top", "right", "front", "bottom", "left", "back"][at / each];
            let (row, column) = (at % each / size + 1, at % size + 1);
            let named = format!("row {row}, column {column} of the {side} face is `{meant}`");
            assert!(error.contains("one misread") && error.contains(&named), "{error}");
        }
    }
}
