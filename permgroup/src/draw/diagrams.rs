//! The subgroup lattice and the cycle graph.

use itertools::Itertools;
use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex, UnGraph};

use super::figure::{Badge, Figure, Placement, Spot, plain_strokes};
use super::layout::{normalised, stress};
use super::svg::shortened;
use crate::notation::Reading;
use crate::structure::{Lattice, Subgroup, Table};
use crate::{Control, Error};

/// The most nodes of a diagram, and of one whose nodes have two lines.
pub(super) const MOST_NODES: usize = 600;
const MOST_DETAILED: usize = 40;

/// A picture of a group's subgroups, or of its cyclic subgroups.
///
/// ```
/// use permgroup::notation::{Origin, Reading};
/// use permgroup::{Control, draw::Diagram};
///
/// let square = Reading::group("D4", Origin::One)?;
/// assert!(Diagram::lattice(&square, false, &Control::new())?.svg().contains("⟨r²⟩"));
/// assert!(Diagram::cycle_graph(&square)?.latex().contains("tikzpicture"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram {
    pub(super) figure: Figure,
    pub(super) placement: Placement,
}

pub(super) fn titled(kind: &str, reading: &Reading) -> String {
    reading.name().map_or_else(|| kind.into(), |name| format!("{kind} of {name}"))
}

pub(super) fn spelled(subgroup: &Subgroup, labels: &[String]) -> String {
    let generators = if subgroup.order() == 1 { &[0] } else { subgroup.generators() };
    format!("⟨{}⟩", generators.iter().map(|&at| &labels[at]).join(", "))
}

impl Diagram {
    /// Each subgroup under those in which it is maximal, with a row for each order. With `by_class`,
    /// or past 600 subgroups, conjugate subgroups share a node.
    ///
    /// # Errors
    /// As [`Lattice::new`], or past 600 classes.
    pub fn lattice(reading: &Reading, by_class: bool, control: &Control) -> Result<Self, Error> {
        let lattice = Lattice::new(reading.as_group(), control)?;
        if lattice.classes().count() > MOST_NODES {
            return Err(Error::TooLarge {
                task: "draw",
                counted: "classes of subgroups",
                most: MOST_NODES as u64,
            });
        }
        let names = crate::small::subgroup_names(&lattice, control);
        let by_class = by_class || lattice.subgroups().len() > MOST_NODES;
        control.proceed().map(|()| Self::of_lattice(reading, &lattice, &names, by_class))
    }

    pub(super) fn of_lattice(
        reading: &Reading,
        lattice: &Lattice,
        names: &[Option<String>],
        by_class: bool,
    ) -> Self {
        let (labels, sizes) =
            (reading.labels(lattice.table()), lattice.classes().map(<[_]>::len).collect_vec());
        let mut graph = lattice.to_petgraph();
        if by_class {
            let covers = graph.raw_edges().iter().map(|edge| {
                [edge.source(), edge.target()].map(|end| graph[end].class() as u32).into()
            });
            let covers: Vec<(u32, u32)> = covers.unique().collect();
            graph = DiGraph::new();
            lattice.classes().for_each(|class| _ = graph.add_node(&class[0]));
            covers
                .into_iter()
                .for_each(|(low, high)| _ = graph.add_edge(low.into(), high.into(), ()));
        }
        let is_detailed = graph.node_count() <= MOST_DETAILED
            && graph.node_weights().all(|it| spelled(it, &labels).chars().count() <= 16);
        let badge = |subgroup: &&Subgroup| {
            let name = names[subgroup.class()]
                .clone()
                .unwrap_or_else(|| format!("order {}", subgroup.order()));
            let (generators, size) = (spelled(subgroup, &labels), sizes[subgroup.class()]);
            let tip = format!("{name} = {generators}, order {}", subgroup.order());
            let more = if by_class {
                (size > 1).then(|| format!("×{size}"))
            } else {
                is_detailed.then_some(generators)
            };
            Badge {
                lines: [name].into_iter().chain(more).collect(),
                tip,
                is_marked: subgroup.is_normal(),
                is_square: subgroup.is_normal(),
            }
        };
        let strokes = plain_strokes(
            graph.raw_edges().iter().map(|edge| (edge.source().index(), edge.target().index())),
        );
        let kind = if by_class { "Classes of subgroups" } else { "Subgroups" };
        let mut figure =
            Figure::new(titled(kind, reading), graph.node_weights().map(badge).collect(), strokes);
        figure.key.push((None, "Normal subgroups are yellow.".into()));
        let placement = figure.best(&rows(&graph, &figure.badges), 1.0).1;
        Self { figure, placement }
    }

