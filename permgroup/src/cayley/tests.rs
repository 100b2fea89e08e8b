use itertools::Itertools;

use super::*;
use crate::Control;
use crate::samples::group;

#[test]
fn famous_graphs_have_their_girths_and_cycles() {
    // A cube, a truncated octahedron, the pancake graph, and a star of three edges with loops.
    for (name, subgroup, girth, bipartite, hamiltonian) in [
        ("C2^3", "()", Some(4), true, true),
        ("S4", "()", Some(4), true, true),
        ("pancake:6", "()", Some(6), false, true),
        ("(1,2), (1,3), (1,4)", "(2,3), (2,4)", None, false, false),
    ] {
        let graph = CosetGraph::new(&group(name), &group(subgroup)).unwrap();
        assert_eq!((graph.girth(), graph.is_bipartite()), (girth, bipartite), "{name}");
        let Hamiltonian::Cycle(cycle) = graph.hamiltonian_cycle(&Control::new()) else {
            assert!(!hamiltonian);
            continue;
        };
        let word = graph.word_round(&cycle);
        assert!(cycle.iter().all_unique() && word.len() == graph.nodes().len());
        assert!(word.evaluate(graph.group().generators()).is_identity());
    }
}
