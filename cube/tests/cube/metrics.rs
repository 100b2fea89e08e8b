//! The searches in each metric, held to distances that are found with none of their tables or rules.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use cube::{
    Costs, CountingBound, Cube, Method, Metric, Moves, SolveError, Solver, SolverBuilder, Turn,
};
use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// A metric, costs, and the faces that may turn.
const ROBOTS: [(Metric, &str, &str); 6] = [
    (Metric::Qtm, "", "U R F D L B"),
    (Metric::Stm, "", "U R F D L B"),
    (Metric::Axial, "", "U R F D L B"),
    (Metric::AxialQtm, "", "R F D L B"),
    (Metric::Htm, "", "U R D L B"),
    (Metric::Axial, "quarter=2 half=3 F=3 B=3", "U R F D L B"),
];

fn moves(text: &str) -> Moves {
    text.parse().unwrap()
}

fn builder((metric, costs, faces): (Metric, &str, &str)) -> (SolverBuilder, Costs) {
    let costs = costs.parse().unwrap_or_default();
    let builder = Solver::builder().metric(metric).costs(costs).memory(64 << 20);
    (builder.turns(moves(faces).turns().unwrap()), costs)
}

/// The cost of each cube within `radius` of solved, by Dijkstra's search.
fn ball(steps: &[(Cube, usize)], radius: usize) -> HashMap<Cube, usize> {
    let (mut known, mut waiting) = (HashMap::new(), BTreeMap::from([(0, vec![Cube::solved()])]));
    while let Some((distance, cubes)) = waiting.pop_first() {
        for cube in cubes {
            known.entry(cube).or_insert_with_key(|cube| {
                for (step, cost) in steps.iter().filter(|(_, cost)| distance + cost <= radius) {
                    waiting.entry(distance + cost).or_insert_with(Vec::new).push(cube.then(step));
                }
                distance
            });
        }
    }
    known
}

#[test]
fn lengths_count_opposite_faces_once_where_they_turn_at_once() {
    let lengths = |text| [Metric::Axial, Metric::AxialQtm].map(|it| moves(text).length(it));
    assert_eq!(["R L", "R L2 U", "R L R", "M2 x U"].map(lengths), [[1, 1], [2, 3], [2, 2], [2, 3]]);
    // Each of 15 moves about one axis may follow any about another.
    assert_eq!(CountingBound::new(Metric::Axial).sequences()[..4], [1, 45, 1350, 40_500]);
}

#[test]
fn both_searches_find_the_costs_of_a_plain_meeting_in_the_middle() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for robot @ (metric, _, faces) in ROBOTS {
        let (builder, costs) = builder(robot);
        let turns = Turn::ALL.into_iter().filter(|it| faces.contains(&it.face().to_string()));
        let pairs =
            turns.clone().tuple_combinations().filter(|(a, b)| a.face().opposite() == b.face());
        let step = |turns: Vec<Turn>| {
            let is_slice = matches!(turns[..], [a, b] if a.quarters() + b.quarters() == 4);
            let moves = Moves::from_iter(turns);
            let cost =
                if metric == Metric::Stm && is_slice { 1 } else { moves.cost(metric, &costs) };
            (Cube::solved().apply(&moves), cost)
        };
        let steps = turns.map(|it| vec![it]).chain(pairs.map(|(a, b)| vec![a, b])).map(step);
        let steps = steps.collect_vec();
        let cheapest = steps.iter().map(|step| step.1).min().unwrap();
        // A way within `reach` has two halves in the ball, once its dearer moves are split if they can be.
        let dearest = if cheapest == 1 { 1 } else { 3 };
        let (radius, reach) = (3 * cheapest, 6 * cheapest + 1 - dearest);
        let near = ball(&steps, radius);
        let timed = builder.clone().time(Duration::from_secs(60)).build().unwrap();
        timed.prepare().unwrap();
        let solvers = [timed, builder.method(Method::Optimal).build().unwrap()];
        for _ in 0..4 {
            let mut spent = 0;
            let walk =
                std::iter::repeat_with(|| steps.choose(&mut rng).unwrap()).take_while(|step| {
                    spent += step.1;
                    spent <= reach
                });
            let cube = walk.fold(Cube::solved(), |cube, step| cube.then(&step.0));
            let ways =
                near.iter().filter_map(|(way, cost)| Some(cost + near.get(&cube.then(way))?));
            let least = ways.min().unwrap();
            for (solver, count) in solvers.iter().zip([1, 2]) {
                let solution = solver.solve_many(&cube, count).unwrap().remove(0);
                assert_eq!((solution.length(), solution.is_optimal()), (least, true), "{robot:?}");
                assert_eq!(solution.length(), solution.moves().cost(metric, &costs));
                assert!(cube.apply(solution.moves()).is_solved());
            }
        }
    }
}

#[test]
fn a_random_cube_is_solved_however_little_time_there_is() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for robot @ (metric, _, faces) in ROBOTS {
        let ((builder, costs), target) = (builder(robot), Cube::random(&mut rng));
        let solver = builder.time(Duration::ZERO).target(target.clone()).build().unwrap();
        for cube in (0..5).map(|_| Cube::random(&mut rng)) {
            let solution = solver.solve(&cube).unwrap();
            let stages: Moves = solution.stages().iter().map(cube::Stage::moves).collect();
            assert_eq!((cube.apply(solution.moves()), &stages), (target.clone(), solution.moves()));
            assert_eq!(solution.length(), solution.moves().cost(metric, &costs));
            let is_allowed = |turn: &Turn| faces.contains(&turn.face().to_string());
            // Slice turns are no face turns, but that robot has every face.
            let turns = solution.moves().turns();
            assert!(turns.map_or(metric == Metric::Stm, |turns| turns.iter().all(is_allowed)));
        }
    }
}

#[test]
fn slice_turns_are_searched_for() {
    // The checkerboard, and the cycle of three edges that takes six face turns.
    for (scramble, length) in [("M2 E2 S2", 3), ("M' U2 M U2", 4)] {
        let solver = Solver::builder().metric(Metric::Stm).build().unwrap();
        let solution = solver.solve(&Cube::solved().apply(&moves(scramble))).unwrap();
        assert_eq!((solution.moves().len(), solution.length()), (length, length));
    }
}

#[test]
fn costs_that_cannot_be_searched_by_are_refused() {
    for text in ["", "R", "R=0", "R=13", "R=1.5", "M=2", "RU=2"] {
        assert!(text.parse::<Costs>().is_err(), "{text}");
    }
    let with = |costs: &str| Solver::builder().costs(costs.parse().unwrap());
    let faulty =
        [with("R2=3"), with("R=2").metric(Metric::Stm), with("R=2").method(Method::Thistlethwaite)];
    assert!(faulty.into_iter().all(|it| matches!(it.build(), Err(SolveError::Options(_)))));
}
