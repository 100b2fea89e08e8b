//! Isomorphisms and automorphisms, by backtrack search for the images of a few generators.
//!
//! Each image must have its generator's colour. After each choice, the map is carried over the
//! subgroup so far, and fails at the first product or colour that it does not keep.

use std::cmp::Reverse;

use itertools::Itertools;
use num_bigint::BigUint;

use super::colours::Coloured;
use super::names::abelian_invariants;
use crate::group::GroupShape;
use crate::structure::Table;
use crate::{Control, Error, Group, Perm};

const MOST_ELEMENTS: usize = 1 << 19;
const UNKNOWN: u32 = u32::MAX;

/// Whether two groups are the same but for the names of their elements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// They are, by the map that sends the first group's generators to these elements.
    Isomorphic(Vec<Perm>),
    /// They are not, for this reason.
    Different(String),
}

/// The automorphisms of a group.
#[derive(Clone, Debug)]
pub struct Automorphisms {
    group: Group,
    order: BigUint,
    images: Vec<Vec<Perm>>,
}

impl Automorphisms {
    /// Their group, as permutations of those elements that look like the generators.
    pub fn group(&self) -> &Group {
        &self.group
    }

    /// How many there are.
    pub fn order(&self) -> &BigUint {
        &self.order
    }

    /// For each generator of their group, where it sends each generator of the group that was asked about.
    pub fn images(&self) -> &[Vec<Perm>] {
        &self.images
    }
}

struct Matcher<'a> {
    from: &'a Coloured,
    to: &'a Coloured,
    generators: Vec<usize>,
    /// The elements of `to` that have each generator's colour.
    candidates: Vec<Vec<usize>>,
    map: Vec<u32>,
    /// The elements that have an image.
    mapped: Vec<usize>,
    control: &'a Control,
}

impl<'a> Matcher<'a> {
    /// Each generator enlarges the subgroup as much as it can, and has the rarest colour that does so.
    fn new(from: &'a Coloured, to: &'a Coloured, control: &'a Control) -> Self {
        let (table, counts) = (&from.table, from.colours.iter().counts());
        let (mut generators, mut reached) = (Vec::new(), vec![0]);
        while reached.len() < table.len() {
            reached.sort_unstable();
            let outside = (0..table.len()).filter(|a| reached.binary_search(a).is_err());
            let outside = outside.sorted_by_cached_key(|&a| Reverse(from.orders[a])).collect_vec();
            let sample = outside.iter().step_by(outside.len().div_ceil(12));
            let with =
                |&extra: &usize| (extra, table.closure(&[&generators[..], &[extra]].concat()));
            let best = sample.map(with).min_by_key(|(extra, members)| {
                (Reverse(members.len()), counts[&from.colours[*extra]])
            });
            let (extra, members) = best.expect("some element is outside");
            generators.push(extra);
            reached = members;
        }
        let alike =
            |&a: &usize| to.colours.iter().positions(|&colour| colour == from.colours[a]).collect();
        let candidates = generators.iter().map(alike).collect();
        Self {
            from,
            to,
            generators,
            candidates,
            map: vec![UNKNOWN; table.len()],
            mapped: Vec::new(),
            control,
        }
    }

    /// Whether these images of the first generators give an embedding, which is then in `map`.
    fn holds(&mut self, images: &[usize]) -> bool {
        self.mapped.drain(..).for_each(|a| self.map[a] = UNKNOWN);
        self.map[0] = 0;
        self.mapped.push(0);
        let mut next = 0;
        while let Some(&a) = self.mapped.get(next) {
            next += 1;
            for (&generator, &image) in self.generators.iter().zip(images) {
                let (b, image) = (
                    self.from.table.product(a, generator),
                    self.to.table.product(self.map[a] as usize, image),
                );
                if self.map[b] == UNKNOWN
                    && image != 0
                    && self.from.colours[b] == self.to.colours[image]
                {
                    self.map[b] = image as u32;
                    self.mapped.push(b);
                } else if self.map[b] as usize != image {
                    return false;
                }
            }
        }
        true
    }

    /// Whether an isomorphism starts with `images`. It is then in `map`.
    fn completes(&mut self, images: &mut Vec<usize>) -> bool {
        if self.control.stopped() || !self.holds(images) {
            return false;
        }
        let depth = images.len();
        depth == self.generators.len()
            || (0..self.candidates[depth].len()).any(|at| {
                images.truncate(depth);
                images.push(self.candidates[depth][at]);
                self.completes(images)
            })
    }
}

