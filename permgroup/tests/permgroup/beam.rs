use itertools::Itertools;
use permgroup::cayley::Speller;
use permgroup::chain::*;
use permgroup::store::Store;
use permgroup::{Control, Error, Group, Perm};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

fn pancakes(count: usize) -> (Group, Vec<(Perm, u32)>) {
    let group: Group = format!("pancake:{count}").parse().unwrap();
    let turns = group.generators().iter().map(|flip| (flip.clone(), 1)).collect();
    (group, turns)
}

fn follow(turns: &[(Perm, u32)], start: &Perm, way: &[&Move]) -> Perm {
    let spelled = way.iter().flat_map(|turn| turn.spelling());
    spelled.fold(start.clone(), |element, &turn| element * &turns[turn].0)
}

fn sorted(count: usize) -> Goal {
    Goal::fixing(&Vec::from_iter(0..count))
}

fn singles(points: std::ops::Range<usize>) -> Vec<Vec<usize>> {
    points.map(|point| vec![point]).collect()
}

#[test]
fn one_table_of_covering_views_gives_shortest_ways_when_built_and_when_stored() {
    let ((group, turns), control) = (pancakes(8), Control::new());
    let views = View::covering(&group, &singles(0..8), 7000);
    assert_eq!(views.iter().map(|&(_, states)| states).collect_vec(), [8 * 7 * 6 * 5 * 4, 8 * 7]);
    let step = ViewedStep::new(
        (0..turns.len()).collect(),
        vec![views.into_iter().map(|(v, _)| v).collect()],
    );
    let (speller, folder) = (Speller::new(&group, &control).unwrap(), tempfile::tempdir().unwrap());
    let (store, mut rng) = (Store::at(folder.path()), ChaCha8Rng::seed_from_u64(1));
    for _ in 0..2 {
        let chain = Chain::of_views(&turns, vec![step.clone()], sorted(8));
        let solver = ChainSolver::stored(chain, 1 << 24, (&store, "pancakes"), &control).unwrap();
        assert_eq!(store.list().unwrap().len(), 3);
        for stack in (0..100).map(|_| group.random(&mut rng)) {
            let way = solver.solve(&stack).unwrap().concat();
            assert!(follow(&turns, &stack, &way).is_identity());
            assert_eq!(way.len(), speller.word(&stack).unwrap().len());
        }
    }
}

#[test]
fn a_beam_gives_up_where_an_exact_table_shows_too_little() {
    // No flip of eight pancakes exchanges the two below them.
    let ((_, turns), control) = (pancakes(8), Control::new());
    let tables = vec![vec![View::colours(vec![(0..4).collect()])]];
    let steps = vec![ViewedStep::new((0..turns.len()).collect(), tables)];
    let chain = Chain::of_views(&turns, steps, sorted(10));
    let solver = ChainSolver::stored(chain, 1 << 24, (&Store::in_memory(), ""), &control).unwrap();
    let stack = Perm::from_cycles([[0, 7], [8, 9]]).unwrap();
    let width = BeamWidth::new(64).patience(20);
    assert!(solver.search(&[stack], width, &control).unwrap().is_empty());
}

#[test]
fn each_kind_of_view_is_brought_home() {
    let ((group, turns), control) = (pancakes(16), Control::new());
    let half = View::colours(vec![(0..8).collect()]);
    let pairs = View::partners(vec![vec![0, 1], vec![2, 3]]);
    let tables = vec![vec![half, View::parity(singles(0..16))], vec![pairs]];
    let steps = vec![ViewedStep::new((0..turns.len()).collect(), tables)];
    let chain = Chain::of_views(&turns, steps, Goal::default());
    let solver = ChainSolver::new(chain, 1 << 24, &control).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for stack in (0..10).map(|_| group.random(&mut rng)) {
        let end = follow(&turns, &stack, &solver.solve(&stack).unwrap().concat());
        assert!((0..8).all(|point| end.image(point) < 8) && end.sign() == 1);
        assert!(
            [0, 2]
                .iter()
                .all(|&point| end.image(point) < 4 && end.image(point) ^ 1 == end.image(point + 1))
        );
    }
}

#[test]
fn the_endgame_gives_even_one_path_a_shortest_way_from_near_the_goal() {
    let ((group, turns), control) = (pancakes(9), Control::new());
    let tables = [0..5, 5..9].map(|few| vec![View::colours(singles(few))]).into();
    let chain = Chain::of_views(&turns, vec![ViewedStep::new((0..8).collect(), tables)], sorted(9));
    let solver = ChainSolver::new(chain, 1 << 24, &control).unwrap();
    let (speller, mut rng) =
        (Speller::new(&group, &control).unwrap(), ChaCha8Rng::seed_from_u64(4));
    let stacks =
        (0..).map(|_| group.random(&mut rng)).map(|it| (speller.word(&it).unwrap().len(), it));
    for (least, stack) in stacks.filter(|&(least, _)| least <= 7).take(50) {
        let ways =
            solver.search(std::slice::from_ref(&stack), BeamWidth::new(1), &control).unwrap();
        assert!(follow(&turns, &stack, &ways[0]).is_identity());
        assert_eq!(ways[0].len(), least);
    }
}

