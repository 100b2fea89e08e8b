use itertools::Itertools;
use permgroup::cayley::CosetGraph;
use permgroup::draw::GraphLayout::{self, *};
use permgroup::draw::{Diagram, Drawing, Labels};
use permgroup::notation::{Origin, Reading};
use permgroup::{Control, Error};

use crate::samples::group;

type Point = [f64; 2];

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

fn picture(name: &str, layout: Option<GraphLayout>) -> Result<String, Error> {
    let graph = cayley(name);
    let drawing = Drawing::new(&graph).written_as(&read(name));
    layout.into_iter().fold(drawing, Drawing::layout).svg()
}

fn chosen_layout(name: &str) -> GraphLayout {
    let (chosen, all) = (picture(name, None), [Polygon, Rings, Grid, Torus, Cosets, Flat, Solid]);
    all.into_iter().find(|&layout| picture(name, Some(layout)) == chosen).unwrap()
}

/// The numbers in an attribute of the first tag that has it.
fn numbers(tags: &str, attribute: &str) -> Vec<f64> {
    let value = tags.split_once(&format!(" {attribute}=\"")).unwrap().1.split('"').next().unwrap();
    value.split(|c| !"-.0123456789".contains(c)).flat_map(str::parse).collect()
}

fn tags<'a>(svg: &'a str, class: &str) -> Vec<&'a str> {
    svg.lines().filter(|line| line.contains(&format!("class=\"{class}\""))).collect()
}

/// The nodes that each edge joins, and its curve in small steps.
fn edges(svg: &str) -> Vec<([usize; 2], Vec<Point>)> {
    let edge = |tag: &str| {
        let (ends, path) = (numbers(tag, "data-edge"), numbers(tag, "d"));
        // By De Casteljau's algorithm.
        let at = |t: f64| {
            let mut points = path.as_chunks().0.to_vec();
            while points.len() > 1 {
                let between = |(a, b): (&Point, &Point)| [0, 1].map(|i| a[i] + t * (b[i] - a[i]));
                points = points.iter().tuple_windows().map(between).collect();
            }
            points[0]
        };
        let steps = (0..=200).map(|step| at(f64::from(step) / 200.0));
        ([ends[0] as usize, ends[1] as usize], steps.collect())
    };
    tags(svg, "edge").into_iter().map(edge).collect()
}

fn is_readable(svg: &str) -> bool {
    let node = |tag: &str| {
        let (at, size) =
            (numbers(tag, "transform"), ["width", "height"].map(|it| numbers(tag, it)[0]));
        ([at[0], at[1]], size)
    };
    let nodes = tags(svg, "node").into_iter().map(node).collect_vec();
    let meets = |node: usize, (at, size): (Point, Point)| {
        (0..2).all(|i| 2.0 * (nodes[node].0[i] - at[i]).abs() < nodes[node].1[i] + size[i])
    };
    let is_clear = |(ends, steps): &([usize; 2], Vec<Point>)| {
        let mut others = (0..nodes.len()).filter(|node| !ends.contains(node));
        others.all(|node| steps.iter().all(|&at| !meets(node, (at, [0.0; 2]))))
    };
    !nodes.is_empty()
        && (0..nodes.len()).tuple_combinations().all(|(a, b)| !meets(a, nodes[b]))
        && edges(svg).iter().filter(|([from, to], _)| from != to).all(is_clear)
}

/// Of edges that share no node.
fn crossings(svg: &str) -> usize {
    let side = |[a, b]: [Point; 2], c: Point| {
        (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    };
    let parts = |line, [c, d]: [Point; 2]| side(line, c) * side(line, d) < 0.0;
    let mut lines = Vec::new();
    for (ends, steps) in edges(svg) {
        lines.extend(steps.into_iter().step_by(25).tuple_windows().map(|(a, b)| (ends, [a, b])));
    }
    let pairs = lines.into_iter().tuple_combinations();
    let crossed = pairs.filter(|(a, b)| parts(a.1, b.1) && parts(b.1, a.1));
    crossed.filter(|(a, b)| a.0.iter().chain(&b.0).all_unique()).count()
}

#[test]
fn every_group_up_to_order_24_is_readable() {
    let mut layouts = String::new();
    for identity in (1..=24).flat_map(|order| permgroup::small::list(order).unwrap()) {
        let name = identity.name.unwrap();
        let (lattice, cycles) = (
            Diagram::lattice(&read(&name), false, &Control::new()).unwrap(),
            Diagram::cycle_graph(&read(&name)).unwrap(),
        );
        let pictures = [picture(&name, None).unwrap(), lattice.svg(), cycles.svg()];
        assert_eq!(pictures.map(|svg| is_readable(&svg)), [true; 3], "{name}");
        layouts += &format!("{name}: {:?}\n", chosen_layout(&name));
    }
    snapshot("layouts", &layouts);
}

#[test]
fn textbook_pictures_stay_as_they_are() {
    for (file, name) in [("D4", "D4"), ("Z3xZ3", "Z3 x Z3"), ("Z6", "Z6")] {
        snapshot(&format!("picture_{file}"), &picture(name, None).unwrap());
    }
    snapshot("lattice_Q8", &Diagram::lattice(&read("Q8"), false, &Control::new()).unwrap().latex());
}

#[test]
fn layouts_follow_the_structure() {
    assert_eq!(["C12", "(1,2), (2,3)", "D5"].map(chosen_layout), [Polygon, Polygon, Rings]);
    assert!([Grid, Torus].contains(&chosen_layout("C5 x C5")));
    for name in ["A4", "S4", "A5", "coxeter:4", "C2^3"] {
        assert_eq!(crossings(&picture(name, Some(Flat)).unwrap()), 0, "{name}");
    }
    // No picture of Q8 is flat.
    assert!(crossings(&picture("Q8", None).unwrap()) > 0);
    assert_eq!(picture("Q8", Some(Flat)), Err(Error::NoLayout));
}

#[test]
fn only_involutions_go_without_arrowheads() {
    let svg = Drawing::new(&cayley("D5")).svg().unwrap();
    let edges = tags(&svg, "edge").into_iter();
    let kinds =
        edges.counts_by(|edge| (numbers(edge, "data-edge")[2] == 0.0, edge.contains("head")));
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
