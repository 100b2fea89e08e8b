//! Cayley and coset graphs as pictures, as a page to explore, and as files for other programs; and
//! pictures of a group's lattice, table and cycle graph.
//!
//! ```
//! use permgroup::cayley::CosetGraph;
//! use permgroup::draw::{Drawing, Labels};
//!
//! let graph = CosetGraph::cayley(&"D4".parse()?)?;
//! let svg = Drawing::new(&graph).title("The square").labels(Labels::Words).svg()?;
//! assert!(svg.starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod diagrams;
mod export;
mod figure;
mod latex;
mod layout;
mod page;
mod picture;
mod svg;
mod table;

pub use self::diagrams::Diagram;
pub use self::export::GraphData;
pub use self::layout::GraphLayout;
pub use self::table::ColouredTable;
pub(crate) use self::table::arranged;
use crate::Perm;
use crate::cayley::CosetGraph;
use crate::notation::{self, Origin, Reading};
use crate::structure::Table;

/// Okabe and Ito's colours, which the colour-blind can tell apart too.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"];

/// What is written on a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Labels {
    /// Its element, or its coset's representative, as cycles.
    Cycles,
    /// A shortest word that leads to it.
    Words,
    /// Its number, from 0.
    Numbers,
    /// Nothing.
    None,
    /// Its label in tables and lattices too, by [`Reading::labels`].
    Normal,
}

/// A graph, and how to show it.
#[derive(Clone, Debug)]
pub struct Drawing<'g> {
    graph: &'g CosetGraph,
    title: String,
    letters: Vec<String>,
    /// The generators' names in pictures.
    symbols: Vec<String>,
    origin: Origin,
    labels: Option<Labels>,
    layout: Option<GraphLayout>,
    reading: Option<Reading>,
}

impl<'g> Drawing<'g> {
    /// The most nodes in an SVG picture.
    pub const MAX_IN_PICTURE: usize = 1000;
    /// The most nodes on a page, which also holds their multiplication table.
    pub const MAX_ON_PAGE: usize = 360;
    /// The most generators in a picture or on a page.
    const MOST_GENERATORS: usize = 40;

    /// A drawing with generators called `a`, `b`, `c`, and points counted from 1.
    pub fn new(graph: &'g CosetGraph) -> Self {
        let title = if graph.is_cayley() { "Cayley graph" } else { "Coset graph" }.into();
        let letters = notation::letters(graph.actions().len());
        Self {
            graph,
            title,
            symbols: letters.clone(),
            letters,
            origin: Origin::One,
            labels: None,
            layout: None,
            reading: None,
        }
    }

    /// Names the drawing.
    #[must_use]
    pub fn title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Names the generators, from the first on.
    #[must_use]
    pub fn letters(mut self, letters: &[String]) -> Self {
        self.letters.iter_mut().zip(letters).for_each(|(old, new)| old.clone_from(new));
        Self { symbols: self.letters.clone(), ..self }
    }

    /// Takes the title, the generators' names, the first point and the labels from how the graph's
    /// group was written. The reading of another group is ignored.
    #[must_use]
    pub fn written_as(self, reading: &Reading) -> Self {
        if reading.as_group().generators() != self.graph.group().generators() {
            return self;
        }
        let (title, symbols) = (diagrams::titled(&self.title, reading), reading.symbols().into());
        Self {
            title,
            symbols,
            reading: Some(reading.clone()),
            ..self.letters(reading.letters()).origin(reading.origin())
        }
    }

    /// Chooses the layout. Otherwise the least cluttered is taken.
    #[must_use]
    pub fn layout(self, layout: GraphLayout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Sets the number of the first point.
    #[must_use]
    pub fn origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// Chooses the labels. Otherwise files get cycles, and pictures get normal labels if they fit.
    #[must_use]
    pub fn labels(self, labels: Labels) -> Self {
        Self { labels: Some(labels), ..self }
    }

    fn label(&self, node: usize, labels: Labels) -> String {
        match labels {
            Labels::Cycles => self.origin.cycles(&self.graph.nodes()[node]),
            Labels::Words | Labels::Normal => self.graph.word(node).typeset(&self.symbols),
            Labels::Numbers => node.to_string(),
            Labels::None => String::new(),
        }
    }

    fn reading(&self) -> Reading {
        self.reading.clone().unwrap_or_else(|| {
            Reading::with_terms(self.graph.group().clone(), &self.symbols, self.origin)
        })
    }

    /// A coset's normal label is that of a nearest element in it.
    fn all_labels(&self, labels: Labels) -> Vec<String> {
        let (nodes, group) = (0..self.graph.nodes().len(), self.graph.group());
        let Some(table) = (labels == Labels::Normal).then(|| Table::new(group).ok()).flatten()
        else {
            return nodes.map(|node| self.label(node, labels)).collect();
        };
        let normal = self.reading().labels(&table);
        let element = |node| {
            if self.graph.is_cayley() {
                node
            } else {
                table.number(&self.graph.word(node).evaluate(group.generators()))
            }
        };
        nodes.map(|node| normal[element(node)].clone()).collect()
    }

    /// What each generator is: its cycles, or in an abstract group its label.
    fn key(&self) -> Vec<String> {
        let (reading, group) = (self.reading(), self.graph.group());
        let known = Table::new(group)
            .ok()
            .filter(|_| !reading.is_concrete())
            .map(|table| (reading.labels(&table), table));
        let line = |(at, symbol): (usize, &String)| match &known {
            Some((labels, table)) => labels[table.generators()[at]].clone(),
            None => format!("{symbol} = {}", self.origin.cycles(self.generator(at))),
        };
        self.symbols.iter().enumerate().map(line).collect()
    }

    fn generator(&self, number: usize) -> &Perm {
        &self.graph.group().generators()[number]
    }

    /// Which generators are their own inverses, so that their edges need no arrowheads.
    fn involutions(&self) -> Vec<bool> {
        self.graph.group().generators().iter().map(|perm| (perm * perm).is_identity()).collect()
    }

    /// The edges to draw: those of an involution come once, and not once each way.
    fn strokes(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        let involutions = self.involutions();
        self.graph
            .edges()
            .filter(move |&(from, to, generator)| from <= to || !involutions[generator])
    }
}

/// A generator's colour. Past the palette, hues go round by the golden angle.
fn colour(generator: usize) -> String {
    let channel = |third: f64| {
        let angle = generator as f64 * 2.4 + third * std::f64::consts::TAU / 3.0;
        (115.0 + 90.0 * angle.cos()) as u8
    };
    let mixed = || format!("#{:02x}{:02x}{:02x}", channel(0.0), channel(1.0), channel(2.0));
    COLOURS.get(generator).map_or_else(mixed, |&colour| colour.into())
}