    /// Each maximal cyclic subgroup as a cycle through the identity.
    ///
    /// # Errors
    /// Past 600 elements.
    pub fn cycle_graph(reading: &Reading) -> Result<Self, Error> {
        let table = Table::within(reading.as_group(), MOST_NODES, "draw")?;
        let (orders, labels, mut seen) =
            (table.orders(), reading.labels(&table), vec![0; table.len()]);
        let mut cycles = Vec::new();
        for element in (1..table.len()).sorted_by_cached_key(|&at| std::cmp::Reverse(orders[at])) {
            if seen[element] == 0 {
                cycles.push(table.powers(element).inspect(|&power| seen[power] += 1).collect_vec());
            }
        }
        // Cycles that share elements stand side by side, and each is a petal as wide as it is long.
        cycles.sort_by_cached_key(|cycle| {
            (
                cycle.len(),
                cycle[1..].iter().copied().filter(|&at| seen[at] > 1).sorted().collect_vec(),
            )
        });
        let width = |cycle: &Vec<usize>| {
            if cycle.len() == 2 { 1.0 } else { 1.0 + cycle.len() as f64 / 3.0 }
        };
        let (whole, mut start) = (cycles.iter().map(width).sum::<f64>(), 0.0);
        let mut petals = vec![Spot::flat(0.0, 0.0); table.len()];
        for cycle in &cycles {
            let share = width(cycle) / whole;
            for (at, &element) in cycle.iter().enumerate().skip(1) {
                let part = at as f64 / cycle.len() as f64;
                let radius = (cycle.len() as f64).sqrt()
                    * (part * std::f64::consts::PI).sin().powf(0.7)
                    / f64::from(seen[element]);
                let spot = Spot::polar(
                    radius,
                    start + share / 2.0 + (part - 0.5) * (1.25 * share).min(0.5),
                );
                petals[element] =
                    Spot::flat(petals[element].x + spot.x, petals[element].y + spot.y);
            }
            start += share;
        }
        let pairs = cycles.iter().flat_map(|cycle| cycle.iter().copied().circular_tuple_windows());
        let pairs = pairs.map(|(a, b): (usize, usize)| (a.min(b), a.max(b))).unique().collect_vec();
        let mut graph = UnGraph::<(), ()>::default();
        graph.add_node(());
        graph.extend_with_edges(pairs.iter().map(|&(a, b)| (a as u32, b as u32)));
        let badge = |(at, label): (usize, &String)| Badge {
            lines: vec![if table.len() <= 100 { shortened(label, 30) } else { String::new() }],
            tip: format!("{label}, order {}", orders[at]),
            is_marked: at == 0,
            is_square: false,
        };
        let figure = Figure::new(
            titled("Cycle graph", reading),
            labels.iter().enumerate().map(badge).collect(),
            plain_strokes(pairs.into_iter()),
        );
        let shaken = (0..)
            .map(|at| Spot::polar(0.2, 0.382 * f64::from(at)))
            .zip(&petals)
            .map(|(by, spot)| Spot::flat(spot.x + by.x, spot.y + by.y));
        let layouts =
            [(stress::relaxed(&graph, &shaken.collect_vec()), 1.0), (normalised(petals), 0.8)];
        Ok(Self { placement: figure.best(&layouts, 60.0).1, figure })
    }

    /// The picture as SVG.
    pub fn svg(&self) -> String {
        self.figure.svg(&self.placement, true)
    }

    /// The picture for LaTeX, in TikZ.
    pub fn latex(&self) -> String {
        self.figure.tikz(&self.placement)
    }
}

/// A row for each order, in pixels. Each row is sorted by the mean place of its neighbours, in sweeps up
/// and down (Sugiyama, Tagawa and Toda, 1981), with conjugates kept together.
fn rows(graph: &DiGraph<&Subgroup, ()>, badges: &[Badge]) -> Vec<(Vec<Spot>, f64)> {
    let nodes = graph.node_indices().collect_vec();
    let mut rows = nodes
        .chunk_by(|&a, &b| graph[a].order() == graph[b].order())
        .map(<[_]>::to_vec)
        .collect_vec();
    let room = |node: &NodeIndex| 2.0 * badges[node.index()].extent().0 + 18.0;
    let widest = rows.iter().map(|row| row.iter().map(room).sum::<f64>()).fold(0.0, f64::max);
    let height = (widest / 1.8 / rows.len() as f64).max(66.0);
    let (mut spots, mut layouts) = (vec![Spot::flat(0.0, 0.0); nodes.len()], Vec::new());
    for sweep in 0..6 {
        let side = if sweep % 2 == 0 { Direction::Incoming } else { Direction::Outgoing };
        for at in (0..rows.len())
            .map(|at| if sweep % 2 == 0 { at } else { rows.len() - 1 - at })
            .collect_vec()
        {
            let mean = |nodes: &[NodeIndex]| {
                let places = nodes
                    .iter()
                    .flat_map(|&node| graph.neighbors_directed(node, side))
                    .map(|other| spots[other.index()].x)
                    .collect_vec();
                (places.iter().sum::<f64>() / places.len().max(1) as f64).round() as i64
            };
            let classes = rows[at].iter().copied().into_group_map_by(|&node| graph[node].class());
            let means: rustc_hash::FxHashMap<_, _> =
                classes.iter().map(|(&class, nodes)| (class, mean(nodes))).collect();
            rows[at].sort_by_cached_key(|&node| {
                (means[&graph[node].class()], graph[node].class(), mean(&[node]))
            });
            // A short row is spread out, and a lone node leans towards its neighbours, off the middle.
            let own = rows[at].iter().map(room).sum::<f64>();
            let stretch = (widest / own).powf(0.6);
            let is_inner = at > 0 && at + 1 < rows.len();
            let lean = if is_inner {
                (widest - own * stretch).min(240.0) / if at % 2 == 0 { 2.0 } else { -2.0 }
            } else {
                0.0
            };
            let mut x = lean - own * stretch / 2.0;
            for node in &rows[at] {
                spots[node.index()] =
                    Spot::flat(x + stretch * room(node) / 2.0, -height * at as f64);
                x += stretch * room(node);
            }
        }
        layouts.extend((sweep >= 3).then(|| (spots.clone(), 1.0)));
    }
    layouts
}
