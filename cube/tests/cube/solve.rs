use std::time::Duration;

use cube::*;
use itertools::Itertools;
use permgroup::Control;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::facelets::axis;

const SUPERFLIP: &str = "UBULURUFURURFRBRDRFUFLFRFDFDFDLDRDBDLULBLFLDLBUBRBLBDB";

fn cube(text: &str) -> Cube {
    text.parse().unwrap()
}

fn random_cubes(count: usize) -> Vec<Cube> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    (0..count).map(|_| Cube::random(&mut rng)).collect()
}

fn turns(faces: &str) -> Vec<Turn> {
    faces.parse::<Moves>().unwrap().turns().unwrap()
}

fn scrambled(choices: &[Turn], length: usize, seed: u64) -> Cube {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    Cube::solved().apply(&(0..length).map(|_| *choices.choose(&mut rng).unwrap()).collect())
}

fn optimal() -> SolverBuilder {
    Solver::builder().method(Method::Optimal).memory(64 << 20)
}

/// A solution, replayed here as well.
fn solved(solver: &Solver, cube: &Cube) -> Solution {
    let solution = solver.solve(cube).unwrap();
    assert!(cube.apply(solution.moves()).is_solved());
    solution
}

#[test]
fn thistlethwaites_steps_have_the_published_sizes_and_depths() {
    let steps = ChainStep::all().unwrap();
    let sizes = steps.iter().map(|step| (step.spheres().iter().sum(), step.spheres().len() - 1));
    assert_eq!(sizes.collect_vec(), [(2048u64, 7), (1_082_565, 10), (29_400, 13), (663_552, 15)]);
    let row = |step: &ChainStep| format!("{}: {:?}", step.generators().join(" "), step.spheres());
    crate::snapshot("chain", &steps.iter().map(row).join("\n"));
}

#[test]
fn each_of_thistlethwaites_stages_reaches_its_group() {
    let (solver, mut total) =
        (Solver::builder().method(Method::Thistlethwaite).build().unwrap(), 0);
    for mut cube in random_cubes(2000) {
        let solution = solved(&solver, &cube);
        for (stage, group) in solution.stages().iter().zip_eq(1..=4) {
            cube = cube.apply(stage.moves());
            assert!(cube.thistlethwaite_group() >= group);
        }
        assert_eq!(*solution.moves(), solution.moves().merged());
        total += solution.length();
    }
    assert!(total <= 63_000, "the mean is at most 31.5");
}

#[test]
fn two_phases_need_at_most_twenty_moves() {
    let solver = Solver::new().unwrap();
    assert!(random_cubes(200).iter().all(|cube| solved(&solver, cube).length() <= 20));
    let superflip = solved(&solver, &cube(SUPERFLIP));
    assert!(superflip.length() == 20 && !superflip.is_optimal());
}

#[test]
fn both_searches_agree_on_easy_cubes() {
    let (quick, patient) = (Solver::new().unwrap(), optimal().build().unwrap());
    for seed in 0..60 {
        let cube = scrambled(&Turn::ALL, 1 + seed as usize % 10, seed);
        // A list comes from the deepening search alone.
        let shortest = patient.solve_many(&cube, 2).unwrap().remove(0);
        assert_eq!(solved(&quick, &cube).length(), shortest.length());
    }
}

#[test]
fn cubes_in_and_near_the_subgroup_are_no_harder() {
    let (quick, patient) = (Solver::new().unwrap(), optimal().build().unwrap());
    let domino = turns("U U2 U' D D2 D' R2 L2 F2 B2");
    for (seed, last) in (0..12).zip(["", "R", "F' U"].into_iter().cycle()) {
        let scrambled = |length| scrambled(&domino, length, seed).apply(&last.parse().unwrap());
        let easy = scrambled(10 - last.split_whitespace().count());
        let (found, shortest) = (solved(&quick, &easy), patient.solve_many(&easy, 2).unwrap());
        assert_eq!((found.length(), found.is_optimal()), (shortest[0].length(), true));
        assert!(solved(&quick, &scrambled(100)).length() <= 20);
    }
}

#[test]
fn patterns_have_their_published_distances() {
    // From Michael Reid's list of patterns: pons asinorum, four spots, six spots, a cube in a cube.
    let patterns = [
        ("U2 D2 F2 B2 L2 R2", Metric::Htm, 6),
        ("U2 D2 F2 B2 L2 R2", Metric::Qtm, 12),
        ("F2 B2 U D' R2 L2 U D'", Metric::Qtm, 12),
        ("U D' R L' F B' U D'", Metric::Htm, 8),
        ("F L F U' R U F2 L2 U' L' B D' B' L2 U", Metric::Htm, 15),
    ];
    for (moves, metric, distance) in patterns {
        let solution = solved(&optimal().metric(metric).build().unwrap(), &cube(moves));
        assert_eq!((solution.length(), solution.is_optimal()), (distance, true), "{moves}");
    }
}

