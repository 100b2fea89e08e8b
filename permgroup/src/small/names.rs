//! A name from a group's structure. Every name reads back as the same group.
//!
//! In turn: abelian groups by their cyclic factors, giants and simple groups by their orders, members
//! of families by an isomorphism, and then direct and wreath products by their parts.

use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};
use rustc_hash::{FxHashMap, FxHashSet};

use super::catalogue::Catalogue;
use super::colours::Coloured;
use super::isomorphism::isomorphism;
use super::semidirect::metacyclic;
use crate::construct::{Family, Linear, prime_power, wreath_product};
use crate::group::numbers::{prime_factors, product};
use crate::group::{GroupShape, factors};
use crate::structure::{Lattice, Table};
use crate::{Control, Group, Perm};

/// The most elements of a group that is named by an isomorphism.
const MOST_ELEMENTS: usize = 50_000;
/// The most normal subgroups among which direct factors are sought.
const MOST_NORMAL: usize = 3000;

/// The orders of cyclic factors, each a multiple of the next. The factors that pᵏ divides are counted
/// by how much taking pth powers shrinks the group of the pᵏ⁻¹th powers.
pub(super) fn abelian_invariants(group: &Group) -> Vec<BigUint> {
    let mut invariants = Vec::<BigUint>::new();
    let parts = factors::split(group.generators(), group.degree());
    let lengths = group.generators().iter().flat_map(Perm::cycle_type).unique();
    for prime in lengths.flat_map(prime_factors).unique() {
        let mut powers = parts.iter().map(|part| part.group.clone()).collect_vec();
        loop {
            let mut count = 0;
            for part in &mut powers {
                let next = Group::new(part.generators().iter().map(|perm| perm.pow(prime as i64)));
                let mut index = part.order() / next.order();
                while !index.is_one() {
                    (index, count) = (index / prime, count + 1);
                }
                *part = next;
            }
            if count == 0 {
                break;
            }
            invariants.resize(invariants.len().max(count), BigUint::one());
            invariants[..count].iter_mut().for_each(|invariant| *invariant *= prime);
        }
    }
    invariants
}

/// A name that is safe as a part of another.
pub(super) fn bracketed(name: &str) -> String {
    if name.contains([' ', ':', '.']) { format!("({name})") } else { name.into() }
}

/// Joins names, with equal neighbours as a power.
fn joined(names: impl Iterator<Item = String>) -> String {
    let power =
        |(count, name): (usize, String)| if count == 1 { name } else { format!("{name}^{count}") };
    names.dedup_with_count().map(power).join(" x ")
}

/// The abelian factors are put together, and come first.
pub(super) fn product_name(
    factors: &[Group],
    name: impl Fn(&Group) -> Option<String>,
) -> Option<String> {
    let (abelian, others): (Vec<_>, Vec<_>) =
        factors.iter().partition(|factor| factor.is_abelian());
    let abelian = crate::construct::direct_product(abelian.into_iter()).ok()?;
    let others: Vec<_> = others
        .into_iter()
        .sorted_by_cached_key(|factor| factor.order())
        .map(name)
        .collect::<Option<_>>()?;
    let cyclic = abelian_invariants(&abelian).into_iter().map(|order| format!("C{order}"));
    Some(joined(cyclic.chain(others.iter().map(|name| bracketed(name)))))
}

/// The matrix groups of this order, of dimension 2 or more. Special groups come first.
fn linear_groups(order: &BigUint, kinds: &[Linear], degree: usize) -> Vec<Family> {
    let mut found = Vec::new();
    for (&kind, n) in kinds.iter().cartesian_product(2..=order.bits().isqrt().min(24) as u32 + 1) {
        // The order lies between qᵈ/4n and qᵈ, where d is the group's dimension.
        let root = |order: BigUint| {
            order.nth_root(n * n - u32::from(kind != Linear::Gl)).to_usize().unwrap_or(usize::MAX)
        };
        let fields = (root(order.clone()).max(2)..=root(order * 4u8 * n).min(degree))
            .filter(|&q| prime_power(q).is_some());
        found.extend(
            fields
                .filter(|&q| kind.order(n, q) == *order)
                .map(|q| Family::Linear(kind, n as usize, q)),
        );
    }
    found
}

fn factorial_root(order: &BigUint) -> Option<usize> {
    (3..=order.bits().min(40) as usize + 2).find(|&n| product(1..=n) == *order)
}

/// By the classification, only A8 and PSL(3,4) among these share an order with another simple group.
fn simple_name(group: &Group, control: &Control) -> Option<String> {
    const MATHIEU: [(usize, u32); 5] =
        [(11, 7920), (12, 95_040), (22, 443_520), (23, 10_200_960), (24, 244_823_040)];
    let order = group.order();
    let mathieu =
        MATHIEU.iter().filter(|&&(_, size)| order == size.into()).map(|&(n, _)| Family::Mathieu(n));
    let alternating = factorial_root(&(&order * 2u8)).map(Family::Alternating);
    let family = alternating
        .into_iter()
        .chain(mathieu)
        .chain(linear_groups(&order, &[Linear::Psl], group.degree()))
        .next()?;
    group.is_simple(control).ok()?.then_some(())?;
    let is_psl =
        family == Family::Alternating(8) && group.class_count_until(control).ok()? == 10u8.into();
    Some(if is_psl { Family::Linear(Linear::Psl, 3, 4) } else { family }.to_string())
}

