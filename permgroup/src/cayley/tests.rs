use itertools::Itertools;

use super::*;
use crate::construct::{Family, parsed};
use crate::samples::small_groups;
use crate::{Control, Group};

#[test]
fn listed_elements_lie_at_the_distances_of_ranked_ones() {
    for group in small_groups() {
        let listed = shallow::Listed {
            counted: &shallow::Counted::Elements,
            moves: &word::Alphabet::new(group.generators()).perms,
            is_reversible: true,
            depth: 99,
            memory: 1 << 20,
        };
        let sizes = listed.spheres(&[0, 1, 2, 3, 4, 5], &Control::new(), &mut |_| ()).unwrap();
        assert_eq!(sizes, Growth::new(&group).run(&Control::new()).unwrap().sizes());
    }
}

#[test]
fn famous_graphs_have_their_girths_and_cycles() {
    let group = |generators: &[&str]| Group::new(parsed(generators));
    // A cube, a truncated octahedron, the pancake graph, and a star of three edges with loops.
    for (whole, subgroup, girth, bipartite, hamiltonian) in [
        (group(&["(1,2)", "(3,4)", "(5,6)"]), group(&[]), Some(4), true, true),
        (Family::Symmetric(4).sample(), group(&[]), Some(4), true, true),
        (Family::Pancake(6).sample(), group(&[]), Some(6), false, true),
        (group(&["(1,2)", "(1,3)", "(1,4)"]), group(&["(2,3)", "(2,4)"]), None, false, false),
    ] {
        let graph = CosetGraph::new(&whole, &subgroup).unwrap();
        assert_eq!((graph.girth(), graph.is_bipartite()), (girth, bipartite), "{whole:?}");
        let Hamiltonian::Cycle(cycle) = graph.hamiltonian_cycle(&Control::new()) else {
            assert!(!hamiltonian);
            continue;
        };
        let word = graph.word_round(&cycle);
        assert!(cycle.iter().all_unique() && word.len() == graph.nodes().len());
        assert!(word.evaluate(graph.group().generators()).is_identity());
    }
}
