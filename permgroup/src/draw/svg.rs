//! The picture: far edges and nodes are painted first and paler, so that a solid looks solid.

use std::fmt::Write;

use itertools::Itertools;

use super::{Drawing, Labels, Spot, colour};
use crate::Error;
use crate::text::escape;

/// The width of a character of a label, the height of a line of the legend, and the margin.
const CHARACTER: f64 = 7.3;
const LINE: f64 = 22.0;
const MARGIN: f64 = 46.0;
/// The most characters that are shown of a label, and of a line of text.
const LONGEST_LABEL: usize = 30;
const LONGEST_LINE: usize = 90;

fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.into(),
    }
}

/// Half the width and half the height of a node.
fn extent(label: &str) -> (f64, f64) {
    match label.chars().count() {
        0 => (5.0, 5.0),
        length => ((length as f64 * CHARACTER / 2.0 + 6.0).max(12.0), 12.0),
    }
}

/// The pixels to a unit at which the nodes keep clear of each other, within reason.
fn scale(spots: &[Spot], labels: &[String]) -> f64 {
    let nodes = spots.iter().zip(labels.iter().map(|label| extent(label)));
    let needs = nodes.tuple_combinations().map(|((a, (wide_a, high)), (b, (wide_b, _)))| {
        let room = if a.nearness == b.nearness { 3.0 * high } else { high / 2.0 };
        ((wide_a + wide_b + room) / (a.x - b.x).abs()).min((2.0 * high + room) / (a.y - b.y).abs())
    });
    let size = (spots.len() as f64).sqrt();
    let is_flat = spots.iter().all(|spot| spot.nearness == 1.0);
    let most = if is_flat { 200.0 + 10.0 * size * size } else { 130.0 + 50.0 * size };
    needs.fold(70.0 + 25.0 * size, f64::max).min(most)
}

/// An arrowhead centred on a place, pointing along a direction.
fn arrowhead((x, y): (f64, f64), (dx, dy): (f64, f64)) -> String {
    let angle = dy.atan2(dx).to_degrees().round() + 0.0;
    format!(
        r#"<path class="head" d="M6 0L-6 5L-4 0L-6 -5Z" transform="translate({x:.1} {y:.1}) rotate({angle})"/>"#
    )
}

