//! Cayley and coset graphs as pictures, as a page to explore, and as files for other programs.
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

mod export;
mod page;
mod rings;
mod solid;
mod svg;

use crate::cayley::CosetGraph;
use crate::notation::{self, Origin};
use crate::{Error, Perm};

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
}

/// A graph, and how to show it.
#[derive(Clone, Debug)]
pub struct Drawing<'g> {
    graph: &'g CosetGraph,
    title: String,
    letters: Vec<String>,
    origin: Origin,
    labels: Option<Labels>,
}

/// Where a node is drawn, within about 1 of the centre, and how near it is, from 0 to 1.
#[derive(Clone, Copy, Debug)]
struct Spot {
    x: f64,
    y: f64,
    nearness: f64,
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
        Self { graph, title, letters, origin: Origin::One, labels: None }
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
        self
    }

    /// Sets the number of the first point.
    #[must_use]
    pub fn origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// Chooses the labels. Otherwise files get cycles, and pictures get whatever fits.
    #[must_use]
    pub fn labels(self, labels: Labels) -> Self {
        Self { labels: Some(labels), ..self }
    }

    fn label(&self, node: usize, labels: Labels) -> String {
        match labels {
            Labels::Cycles => self.origin.cycles(&self.graph.nodes()[node]),
            Labels::Words => self.graph.word(node).typeset(&self.letters),
            Labels::Numbers => node.to_string(),
            Labels::None => String::new(),
        }
    }

    fn all_labels(&self, labels: Labels) -> impl Iterator<Item = String> {
        (0..self.graph.nodes().len()).map(move |node| self.label(node, labels))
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

    /// Rings where the group is built of a few long cycles, and a solid otherwise.
    fn layout(&self, most_nodes: usize) -> Result<Vec<Spot>, Error> {
        let too_large =
            |counted, most| Error::TooLarge { task: "draw", counted, most: most as u64 };
        if self.graph.nodes().len() > most_nodes {
            return Err(too_large("nodes", most_nodes));
        } else if self.letters.len() > Self::MOST_GENERATORS {
            return Err(too_large("generators", Self::MOST_GENERATORS));
        }
        rings::layout(self.graph).map_or_else(|| solid::layout(self.graph), Ok)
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

#[cfg(test)]
mod tests;
