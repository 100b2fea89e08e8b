//! `order` and `info`: what a group is.

use itertools::Itertools;
use permgroup::notation::MAX_POINTS;
use permgroup::{Group, Perm};
use serde_json::{Value, json};

use super::subject::{Argument, Subject};
use crate::shell::{Failure, Globals, Result, print, print_json, write_to};

/// The most items of a list, and characters of a line, that the text form shows.
const MOST_SHOWN: usize = 30;
const LONGEST_LINE: usize = 400;

/// Print the number of elements
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  coset group order M24\n  coset group order \"(1,2,3), (1,2)\""
)]
pub(crate) struct Order {
    #[command(flatten)]
    group: Argument,
}

impl Order {
    pub(super) fn run(self, globals: &Globals) -> Result {
        let order = self.group.read()?.group().order().to_string();
        if globals.json { print_json(&json!({ "order": order })) } else { print(order) }
    }
}

/// Describe a group: orbits, blocks, centre, derived series, classes and element orders
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  coset group info D4\n  coset group info cube --json")]
pub(crate) struct Info {
    #[command(flatten)]
    group: Argument,
    /// How many points the group acts on [default: up to the last one named]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=MAX_POINTS as i64))]
    degree: Option<u32>,
    /// List the conjugacy classes
    #[arg(long)]
    classes: bool,
}

impl Info {
    pub(super) fn run(self, globals: &Globals) -> Result {
        let mut subject = self.group.read()?;
        if let Some(degree) = self.degree.map(|degree| degree as usize) {
            if degree < subject.group().degree() {
                let named = subject.group().degree();
                return Err(Failure::input(format!(
                    "the generators name {named} points, not {degree}"
                )));
            }
            subject.reading = subject.reading.on(degree);
        }
        let facts = facts(&subject, self.classes);
        if globals.json {
            return print_json(&facts.into_iter().collect::<Value>());
        }
        write_to(None, |out| {
            for (name, value) in facts.iter().filter(|(name, value)| !is_idle(name, value)) {
                writeln!(out, "{:18}{}", name.replace('_', " "), shown(name, value))?;
            }
            Ok(())
        })
    }
}

/// The answers by their names in JSON, in the order of the text form.
fn facts(subject: &Subject, list_classes: bool) -> Vec<(&'static str, Value)> {
    let group = subject.group();
    let numbered = |sets: Vec<Vec<usize>>| {
        let number = |set: Vec<usize>| set.into_iter().map(|point| subject.origin.number(point));
        json!(sets.into_iter().map(|set| number(set).collect_vec()).collect_vec())
    };
    let cycles =
        |perms: &[Perm]| json!(perms.iter().map(|perm| subject.cycles(perm)).collect_vec());
    let (series, centre, blocks) = (group.derived_series(), group.centre(), group.blocks());
    let orders = series.iter().map(|term| term.order().to_string()).collect_vec();
    let count = group
        .class_count()
        .ok()
        .map(|count| u64::try_from(&count).map_or_else(|_| json!(count.to_string()), Value::from));
    let by_order = group.element_orders().ok().map(|counts| {
        counts.iter().map(|(order, count)| [order.to_string(), count.to_string()]).collect_vec()
    });
    let mut facts = vec![
        ("order", json!(orders[0])),
        ("degree", json!(group.degree())),
        ("generators", cycles(group.generators())),
        ("orbits", numbered(group.orbits())),
        ("transitive", json!(group.is_transitive())),
        ("primitive", json!(group.is_transitive().then_some(blocks.is_none()))),
        ("blocks", json!(blocks.map(numbered))),
        ("abelian", json!(group.is_abelian())),
        ("solvable", json!(series.last().is_some_and(Group::is_trivial))),
        ("centre_order", json!(centre.order().to_string())),
        ("centre", cycles(centre.generators())),
        ("derived_order", json!(orders.get(1).unwrap_or(&orders[0]))),
        ("derived_series", json!(orders)),
        ("classes", json!(count)),
        ("element_orders", json!(by_order)),
    ];
    if list_classes {
        let listed = group.conjugacy_classes().ok().map(|classes| {
            let entries = classes.into_iter().map(|class| {
                let (perm, size) = (class.representative(), class.size().to_string());
                json!({ "representative": subject.cycles(perm), "size": size, "order": perm.order().to_string() })
            });
            entries.collect_vec()
        });
        facts.push(("class_list", json!(listed)));
    }
    facts
}

/// Whether a fact says nothing to a reader.
fn is_idle(name: &str, value: &Value) -> bool {
    matches!(name, "primitive" | "blocks") && value.is_null()
        || value.as_array().is_some_and(Vec::is_empty)
}

fn shown(name: &str, value: &Value) -> String {
    let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let items = match value {
        Value::Null => return "too costly to find".into(),
        Value::Bool(yes) => return if *yes { "yes" } else { "no" }.into(),
        Value::Array(items) => items,
        _ => return plain(value),
    };
    let below = format!("\n{:18}", "");
    let item = |item: &Value| match name {
        "orbits" | "blocks" => format!("{{{}}}", plain(item).trim_matches(['[', ']'])),
        "element_orders" => format!("{} of order {}", plain(&item[1]), plain(&item[0])),
        "class_list" => {
            let [order, size, perm] =
                ["order", "size", "representative"].map(|key| plain(&item[key]));
            format!("order {order}, size {size}: {perm}")
        }
        _ => plain(item),
    };
    let (separator, most) = match name {
        "class_list" => (below.as_str(), usize::MAX),
        "generators" | "centre" => (below.as_str(), MOST_SHOWN),
        "derived_series" => (" > ", usize::MAX),
        "element_orders" => (", ", MOST_SHOWN),
        _ => (" ", MOST_SHOWN),
    };
    let cut = |text: String| match text.len() > LONGEST_LINE {
        true => format!("{text:.LONGEST_LINE$}..."),
        false => text,
    };
    let rest = (items.len() > most).then(|| format!("and {} more", items.len() - most));
    items.iter().take(most).map(item).map(cut).chain(rest).join(separator)
}
