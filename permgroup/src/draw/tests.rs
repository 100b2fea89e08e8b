use itertools::Itertools;

use super::*;
use crate::group::tests::group;

fn cayley(name: &str) -> CosetGraph {
    CosetGraph::cayley(&group(name)).unwrap()
}

fn snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(concat!(env!("CARGO_MANIFEST_DIR"), "/../snapshots/permgroup"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

#[test]
fn small_graphs_keep_their_files() {
    for name in ["S3", "D4", "Q8", "A4"] {
        let graph = cayley(name);
        let drawing = Drawing::new(&graph);
        snapshot(
            &format!("cayley_{name}"),
            &[drawing.text(), drawing.dot(), drawing.json()].join("\n"),
        );
    }
    let cosets = CosetGraph::new(&group("S4"), &group("S3")).unwrap();
    snapshot("cosets_S4_S3", &Drawing::new(&cosets).graphml());
}

/// How many nodes lie at each distance from the centre.
fn rings(name: &str) -> Vec<usize> {
    let spots = Drawing::new(&cayley(name)).layout(100).unwrap();
    let radii = spots.iter().map(|spot| (100.0 * spot.x.hypot(spot.y)).round() as u32);
    radii.sorted().dedup_with_count().map(|(count, _)| count).collect()
}

#[test]
fn cyclic_groups_are_one_ring_and_dihedral_groups_two() {
    assert_eq!([rings("C12"), rings("C3 x C4")], [[12], [12]]);
    assert_eq!([rings("D5"), rings("(2,5)(3,4), (1,2)(3,5)")], [[5, 5], [5, 5]]);
}

#[test]
fn a4_and_s4_are_convex_solids() {
    // Seen from outside, a convex solid's edges cross only where one is in front and one behind.
    for name in ["A4", "S4"] {
        let graph = cayley(name);
        let drawing = Drawing::new(&graph);
        let spots = drawing.layout(100).unwrap();
        let side =
            |a: Spot, b: Spot, c: Spot| (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        let edges = drawing.strokes().map(|(from, to, _)| (spots[from], spots[to])).collect_vec();
        for (&(a, b), &(c, d)) in edges.iter().tuple_combinations() {
            if side(a, b, c) * side(a, b, d) < -1e-9 && side(c, d, a) * side(c, d, b) < -1e-9 {
                assert!((a.nearness + b.nearness - c.nearness - d.nearness).abs() > 0.5, "{name}");
            }
        }
    }
}

#[test]
fn only_involutions_go_without_arrowheads() {
    let svg = Drawing::new(&cayley("D5")).svg().unwrap();
    let edges = svg.lines().filter(|line| line.contains("class=\"edge\""));
    let kinds = edges.counts_by(|edge| (edge.contains(COLOURS[0]), edge.contains("head")));
    assert_eq!(kinds, [((true, true), 10), ((false, false), 5)].into());
}

#[test]
fn names_stay_text() {
    let graph = cayley("C3");
    let name = "</script><b x=\"\\N";
    let drawing = Drawing::new(&graph).title(name).letters(&[name.into()]).labels(Labels::Words);
    for file in [drawing.svg().unwrap(), drawing.html().unwrap(), drawing.graphml()] {
        assert!(!file.contains("<b x"));
    }
    assert!(drawing.dot().contains(r#"[label="</script><b x=\"\\N"]"#));
}
