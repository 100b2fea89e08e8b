//! `table` and `lattice`: a small group laid out whole.

use std::io::Write;

use itertools::Itertools;
use permgroup::structure;
use serde_json::json;

use super::subject::{Argument, refusal};
use crate::shell::{Globals, Result, control, write_to};

const TRY_INFO: &str = "`coset group info` and `coset group cosets` work at any size";

/// Print the multiplication table: the row's element, then the column's
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  coset group table S3\n  coset group table Q8 --json")]
pub(crate) struct Table {
    #[command(flatten)]
    group: Argument,
}

impl Table {
    pub(super) fn run(self, globals: &Globals) -> Result {
        let subject = self.group.read()?;
        let table = structure::Table::new(subject.group()).map_err(refusal(TRY_INFO))?;
        let cycles = table.elements().iter().map(|perm| subject.cycles(perm)).collect_vec();
        let all = 0..cycles.len();
        let row = |a: usize| all.clone().map(|b| table.product(a, b)).collect_vec();
        write_to(None, |out| {
            if globals.json {
                let rows = all.clone().map(|a| format!("[{}]", row(a).iter().format(",")));
                let elements = json!(cycles);
                return Ok(writeln!(
                    out,
                    "{{\"elements\":{elements},\"table\":[{}]}}",
                    rows.format(",")
                )?);
            }
            // Cycles name the cells while a row fits a wide terminal. After that, numbers do.
            let widest = |names: &[String]| names.iter().map(String::len).max().unwrap_or(0);
            let numbers = all.clone().map(|number| number.to_string()).collect_vec();
            let fits = (widest(&cycles) + 1) * (cycles.len() + 1) <= 150;
            let (names, width) =
                if fits { (&cycles, widest(&cycles)) } else { (&numbers, widest(&numbers)) };
            let cells = names.iter().map(|name| format!("{name:>width$}")).collect_vec();
            writeln!(out, "{:width$} │ {}", "", cells.join(" "))?;
            writeln!(out, "{}┼{}", "─".repeat(width + 1), "─".repeat((width + 1) * cells.len()))?;
            for a in all.clone() {
                writeln!(
                    out,
                    "{} │ {}",
                    cells[a],
                    row(a).iter().map(|&at| &cells[at]).format(" ")
                )?;
            }
            if !fits {
                writeln!(out)?;
                cells
                    .iter()
                    .zip(&cycles)
                    .try_for_each(|(cell, perm)| writeln!(out, "{cell} = {perm}"))?;
            }
            Ok(())
        })
    }
}

/// List all subgroups by conjugacy class, with the normal ones marked
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  coset group lattice S4\n  coset group lattice Q8 --json")]
pub(crate) struct Lattice {
    #[command(flatten)]
    group: Argument,
    /// Print every subgroup, and not only the first of each class
    #[arg(long)]
    all: bool,
}

impl Lattice {
    pub(super) fn run(self, globals: &Globals) -> Result {
        let subject = self.group.read()?;
        let lattice =
            structure::Lattice::new(subject.group(), &control()).map_err(refusal(TRY_INFO))?;
        let cycles =
            lattice.table().elements().iter().map(|perm| subject.cycles(perm)).collect_vec();
        write_to(None, |out| match globals.json {
            true => write_json(out, &lattice, &cycles),
            false => write_classes(out, &lattice, &cycles, self.all),
        })
    }
}

fn write_json(out: &mut dyn Write, lattice: &structure::Lattice, cycles: &[String]) -> Result {
    let subgroups = lattice.subgroups().iter().map(|subgroup| {
        json!({
            "order": subgroup.order().to_string(),
            "generators": subgroup.generators().iter().map(|&at| &cycles[at]).collect_vec(),
            "class": subgroup.class(),
            "normal": subgroup.is_normal(),
            "maximal_in": subgroup.maximal_in(),
        })
    });
    let classes = lattice.subgroups().last().map_or(0, |last| last.class() + 1);
    Ok(writeln!(out, "{{\"classes\":{classes},\"subgroups\":[{}]}}", subgroups.format(","))?)
}

fn write_classes(
    out: &mut dyn Write,
    lattice: &structure::Lattice,
    cycles: &[String],
    all: bool,
) -> Result {
    let subgroups = lattice.subgroups();
    let classes = subgroups.chunk_by(|a, b| a.class() == b.class()).collect_vec();
    let above = |class: &[structure::Subgroup]| {
        class[0].maximal_in().iter().map(|&at| subgroups[at].class() + 1).dedup().join(",")
    };
    let width =
        classes.iter().map(|class| above(class).len()).fold("maximal in".len(), usize::max).min(30);
    writeln!(out, "class  order  conjugates  {:width$}  generators", "maximal in")?;
    for (number, class) in (1..).zip(&classes) {
        let count = if class.len() == 1 { "normal".into() } else { class.len().to_string() };
        let mut lead =
            format!("{number:5}  {:5}  {count:>10}  {:width$}", class[0].order(), above(class));
        for subgroup in &class[..if all { class.len() } else { 1 }] {
            let generators = subgroup.generators().iter().map(|&at| &cycles[at]).join(", ");
            writeln!(out, "{lead}  {}", if generators.is_empty() { "()" } else { &generators })?;
            lead = " ".repeat(lead.len());
        }
    }
    let normal = classes.iter().filter(|class| class.len() == 1).count();
    Ok(writeln!(
        out,
        "subgroups: {}, classes: {}, normal: {normal}",
        subgroups.len(),
        classes.len()
    )?)
}