#[test]
fn a_step_hands_on_every_end_that_is_at_most_two_moves_dearer_than_the_best() {
    let ((group, turns), control) = (pancakes(9), Control::new());
    let tables = [0..5, 5..6].map(|few| vec![View::colours(singles(few))]).into();
    let step = ViewedStep::new((0..8).collect(), tables);
    let solver =
        ChainSolver::new(Chain::of_views(&turns, vec![step], Goal::default()), 1 << 24, &control);
    let (solver, mut rng) = (solver.unwrap(), ChaCha8Rng::seed_from_u64(7));
    let mut most = 0;
    for stack in (0..10).map(|_| group.random(&mut rng)) {
        let ways = solver.search(std::slice::from_ref(&stack), BeamWidth::new(100), &control);
        let ends = ways.unwrap().iter().map(|way| follow(&turns, &stack, way)).collect_vec();
        // By a plain breadth-first search, which does not go on from an end.
        let (mut expected, mut spare) = (Vec::new(), 3);
        let (mut seen, mut sphere) = (FxHashSet::from_iter([stack.clone()]), vec![stack]);
        while spare > 0 {
            expected.extend(sphere.extract_if(.., |it| sorted(6).is_met(it)));
            spare -= usize::from(!expected.is_empty());
            let next = sphere.iter().cartesian_product(&turns).map(|(it, turn)| it * &turn.0);
            sphere = next.filter(|it| seen.insert(it.clone())).collect();
        }
        assert!(ends.iter().all(|end| expected.contains(end)));
        assert_eq!(ends.len(), expected.len());
        most = most.max(ends.len());
    }
    assert!(most > 2);
}

/// Two rows of nine pancakes. The first eight flips turn both alike, and the others only the second row.
fn two_rows() -> Vec<(Perm, u32)> {
    let flips = pancakes(9).1.into_iter().map(|(flip, _)| flip).collect_vec();
    let side_by_side = |a: &Perm, b: &Perm| {
        (
            Perm::from_images(
                (0..18).map(|at| if at < 9 { a.image(at) } else { 9 + b.image(at - 9) }),
            )
            .unwrap(),
            1,
        )
    };
    let both = flips.iter().map(|flip| side_by_side(flip, flip));
    both.chain(flips.iter().map(|flip| side_by_side(&Perm::identity(9), flip))).collect()
}

#[test]
fn a_matching_of_two_rows_is_as_far_from_home_as_the_stack_by_which_they_differ() {
    let (mut turns, (group, _), control) = (two_rows(), pancakes(9), Control::new());
    // Each row is then flipped by itself.
    (0..8).for_each(|at| turns[at].0 = &turns[at].0 * &turns[8 + at].0);
    let pairs = View::partners((0..9).map(|at| vec![at, 9 + at]).collect());
    let step = ViewedStep::new((0..16).collect(), vec![vec![pairs]]);
    let solver =
        ChainSolver::new(Chain::of_views(&turns, vec![step], Goal::default()), 1 << 24, &control)
            .unwrap();
    let (speller, mut rng) =
        (Speller::new(&group, &control).unwrap(), ChaCha8Rng::seed_from_u64(5));
    for stack in (0..50).map(|_| group.random(&mut rng)) {
        let rows =
            Perm::from_images((0..18).map(|at| if at < 9 { at } else { 9 + stack.image(at - 9) }))
                .unwrap();
        assert_eq!(
            solver.solve(&rows).unwrap().concat().len(),
            speller.word(&stack).unwrap().len()
        );
    }
}

#[test]
fn sets_are_made_alike_only_if_the_free_moves_turn_them_alike() {
    let (turns, control) = (two_rows(), Control::new());
    let solver = |free: &[usize]| {
        let sets = View::alike(vec![(0..4).collect(), (9..13).collect()]);
        let step = ViewedStep::new((0..16).collect(), vec![vec![sets]]).up_to(free);
        ChainSolver::new(Chain::of_views(&turns, vec![step], Goal::default()), 1 << 24, &control)
    };
    assert!(matches!(solver(&Vec::from_iter(0..9)), Err(Error::NotAlike)));
    let (solver, mut rng) = (solver(&Vec::from_iter(0..8)).unwrap(), ChaCha8Rng::seed_from_u64(6));
    let group = Group::new(turns.iter().map(|(turn, _)| turn.clone()));
    for rows in (0..10).map(|_| group.random(&mut rng)) {
        let end = follow(&turns, &rows, &solver.solve(&rows).unwrap().concat());
        let places =
            |first: usize| (first..first + 4).map(|at| end.image(at) % 9).sorted().collect_vec();
        assert_eq!(places(0), places(9));
    }
}

#[test]
fn a_derived_chain_solves_everything_in_little_memory_and_refuses_none() {
    let ((group, turns), control) = (pancakes(12), Control::new());
    let derived = |memory| {
        ChainSolver::new(
            Chain::derived(&turns, sorted(12), memory, (&Store::in_memory(), ""), &control)?,
            memory,
            &control,
        )
    };
    let solver = derived(1 << 18).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for stack in (0..30).map(|_| group.random(&mut rng)) {
        let starts = std::slice::from_ref(&stack);
        let ways = solver.search(starts, BeamWidth::new(4), &control).unwrap();
        assert!(follow(&turns, &stack, &ways[0]).is_identity());
    }
    assert!(matches!(derived(100), Err(Error::OutOfMemory { .. })));
}
