//! The multiplication table, in colour.

use std::fmt::Write;

use itertools::Itertools;

use super::diagrams::titled;
use super::figure::CHARACTER;
use super::latex::math;
use super::svg::{opening, shortened};
use crate::notation::Reading;
use crate::structure::Table;
use crate::text::escape;
use crate::{Error, Group};

const MOST_ROWS: usize = 360;
/// Past this, only the headings have labels.
const MOST_LABELLED: usize = 48;

/// A multiplication table in which each element, or each coset of a subgroup, has a colour.
///
/// ```
/// use permgroup::notation::{Origin, Reading};
///
/// let table = permgroup::draw::ColouredTable::new(&Reading::group("Q8", Origin::One)?, None)?;
/// assert!(table.svg().contains(">-k<") && table.latex().contains("tabular"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ColouredTable {
    title: String,
    table: Table,
    labels: Vec<String>,
    /// The elements, in the order of the rows.
    rows: Vec<usize>,
    colours: Vec<String>,
    sign: &'static str,
}

/// The elements in the order in which a book would list them: numbers ascending, and else by the left
/// cosets of the first generator. With a `subgroup`, a list for each of its left cosets.
pub(crate) fn arranged(
    table: &Table,
    labels: &[String],
    subgroup: Option<&Group>,
) -> Vec<Vec<usize>> {
    let (mut order, all) = (vec![0], table.generators());
    for &generator in all {
        let products = table
            .powers(generator)
            .cartesian_product(order.clone())
            .map(|(power, start)| table.product(start, power));
        order = products.unique().collect();
    }
    let mut order = order.into_iter().chain(0..table.len()).unique().collect_vec();
    if labels.iter().all(|label| label.parse::<u32>().is_ok()) {
        order.sort_by_cached_key(|&at| (at != 0, labels[at].parse::<u32>().ok()));
    }
    let members = order
        .iter()
        .copied()
        .filter(|&at| subgroup.map_or(at == 0, |it| it.contains(&table.elements()[at])))
        .collect_vec();
    let cosets = order
        .iter()
        .flat_map(|&first| members.iter().map(move |&member| table.product(first, member)));
    cosets.unique().chunks(members.len()).into_iter().map(Vec::from_iter).collect()
}

/// Pale hues round the circle, as six hexadecimal digits.
fn shade(part: usize, parts: usize) -> String {
    let hue = 0.14 + part as f64 / parts as f64;
    let (middle, swing) =
        if part.is_multiple_of(2) || parts < 9 { (215.0, 40.0) } else { (195.0, 55.0) };
    let channel = |third: f64| {
        format!(
            "{:02X}",
            (middle + swing * (std::f64::consts::TAU * (hue - third / 3.0)).cos()) as u8
        )
    };
    [0.0, 1.0, 2.0].map(channel).concat()
}

impl ColouredTable {
    /// With a `subgroup`, the rows are sorted and coloured by its left cosets. If it is normal, the
    /// blocks of colour are then the table of the quotient.
    ///
    /// # Errors
    /// Past 360 elements.
    pub fn new(reading: &Reading, subgroup: Option<&Group>) -> Result<Self, Error> {
        let table = Table::within(reading.as_group(), MOST_ROWS, "draw its table")?;
        let labels = reading.labels(&table);
        let (parts, mut colours) =
            (arranged(&table, &labels, subgroup), vec![String::new(); table.len()]);
        parts.iter().enumerate().for_each(|(at, part)| {
            part.iter().for_each(|&element| colours[element] = shade(at, parts.len()))
        });
        let (labels, sign) = (
            labels.iter().map(|label| shortened(label, 30)).collect(),
            if reading.is_additive() { "+" } else { "·" },
        );
        Ok(Self {
            title: titled("Multiplication table", reading),
            table,
            labels,
            rows: parts.concat(),
            colours,
            sign,
        })
    }

    /// The table as SVG. Its headings are the key to its colours.
    pub fn svg(&self) -> String {
        let longest = self.labels.iter().map(|label| label.chars().count()).max().unwrap_or(1);
        let (head, is_labelled) = (
            (CHARACTER * longest as f64 + 10.0).ceil().max(28.0),
            self.rows.len() <= MOST_LABELLED,
        );
        let (wide, high, above) = if is_labelled { (head, 28.0, 28.0) } else { (14.0, 14.0, head) };
        let count = self.rows.len() as f64;
        let mut svg = opening(
            &self.title,
            [-head - 12.0, -above - 12.0, head + 20.0 + wide * count, above + 20.0 + high * count],
        );
        svg += "<g text-anchor=\"middle\" stroke-width=\"0.5\">\n";
        let mut cell = |element: usize, [x, y, wide, high]: [f64; 4], style: Option<&str>| {
            let _ = write!(
                svg,
                r##"<rect x="{x}" y="{y}" width="{wide}" height="{high}" fill="#{}" stroke="#fff"/>"##,
                self.colours[element]
            );
            if let Some(style) = style {
                let turn = if high > wide { " rotate(-90)" } else { "" };
                let (x, y, label) = (x + wide / 2.0, y + high / 2.0, escape(&self.labels[element]));
                let _ = writeln!(
                    svg,
                    r#"<text y="4" transform="translate({x} {y}){turn}"{style}>{label}</text>"#
                );
            }
        };
        for (&a, row) in self.rows.iter().zip((0..).map(f64::from)) {
            cell(a, [-head - 4.0, row * high, head, high], Some(" font-weight=\"bold\""));
            cell(a, [row * wide, -above - 4.0, wide, above], Some(" font-weight=\"bold\""));
            for (&b, column) in self.rows.iter().zip((0..).map(f64::from)) {
                cell(
                    self.table.product(a, b),
                    [column * wide, row * high, wide, high],
                    is_labelled.then_some(""),
                );
            }
        }
        let (x, y) = (-4.0 - head / 2.0, -above / 2.0);
        let rules =
            format!("M-2 {}V{}M{} -2H{}", -above - 4.0, high * count, -head - 4.0, wide * count);
        svg + &format!(
            "<text x=\"{x}\" y=\"{y}\">{}</text><path d=\"{rules}\" stroke=\"#222\" stroke-width=\"1.5\"/></g>\n</svg>\n",
            self.sign
        )
    }

    /// The table for LaTeX, as a `tabular`.
    pub fn latex(&self) -> String {
        let cell = |element: usize| {
            format!("\\cellcolor[HTML]{{{}}}{}", self.colours[element], math(&self.labels[element]))
        };
        let mut latex = format!(
            "% Needs \\usepackage[table]{{xcolor}} and \\usepackage{{amssymb}}\n\\begin{{tabular}}{{c|*{{{}}}{{c}}}}\n",
            self.rows.len()
        );
        let _ = writeln!(
            latex,
            "{} & {} \\\\ \\hline",
            math(self.sign),
            self.rows.iter().map(|&b| cell(b)).join(" & ")
        );
        for &a in &self.rows {
            let _ = writeln!(
                latex,
                "{} & {} \\\\",
                cell(a),
                self.rows.iter().map(|&b| cell(self.table.product(a, b))).join(" & ")
            );
        }
        latex + "\\end{tabular}\n"
    }
}
