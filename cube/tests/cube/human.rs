use std::sync::LazyLock;

use cube::{
    AlgorithmSet, Cross, Cube, CustomMethod, Face, Method, Metric, Moves, Scheme, Solver, Stage,
    Turn, Walkthrough,
};
use itertools::{Itertools, iproduct};
use permgroup::Perm;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::facelets::{face_of, point};

const BEGINNER: &str = include_str!("../../src/solve/human/methods/beginner.ron");
const CFOP: &str = include_str!("../../src/solve/human/methods/cfop.ron");
const ROUX: &str = include_str!("../../src/solve/human/methods/roux.ron");

static ROTATIONS: LazyLock<Vec<Moves>> = LazyLock::new(|| {
    let ways = iproduct!(["", "z2", "x", "x'", "z", "z'"], ["", "y", "y'", "y2"]);
    ways.map(|(up, spin)| moves(&format!("{up} {spin}"))).collect()
});

type Region = fn([i32; 3]) -> bool;

const CROSS: Region =
    |[x, y, z]| y < 0 && x * z == 0 || [x, y, z].iter().filter(|&&at| at == 0).count() == 2;
const TWO_LAYERS: Region = |[_, y, _]| y <= 0;
const ORIENTED: Region = |[_, y, _]| y <= 0 || y == 3;

const SCRAMBLE: &str = "F R' D2 B L U' F2 R D B' L2 U R2 F' D L' B2 U";

static SOLVERS: LazyLock<[Solver; 6]> = LazyLock::new(|| {
    [
        Method::Beginner,
        Method::Cfop,
        Method::Petrus,
        Method::Roux,
        Method::CornersFirst,
        Method::Heise,
    ]
    .map(|method| Solver::builder().method(method).build().unwrap())
});

fn until(method: Method, stage: &str) -> Solver {
    Solver::builder().method(method).until(stage).build().unwrap()
}

fn cubes(count: usize) -> impl Iterator<Item = Cube> + Clone {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    (0..count).map(move |_| Cube::random(&mut rng))
}

fn turns(stage: &Stage) -> usize {
    stage.moves().length(Metric::Stm)
}

/// Whether, as the cube is held, the stickers in the region agree face by face.
fn is_built(places: &Perm, region: Region) -> bool {
    let homes = places.inverse();
    let chosen = (0..54).filter(|&at| region(point(at)));
    chosen
        .map(|at| (face_of(at), face_of(homes.image(at))))
        .unique()
        .map(|(face, _)| face)
        .all_unique()
}

#[test]
fn each_method_passes_its_milestones_within_its_mean_length() {
    let methods: [(usize, &[(&str, Region)]); 6] = [
        (
            125,
            &[
                ("Cross", CROSS),
                ("First layer 4", |[_, y, _]| y < 0),
                ("Second layer 4", TWO_LAYERS),
                ("Top face", ORIENTED),
            ],
        ),
        (55, &[("Cross", CROSS), ("F2L 4", TWO_LAYERS), ("OLL", ORIENTED)]),
        (
            52,
            &[
                ("2x2x2", |[x, y, z]| x.max(y).max(z) <= 0),
                ("2x2x3", |[x, y, _]| x.max(y) <= 0),
                ("Two layers", TWO_LAYERS),
            ],
        ),
        (
            48,
            &[
                ("Left block", |[x, y, _]| x < 0 && y <= 0),
                ("Right block", |[x, y, _]| x != 0 && y <= 0),
            ],
        ),
        (70, &[("Top corners", |[x, y, z]| x * y * z != 0), ("Right edges 4", |[x, _, _]| x != 0)]),
        (
            45,
            &[
                ("Last square", |[x, y, z]| y <= 0 && x.min(z) <= 0),
                ("Edges and two corners", |[x, y, z]| x * y * z == 0),
            ],
        ),
    ];
    for (solver, (mean, milestones)) in SOLVERS.iter().zip(methods) {
        let mut total = 0;
        for cube in cubes(200) {
            let (solution, mut places) = (solver.solve(&cube).unwrap(), cube.perm().clone());
            let passed = solution.stages().iter().filter(|stage| {
                places *= &stage.moves().perm();
                milestones
                    .iter()
                    .any(|&(name, region)| name == stage.name() && is_built(&places, region))
            });
            assert_eq!(passed.count(), milestones.len());
            assert!(is_built(&places, |_| true) && cube.apply(solution.moves()).is_solved());
            total += solution.length();
        }
        assert!(total <= 200 * mean, "{total} moves for 200 cubes, where {mean} each are allowed");
    }
}

