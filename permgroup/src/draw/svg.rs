//! A figure as SVG. Far edges are painted first and paler, so that a solid looks solid.

use std::fmt::Write;

use itertools::Itertools;

use super::colour;
use super::figure::{Badge, CHARACTER, Figure, Placement, Spot, Stroke, along, noose};
use crate::text::escape;

/// The height of a line of the key, and the margin.
const LINE: f64 = 22.0;
const MARGIN: f64 = 16.0;
/// The most characters that are shown of a line of text.
const LONGEST_LINE: usize = 70;

pub(super) fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.into(),
    }
}

/// The start of a picture on a white ground.
pub(super) fn opening(title: &str, [left, top, width, height]: [f64; 4]) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{left:.0} {top:.0} {width:.0} {height:.0}\" \
         width=\"{width:.0}\" height=\"{height:.0}\" font-family=\"ui-monospace, Menlo, Consolas, monospace\" \
         font-size=\"12\">\n<title>{}</title>\n\
         <rect x=\"{left:.0}\" y=\"{top:.0}\" width=\"{width:.0}\" height=\"{height:.0}\" fill=\"#fff\"/>\n",
        escape(title),
    )
}

/// The control points of a stroke's cubic curve, between its ends.
pub(super) fn controls(from: Spot, to: Spot, bend: f64) -> [Spot; 2] {
    match from.distance(to) {
        0.0 => noose(from, bend),
        _ => [1.0 / 3.0, 2.0 / 3.0].map(|t| along(from, to, 1.5 * bend, t)),
    }
}

/// Where a stroke's arrowhead goes, and its angle in degrees. It is a little past the middle, where
/// edges that cross in a symmetric picture do not meet.
pub(super) fn arrowhead(from: Spot, to: Spot, bend: f64) -> (Spot, f64) {
    let [a, b] = controls(from, to, bend);
    let at = |t: f64| {
        let weights =
            [(1.0 - t).powi(3), 3.0 * t * (1.0 - t).powi(2), 3.0 * t * t * (1.0 - t), t.powi(3)];
        let parts = [from, a, b, to].into_iter().zip(weights);
        parts.fold(Spot::flat(0.0, 0.0), |sum, (spot, weight)| {
            Spot::flat(sum.x + weight * spot.x, sum.y + weight * spot.y)
        })
    };
    let t = if from.distance(to) > 150.0 { 0.6 } else { 0.5 };
    let (before, after) = (at(t - 0.01), at(t + 0.01));
    (at(t), (after.y - before.y).atan2(after.x - before.x).to_degrees().round() + 0.0)
}

/// A number to one decimal, with no sign on zero.
pub(super) fn rounded(number: f64) -> f64 {
    (number * 10.0).round() / 10.0 + 0.0
}

fn point(spot: Spot) -> String {
    format!("{} {}", rounded(spot.x), rounded(spot.y))
}

