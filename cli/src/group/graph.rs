//! `graph`: the Cayley graph or a coset graph, as a picture, a page or a file.

use std::path::PathBuf;

use clap::ValueEnum;
use itertools::Itertools;
use permgroup::cayley::CosetGraph;
use permgroup::draw::{self, Drawing};
use permgroup::{Error, Group};

use super::subject::{Argument, refusal};
use crate::shell::{Failure, Globals, Result, write_to};

/// The most letters over the words of all nodes.
const MOST_LETTERS: u64 = 1 << 28;

#[derive(ValueEnum, Clone, Copy, PartialEq)]
enum Format {
    /// For Graphviz
    #[value(alias = "gv")]
    Dot,
    Json,
    Graphml,
    /// A picture
    Svg,
    /// A page to explore, with the table and the subgroups
    #[value(alias = "htm")]
    Html,
    /// A table of where each generator leads
    #[value(alias = "txt")]
    Text,
}

#[derive(ValueEnum, Clone, Copy)]
enum Labels {
    Cycles,
    Words,
    Numbers,
    None,
}

/// Draw the Cayley graph, or the graph of a subgroup's cosets
#[derive(clap::Args)]
#[command(after_help = "Examples:
  coset group graph A4 -o a4.svg
  coset group graph S4 -o s4.html
  coset group graph S5 --subgroup S4 --format dot")]
pub(crate) struct Graph {
    #[command(flatten)]
    group: Argument,
    /// Make a node of each right coset of this subgroup
    #[arg(long, value_name = "H")]
    subgroup: Option<String>,
    /// [default: by the output file's extension, or else dot]
    #[arg(long)]
    format: Option<Format>,
    /// What is written on the nodes [default: cycles, or in a picture whatever fits]
    #[arg(long)]
    labels: Option<Labels>,
    /// Write to this file
    #[arg(short, long, value_name = "F")]
    output: Option<PathBuf>,
}

impl Graph {
    fn format(&self, globals: &Globals) -> Result<Format> {
        let extension = self.output.as_ref().and_then(|path| path.extension()?.to_str());
        match (self.format, extension) {
            (Some(format), _) => Ok(format),
            (None, Some(extension))
                if globals.json
                    && Format::from_str(extension, true)
                        .is_ok_and(|format| format != Format::Json) =>
            {
                Err(Failure::input(format!("--json and a file of {extension} ask for two forms")))
            }
            _ if globals.json => Ok(Format::Json),
            (None, None) => Ok(Format::Dot),
            (None, Some(extension)) => Format::from_str(extension, true).map_err(|_| {
                Failure::input(format!("no format is called {extension}"))
                    .help("give --format dot, json, graphml, svg, html or text")
            }),
        }
    }

    pub(super) fn run(self, globals: &Globals) -> Result {
        let format = self.format(globals)?;
        self.group.leave_stdin_to(self.subgroup.as_deref().or(Some("")), "the subgroup")?;
        let mut subject = self.group.read()?;
        let subgroup =
            self.subgroup.as_ref().map(|text| subject.read_subgroup(text)).transpose()?;
        let (group, subgroup) = (subject.group(), subgroup.unwrap_or_else(|| Group::new([])));

        let (most, help) = match format {
            Format::Html => {
                (Drawing::MAX_ON_PAGE, "try --format svg, or the cosets of a large --subgroup")
            }
            Format::Svg => (
                Drawing::MAX_IN_PICTURE,
                "try --format graphml, or the cosets of a large --subgroup",
            ),
            _ => (
                CosetGraph::MAX_NODES,
                "try the cosets of a large --subgroup, or `coset group growth`",
            ),
        };
        let refuse = refusal(help);
        if group.order() > subgroup.order() * most {
            return Err(refuse(Error::TooLarge {
                task: "draw",
                counted: "nodes",
                most: most as u64,
            }));
        }
        let graph = CosetGraph::new(group, &subgroup).map_err(&refuse)?;
        let has_words = format == Format::Text || matches!(self.labels, Some(Labels::Words));
        let letters: u64 = (0..graph.nodes().len()).map(|node| graph.distance(node) as u64).sum();
        if has_words && letters > MOST_LETTERS {
            let (task, counted) = ("list with its words", "letters");
            return Err(refusal("try --format json")(Error::TooLarge {
                task,
                counted,
                most: MOST_LETTERS,
            }));
        }
        let mut drawing =
            Drawing::new(&graph).letters(subject.reading.letters()).origin(subject.origin);
        if !graph.is_cayley() {
            let generators = subgroup.generators().iter().map(|perm| subject.cycles(perm));
            let within =
                subject.reading.name().map(|name| format!(" in {name}")).unwrap_or_default();
            drawing =
                drawing.title(&format!("Cosets of H = ⟨{}⟩{within}", generators.format(", ")));
        } else if let Some(name) = subject.reading.name() {
            drawing = drawing.title(&format!("Cayley graph of {name}"));
        }
        if let Some(labels) = self.labels {
            drawing = drawing.labels(match labels {
                Labels::Cycles => draw::Labels::Cycles,
                Labels::Words => draw::Labels::Words,
                Labels::Numbers => draw::Labels::Numbers,
                Labels::None => draw::Labels::None,
            });
        }
        let file = match format {
            Format::Dot => drawing.dot(),
            Format::Json => drawing.json(),
            Format::Graphml => drawing.graphml(),
            Format::Text => drawing.text(),
            Format::Svg => drawing.svg().map_err(refuse)?,
            Format::Html => drawing.html().map_err(refuse)?,
        };
        write_to(self.output.as_deref(), |out| Ok(out.write_all(file.as_bytes())?))
    }
}