/// The image of each element, if there is an isomorphism.
pub(super) fn isomorphism(from: &Coloured, to: &Coloured, control: &Control) -> Option<Vec<u32>> {
    (from.table.len() == to.table.len() && from.fingerprint() == to.fingerprint()).then_some(())?;
    let mut matcher = Matcher::new(from, to, control);
    // Conjugation moves the first image anywhere in its class.
    if let Some(first) = matcher.candidates.first_mut() {
        *first = to
            .classes
            .iter()
            .map(|class| class[0])
            .filter(|a| first.binary_search(a).is_ok())
            .collect();
    }
    matcher.completes(&mut Vec::new()).then_some(matcher.map)
}

/// Generators of the automorphism group, on the elements, and its order. They are found as a
/// stabiliser chain whose base is the group's generators, from its last level up.
pub(super) fn automorphisms(
    group: &Coloured,
    control: &Control,
) -> Result<(Vec<Perm>, BigUint), Error> {
    let (mut matcher, size) = (Matcher::new(group, group, control), group.table.len());
    let (mut found, mut order) = (Vec::<Perm>::new(), BigUint::from(1u8));
    let flood = |start: usize, found: &[Perm], seen: &mut Vec<bool>| {
        let (mut pending, mut count) = (vec![start], 0usize);
        while let Some(a) = pending.pop() {
            if !std::mem::replace(&mut seen[a], true) {
                pending.extend(found.iter().map(|map| map.image(a)));
                count += 1;
            }
        }
        count
    };
    for depth in (0..matcher.generators.len()).rev() {
        let (own, mut reached, mut failed) =
            (matcher.generators[depth], vec![false; size], vec![false; size]);
        let mut length = flood(own, &found, &mut reached);
        for image in matcher.candidates[depth].clone() {
            if reached[image] || failed[image] {
                continue;
            } else if matcher.completes(&mut [&matcher.generators[..depth], &[image]].concat()) {
                found.push(Perm::from_fn(size, |a| matcher.map[a] as usize));
                reached.fill(false);
                length = flood(own, &found, &mut reached);
            } else {
                flood(image, &found, &mut failed);
            }
        }
        order *= length;
    }
    control.proceed().map(|()| (found, order))
}

pub(super) fn coloured(group: &Group, task: &'static str) -> Result<Coloured, Error> {
    Table::within(group, MOST_ELEMENTS, task).map(Coloured::new)
}

/// The first key under which the two counts differ.
fn first_difference<K: Ord + Clone>(
    a: impl Iterator<Item = K>,
    b: impl Iterator<Item = K>,
) -> Option<(K, usize, usize)> {
    let mut counts = std::collections::BTreeMap::<K, (usize, usize)>::new();
    a.for_each(|key| counts.entry(key).or_default().0 += 1);
    b.for_each(|key| counts.entry(key).or_default().1 += 1);
    counts.into_iter().find(|(_, (a, b))| a != b).map(|(key, (a, b))| (key, a, b))
}

/// The plainest thing that tells two groups of one order apart.
fn difference(a: &Coloured, b: &Coloured) -> Option<String> {
    type Key = fn(&Coloured) -> Vec<[usize; 2]>;
    type Phrase = fn([usize; 2]) -> String;
    let invariants: [(Key, Phrase); 4] = [
        (
            |it| it.orders.iter().map(|&order| [order, 0]).collect(),
            |[order, _]| format!("elements of order {order}"),
        ),
        (
            |it| it.classes.iter().map(|class| [class.len(), it.orders[class[0]]]).collect(),
            |[size, order]| {
                if size == 1 {
                    format!("central elements of order {order}")
                } else {
                    format!("classes of {size} elements of order {order}")
                }
            },
        ),
        (
            |it| {
                (0..it.table.len())
                    .map(|a| it.table.product(a, a))
                    .counts()
                    .into_iter()
                    .map(|(a, roots)| [it.orders[a], roots])
                    .collect()
            },
            |[order, roots]| format!("elements of order {order} with {roots} square roots"),
        ),
        (
            |it| {
                let commuting = |a| {
                    (0..it.table.len())
                        .filter(|&b| it.table.product(a, b) == it.table.product(b, a))
                        .map(|b| it.table.product(b, b))
                        .unique()
                        .count()
                };
                it.classes
                    .iter()
                    .filter(|_| it.table.len() <= 2000)
                    .map(|class| [it.orders[class[0]], commuting(class[0])])
                    .collect()
            },
            |[order, squares]| {
                format!(
                    "classes of elements of order {order} whose centralisers have {squares} different squares"
                )
            },
        ),
    ];
    invariants.into_iter().find_map(|(keys, phrase)| {
        let (key, first, second) = first_difference(keys(a).into_iter(), keys(b).into_iter())?;
        Some(format!("{}: the first has {first}, and the second {second}", phrase(key)))
    })
}