fn curve(from: Spot, to: Spot, bend: f64, is_directed: bool) -> String {
    let middle = if bend == 0.0 {
        "L".into()
    } else {
        format!("C{} ", controls(from, to, bend).map(point).join(" "))
    };
    let mut shapes = format!(r#"<path fill="none" d="M{}{middle}{}"/>"#, point(from), point(to));
    if is_directed {
        let (at, angle) = arrowhead(from, to, bend);
        let _ = write!(
            shapes,
            r#"<path class="head" stroke="none" d="M7 0L-6 5L-4 0L-6 -5Z" transform="translate({}) rotate({angle})"/>"#,
            point(at)
        );
    }
    shapes
}

pub(super) fn ink(stroke: &Stroke) -> String {
    stroke.generator.map_or_else(|| "#8a919c".into(), colour)
}

fn node(number: usize, spot: Spot, badge: &Badge) -> String {
    let (wide, high) = badge.extent();
    let grey = (190.0 * (1.0 - 1.5 * spot.nearness)).clamp(30.0, 110.0) as u8;
    let (ink, fill) = (
        format!("#{grey:02x}{grey:02x}{grey:02x}"),
        if badge.is_marked { "#fff3bf" } else { "#fff" },
    );
    let lines = badge.lines.iter().zip(0..).map(|(line, at)| {
        let y = 11 + 14 * at - 7 * badge.lines.len() as i32;
        format!("<text y=\"{y}\" text-anchor=\"middle\" fill=\"{ink}\">{}</text>", escape(line))
    });
    format!(
        "<g class=\"node\" data-node=\"{number}\" transform=\"translate({})\"><title>{}</title>\
         <rect x=\"{:.1}\" y=\"{}\" width=\"{:.1}\" height=\"{}\" rx=\"{}\" fill=\"{fill}\" stroke=\"{ink}\"/>{}</g>\n",
        point(spot),
        escape(&shortened(&badge.tip, 400)),
        -wide,
        -high,
        2.0 * wide,
        2.0 * high,
        if badge.is_square { 0.0 } else { high.min(12.0) },
        lines.format(""),
    )
}

impl Figure {
    /// The left, top, right and bottom of all that is drawn.
    pub(super) fn bounds(&self, Placement { spots, bends, .. }: &Placement) -> [f64; 4] {
        let nodes = spots.iter().zip(&self.badges).map(|(&spot, badge)| (spot, badge.extent()));
        let bows = self
            .strokes
            .iter()
            .zip(bends)
            .flat_map(|(it, &bend)| controls(spots[it.from], spots[it.to], 0.75 * bend));
        let all = nodes.chain(bows.map(|spot| (spot, (4.0, 4.0))));
        all.fold(
            [f64::MAX, f64::MAX, f64::MIN, f64::MIN],
            |[left, top, right, bottom], (Spot { x, y, .. }, (wide, high))| {
                [left.min(x - wide), top.min(y - high), right.max(x + wide), bottom.max(y + high)]
            },
        )
    }

    /// A page has a title and a key of its own.
    pub(super) fn svg(&self, placement: &Placement, has_key: bool) -> String {
        let key = self
            .key
            .iter()
            .map(|(sample, line)| (*sample, line))
            .chain([(None, &self.title)])
            .filter(|_| has_key);
        let mut key =
            key.map(|(sample, line)| (sample, shortened(line, LONGEST_LINE))).collect_vec();
        key.rotate_right(usize::from(has_key));
        let [left, top, right, bottom] = self.bounds(placement);
        let needs = key.iter().map(|(sample, line)| {
            1.17 * CHARACTER * line.chars().count() as f64 + sample.map_or(0.0, |_| 46.0)
        });
        let width = needs.fold(right - left, f64::max) + 2.0 * MARGIN;
        let (left, top) = ((left + right - width) / 2.0, top - MARGIN);
        let height = bottom + MARGIN + (LINE + 2.0) * key.len() as f64 - top;
        let mut svg = opening(&shortened(&self.title, LONGEST_LINE), [left, top, width, height]);

        let spots = &placement.spots;
        let nearness =
            |stroke: &Stroke| (spots[stroke.from].nearness + spots[stroke.to].nearness) / 2.0;
        for (stroke, &bend) in self
            .strokes
            .iter()
            .zip(&placement.bends)
            .sorted_by_cached_key(|(stroke, _)| (100.0 * nearness(stroke)) as u32)
        {
            let (Stroke { from, to, generator, is_directed }, colour) = (*stroke, ink(stroke));
            let width = generator.map_or(1.2, |_| 1.0 + 1.3 * nearness(stroke));
            let _ = writeln!(
                svg,
                r#"<g class="edge" data-edge="{from} {to} {} {}" stroke="{colour}" fill="{colour}" stroke-width="{width:.1}" opacity="{:.2}">{}</g>"#,
                generator.unwrap_or(0),
                rounded(bend),
                (0.2 + 1.2 * nearness(stroke)).min(1.0),
                curve(spots[from], spots[to], bend, is_directed),
            );
        }
        svg.extend(
            self.badges
                .iter()
                .zip(spots)
                .enumerate()
                .map(|(number, (badge, &spot))| node(number, spot, badge)),
        );
        let _ = writeln!(
            svg,
            "<g class=\"legend\" font-size=\"14\" transform=\"translate({:.0} {:.0})\">",
            left + MARGIN,
            bottom + MARGIN + 14.0
        );
        for (at, (sample, line)) in key.iter().enumerate() {
            let y = LINE * at as f64;
            if let Some(stroke) = sample {
                let (colour, [from, to]) =
                    (ink(stroke), [0.0, 36.0].map(|x| Spot::flat(x, y - 5.0)));
                let _ = write!(
                    svg,
                    "<g stroke=\"{colour}\" fill=\"{colour}\" stroke-width=\"2.3\">{}</g>",
                    curve(from, to, 0.0, stroke.is_directed)
                );
            }
            let (x, weight) =
                (sample.map_or(0, |_| 46), if at == 0 { " font-weight=\"bold\"" } else { "" });
            let _ = writeln!(svg, "<text x=\"{x}\" y=\"{y}\"{weight}>{}</text>", escape(line));
        }
        svg + "</g>\n</svg>\n"
    }
}
