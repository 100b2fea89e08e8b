//! `N:H`, which leaves open how H acts on N.
//!
//! Up to order 100, the catalogue is searched for all such groups. The one that goes by this name is
//! taken, or else the one in which H acts most faithfully. Larger groups are built from an action.

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::Comparison;
use super::catalogue::{Catalogue, LARGEST_ORDER};
use super::isomorphism::{automorphisms, coloured};
use super::names::{abelian_invariants, bracketed};
use crate::construct::{check_size, times, units};
use crate::structure::{Lattice, Subgroup};
use crate::{Control, Error, Group, Perm};

/// A normal subgroup, and a complement that does not centralise it.
pub(super) struct Splitting<'a> {
    pub(super) normal: &'a Subgroup,
    pub(super) complement: &'a Subgroup,
    /// How many elements of the complement act trivially.
    kernel: usize,
}

/// All in which the normal subgroup has this order, up to conjugacy.
pub(super) fn splittings(lattice: &Lattice, order: usize) -> Vec<Splitting<'_>> {
    let table = lattice.table();
    let firsts = || lattice.classes().map(|class| &class[0]);
    let normal = firsts().filter(|it| it.is_normal() && it.order() == order);
    let pairs = normal
        .cartesian_product(firsts().filter(|it| it.order() * order == table.len()).collect_vec());
    let split = pairs
        .filter(|(normal, complement)| complement.elements().skip(1).all(|a| !normal.contains(a)));
    let splittings = split.map(|(normal, complement)| {
        let is_idle =
            |&by: &usize| normal.generators().iter().all(|&a| table.conjugate(a, by) == a);
        Splitting { normal, complement, kernel: complement.elements().filter(is_idle).count() }
    });
    splittings.filter(|it| it.kernel < it.complement.order()).collect()
}

/// `action` beside a cycle of length `order`, unless it has that order itself.
fn of_order(action: &Perm, order: usize) -> Perm {
    let (degree, extra) = (action.degree(), if action.order() == order.into() { 0 } else { order });
    Perm::from_fn(degree + extra, |at| {
        if at < degree { action.image(at) } else { degree + (at - degree + 1) % order }
    })
}

/// Cm:Cn, in which the second generator raises the first to the least power that acts most
/// faithfully. Also that power, if there are other choices.
pub(super) fn metacyclic(m: usize, n: usize) -> Option<(Group, Option<usize>)> {
    check_size(2, m.checked_add(n)?).ok()?;
    let raised = |k: usize, exponent: usize| {
        num_bigint::BigUint::from(k).modpow(&exponent.into(), &m.into()) == 1u8.into()
    };
    let divisors = (1..=n.min(m)).filter(|&d| n.is_multiple_of(d)).collect_vec();
    let roots = units(m).into_iter().skip(1).filter(|&k| raised(k, n));
    let roots =
        roots.filter_map(|k| Some((*divisors.iter().find(|&&d| raised(k, d))?, k))).collect_vec();
    let &(period, power) = roots.iter().min_by_key(|&&(period, k)| (n - period, k))?;
    let group = Group::new([Perm::rotation(m), of_order(&times(power, m), n)]);
    Some((group, (roots.len() > units(period).len()).then_some(power)))
}