#[test]
fn stages_keep_to_their_moves() {
    let uses = |stage: &Stage, letters: &str| {
        stage
            .moves()
            .to_string()
            .chars()
            .filter(char::is_ascii_uppercase)
            .all(|c| letters.contains(c))
    };
    let mut algorithms = Vec::new();
    for cube in cubes(100) {
        let [beginner, _, petrus, roux, ..] =
            SOLVERS.each_ref().map(|solver| solver.solve(&cube).unwrap());
        assert!(uses(&petrus.stages()[3], "RU") && uses(&roux.stages()[3], "MU"));
        for stage in &beginner.stages()[1..] {
            let mut rest = stage.moves().to_string();
            for (name, moves) in stage.algorithms() {
                rest = rest.replacen(&moves.to_string(), "", 1);
                algorithms.push((name.to_owned(), moves.clone()));
            }
            assert!(rest.chars().all(|c| "Uy2' ".contains(c)), "{rest} is no algorithm");
        }
    }
    assert_eq!(algorithms.iter().unique().count(), 8);
}

/// Solves one cube of each class of the last layer's group that `stage` tells apart, and gives the names.
/// Cubes are alike if turns of the top, before and after, take one to the other.
fn case_names(stage: usize, fixed: Region, shown: Region) -> Vec<String> {
    let colour = |at: usize| match point(at) {
        point if fixed(point) && point[1] <= 0 => at,
        point if fixed(point) => 100,
        _ => 101,
    };
    let group = cube::group().colouring_stabiliser(&(0..54).map(colour).collect_vec());
    let tops = [0, 1, 2, 3].map(|quarters| Turn::new(Face::U, 1).perm().pow(quarters));
    let look = |perm: Perm| {
        let homes = perm.inverse();
        let seen = |at| Some(homes.image(at)).filter(|&home| shown(point(home))).map(face_of);
        (0..54).map(seen).collect_vec()
    };
    let class =
        |perm: &Perm| iproduct!(&tops, &tops).map(|(a, b)| look(Perm::product([a, perm, b]))).min();
    let classes = group.elements().unique_by(|perm| look(perm.clone())).into_group_map_by(class);
    let name = |perm: Perm| {
        let cube = Cube::from_perm(perm).unwrap();
        let solution = SOLVERS[1].solve_on(&cube, Cross::On(Face::D), 1).unwrap().remove(0);
        assert!(solution.stages()[..stage].iter().all(|stage| stage.moves().is_empty()));
        assert!(cube.apply(solution.moves()).is_solved());
        solution.stages()[stage].case().map(str::to_owned)
    };
    let names =
        classes.into_values().map(|class| class.into_iter().map(name).all_equal_value().unwrap());
    let names = names.collect_vec();
    assert!(names.iter().all_unique());
    assert_eq!(names.iter().filter(|name| name.is_none()).count(), 1, "only a skip has no name");
    names.into_iter().flatten().collect()
}

#[test]
fn the_group_has_57_orientation_cases_and_each_is_named_and_solved() {
    assert_eq!(case_names(5, TWO_LAYERS, |[_, y, _]| y == 3).len(), 57);
}

#[test]
fn the_group_has_21_permutation_cases_and_each_is_named_and_solved() {
    assert_eq!(case_names(6, ORIENTED, |_| true).len(), 21);
}

