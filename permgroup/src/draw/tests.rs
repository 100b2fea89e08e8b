use itertools::Itertools;

use super::figure::{Figure, Placement, along, crossings};
use super::*;
use crate::Control;
use crate::samples::group;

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

fn read(name: &str) -> Reading {
    Reading::group(name, Origin::One).unwrap()
}

fn picture(name: &str, layout: Option<GraphLayout>) -> (Figure, Placement, GraphLayout) {
    let graph = cayley(name);
    Drawing { layout, ..Drawing::new(&graph).written_as(&read(name)) }.picture(100).unwrap()
}

/// Walks along every edge in small steps.
fn is_readable(figure: &Figure, Placement { spots, bends, .. }: &Placement) -> bool {
    let meets = |node: usize, x: f64, y: f64, (wide, high): (f64, f64)| {
        let own = figure.badges[node].extent();
        (spots[node].x - x).abs() < own.0 + wide && (spots[node].y - y).abs() < own.1 + high
    };
    let mut pairs = (0..spots.len()).tuple_combinations();
    pairs.all(|(a, b)| !meets(a, spots[b].x, spots[b].y, figure.badges[b].extent()))
        && figure.strokes.iter().zip(bends).filter(|(it, _)| it.from != it.to).all(|(it, &bend)| {
            let steps = (0..200)
                .map(|step| along(spots[it.from], spots[it.to], bend, f64::from(step) / 200.0));
            steps.cartesian_product(0..spots.len()).all(|(at, node)| {
                [it.from, it.to].contains(&node) || !meets(node, at.x, at.y, (0.0, 0.0))
            })
        })
}

#[test]
fn every_group_up_to_order_24_is_readable() {
    let mut layouts = String::new();
    for identity in (1..=24).flat_map(|order| crate::small::list(order).unwrap()) {
        let name = identity.name.unwrap();
        let (figure, placement, layout) = picture(&name, None);
        assert!(is_readable(&figure, &placement), "{name}");
        for diagram in [
            Diagram::lattice(&read(&name), false, &Control::new()),
            Diagram::cycle_graph(&read(&name)),
        ] {
            let Diagram { figure, placement } = diagram.unwrap();
            assert!(is_readable(&figure, &placement), "{}", figure.title);
        }
        layouts += &format!("{name}: {layout:?}\n");
    }
    snapshot("layouts", &layouts);
}

#[test]
fn textbook_pictures_stay_as_they_are() {
    for (file, name) in [("D4", "D4"), ("Z3xZ3", "Z3 x Z3"), ("Z6", "Z6")] {
        let (figure, placement, _) = picture(name, None);
        snapshot(&format!("picture_{file}"), &figure.svg(&placement, true));
    }
    snapshot("lattice_Q8", &Diagram::lattice(&read("Q8"), false, &Control::new()).unwrap().latex());
}

#[test]
fn layouts_follow_the_structure() {
    assert_eq!(
        ["C12", "(1,2), (2,3)", "D5"].map(|name| picture(name, None).2),
        [GraphLayout::Polygon, GraphLayout::Polygon, GraphLayout::Rings]
    );
    assert!([GraphLayout::Grid, GraphLayout::Torus].contains(&picture("C5 x C5", None).2));
    for name in ["A4", "S4", "A5", "coxeter:4", "C2^3"] {
        let (figure, placement, _) = picture(name, Some(GraphLayout::Flat));
        assert_eq!(crossings(&placement.spots, &figure.strokes), 0.0, "{name}");
    }
    assert_eq!(
        Drawing::new(&cayley("Q8")).layout(GraphLayout::Flat).svg(),
        Err(crate::Error::NoLayout)
    );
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
    assert!(!drawing.latex().unwrap().contains("\\N"));
    assert!(drawing.dot().contains(r#"[label="</script><b x=\"\\N"]"#));
}
