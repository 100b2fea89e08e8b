//! Makes the catalogue, by cyclic extensions.
//!
//! A solvable group has a normal subgroup N of prime index p. It is then given by N, an automorphism
//! α that some outside element t induces, and z = tᵖ, where α fixes z and αᵖ is conjugation by z. All
//! such triples are tried, with α up to conjugacy. The only other group up to order 100 is A5.
//!
//! The numbers are those of the Small Groups library. To fetch them and write the file anew:
//!
//! ```sh
//! GAP=gap cargo test -p coset-permgroup the_whole_catalogue -- --ignored
//! ```

use std::collections::BTreeMap;
use std::fmt::Write;
use std::process::{Command, Stdio};

use itertools::Itertools;
use rand::Rng;

use super::{Catalogue, LARGEST_ORDER};
use crate::construct::Family;
use crate::group::numbers::prime_factors;
use crate::group::shaker::seeded;
use crate::small::colours::Coloured;
use crate::small::isomorphism::automorphisms;
use crate::small::names::{bracketed, direct_factors, name, product_name};
use crate::small::semidirect::splittings;
use crate::structure::{Lattice, Table};
use crate::{Control, Group, Perm};

const HEADING: &str = "# Made by making.rs. The numbers are those of the Small Groups library, by \
                       Hans Ulrich Besche, Bettina Eick and Eamonn O'Brien.\n";

/// How many groups there are of each order from 1: OEIS A000001.
const PUBLISHED: [usize; LARGEST_ORDER] = [
    1, 1, 1, 2, 1, 2, 1, 5, 2, 2, 1, 5, 1, 2, 1, 14, 1, 5, 1, 5, 2, 2, 1, 15, 2, 2, 5, 4, 1, 4, 1,
    51, 1, 2, 1, 14, 1, 2, 2, 14, 1, 6, 1, 4, 2, 2, 1, 52, 2, 5, 1, 5, 1, 15, 2, 13, 2, 2, 1, 13,
    1, 2, 4, 267, 1, 4, 1, 5, 1, 4, 1, 50, 1, 2, 3, 4, 1, 6, 1, 52, 15, 2, 1, 15, 1, 2, 1, 12, 1,
    10, 1, 4, 2, 2, 1, 231, 1, 5, 2, 16,
];

fn coloured(group: &Group) -> Coloured {
    Coloured::new(Table::new(group).unwrap())
}

/// Each acts on its elements, where `i·|N| + a` is tⁱa.
fn extensions(normal: &Group, prime: usize) -> Vec<Group> {
    let normal = coloured(normal);
    let (table, size) = (&normal.table, normal.table.len());
    let maps = Group::on(size, automorphisms(&normal, &Control::new()).unwrap().0);
    let mut found = Vec::new();
    for (class, z) in maps.conjugacy_classes().unwrap().iter().cartesian_product(0..size) {
        let (alpha, power) = (class.representative(), class.representative().pow(prime as i64));
        if alpha.image(z) == z && (0..size).all(|a| power.image(a) == table.conjugate(a, z)) {
            let inner = |&by: &usize| {
                Perm::from_fn(prime * size, |at| at - at % size + table.product(at % size, by))
            };
            let outer =
                Perm::from_fn(prime * size, |at| match (at / size + 1, alpha.image(at % size)) {
                    (power, a) if power < prime => power * size + a,
                    (_, a) => table.product(z, a),
                });
            found.push(Group::new(table.generators().iter().map(inner).chain([outer])));
        }
    }
    found
}