#[test]
fn cases_have_the_names_that_cubers_use_however_the_cube_is_held() {
    // Other algorithms than the method's file has.
    for (algorithm, name) in [
        ("R' U2 R U R' U R", "OLL 27 (Sune)"),
        ("R' U' R U' R' U2 R", "OLL 26 (Antisune)"),
        ("f R U R' U' f'", "OLL 44"),
        ("R2 U R2 U' R2 U' D R2 U' R2 U R2 D'", "T-perm"),
        ("M2 U M U2 M' U M2", "Ua-perm"),
        ("R U2 R' U' R U2 L' U R' U' L", "Jb-perm"),
    ] {
        for rotation in &*ROTATIONS {
            let cube =
                Cube::solved().apply(&algorithm.parse::<Moves>().unwrap().inverse().then(rotation));
            let solution = SOLVERS[1].solve(&cube).unwrap();
            assert_eq!(solution.stages().iter().find_map(Stage::case), Some(name));
        }
    }
}

#[test]
fn a_partly_solved_cube_goes_on_from_where_it_is() {
    for (solver, (cube, rotation)) in
        iproduct!(&*SOLVERS, cubes(8).zip(ROTATIONS.iter().step_by(3)))
    {
        let (solution, mut partial) = (solver.solve(&cube).unwrap(), cube.clone());
        for (done, stage) in solution.stages().iter().enumerate() {
            partial = partial.apply(stage.moves());
            let rest = solver.solve(&partial.apply(rotation)).unwrap();
            assert!(
                rest.stages()[..=done].iter().all(|stage| stage.moves().is_empty()),
                "{partial}"
            );
        }
        assert!(solver.solve(&partial).unwrap().moves().is_empty());
    }
}

#[test]
fn the_best_cross_is_as_short_as_published() {
    // Lars Vandenbergh's cross study: a mean of 5.81 moves on one colour and 4.81 on the best, 8 at most.
    let solver = until(Method::Cfop, "cross");
    let (mut fixed, mut best) = (0, 0);
    for cube in cubes(2000) {
        let length = |cross| solver.solve_on(&cube, cross, 1).unwrap()[0].length();
        let lengths = Face::ALL.map(|face| length(Cross::On(face)));
        assert_eq!(lengths.iter().min(), Some(&length(Cross::Any)));
        assert!(lengths.iter().all(|&length| length <= 8));
        (fixed, best) = (fixed + lengths[0], best + length(Cross::Any));
    }
    assert!(fixed.abs_diff(20 * 581) < 120 && best.abs_diff(20 * 481) < 120, "{fixed} and {best}");
}

#[test]
fn options_differ_and_come_best_first_and_reach_the_stage() {
    let cube: Cube = SCRAMBLE.parse().unwrap();
    let first_block: Region = |[x, y, _]| x < 0 && y <= 0;
    for (method, stage, stages, region) in [
        (Method::Cfop, "CROSS", 1, CROSS),
        (Method::Cfop, "pair 1", 2, CROSS),
        (Method::Cfop, "f2l", 5, TWO_LAYERS),
        (Method::Cfop, "oll", 6, ORIENTED),
        (Method::Roux, "first-block", 1, first_block),
    ] {
        let options = until(method, stage).solve_on(&cube, Cross::On(Face::R), 4).unwrap();
        assert_eq!(options.iter().map(|option| option.moves()).unique().count(), 4, "{stage}");
        assert!(
            options
                .iter()
                .map(|option| option.stages().iter().map(turns).sum::<usize>())
                .is_sorted()
        );
        for option in options {
            let places = cube.perm() * &option.moves().perm();
            assert!(option.stages().len() == stages && is_built(&places, region));
            assert_eq!(face_of(places.inverse().image(30)), Face::R);
        }
    }
    let error = Solver::builder().method(Method::Cfop).until("F2L 5").build().unwrap_err();
    assert_eq!(
        error.to_string(),
        "this method has no stage `F2L 5`; it has Cross, F2L, OLL, PLL, XCross, EOCross"
    );
}