/// An edge that bows `bend` pixels to its left.
fn curve(from: Spot, to: Spot, bend: f64, directed: bool) -> String {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let sideways = bend / dx.hypot(dy).max(1e-9);
    let bowed = |by: f64| ((from.x + to.x) / 2.0 + by * dy, (from.y + to.y) / 2.0 - by * dx);
    let (x, y) = bowed(2.0 * sideways);
    let path = format!("M{:.1} {:.1}Q{x:.1} {y:.1} {:.1} {:.1}", from.x, from.y, to.x, to.y);
    let head = if directed { arrowhead(bowed(sideways), (dx, dy)) } else { String::new() };
    format!(r#"<path fill="none" d="{path}"/>{head}"#)
}

/// How far an edge in a flat picture must bow to its left to pass the nodes that lie on its way.
fn detour(from: Spot, to: Spot, spots: &[Spot]) -> f64 {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let length = dx.hypot(dy).max(1e-9);
    let is_in_the_way = |spot: &Spot| {
        let (x, y) = (spot.x - from.x, spot.y - from.y);
        let (along, aside) = ((x * dx + y * dy) / length, (x * dy - y * dx) / length);
        spot.nearness == from.nearness
            && aside.abs() < 8.0
            && (16.0..length - 16.0).contains(&along)
    };
    if spots.iter().any(is_in_the_way) { 12.0 + length / 16.0 } else { 0.0 }
}

/// The loop of a generator that fixes a node; `rank` tells it from the node's other loops.
fn noose(at: Spot, rank: usize, directed: bool) -> String {
    let (radius, side) = (14.0 + 5.0 * rank as f64, if at.y > 0.0 { 1.0 } else { -1.0 });
    let (x, y) = (at.x, at.y + side * (radius + 4.0));
    let head = if directed { arrowhead((x, y + side * radius), (1.0, 0.0)) } else { String::new() };
    format!(r#"<circle fill="none" cx="{x:.1}" cy="{y:.1}" r="{radius}"/>{head}"#)
}

impl Drawing<'_> {
    /// A picture with a colour for each generator, arrowheads except on involutions, and a legend.
    ///
    /// # Errors
    /// Past [`Drawing::MAX_IN_PICTURE`] or 40 generators.
    pub fn svg(&self) -> Result<String, Error> {
        self.picture(Self::MAX_IN_PICTURE)
    }

    /// The labels that were asked for, or else the first kind that is short enough.
    fn picture_labels(&self) -> Vec<String> {
        let count = self.graph.nodes().len();
        let fits = |&kind: &Labels| {
            let longest = if kind == Labels::Cycles { 10 } else { 12 };
            count <= 64 && self.all_labels(kind).all(|label| label.chars().count() <= longest)
        };
        let labels = self.labels.or_else(|| [Labels::Cycles, Labels::Words].into_iter().find(fits));
        let labels = self.all_labels(labels.unwrap_or(Labels::None));
        let is_coset = !self.graph.is_cayley() && self.labels != Some(Labels::Numbers);
        let named = |(node, label): (usize, String)| match node {
            _ if !is_coset || label.is_empty() => label,
            0 => "H".into(),
            _ => format!("H{label}"),
        };
        labels.enumerate().map(named).map(|label| shortened(&label, LONGEST_LABEL)).collect()
    }

    pub(super) fn picture(&self, most_nodes: usize) -> Result<String, Error> {
        let mut spots = self.layout(most_nodes)?;
        let labels = self.picture_labels();
        let scale = scale(&spots, &labels);
        spots.iter_mut().for_each(|spot| (spot.x, spot.y) = (spot.x * scale, spot.y * scale));

        let lines = std::iter::once(self.title.clone()).chain(self.legend());
        let lines = lines.map(|line| shortened(&line, LONGEST_LINE)).collect_vec();
        let span = |along: &dyn Fn(&Spot) -> f64| {
            spots.iter().map(along).minmax().into_option().unwrap_or_default()
        };
        let ((left, right), (top, bottom)) = (span(&|spot| spot.x), span(&|spot| spot.y));
        let widest = |texts: &[String]| texts.iter().map(|text| extent(text).0).fold(0.0, f64::max);
        let width = (right - left + 2.0 * widest(&labels)).max(2.3 * widest(&lines)) + 2.0 * MARGIN;
        let (left, top) = ((left + right - width) / 2.0, top - MARGIN);
        let height = bottom + MARGIN + LINE * lines.len() as f64 - top;

        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{left:.0} {top:.0} {width:.0} {height:.0}\" \
             width=\"{width:.0}\" height=\"{height:.0}\" font-family=\"ui-monospace, Menlo, Consolas, monospace\" \
             font-size=\"12\">\n<title>{}</title>\n\
             <rect x=\"{left:.0}\" y=\"{top:.0}\" width=\"{width:.0}\" height=\"{height:.0}\" fill=\"#fff\"/>\n",
            escape(&lines[0]),
        );
        let mut parts = self.edge_parts(&spots);
        let nodes = spots.iter().zip(&labels).enumerate();
        parts.extend(
            nodes.map(|(node, (spot, label))| (spot.nearness, self.node(node, *spot, label))),
        );
        parts.sort_by(|a, b| a.0.total_cmp(&b.0));
        svg.extend(parts.into_iter().map(|(_, part)| part));
        svg += &self.key(&lines, left + 16.0, bottom + MARGIN + 6.0);
        Ok(svg + "</svg>\n")
    }

    /// Each edge, with a nearness that puts it behind both of its nodes.
    fn edge_parts(&self, spots: &[Spot]) -> Vec<(f64, String)> {
        let involutions = self.involutions();
        let bundles =
            self.strokes().into_group_map_by(|&(from, to, _)| (from.min(to), from.max(to)));
        let mut parts = Vec::new();
        for (_, bundle) in bundles.into_iter().sorted() {
            for (rank, &(from, to, generator)) in bundle.iter().enumerate() {
                let bend = 14.0 * (rank as f64 - (bundle.len() - 1) as f64 / 2.0);
                let (a, b, directed) = (spots[from], spots[to], !involutions[generator]);
                let shape = match from.cmp(&to) {
                    std::cmp::Ordering::Equal => noose(a, rank, directed),
                    order => {
                        curve(a, b, bend * f64::from(order as i8) + detour(a, b, spots), directed)
                    }
                };
                let (nearness, colour) = ((a.nearness + b.nearness) / 2.0, colour(generator));
                let (width, opacity) = (1.0 + 1.6 * nearness, (0.15 + 1.2 * nearness).min(1.0));
                let style = format!(
                    r#"stroke="{colour}" fill="{colour}" stroke-width="{width:.1}" opacity="{opacity:.2}""#
                );
                parts.push((
                    a.nearness.min(b.nearness) - 1e-6,
                    format!("<g class=\"edge\" {style}>{shape}</g>\n"),
                ));
            }
        }
        parts
    }

    fn node(&self, node: usize, spot: Spot, label: &str) -> String {
        let (Spot { x, y, nearness }, (wide, high)) = (spot, extent(label));
        let grey = (190.0 * (1.0 - 1.5 * nearness)).max(30.0) as u8;
        let (ink, fill) = (
            format!("#{0:02x}{0:02x}{0:02x}", grey.min(130)),
            if node == 0 { "#fff3bf" } else { "#fff" },
        );
        let names =
            [Labels::Words, Labels::Cycles].map(|kind| shortened(&self.label(node, kind), 200));
        format!(
            "<g class=\"node\" data-node=\"{node}\" transform=\"translate({x:.1} {y:.1})\"><title>{}</title>\
             <rect x=\"{:.1}\" y=\"{}\" width=\"{:.1}\" height=\"{}\" rx=\"{high}\" fill=\"{fill}\" stroke=\"{ink}\"/>\
             <text y=\"4\" text-anchor=\"middle\" fill=\"{ink}\">{}</text></g>\n",
            escape(&names.join(" = ")),
            -wide,
            -high,
            2.0 * wide,
            2.0 * high,
            escape(label),
        )
    }

    /// The title, and a sample of each generator's edges beside its line.
    fn key(&self, lines: &[String], x: f64, y: f64) -> String {
        let mut key = format!(
            "<g class=\"legend\" font-size=\"14\" transform=\"translate({x:.0} {y:.0})\">\n"
        );
        let _ = writeln!(key, "<text font-weight=\"bold\">{}</text>", escape(&lines[0]));
        for (at, (line, involution)) in lines[1..].iter().zip(self.involutions()).enumerate() {
            let (y, colour) = (LINE * (at + 1) as f64, colour(at));
            let [from, to] = [0.0, 36.0].map(|x| Spot { x, y: y - 5.0, nearness: 1.0 });
            let sample = curve(from, to, 0.0, !involution);
            let _ = write!(
                key,
                "<g stroke=\"{colour}\" fill=\"{colour}\" stroke-width=\"2.6\">{sample}</g>"
            );
            let _ = writeln!(key, "<text x=\"46\" y=\"{y}\">{}</text>", escape(line));
        }
        key + "</g>\n"
    }
}