/// The same group with the fewest generators that random tries find, on few points.
fn polished(group: &Group) -> Group {
    let lattice = Lattice::new(group, &Control::new()).unwrap();
    let (table, mut rng) = (lattice.table(), seeded());
    let (orders, size) = (table.orders(), table.len());
    // Where their powers multiply out to every element just once, pictures and labels are plainest.
    let cost = |tuple: &Vec<usize>| {
        let products = tuple.iter().fold(vec![0], |so_far, &a| {
            so_far
                .iter()
                .cartesian_product(table.powers(a))
                .map(|(&b, power)| table.product(b, power))
                .unique()
                .collect()
        });
        (
            size - products.len(),
            tuple.iter().map(|&a| orders[a]).product::<usize>(),
            size - tuple.first().map_or(0, |&a| orders[a]),
        )
    };
    let generators = (0..).find_map(|count| {
        let mut draw = |_| {
            (0..count)
                .map(|_| rng.random_range(0..size as u32) as usize)
                .sorted_by_key(|&a| size - orders[a])
                .collect_vec()
        };
        (0..600).map(&mut draw).filter(|tuple| table.closure(tuple).len() == size).min_by_key(cost)
    });
    let group = table.subgroup(&generators.unwrap());

    let (mut kernel, mut actions) = (Vec::from_iter(0..size), Vec::new());
    while kernel.len() > 1 {
        let kept = |class: &[crate::structure::Subgroup]| {
            kernel.iter().copied().filter(|&a| class.iter().all(|it| it.contains(a))).collect_vec()
        };
        let price = |class: &&[_]| match kept(class).len() {
            left if left == kernel.len() => usize::MAX,
            left => size / class[0].order() + 3 * (left - 1),
        };
        let class = lattice.classes().min_by_key(price).unwrap();
        actions.push(group.coset_table(&table.subgroup(class[0].generators())).1);
        kernel = kept(class);
    }
    let side_by_side = |generator: usize| {
        let mut images = Vec::new();
        for action in &actions {
            let offset = images.len();
            images.extend(action[generator].images().map(|image| offset + image));
        }
        Perm::from_images(images).unwrap()
    };
    Group::new((0..group.generators().len()).map(side_by_side))
}

fn ask_gap(program: &str, groups: &[&Group]) -> Vec<usize> {
    let mut script = tempfile::NamedTempFile::new().unwrap();
    let lines = groups.iter().map(|group| {
        format!("Print(IdGroup(Group([{}], ()))[2], \"\\n\");", group.generators().iter().join(","))
    });
    std::io::Write::write_all(&mut script, lines.format("\n").to_string().as_bytes()).unwrap();
    let output = Command::new(program)
        .args(["-q", "-b"])
        .arg(script.path())
        .stdin(Stdio::null())
        .output()
        .unwrap();
    String::from_utf8(output.stdout)
        .unwrap()
        .split_whitespace()
        .map(|number| number.parse().unwrap())
        .collect()
}

/// The name and the structure of each group of one order, given all smaller groups.
fn names(groups: &[Group], smaller: &Catalogue) -> Vec<(String, String)> {
    let control = Control::new();
    let entry = |group: &Group| smaller.find(group).unwrap();
    let mut taken = Vec::new();
    let mut named = |(number, group): (usize, &Group)| {
        let described = direct_factors(&coloured(group)).map(|factors| {
            product_name(&factors, |factor| Some(entry(factor).description().into()))
        });
        if let Some(name) = name(group, smaller, &control) {
            taken.push(name.clone());
            let structure = described.flatten().filter(|_| name.contains("SmallGroup"));
            return (name, structure.unwrap_or_default());
        }
        let lattice = Lattice::new(group, &control).unwrap();
        let parts = |generators: [&[usize]; 2]| {
            generators.map(|part| entry(&lattice.table().subgroup(part)))
        };
        let split =
            (2..lattice.table().len()).flat_map(|order| splittings(&lattice, order)).map(|split| {
                let [normal, top] =
                    parts([split.normal.generators(), split.complement.generators()]);
                let text =
                    format!("{}:{}", bracketed(normal.description()), bracketed(top.description()));
                (
                    text.len(),
                    top.order,
                    normal.structure.is_empty() && top.structure.is_empty(),
                    text,
                )
            });
        let split = split.sorted().dedup().collect_vec();
        // A name is given once, and reads back as the group that has it.
        let shortest = split.first().map_or(0, |first| first.0);
        let free = split.iter().find(|(length, _, is_exact, text)| {
            *is_exact && *length <= shortest + 4 && !taken.contains(text)
        });
        if let Some((.., text)) = free.cloned() {
            taken.push(text.clone());
            return (text, String::new());
        }
        let normal = lattice
            .subgroups()
            .iter()
            .filter(|it| it.is_normal() && (2..lattice.table().len()).contains(&it.order()));
        let unsplit = normal.map(|normal| {
            let normal = lattice.table().subgroup(normal.generators());
            let parts = [&normal, &group.quotient(&normal).unwrap()]
                .map(|part| bracketed(entry(part).description()));
            parts.join(".")
        });
        let structure = split
            .into_iter()
            .next()
            .map(|first| first.3)
            .or_else(|| unsplit.min_by_key(String::len));
        (format!("SmallGroup({},{})", lattice.table().len(), number + 1), structure.unwrap())
    };
    groups.iter().enumerate().map(&mut named).collect()
}