#[test]
fn a_target_is_reached_and_the_stickers_that_go_there_are_lit() {
    let [cube, target] = cubes(2).collect_array().unwrap();
    let solver = Solver::builder().method(Method::Roux).target(target.clone()).build().unwrap();
    let solution = solver.solve(&cube).unwrap();
    let places = cube.perm() * &solution.moves().perm();
    assert!(ROTATIONS.iter().any(|rotation| target.perm() * &rotation.perm() == places));
    let block = &solution.stages()[0];
    let places = cube.perm() * &block.moves().perm();
    let is_in_block = |&home: &usize| matches!(point(places.image(home)), [..0, ..=0, _]);
    assert_eq!(*block, block.clone().lit((0..54).filter(is_in_block)));
}

#[test]
fn a_faulty_method_is_refused_with_the_stage_and_the_reason() {
    let faults = [
        (CFOP, "keeps: \"F2L\"", "keeps: \"Cross\""),
        (CFOP, "keeps: \"Cross\"", "keeps: \"OLL\""),
        (CFOP, "moves: \"U R F D L B\"", "moves: \"R U\""),
        (CFOP, "solves: \"corners edges\"", "solves: \"corners\""),
        (CFOP, "DFR FR", "DFR FB"),
        (CFOP, "name: \"OLL\"", "name: \"cross\""),
        (CFOP, "name: \"OLL\"", "name: \"O\\nLL\""),
        (CFOP, "name: \"OLL\",", ""),
        (CFOP, "\"F R U R' U' F'\"", "\"F R U R' U'\""),
        (CFOP, "version: 2", "version: 3, more: 0"),
        (CFOP, "name: \"XCross\"", "name: \"pair\""),
        (CFOP, "(\"OLL 1\", \"R U2", "(\"OLL 1\", \"R U"),
        (ROUX, "moves: \"U M\"", "by_cases: true"),
        (CFOP, "orients:", "orient:"),
        (CFOP, "\"Cross\"", "“Cross”"),
        (ROUX, "moves: \"U M\"", "moves: \"U M\", commutator: true"),
        (ROUX, "\"U M\"", "\"U M2\""),
        (ROUX, "\"U M\"", "\"U M y\""),
        (ROUX, "\"U M\"", "\"U Q\""),
        (ROUX, "moves: \"U M\"", "algorithms: [(\"none\", \"\")]"),
    ];
    let report = faults.iter().map(|(text, from, to)| {
        let text = text.replacen(from, to, 1);
        let error = text.parse::<CustomMethod>().unwrap_err();
        let help = error.help().map(|help| format!("\n  help: {help}")).unwrap_or_default();
        format!("{from} -> {to}\n  {error}\n  at {}{help}", &text[error.span()])
    });
    crate::snapshot("method-faults", &report.collect_vec().join("\n"));
}

#[test]
fn a_damaged_method_is_read_or_refused_at_some_place_in_it() {
    let (mut rng, mut refused) = (ChaCha8Rng::seed_from_u64(9), 0);
    for _ in 0..300 {
        let mut text = ROUX.chars().collect_vec();
        let at = rng.random_range(0..text.len());
        let noise = ['"', '(', ']', ',', '\n', '×', 'U', '2', '\u{feff}'][rng.random_range(0..9)];
        text.splice(at..(at + rng.random_range(0..9)).min(text.len()), [noise]);
        let text = String::from_iter(text);
        if let Err(error) = text.parse::<CustomMethod>() {
            assert!(text.get(error.span()).is_some(), "{text}");
            refused += 1;
        }
    }
    assert!((100..300).contains(&refused), "{refused} were refused");
}

#[test]
fn a_stage_that_no_search_could_finish_is_refused() {
    let text = r#"Method(version: 1, stages: [Stage(name: "All", solves: "corners edges", moves: "U R F D L B")])"#;
    let solver = Solver::builder().method(Method::Custom(text.parse().unwrap())).build().unwrap();
    let error = solver.solve(&Cube::solved()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "stage `All`: it does too much at once for a search to finish it"
    );
}

