//! `cosets`: a subgroup's index, whether it is normal, and a representative of each coset.

use itertools::Itertools;
use serde_json::json;

use super::subject::Argument;
use crate::shell::{Globals, Result, note, print_json, write_to};

/// The most images over all representatives.
const MOST_IMAGES: usize = 1 << 26;

/// Count the cosets of a subgroup, and list one element of each
#[derive(clap::Args)]
#[command(after_help = "Examples:
  coset group cosets S4 V4
  coset group cosets S4 \"(1,2,3), (1,2)\" --left")]
pub(crate) struct Cosets {
    #[command(flatten)]
    group: Argument,
    /// The subgroup H, in any form that GROUP may have
    subgroup: String,
    /// List the left cosets gH, and not the right cosets Hg
    #[arg(long)]
    left: bool,
    /// List representatives if there are at most this many
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    most: u32,
}

impl Cosets {
    pub(super) fn run(self, globals: &Globals) -> Result {
        self.group.leave_stdin_to(Some(&self.subgroup), "the subgroup")?;
        let mut subject = self.group.read()?;
        let subgroup = subject.read_subgroup(&self.subgroup)?;
        let group = subject.group();
        let (index, normal) = (group.order() / subgroup.order(), subgroup.is_normal_in(group));
        let most = MOST_IMAGES / group.degree().max(1);
        if index <= self.most.into() && index > most.into() {
            note(format!(
                "on {} points, at most {most} representatives are listed",
                group.degree()
            ));
        }
        let representatives =
            (index <= most.min(self.most as usize).into()).then(|| match self.left {
                true => group
                    .left_transversal(&subgroup)
                    .map(|perm| subject.cycles(&perm))
                    .collect_vec(),
                false => group
                    .right_transversal(&subgroup)
                    .map(|perm| subject.cycles(&perm))
                    .collect_vec(),
            });
        let side = if self.left { "left" } else { "right" };
        if globals.json {
            let index = index.to_string();
            return print_json(
                &json!({ "index": index, "normal": normal, "side": side, "representatives": representatives }),
            );
        }
        write_to(None, |out| {
            writeln!(out, "index   {index}\nnormal  {}", if normal { "yes" } else { "no" })?;
            for perm in representatives.iter().flatten() {
                if self.left { writeln!(out, "{perm} H")? } else { writeln!(out, "H {perm}")? }
            }
            Ok(())
        })
    }
}
