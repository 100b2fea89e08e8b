use itertools::Itertools;
use permgroup::cayley::*;
use permgroup::{Control, Error, Group};

use crate::samples::seeded;
use crate::samples::{group, shuffled, small_groups};

fn sizes(growth: Growth) -> Vec<u64> {
    growth.run(&Control::new()).unwrap().sizes().to_vec()
}

#[test]
fn ranks_lists_and_petgraph_agree_on_distances() {
    for group in small_groups() {
        let graph = CosetGraph::cayley(&group).unwrap();
        let undirected = graph.to_petgraph().into_edge_type::<petgraph::Undirected>();
        let distances = petgraph::algo::dijkstra(&undirected, 0.into(), None, |_| 1);
        let expected = distances.values().sorted().dedup_with_count();
        let expected = expected.map(|(count, _)| count as u64).collect_vec();

        let spheres = Growth::new(&group).run(&Control::new()).unwrap();
        assert_eq!(spheres.sizes(), expected);
        // A colour for each point makes few arrangements, and those are listed.
        let listed = Growth::new(&group).colours(&[0, 1, 2, 3, 4, 5, 6]).depth(99);
        assert_eq!(listed.run(&Control::new()).unwrap().sizes(), expected);

        let speller = Speller::new(&group, &Control::new()).unwrap();
        for (node, perm) in graph.nodes().iter().enumerate().step_by(7) {
            for word in [graph.word(node), speller.word(perm).unwrap()] {
                assert_eq!(word.evaluate(group.generators()), *perm);
                assert_eq!(word.len(), distances[&petgraph::graph::node_index(node)]);
            }
        }
        let antipode = speller.word(&spheres.antipodes()[0]).unwrap();
        assert_eq!(Some(antipode.len()), spheres.diameter());
    }
}

#[test]
fn growth_has_the_published_counts() {
    // OEIS A092113 and A080602; and the Mahonian numbers, for exchanges of neighbours.
    assert_eq!(sizes(Growth::new(&group("pancake:7"))), [1, 6, 30, 149, 543, 1357, 1903, 1016, 35]);
    assert_eq!(sizes(Growth::new(&group("cube")).depth(4)), [1, 12, 114, 1068, 10_011]);
    let neighbours = group(&(1..40).map(|point| format!("({point},{})", point + 1)).join(","));
    assert_eq!(sizes(Growth::new(&neighbours).depth(2)), [1, 39, 779]);
}

#[test]
fn a_search_past_its_memory_is_refused() {
    let refusal = Growth::new(&group("pancake:12")).memory(100 << 20).run(&Control::new());
    assert!(matches!(refusal, Err(Error::OutOfMemory { needed, .. }) if needed < 190 << 20));
}

#[test]
fn a_long_way_round_is_still_a_shortest_word() {
    let ring = group("C2001");
    let word = Speller::new(&ring, &Control::new()).unwrap().word(&ring.generators()[0].pow(1001));
    assert_eq!(word.unwrap().spelled(&["a".into()]), "a^-1000");
}

#[test]
fn large_groups_get_short_words() {
    let mut rng = seeded();
    let random = Group::new([shuffled(30, &mut rng), shuffled(30, &mut rng)]);
    for (group, most) in
        [(group("cube"), 144), (group("M24"), 80), (group("S30"), 1500), (random, 3000)]
    {
        let speller = Speller::new(&group, &Control::new()).unwrap();
        assert!(!speller.is_shortest());
        for perm in (0..10).map(|_| group.random(&mut rng)) {
            let word = speller.word(&perm).unwrap();
            assert_eq!(word.evaluate(group.generators()), perm);
            assert!(word.len() <= most, "{} letters", word.len());
        }
        assert_eq!(speller.word(&"(1,99)".parse().unwrap()), None);
    }
}

#[test]
fn cosets_and_colourings_grow_as_their_graphs_do() {
    for (name, colours) in
        [("lrx:10", "aaaaabbbbb"), ("topspin:9", "abcabcabc"), ("M11", "aabbb"), ("S4", "abcd")]
    {
        let whole = group(name);
        let keeping = whole.colouring_stabiliser(colours.as_bytes());
        let graph = CosetGraph::new(&whole, &keeping).unwrap().to_petgraph();
        for directed in [false, true] {
            let distances = match directed {
                true => petgraph::algo::dijkstra(&graph, 0.into(), None, |_| 1),
                false => petgraph::algo::dijkstra(
                    &graph.clone().into_edge_type::<petgraph::Undirected>(),
                    0.into(),
                    None,
                    |_| 1,
                ),
            };
            let expected = distances
                .values()
                .sorted()
                .dedup_with_count()
                .map(|(count, _)| count as u64)
                .collect_vec();
            let growth = Growth::new(&whole).directed(directed);
            let elements = keeping.is_trivial().then(|| growth.clone());
            for search in [growth.clone().cosets_of(&keeping), growth.colours(colours.as_bytes())]
                .into_iter()
                .chain(elements)
            {
                assert_eq!(search.run(&Control::new()).unwrap().sizes(), expected, "{name}");
            }
        }
    }
}
