use permgroup::chain::*;
use permgroup::{Control, Error, Group, Perm};
use rand::SeedableRng;

/// M12 by its usual generators, down through M11 and the cyclic group of order 11.
const MATHIEU: &str = r#"Chain(
    version: 1,
    generators: {
        "a": "(1,2,3,4,5,6,7,8,9,10,11)",
        "b": "(3,7,11,8)(4,10,5,6)",
        "c": "(1,12)(2,11)(3,6)(4,8)(5,9)(7,10)",
    },
    groups: ["a b c", "a b", "a"],
)"#;

#[test]
fn a_chain_that_is_no_cube_solves_its_members_and_no_others() {
    let chain = Chain::from_ron(&Chain::from_ron(MATHIEU).unwrap().to_ron().unwrap()).unwrap();
    let group = chain.groups().next().unwrap().clone();
    let solver = ChainSolver::new(chain, 1 << 20, &Control::new()).unwrap();
    // |M12| = 95,040 and |M11| = 7,920.
    assert_eq!(solver.tables().map(|table| table.index()).collect::<Vec<_>>(), [12, 720, 11]);
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(4);
    for _ in 0..300 {
        let element = group.random(&mut rng);
        let stages = solver.solve(&element).unwrap();
        assert_eq!(
            Perm::product(stages.concat().iter().map(|turn| turn.perm())),
            element.inverse()
        );
        let ways =
            solver.search(std::slice::from_ref(&element), BeamWidth::new(1), &Control::new());
        assert_eq!(ways.unwrap(), [stages.concat()]);
        for outsider in [[0, 1], [3, 20]] {
            assert!(solver.solve(&(&element * &Perm::from_cycles([outsider]).unwrap())).is_none());
        }
    }
}

#[test]
fn a_faulty_chain_is_refused_with_the_cause() {
    for (from, to, cause) in [
        (
            "\"a\"]",
            "\"c\"]",
            "step 3 has the move `c`, which the moves of the step before cannot make",
        ),
        ("\"a\"]", "\"d2\"]", "step 3 has the move `d2`, which is no power"),
        ("\"b\":", "\"a\":", "`a` cannot name a generator"),
        ("version: 1", "version: 2, more: 0", "format version 2"),
        ("groups", "grups", "grups"),
    ] {
        let message = Chain::from_ron(&MATHIEU.replace(from, to)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn steps_that_do_not_fit_are_refused() {
    let solver = ChainSolver::new(Chain::from_ron(MATHIEU).unwrap(), 1000, &Control::new());
    assert!(matches!(solver, Err(Error::OutOfMemory { allowed: 1000, .. })));
}

fn flips(count: usize) -> Vec<(Perm, u32)> {
    let group: Group = format!("pancake:{count}").parse().unwrap();
    group.generators().iter().map(|flip| (flip.clone(), 1)).collect()
}

fn group_of(moves: &[(Perm, u32)]) -> Group {
    Group::new(moves.iter().map(|(perm, _)| perm.clone()))
}

#[test]
fn parts_are_taken_in_the_cheapest_order_and_stay_done() {
    let (moves, control) = (flips(6), Control::new());
    let group = group_of(&moves);
    let solver = |steps: Vec<Step>| {
        ChainSolver::new(Chain::of_steps(&group, steps).unwrap(), 1 << 24, &control).unwrap()
    };
    let step = |points: &[usize]| Step::new(Goal::fixing(points), moves.clone());
    let either = solver(vec![step(&[]).parts([Goal::fixing(&[2]), Goal::fixing(&[4])])]);
    let fixed = [2, 4].map(|first| solver(vec![step(&[first]), step(&[2, 4])]));
    for stack in group.elements() {
        let legs = either.options(0, &stack, 2, 1, &control).remove(0);
        let lengths = fixed.each_ref().map(|solver| solver.solve(&stack).unwrap().concat().len());
        let length = legs.iter().map(|leg| leg.moves().len()).sum::<usize>();
        match [2, 4].iter().position(|&point| stack.image(point) == point) {
            Some(done) => assert_eq!((legs[0].part(), length), (done, lengths[done])),
            None => assert_eq!(length, lengths[0].min(lengths[1])),
        }
    }
}

#[test]
fn steps_must_be_nested_and_their_moves_must_finish_them() {
    let (all, top) = (flips(5), flips(3));
    let chain = |points: &[usize], moves: &[(Perm, u32)]| {
        let last = Step::new(Goal::fixing(points), moves.to_vec());
        Chain::of_steps(&group_of(&all), [Step::new(Goal::fixing(&[4]), all.clone()), last])
    };
    assert!(matches!(chain(&[3], &all), Err(ChainError::LetsGo { step: 2, point: 4, .. })));
    // Four pancakes that are home leave the fifth no choice.
    assert!(chain(&[0, 1, 2, 3], &all).unwrap().end().is_trivial());
    // Flips of the top three sort 3! of the 4! stacks.
    let Err(ChainError::Unfinishable { step: 2, finished, cases, .. }) =
        chain(&[0, 1, 2, 3, 4], &top)
    else {
        panic!("the second step cannot be finished");
    };
    assert_eq!((finished, cases), (6u32.into(), 24u32.into()));
}

#[test]
fn a_chain_past_its_limits_is_refused() {
    let swap = |point| [("a", Perm::from_cycles([[0, point]]).unwrap())];
    assert!(Chain::new(swap(4095), ["a ".repeat(100_000)]).is_ok());
    assert_eq!(Chain::new(swap(4096), ["a"]).unwrap_err(), ChainError::TooLarge);
    assert_eq!(Chain::new(swap(1), ["a"; 257]).unwrap_err(), ChainError::TooLarge);
}