#[test]
fn a_last_layer_may_place_corners_first_and_twist_them_by_breaking_the_rest() {
    let (built, _) = BEGINNER.split_once("        Stage(\n            name: \"Top face\"").unwrap();
    let text = built.to_owned()
        + r#"Stage(name: "Edges", keeps: "Top cross", solves: "edges", moves: "U",
                   algorithms: [("Sune", "R U R' U R U2 R'")]),
             Stage(name: "Place", keeps: "Edges", places: "corners",
                   algorithms: [("Niklas", "U R U' L' U R' U' L")]),
             Stage(name: "Twist", keeps: "Place", solves: "corners", moves: "U",
                   algorithms: [("twist", "(R' D' R D)2")]),
        ])"#;
    let solver = Solver::builder().method(Method::Custom(text.parse().unwrap())).build().unwrap();
    for cube in cubes(50) {
        assert!(cube.apply(solver.solve(&cube).unwrap().moves()).is_solved());
    }
}

#[test]
fn lessons_read_as_they_did() {
    let cube: Cube = SCRAMBLE.parse().unwrap();
    for (solver, name) in
        SOLVERS.iter().zip(["beginner", "cfop", "petrus", "roux", "corners-first", "heise"])
    {
        let solution = solver.solve_on(&cube, Cross::On(Face::U), 1).unwrap().remove(0);
        let start = Walkthrough::new(&cube, &Scheme::WESTERN);
        let walk = solution.stages().iter().cloned().fold(start, Walkthrough::stage);
        crate::snapshot(&format!("method-{name}"), &walk.to_string());
    }
}

#[test]
fn a_list_comes_shortest_first_in_the_metric_asked_for() {
    let solver = Solver::builder().method(Method::Roux).metric(Metric::Qtm).build().unwrap();
    let cube = "F R' D2 B L U' F2 R D B' L2 U".parse().unwrap();
    let solutions = solver.solve_many(&cube, 8).unwrap();
    assert!(solutions.len() > 1 && solutions.is_sorted_by_key(|solution| solution.length()));
}

#[test]
fn heise_nearly_always_ends_with_one_commutator() {
    let is_commutator = |cube: &Cube| {
        let last = SOLVERS[5].solve(cube).unwrap().stages()[5].clone();
        last.moves().is_empty()
            || last.algorithms().exactly_one().is_ok_and(|(name, _)| name.starts_with('['))
    };
    assert!(cubes(200).filter(is_commutator).count() >= 195);
}

fn moves(text: &str) -> Moves {
    text.parse().unwrap()
}

#[test]
fn cfop_takes_one_listed_algorithm_for_each_look() {
    let listed = |name: &str| CFOP.split_once(&format!("(\"{name}\", \""))?.1.split('"').next();
    for cube in cubes(300) {
        let solution = SOLVERS[1].solve(&cube).unwrap();
        for stage in &solution.stages()[5..] {
            let usual = stage.case().and_then(|name| Some((name, moves(listed(name)?))));
            let used = stage.algorithms().map(|(name, moves)| (name, moves.clone()));
            assert_eq!(used.collect_vec(), Vec::from_iter(usual));
        }
    }
}

#[test]
fn a_sheet_replaces_the_algorithms_that_it_has() {
    let own = "M2 U M U2 M' U M2";
    let sheet = format!(
        "\u{feff}# Mine\r\nPLL:\r\nUa\t{own} // fast\r\nUa: F2 U' L R' F2 L' R U' F2\r\n[F: [R, U]]"
    );
    let solver =
        Solver::builder().method(Method::Cfop.with_algorithms(&sheet).unwrap()).build().unwrap();
    for algorithm in [own, "F R U R' U' F'", "R U R' U R U2 R'"] {
        let cube = Cube::solved().apply(&moves(algorithm).inverse());
        assert_eq!(solver.solve(&cube).unwrap().to_string(), algorithm);
    }
}

#[test]
fn a_faulty_sheet_is_refused_at_its_place() {
    for (sheet, message, place) in [
        ("Sune: R U R' U R U2 R'\nT: R U Q", "`Q` is not a move", "Q"),
        ("R U R'", "these moves solve no case of this method", "R U R'"),
        ("U", "these moves solve no case of this method", "U"),
        ("Ub: M2 U M U2 M' U M2", "these moves solve Ua-perm, and not Ub", "M2 U M U2 M' U M2"),
        ("// nothing", "this sheet holds no algorithm", ""),
    ] {
        let error = Method::Cfop.with_algorithms(sheet).unwrap_err();
        assert_eq!((error.to_string().as_str(), &sheet[error.span()]), (message, place));
    }
    assert!(Method::Roux.with_algorithms("R U R' U R U2 R'").is_err());
}

