use rand::SeedableRng;

use super::*;
use crate::{Control, Error};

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