fn from_catalogue(
    normal: &Group,
    top: &Group,
    size: usize,
    order: usize,
) -> Result<Option<(Group, Option<String>)>, Error> {
    let (catalogue, control) = (Catalogue::built_in(), Control::new());
    let named = |group: &Group| catalogue.find(group).map(|entry| entry.name);
    let wanted = [normal, top].map(named);
    let name = wanted.iter().flatten().map(|name| bracketed(name)).join(":");
    let mut found = Vec::new();
    for entry in catalogue.of_order(order) {
        // The derived subgroup of N:H lies in N:H′.
        let group = entry.group();
        if group.is_abelian()
            || group.derived_subgroup().order() > top.derived_subgroup().order() * size
        {
            continue;
        }
        let lattice = Lattice::new(&group, &control)?;
        let mut known = rustc_hash::FxHashMap::default();
        let mut is = |part: &Subgroup, name| {
            *known
                .entry(part.class())
                .or_insert_with(|| named(&lattice.table().subgroup(part.generators())))
                == name
        };
        let mut splittings =
            splittings(&lattice, size).into_iter().sorted_by_cached_key(|it| it.kernel);
        if let Some(split) =
            splittings.find(|it| is(it.normal, wanted[0]) && is(it.complement, wanted[1]))
        {
            let parts = [split.normal, split.complement]
                .map(|part| lattice.table().subgroup(part.generators()));
            found.push(((entry.name != name, split.kernel, entry.number), parts));
        }
    }
    found.sort_by_cached_key(|(rank, _)| *rank);
    let Some(((.., number), parts)) = found.first() else { return Ok(None) };
    let mut generators = Vec::new();
    for (given, part) in [normal, top].into_iter().zip(parts) {
        if let Comparison::Isomorphic(images) = given.compare(part, &control)? {
            generators.extend(images);
        }
    }
    let others = found[1..].iter().map(|((.., number), _)| number).sorted().join(", ");
    let note = format!(
        "{name} was taken as SmallGroup({order},{number}); of that order, these numbers fit it too: {others}"
    );
    Ok(Some((Group::new(generators), (found.len() > 1).then_some(note))))
}

/// Acts on the elements of `normal`, through a group of its automorphisms that is like `top`.
fn from_automorphisms(
    normal: &Group,
    top: &Group,
    cyclic: Option<usize>,
) -> Result<Option<(Group, Option<String>)>, Error> {
    let (normal, control) = (coloured(normal, "extend")?, Control::new());
    let table = &normal.table;
    let maps = Group::on(table.len(), automorphisms(&normal, &control)?.0);
    let actions = match cyclic {
        Some(order) => {
            let classes = maps.conjugacy_classes()?;
            let fits = |perm: &&Perm| !perm.is_identity() && perm.pow(order as i64).is_identity();
            let fitting = classes.iter().map(|class| class.representative()).filter(fits);
            let best = fitting
                .sorted_by_cached_key(|perm| (perm.order(), perm.moved_points().count()))
                .rev();
            best.map(|perm| vec![of_order(&(Perm::identity(table.len()) * perm), order)])
                .collect_vec()
        }
        None => maps
            .subgroups_like(top, &control)?
            .into_iter()
            .map(|(it, _)| it.generators().to_vec())
            .collect(),
    };
    let translations =
        table.generators().iter().map(|&by| Perm::from_fn(table.len(), |a| table.product(a, by)));
    let note = (actions.len() > 1).then(|| format!("of {} actions, a most faithful one was taken; give generators or relations for another", actions.len()));
    Ok(actions.into_iter().next().map(|action| (Group::new(translations.chain(action)), note)))
}

/// The group, with the generators of `normal` first, and a note if there was a choice.
pub(crate) fn semidirect_product(
    normal: &Group,
    top: &Group,
) -> Result<(Group, Option<String>), String> {
    let cyclic = |group: &Group| {
        (group.is_abelian() && abelian_invariants(group).len() == 1)
            .then(|| group.order().to_usize())
            .flatten()
    };
    let sizes = normal.order().to_usize().zip((normal.order() * top.order()).to_usize());
    let found = match (sizes, cyclic(normal), cyclic(top)) {
        (Some((size, order @ ..=LARGEST_ORDER)), ..) => from_catalogue(normal, top, size, order),
        (_, Some(m), Some(n)) => Ok(metacyclic(m, n).map(|(group, power)| {
            (group, power.map(|power| format!("C{m}:C{n} was taken with b⁻¹ab = a^{power}; give relations for another action")))
        })),
        _ if normal.order() > 1024u32.into() => return Err("the first factor of a semidirect product may have 1024 elements, unless both are cyclic".into()),
        (.., order) => from_automorphisms(normal, top, order),
    };
    let none =
        "no action of the second group on the first was found; for the direct product, write x";
    found.map_err(|error| error.to_string())?.ok_or_else(|| none.into())
}