/// The same for groups that are too large to list.
fn coarse_difference(a: &Group, b: &Group, control: &Control) -> Option<String> {
    let series = |group: &Group| Some(group.derived_series().iter().map(Group::order).join(" > "));
    type Invariant<'a> = &'a dyn Fn(&Group) -> Option<String>;
    let invariants: [(&str, Invariant); 4] = [
        ("derived series", &series),
        ("cyclic factors", &|group| {
            group.is_abelian().then(|| abelian_invariants(group).iter().join(", "))
        }),
        ("order of the centre", &|group| {
            Some(group.centre_until(control).ok()?.order().to_string())
        }),
        ("number of classes", &|group| Some(group.class_count_until(control).ok()?.to_string())),
    ];
    invariants.into_iter().find_map(|(name, find)| {
        let (first, second) = (find(a)?, find(b)?);
        (first != second).then(|| format!("{name}: the first has {first}, and the second {second}"))
    })
}

impl Group {
    /// Finds an isomorphism to `other`, or a reason that there is none.
    ///
    /// ```
    /// use permgroup::{Control, Group, small::Comparison};
    ///
    /// let (a5, psl): (Group, Group) = ("A5".parse()?, "PSL(2,5)".parse()?);
    /// assert!(matches!(a5.compare(&psl, &Control::new())?, Comparison::Isomorphic(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TooLarge`] if they look alike and have over 524,288 elements; or [`Error::Stopped`].
    pub fn compare(&self, other: &Group, control: &Control) -> Result<Comparison, Error> {
        if self.order() != other.order() {
            let (first, second) = (self.order(), other.order());
            return Ok(Comparison::Different(format!(
                "elements: the first has {first}, and the second {second}"
            )));
        } else if self.is_subgroup_of(other) {
            return Ok(Comparison::Isomorphic(self.generators().to_vec()));
        } else if let (GroupShape::Giant(own), GroupShape::Giant(theirs)) =
            (self.shape(), other.shape())
        {
            let local = self.restrict(&own.points);
            let images =
                local.generators().iter().map(|perm| perm.spread(&theirs.points, other.degree()));
            return Ok(Comparison::Isomorphic(images.collect()));
        }
        let (from, to) = match coloured(self, "compare")
            .and_then(|from| Ok((from, coloured(other, "compare")?)))
        {
            Ok(pair) => pair,
            Err(error) => {
                return coarse_difference(self, other, control)
                    .map(Comparison::Different)
                    .ok_or(error);
            }
        };
        let map = isomorphism(&from, &to, control);
        control.proceed()?;
        Ok(match map {
            Some(map) => Comparison::Isomorphic(from.table.generators().iter().map(|&a| to.table.elements()[map[a] as usize].clone()).collect()),
            None => Comparison::Different(difference(&from, &to).unwrap_or_else(|| {
                let catalogue = super::Catalogue::built_in();
                match [self, other].map(|group| catalogue.find(group).map(|entry| entry.number)) {
                    [Some(first), Some(second)] => format!("number among the groups of their order: the first has {first}, and the second {second}"),
                    _ => "no choice of images for the generators keeps all products".into(),
                }
            })),
        })
    }

    /// All isomorphisms from the group to itself.
    ///
    /// ```
    /// let q8: permgroup::Group = "Q8".parse()?;
    /// assert_eq!(*q8.automorphisms(&permgroup::Control::new())?.order(), 24u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::TooLarge`] past 524,288 elements, or [`Error::Stopped`].
    pub fn automorphisms(&self, control: &Control) -> Result<Automorphisms, Error> {
        let group = coloured(self, "find its automorphisms")?;
        let ((maps, order), table) = (automorphisms(&group, control)?, &group.table);
        // An automorphism is known by what it does to orbits that generate the group.
        let mut points = Vec::new();
        let (mut generators, mut reached) = (Vec::new(), vec![0]);
        for orbit in crate::group::orbits::orbits(&maps, table.len())
            .into_iter()
            .sorted_by_cached_key(Vec::len)
        {
            let before = generators.len();
            for &a in &orbit {
                if reached.len() < table.len() && reached.binary_search(&a).is_err() {
                    generators.push(a);
                    reached = table.closure(&generators).into_iter().sorted_unstable().collect();
                }
            }
            points.extend(orbit.iter().filter(|_| generators.len() > before && orbit.len() > 1));
        }
        let images = |map: &Perm| {
            table.generators().iter().map(|&a| table.elements()[map.image(a)].clone()).collect()
        };
        let group = Group::on(points.len(), crate::group::orbits::restrict(&maps, &points));
        Ok(Automorphisms { group, order, images: maps.iter().map(images).collect() })
    }
}