/// Named groups that `group` may be, the plainest first.
fn namesakes(group: &Group, order: usize) -> Vec<(String, Group)> {
    let (big, derived) = (BigUint::from(order), group.derived_subgroup());
    let top = order / derived.order().to_usize().unwrap_or(1);
    let mut families = Vec::from_iter(factorial_root(&big).map(Family::Symmetric));
    families.extend(factorial_root(&(&big * 2u8)).map(Family::Alternating));
    if derived.is_abelian() {
        if top <= 4 {
            families.extend([
                Family::Dihedral(order / 2),
                Family::Dicyclic(order / 4),
                Family::Semidihedral(order),
            ]);
        }
        // F21 is better known as C7:C3.
        families.extend((order / top == top + 1).then_some(Family::Frobenius(order)));
    } else {
        families.extend(linear_groups(&big, &[Linear::Sl, Linear::Gl, Linear::Pgl], order));
    }
    families
        .into_iter()
        .filter_map(|family| Some((family.to_string(), family.group().ok()?)))
        .collect()
}

/// Groups of two cyclic factors, or wreath products of small ones.
fn compounds(group: &Group, order: usize) -> Vec<(String, Group)> {
    let (derived, mut found) = (group.derived_subgroup(), Vec::new());
    if order > super::LARGEST_ORDER
        && derived.is_abelian()
        && let [cyclic] = &abelian_invariants(&derived)[..]
    {
        let normal = (2..order)
            .rev()
            .filter(|&m| order.is_multiple_of(m) && (BigUint::from(m) % cyclic) == BigUint::ZERO);
        let products = normal
            .filter_map(|m| Some((format!("C{m}:C{}", order / m), metacyclic(m, order / m)?.0)));
        found.extend(products.filter(|(_, other)| other.derived_subgroup().order() == *cyclic));
    }
    let tops = [
        (Family::Cyclic(2), 2, 2),
        (Family::Cyclic(3), 3, 3),
        (Family::Cyclic(4), 4, 4),
        (Family::Symmetric(3), 3, 6),
    ];
    for (top, copies, size) in tops {
        let own = num_integer::Roots::nth_root(&(order / size), copies);
        let bases = [Some(Family::Cyclic(own)), factorial_root(&own.into()).map(Family::Symmetric)];
        for base in
            bases.into_iter().flatten().filter(|_| own > 1 && own.pow(copies) * size == order)
        {
            let product = base.group().and_then(|base| wreath_product(&base, &top.group()?));
            found.extend(product.map(|product| (format!("{base} wr {top}"), product)));
        }
    }
    found
}

/// Factors that cannot be split further, if there are two or more.
pub(super) fn direct_factors(group: &Coloured) -> Option<Vec<Group>> {
    let table = &group.table;
    let closed = |generators: &[usize]| {
        table.closure(generators).into_iter().sorted_unstable().collect_vec()
    };
    // Each normal subgroup is a product of the closures of classes.
    let grow = |mut generators: Vec<usize>, mut members: Vec<usize>, class: &[usize]| {
        for &a in class {
            if members.binary_search(&a).is_err() {
                generators.push(a);
                members = closed(&generators);
            }
        }
        (generators, members)
    };
    let least =
        group.classes.iter().take(MOST_NORMAL).map(|class| grow(Vec::new(), vec![0], class));
    let least = least.unique_by(|(_, members)| members.clone()).collect_vec();
    let (mut normal, mut next) = (least.clone(), 0);
    let mut seen: FxHashSet<_> = least.iter().map(|(_, members)| members.clone()).collect();
    while next < normal.len() && next * least.len() * table.len() < MOST_NORMAL.pow(2) * 2 {
        for (more, _) in &least {
            let joined = grow(normal[next].0.clone(), normal[next].1.clone(), more);
            normal.extend(seen.insert(joined.1.clone()).then_some(joined));
        }
        next += 1;
    }
    normal.sort_by_cached_key(|(_, members)| members.len());
    let pair =
        normal.iter().skip(1).take_while(|it| it.1.len().pow(2) <= table.len()).find_map(|a| {
            let is_complement = |b: &&(_, Vec<usize>)| {
                a.1.len() * b.1.len() == table.len()
                    && a.1[1..].iter().all(|at| b.1.binary_search(at).is_err())
            };
            Some([a, normal.iter().find(is_complement)?])
        })?;
    let split = |(generators, _): &(Vec<usize>, _)| {
        let factor = table.subgroup(generators);
        let further =
            || direct_factors(&Coloured::new(Table::within(&factor, MOST_ELEMENTS, "name").ok()?));
        (!factor.is_abelian()).then(further).flatten().unwrap_or_else(|| vec![factor.clone()])
    };
    Some(pair.into_iter().flat_map(split).collect())
}