#[test]
fn an_extended_cross_takes_the_best_slot() {
    let (solver, pair) = (until(Method::Cfop, "xcross"), until(Method::Cfop, "F2L 1"));
    for cube in cubes(5) {
        let best = |solver: &Solver, cube: &Cube| {
            solver.solve_on(cube, Cross::On(Face::D), 1).unwrap().remove(0)
        };
        let found = best(&solver, &cube);
        let places = cube.perm() * &found.moves().perm();
        assert!(is_built(&places, CROSS) && is_built(&places, |[x, y, z]| y <= 0 && x.min(z) >= 0));
        assert!(found.length() <= best(&pair, &cube).length());
        assert_eq!(best(&solver, &cube.apply(&moves("y"))).length(), found.length());
    }
}

#[test]
fn a_cross_with_oriented_edges_needs_no_front_or_back_turn_after_it() {
    let solver = until(Method::Cfop, "EO-cross");
    for cube in cubes(5) {
        let found = solver.solve_on(&cube, Cross::Any, 1).unwrap().remove(0);
        assert!(is_built(&(cube.perm() * &found.moves().perm()), CROSS));
        assert!(cube::report::ReducedAxes::new(&cube.apply(found.moves())).eo.contains(&"F/B"));
    }
}

fn set(name: &str, turns: &str) -> AlgorithmSet {
    AlgorithmSet::new(Solver::builder().until(name), Some(&moves(turns))).unwrap()
}

#[test]
fn sets_have_as_many_cases_as_cubers_count() {
    // ZBLL is its 472 cases and the 21 of PLL.
    for (name, count) in [("OLL", 57), ("PLL", 21), ("CMLL", 42), ("F2L", 41), ("ZBLL", 493)] {
        assert_eq!(set(name, "R U F").len(), count, "{name}");
    }
}

#[test]
fn algorithms_solve_their_case_after_their_setup_and_make_a_sheet_that_reads_back() {
    let cases: Vec<_> = set("OLL", "R U F").cases(3).try_collect().unwrap();
    for case in &cases {
        assert!(case.lengths.is_sorted() && case.algorithms.iter().all_unique());
        let start =
            Cube::solved().apply(&case.setups[0].clone().then(&case.algorithms[0]).inverse());
        assert_eq!(SOLVERS[1].solve(&start).unwrap().stages()[5].case(), Some(case.name.as_str()));
        for (setup, algorithm) in case.setups.iter().zip_eq(&case.algorithms) {
            assert!(is_built(&(start.perm() * &setup.clone().then(algorithm).perm()), ORIENTED));
            let text = algorithm.to_string();
            assert!(!text.starts_with('U') && !text.rsplit(' ').next().unwrap().starts_with('U'));
        }
    }
    assert!(Method::Cfop.with_algorithms(&cases.iter().join("\n")).is_ok());
}

#[test]
fn two_faces_solve_only_the_permutations_of_edges() {
    let cases: Vec<_> = set("PLL", "R U").cases(1).try_collect().unwrap();
    let solved = cases.iter().filter(|case| !case.algorithms.is_empty());
    let names = solved.map(|case| case.name.as_str()).collect_vec();
    assert_eq!(names, ["H-perm", "Ua-perm", "Ub-perm", "Z-perm"]);
}

#[test]
fn a_name_on_a_sheet_stays_text() {
    let method = CFOP.replace("OLL 1\"", "<script>\"").parse().unwrap();
    let options = Solver::builder().method(Method::Custom(method)).until("OLL");
    let set = AlgorithmSet::new(options, Some(&moves("R U F"))).unwrap();
    let page = set.page(&[set.cases(1).next().unwrap().unwrap()]);
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
}