fn make(largest: usize, gap: Option<&str>) -> String {
    let mut text = HEADING.to_owned();
    for order in 1..=largest {
        let smaller = Catalogue::parse(&text);
        let below = |prime| {
            smaller
                .of_order(order / prime)
                .iter()
                .flat_map(move |entry| extensions(&entry.group(), prime))
        };
        let unsolvable = [(1, Family::Cyclic(1)), (60, Family::Alternating(5))]
            .into_iter()
            .filter(|&(own, _)| own == order)
            .map(|(_, family)| family.sample());
        let mut found = BTreeMap::new();
        for group in prime_factors(order).flat_map(below).chain(unsolvable) {
            found.entry(coloured(&group).fingerprint()).or_insert(group);
        }
        assert_eq!(found.len(), PUBLISHED[order - 1], "groups of order {order}");
        let numbers = match gap {
            Some(_) if found.len() == 1 => vec![1],
            Some(program) => ask_gap(program, &found.values().collect_vec()),
            None => found
                .values()
                .map(|group| Catalogue::built_in().find(group).unwrap().number)
                .collect(),
        };
        assert!(numbers.iter().sorted().copied().eq(1..=found.len()), "numbers of order {order}");
        let sorted = found.iter().zip(numbers).sorted_by_key(|&(_, number)| number);
        let (fingerprints, groups): (Vec<u64>, Vec<_>) =
            sorted.map(|((&fingerprint, group), _)| (fingerprint, polished(group))).unzip();
        for (at, (name, structure)) in names(&groups, &smaller).into_iter().enumerate() {
            let generators = groups[at].generators().iter().join(" ");
            writeln!(
                text,
                "{order}\t{}\t{:016x}\t{name}\t{structure}\t{generators}",
                at + 1,
                fingerprints[at]
            )
            .unwrap();
        }
    }
    text
}

#[test]
fn the_catalogue_has_the_published_counts() {
    let counts = (1..=LARGEST_ORDER).map(|order| Catalogue::built_in().of_order(order).len());
    assert_eq!(counts.collect_vec(), PUBLISHED);
}

#[test]
fn cyclic_extensions_give_the_start_of_the_catalogue() {
    assert!(include_str!("groups.tsv").starts_with(&make(27, None)));
}

#[test]
#[ignore = "takes a minute"]
fn the_whole_catalogue_is_made_again() {
    let gap = std::env::var("GAP").ok();
    let text = make(LARGEST_ORDER, gap.as_deref());
    match gap {
        Some(_) => std::fs::write(
            concat!(env!("CARGO_MANIFEST_DIR"), "/src/small/catalogue/groups.tsv"),
            text,
        )
        .unwrap(),
        None => assert!(text == include_str!("groups.tsv")),
    }
}