/// A dihedral group that is too large to list, by a rotation and a reflection among random elements.
fn dihedral_name(group: &Group) -> Option<String> {
    let half = (group.order() / 2u8)
        .to_usize()
        .filter(|&half| half <= group.degree() && group.order() == (2 * half).into())?;
    let mut rng = crate::group::shaker::seeded();
    let mut draws = std::iter::repeat_with(|| group.random(&mut rng)).take(100);
    let turn = draws.find(|perm| perm.order() == half.into())?;
    let flip = draws.find(|perm| perm * &turn != &turn * perm)?;
    ((&flip * &flip).is_identity() && turn.conjugate_by(&flip) == turn.inverse())
        .then(|| Family::Dihedral(half).to_string())
}

/// A whole wreath product shows in its order. The name of its top must give the action on the blocks.
fn wreath_name(group: &Group, catalogue: &Catalogue, control: &Control) -> Option<String> {
    let blocks = group.blocks()?;
    let (top, count) = (group.on_blocks(&blocks), blocks.len());
    let family = match top.order() {
        order
            if order == count.into() && top.is_abelian() && abelian_invariants(&top).len() == 1 =>
        {
            Family::Cyclic(count)
        }
        order if order == product(1..=count) => Family::Symmetric(count),
        order if order == product(3..=count) => Family::Alternating(count),
        _ => return None,
    };
    let keeping = Group::new(
        group.chain().levels().get(1).into_iter().flat_map(|level| level.generators().cloned()),
    );
    let level = group.chain().levels().first()?;
    let within =
        blocks[0].iter().filter_map(|&point| Some(level.element(level.place(point)?).into_owned()));
    let base = Group::new(keeping.generators().iter().cloned().chain(within)).restrict(&blocks[0]);
    (base.order().pow(count as u32) * top.order() == group.order()).then_some(())?;
    Some(format!("{} wr {family}", bracketed(&name(&base, catalogue, control)?)))
}

pub(super) fn name(group: &Group, catalogue: &Catalogue, control: &Control) -> Option<String> {
    if let Some(entry) = catalogue.find(group) {
        return Some(entry.name.into());
    } else if group.is_abelian() {
        let name = joined(abelian_invariants(group).iter().map(|order| format!("C{order}")));
        return Some(match name.as_str() {
            "" => "C1".into(),
            "C2^2" => "V4".into(),
            _ => name,
        });
    } else if let GroupShape::Giant(giant) = group.shape() {
        return Some(format!(
            "{}{}",
            if giant.alternating { 'A' } else { 'S' },
            giant.points.len()
        ));
    }
    let of_factors =
        |factors: &[Group]| product_name(factors, |factor| name(factor, catalogue, control));
    let by_elements = || {
        let own = Coloured::new(Table::within(group, MOST_ELEMENTS, "name").ok()?);
        let among = |candidates: Vec<(String, Group)>| {
            let is_same = |other: &Group| {
                let table = Table::within(other, MOST_ELEMENTS, "name")
                    .ok()
                    .filter(|_| other.order() == group.order());
                table.is_some_and(|table| {
                    isomorphism(&own, &Coloured::new(table), control).is_some()
                })
            };
            candidates.into_iter().find(|(_, other)| is_same(other)).map(|(name, _)| name)
        };
        let order = own.table.len();
        among(namesakes(group, order))
            .or_else(|| of_factors(&direct_factors(&own)?))
            .or_else(|| among(compounds(group, order)))
    };
    let by_points = || {
        let parts = factors::split(group.generators(), group.degree())
            .into_iter()
            .map(|part| part.group)
            .collect_vec();
        match &parts[..] {
            [only] => wreath_name(only, catalogue, control)
                .filter(|_| group.order() > super::LARGEST_ORDER.into()),
            _ => of_factors(&parts),
        }
    };
    simple_name(group, control)
        .or_else(by_elements)
        .or_else(|| dihedral_name(group))
        .or_else(by_points)
}

/// A name for each class of subgroups.
pub(crate) fn subgroup_names(lattice: &Lattice, control: &Control) -> Vec<Option<String>> {
    let (table, mut abelian) = (lattice.table(), FxHashMap::default());
    let orders = table.orders();
    let named = |class: &[crate::structure::Subgroup]| {
        let generators = class[0].generators();
        let find = || {
            (!control.stopped())
                .then(|| name(&table.subgroup(generators), Catalogue::built_in(), control))
                .flatten()
        };
        // There may be very many abelian subgroups, and the orders of their elements tell them apart.
        match generators
            .iter()
            .tuple_combinations()
            .all(|(&a, &b)| table.product(a, b) == table.product(b, a))
        {
            true => abelian
                .entry(
                    class[0]
                        .elements()
                        .map(|a| orders[a])
                        .sorted()
                        .dedup_with_count()
                        .collect_vec(),
                )
                .or_insert_with(find)
                .clone(),
            false => find(),
        }
    };
    lattice.classes().map(named).collect()
}
