//! Naming groups and taking them apart, beside GAP; drawing them; and the LRX graph, beside CayleyPy.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use permgroup::cayley::CosetGraph;
use permgroup::draw::Drawing;
use permgroup::small::{self, Comparison};
use permgroup::structure::Lattice;
use permgroup::{Control, Group, Perm};
use rand::SeedableRng;

use super::gap;
use crate::harness::{Bench, median_seconds, weigh_command};
use crate::row::{Row, Unit};

pub(crate) fn measure_small(bench: &Bench) -> Result<()> {
    isomorphisms(bench)?;
    structure(bench)?;
    pictures(bench)
}

/// Random generators of the same group, so that neither program meets its own.
fn scrambled(group: &Group, rng: &mut impl rand::Rng) -> Vec<Perm> {
    let mut generators = Vec::new();
    while Group::new(generators.clone()).order() < group.order() {
        generators.push(group.random(rng));
    }
    generators
}

fn isomorphisms(bench: &Bench) -> Result<()> {
    let (mut rng, control) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), Control::new());
    let of_order = |order| (1..).map_while(move |number| small::small_group(order, number));
    let groups = of_order(64).chain(of_order(96)).collect_vec();
    let [firsts, seconds] =
        [(); 2].map(|()| groups.iter().map(|group| scrambled(group, &mut rng)).collect_vec());
    let listed = |generators: &Vec<Perm>| format!("[{}]", generators.iter().join(","));

    let number = |generators: &Vec<Perm>| {
        Some(small::identify(&Group::new(generators.clone()), &control).ok()?.id?[1])
    };
    let numbers = || firsts.iter().filter_map(number).collect_vec();
    let (data, answer) =
        (firsts.iter().map(listed).join(",\n"), format!("[{}]", numbers().iter().join(",")));
    let gap = gap::time_on(
        bench,
        &data,
        "data",
        "data -> List(data, list -> IdGroup(Group(list))[2])",
        &answer,
        63,
    )?;
    let row = Row::new(
        "`identify`: all 498 groups of order 64 and 96",
        Unit::Seconds,
        median_seconds(5, numbers),
    );
    bench.add(gap::beside(row, gap).target_ratio(10.0));

    // Each tenth group, with itself and with the next. The second is moved to other points, as on the
    // same ones it would be seen to lie in the first.
    let shift = |perm: &Perm| {
        Perm::from_images([0].into_iter().chain(perm.images().map(|image| image + 1)))
    };
    let seconds: Vec<Vec<_>> =
        seconds.iter().map(|list| list.iter().map(shift).collect()).try_collect()?;
    let pairs = (0..groups.len() - 1)
        .step_by(10)
        .flat_map(|at| [at, at + 1].map(|other| [&firsts[at], &seconds[other]]))
        .collect_vec();
    let is_same = |[a, b]: &[&Vec<Perm>; 2]| {
        matches!(
            Group::new(a.to_vec()).compare(&Group::new(b.to_vec()), &control),
            Ok(Comparison::Isomorphic(_))
        )
    };
    let answers = || pairs.iter().map(is_same).collect_vec();
    let data = pairs.iter().map(|pair| format!("[{}]", pair.map(listed).join(","))).join(",\n");
    let function =
        "data -> List(data, pair -> IsomorphismGroups(Group(pair[1]), Group(pair[2])) <> fail)";
    let gap = gap::time_on(
        bench,
        &data,
        "data",
        function,
        &format!("[{}]", answers().iter().join(",")),
        63,
    )?;
    let row = Row::new(
        format!("`isomorphic`: {} pairs of them, half alike", pairs.len()),
        Unit::Seconds,
        median_seconds(5, answers),
    );
    bench.add(gap::beside(row, gap).target_ratio(10.0));
    Ok(())
}