#[test]
fn all_shortest_solutions_are_those_of_a_plain_enumeration() {
    let in_order = |(a, b): (&Turn, &Turn)| axis(a.face()) != axis(b.face()) || a.face() < b.face();
    let sequences = (0..4).map(|_| Turn::ALL).multi_cartesian_product();
    let by_cube = sequences
        .filter(|turns| turns.iter().tuple_windows().all(in_order))
        .map(Moves::from_iter)
        .into_group_map_by(|moves| Cube::solved().apply(moves).inverse());
    assert_eq!(by_cube.len(), 43_239, "the published number of cubes at distance four");
    let solver = optimal().build().unwrap();
    for (cube, expected) in by_cube.iter().filter(|(_, ways)| ways.len() > 1) {
        let found = solver.solve_many(cube, 100).unwrap();
        assert_eq!(found.iter().map(Solution::moves).collect_vec(), expected.iter().collect_vec());
    }
}

#[test]
fn shards_share_out_the_solutions() {
    let cube = cube("R U R' U R U2 R' U2");
    let all = optimal().build().unwrap().solve_many(&cube, 1000).unwrap();
    let shard = |index| {
        optimal()
            .max_length(all[0].length())
            .shard(permgroup::Shard::new(index, 3).unwrap())
            .build()
            .unwrap()
    };
    let parts = (0..3).flat_map(|index| shard(index).solve_many(&cube, 1000).unwrap_or_default());
    let texts =
        |solutions: Vec<Solution>| solutions.iter().map(ToString::to_string).sorted().collect_vec();
    assert_eq!(texts(parts.collect()), texts(all));
}

#[test]
fn a_limit_is_met_or_proved_out_of_reach() {
    let cube = cube("R U F2 D' L B2 U' R2 F D2 L' B");
    let within = |most| optimal().max_length(most).build().unwrap().solve(&cube);
    assert_eq!(within(12).unwrap().length(), 12);
    assert!(matches!(within(11), Err(SolveError::NoneWithin(11))));
    let short = Solver::builder().max_length(19).build().unwrap();
    assert!(random_cubes(3).iter().all(|cube| solved(&short, cube).length() <= 19));
}

#[test]
fn a_search_that_is_cut_short_claims_only_what_it_proved() {
    let solver = optimal().time(Duration::from_millis(50)).build().unwrap();
    let solution = solved(&solver, &cube(SUPERFLIP));
    assert!(!solution.is_optimal() && (11..20).contains(&solution.lower_bound()));
    let control = Control::new();
    control.stop();
    assert!(optimal().control(control).build().unwrap().solve(&cube(SUPERFLIP)).is_err());
}

#[test]
fn chosen_moves_are_kept_to() {
    for (faces, metric) in
        [("R U", Metric::Htm), ("R U F L D", Metric::Htm), ("U R2 F2", Metric::Qtm)]
    {
        let solver = Solver::builder().turns(turns(faces)).metric(metric).build().unwrap();
        let solution = solved(&solver, &scrambled(&turns(faces), 60, 3));
        let is_allowed = |turn: &Turn| {
            turns(faces).iter().any(|given| {
                given == turn || (given.face() == turn.face() && given.quarters() == 1)
            })
        };
        assert!(solution.moves().turns().unwrap().iter().all(is_allowed), "{solution}");
    }
    let solver = optimal().turns(turns("R U")).build().unwrap();
    assert!(matches!(solver.solve(&cube("F")), Err(SolveError::Unreachable)));
    // The well-known ⟨R,U⟩ cycle of three edges has 11 moves, and 9 are enough with all faces.
    let cycle = cube("R U' R U R U R U' R' U' R2");
    assert_eq!(
        [&solver, &optimal().build().unwrap()].map(|solver| solved(solver, &cycle).length()),
        [11, 9]
    );
}

#[test]
fn several_solutions_differ_and_reach_the_target() {
    let [start, target] = random_cubes(2).try_into().unwrap();
    let solutions =
        Solver::builder().target(target.clone()).build().unwrap().solve_many(&start, 20).unwrap();
    assert_eq!(solutions.iter().map(Solution::moves).unique().count(), 20);
    assert!(solutions.iter().all(|solution| start.apply(solution.moves()) == target));
}

#[test]
fn a_list_longer_than_there_are_short_solutions_still_ends() {
    let solutions = Solver::new().unwrap().solve_many(&random_cubes(1)[0], 1000).unwrap();
    assert_eq!(solutions.iter().map(Solution::moves).unique().count(), 1000);
    assert!(solutions[0].length() <= 20 && solutions.is_sorted_by_key(Solution::length));
}

#[test]
fn a_seed_names_its_scrambles_for_good() {
    let solver = Solver::new().unwrap();
    let both = |number| [solver.scramble(1, number), solver.fewest_moves_scramble(1, number)];
    crate::snapshot("scrambles", &(0..12).flat_map(both).map(Result::unwrap).join("\n"));
}

#[test]
fn counting_gives_the_published_lower_bounds() {
    let bounds = [Metric::Htm, Metric::Qtm, Metric::Stm].map(CountingBound::new);
    assert_eq!(bounds.each_ref().map(CountingBound::lower_bound), [18, 21, 16]);
    assert_eq!(bounds[0].sequences()[..6], [1, 18, 243, 3240, 43_254, 577_368]);
    assert_eq!(bounds[1].sequences()[..6], [1, 12, 114, 1068, 10_011, 93_840]);
}
