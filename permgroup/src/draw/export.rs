//! Graphs for other programs: DOT for Graphviz, GraphML, JSON, and a plain table.

use std::fmt::Write;

use itertools::Itertools;
use serde_json::json;

use super::{Drawing, Labels, colour};
use crate::text::escape;

/// A DOT string in which nothing is an escape or an entity.
fn quoted(text: &str) -> String {
    let plain = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", plain.replace(char::is_control, " "))
}

impl Drawing<'_> {
    fn file_labels(&self) -> impl Iterator<Item = String> {
        self.all_labels(self.labels.unwrap_or(Labels::Cycles))
    }

    /// Each generator's letter and cycles.
    pub(super) fn legend(&self) -> impl Iterator<Item = String> {
        let entry = |(at, letter)| format!("{letter} = {}", self.origin.cycles(self.generator(at)));
        self.letters.iter().enumerate().map(entry)
    }

    /// The graph in Graphviz's language, with a colour for each generator and a legend.
    pub fn dot(&self) -> String {
        let key = self.legend().enumerate().map(|(at, entry)| {
            format!(
                "<br/><font color=\"{}\">{}</font>",
                colour(at),
                escape(&entry).replace('\\', "\\\\")
            )
        });
        let title = escape(&self.title).replace('\\', "\\\\");
        let mut dot = format!("digraph {{\n  label=<{title}{}>;\n", key.format(""));
        for (node, label) in self.file_labels().enumerate() {
            let _ = writeln!(dot, "  {node} [label={}];", quoted(&label));
        }
        let styles = self.involutions().into_iter().enumerate().map(|(at, involution)| {
            let (colour, tip) = (colour(at), quoted(&self.letters[at]));
            format!(
                "color=\"{colour}\", tooltip={tip}{}",
                if involution { ", dir=none" } else { "" }
            )
        });
        let styles = styles.collect_vec();
        for (from, to, generator) in self.strokes() {
            let _ = writeln!(dot, "  {from} -> {to} [{}];", styles[generator]);
        }
        dot + "}\n"
    }

    /// The graph as GraphML, with a directed edge for each node and generator.
    pub fn graphml(&self) -> String {
        let mut xml = String::from(concat!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n",
            "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n",
            "  <key id=\"label\" for=\"node\" attr.name=\"label\" attr.type=\"string\"/>\n",
            "  <key id=\"distance\" for=\"node\" attr.name=\"distance\" attr.type=\"int\"/>\n",
            "  <key id=\"generator\" for=\"edge\" attr.name=\"generator\" attr.type=\"string\"/>\n",
            "  <key id=\"color\" for=\"edge\" attr.name=\"color\" attr.type=\"string\"/>\n",
            "  <graph edgedefault=\"directed\">\n",
        ));
        let data = |key: &str, value: &str| format!("<data key=\"{key}\">{}</data>", escape(value));
        let _ = writeln!(
            xml,
            "    <desc>{}: {}</desc>",
            escape(&self.title),
            escape(&self.legend().join(", "))
        );
        for (node, label) in self.file_labels().enumerate() {
            let data =
                data("label", &label) + &data("distance", &self.graph.distance(node).to_string());
            let _ = writeln!(xml, "    <node id=\"n{node}\">{data}</node>");
        }
        for (from, to, generator) in self.graph.edges() {
            let data =
                data("generator", &self.letters[generator]) + &data("color", &colour(generator));
            let _ = writeln!(xml, "    <edge source=\"n{from}\" target=\"n{to}\">{data}</edge>");
        }
        xml + "  </graph>\n</graphml>\n"
    }

    /// One line of JSON: `generators`, `nodes` as labels, `distances`, and `edges` as
    /// `[from, to, generator]` counted from 0.
    pub fn json(&self) -> String {
        let generators =
            self.graph.group().generators().iter().map(|perm| self.origin.cycles(perm));
        let nodes = self.file_labels().map(|label| json!(label));
        let distances = (0..self.graph.nodes().len()).map(|node| self.graph.distance(node));
        let edges = self.graph.edges().map(|(from, to, by)| format!("[{from},{to},{by}]"));
        format!(
            "{{\"generators\":{},\"nodes\":[{}],\"distances\":[{}],\"edges\":[{}]}}\n",
            json!(generators.collect_vec()),
            nodes.format(","),
            distances.format(","),
            edges.format(","),
        )
    }

    /// A table to read: each node with its word, and the node that each generator leads to.
    pub fn text(&self) -> String {
        let heads = ["node", "element", "word"].map(String::from).into_iter();
        let mut rows =
            vec![heads.chain(self.letters.iter().map(|letter| format!("·{letter}"))).collect_vec()];
        rows.extend((0..self.graph.nodes().len()).map(|node| {
            let labels =
                [Labels::Numbers, Labels::Cycles, Labels::Words].map(|kind| self.label(node, kind));
            let steps = self.graph.actions().iter().map(|action| action.image(node).to_string());
            labels.into_iter().chain(steps).collect()
        }));
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
        let widths =
            (0..rows[0].len()).map(|column| width(column).unwrap_or(0).min(200)).collect_vec();
        let lines = rows.iter().map(|row| {
            let line =
                row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).join("  ");
            line.trim_end().to_owned()
        });
        self.legend().chain(lines).map(|line| line + "\n").collect()
    }
}