fn structure(bench: &Bench) -> Result<()> {
    type Count = fn(&Group) -> Option<usize>;
    let classes: (&str, Count, &str) =
        ("Classes", |group| Some(group.conjugacy_classes().ok()?.len()), "ConjugacyClasses");
    let subgroups: (&str, Count, &str) = (
        "Classes of subgroups",
        |group| Some(Lattice::new(group, &Control::new()).ok()?.classes().count()),
        "ConjugacyClassesSubgroups",
    );
    let cases = ["PSL(4,4)", "Co3", "C3 wr S8", "C2 wr S10"].map(|name| (name, classes));
    let mut ratios = Vec::new();
    for (name, (work, count, function)) in
        cases.into_iter().chain(["S7", "M11", "PSL(2,23)", "A8"].map(|name| (name, subgroups)))
    {
        // Conway's group is taken from GAP's library.
        let text = if name == "Co3" {
            gap::print(bench, "PrimitiveGroup(276, 3)")?
        } else {
            Some(name.into())
        };
        let Some(group) = text.map(|text| text.parse::<Group>()).transpose()? else { continue };
        let find = || count(&Group::new(group.generators().to_vec()));
        let answer = find().with_context(|| format!("{name} was too costly"))?.to_string();
        let gap = gap::time(
            bench,
            group.generators(),
            &format!("group -> Length({function}(group))"),
            &answer,
            63,
        )?;
        let ours = median_seconds(3, find);
        bench.add(
            gap::beside(Row::new(format!("{work} of {name}"), Unit::Seconds, ours), gap)
                .target_ratio(1.0),
        );
        ratios.push((ours, gap));
    }
    super::add_geometric_mean(bench, "Classes, geometric mean", ratios, 3.0);
    Ok(())
}

fn pictures(bench: &Bench) -> Result<()> {
    let groups = (1..=small::LARGEST_ORDER)
        .flat_map(|order| (1..).map_while(move |number| small::small_group(order, number)));
    let draw =
        |group: &Group| CosetGraph::cayley(group).and_then(|graph| Drawing::new(&graph).svg());
    let mut times = Vec::new();
    for group in groups {
        let mut is_drawn = false;
        times.push((median_seconds(1, || is_drawn = draw(&group).is_ok()), group));
        ensure!(is_drawn, "a group was not drawn");
    }
    times.sort_by(|a, b| a.0.total_cmp(&b.0));
    bench.add(Row::new(
        "A picture, median of all groups up to order 100",
        Unit::Seconds,
        times[times.len() / 2].0,
    ));
    // One run may have been disturbed, so the slowest few are timed again.
    let slowest = times
        .iter()
        .rev()
        .take(10)
        .map(|(_, group)| median_seconds(3, || draw(group)))
        .fold(0.0, f64::max);
    bench.add(Row::new("The slowest of them", Unit::Seconds, slowest).target(0.1));
    Ok(())
}

/// CayleyPy is timed only if `--peer cayleypy=` names a Python that has it.
pub(crate) fn measure_lrx(bench: &Bench) -> Result<()> {
    let (seconds, memory, answer) = weigh_command(bench.coset().args([
        "group",
        "growth",
        "lrx:12",
        "--threads",
        "2",
        "--json",
    ]))?;
    let answer: serde_json::Value = answer.parse()?;
    let (mut their_seconds, mut their_memory, mut peer) = (None, None, "CayleyPy");
    if let Some(python) = bench.peer("cayleypy") {
        let (_, memory, output) =
            weigh_command(Command::new(python).args(["-c", include_str!("lrx.py"), "12"]))?;
        let (seconds, spheres) =
            output.trim().split_once(' ').context("CayleyPy printed no spheres")?;
        let is_same =
            answer["spheres"].as_array().is_some_and(|ours| ours.iter().join(" ") == spheres);
        match spheres {
            "stopped" => peer = "CayleyPy, stopped unfinished",
            _ => ensure!(is_same, "CayleyPy found other spheres: {spheres}"),
        }
        (their_seconds, their_memory) = (Some(seconds.parse()?), memory);
    }
    bench.add(
        Row::new("`growth lrx:12`, two threads", Unit::Seconds, seconds)
            .peer(peer, their_seconds)
            .target_ratio(20.0),
    );
    if let Some(memory) = memory {
        bench.add(
            Row::new("Its peak memory", Unit::Bytes, memory)
                .peer(peer, their_memory)
                .target_ratio(10.0),
        );
    }
    Ok(())
}
