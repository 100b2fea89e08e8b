//! The elements of a small group, numbered, and their products.
//!
//! An element is known by where it takes the base points, so a product is a walk down a trie of
//! those images. In the smallest groups, all products are listed instead.

use itertools::Itertools;
use num_traits::ToPrimitive;

use crate::group::MOST_IMAGES;
use crate::{Error, Group, Perm};

const ABSENT: u32 = u32::MAX;
/// Up to this order, the list of products stays in the cache.
const MOST_LISTED: usize = 720;

/// The elements of a group, numbered, with all their products.
///
/// ```
/// let table = permgroup::structure::Table::new(&"S3".parse()?)?;
/// let product = table.product(1, 2);
/// assert_eq!(table.elements()[product], &table.elements()[1] * &table.elements()[2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    group: Group,
    elements: Vec<Perm>,
    generators: Vec<usize>,
    base: Vec<usize>,
    /// Each element's images of the base.
    keys: Vec<u32>,
    /// Nodes with an entry for each point: where the next node starts, or at last an element.
    trie: Vec<u32>,
    listed: Vec<u16>,
    inverses: Vec<u32>,
}

impl Table {
    /// The most elements that a table may have.
    pub(crate) const MOST_ELEMENTS: usize = 5040;

    /// Lists the elements in the order of a breadth-first walk along the generators.
    ///
    /// # Errors
    /// If the group has more than 5,040 elements.
    pub fn new(group: &Group) -> Result<Self, Error> {
        Self::within(group, Self::MOST_ELEMENTS, "list its products")
    }

    /// The same, for a `task` that has a limit of its own.
    pub(crate) fn within(group: &Group, most: usize, task: &'static str) -> Result<Self, Error> {
        let degree = group.degree().max(1);
        let most = most.min(MOST_IMAGES / degree);
        let too_large = Error::TooLarge { task, counted: "elements", most: most as u64 };
        let order = group.order().to_usize().filter(|&order| order <= most).ok_or(too_large)?;
        let mut base = group.chain().levels().iter().map(|level| level.base()).collect_vec();
        base.extend(base.is_empty().then_some(0));
        let (elements, generators, keys, listed, inverses) = Default::default();
        let (group, trie) = (group.clone(), vec![ABSENT; degree]);
        let mut table =
            Self { group: group.clone(), elements, generators, base, keys, trie, listed, inverses };

        let identity = Perm::identity(group.degree());
        table.insert(&identity, &identity);
        for known in 0..order {
            let element = table.elements[known].clone();
            group.generators().iter().for_each(|generator| table.insert(&element, generator));
        }
        table.generators = group.generators().iter().map(|perm| table.number(perm)).collect();
        table.inverses =
            table.elements.iter().map(|perm| table.number(&perm.inverse()) as u32).collect();
        if order <= MOST_LISTED {
            let row = |&a: &usize| (0..order).map(|b| table.product(a, b) as u16).collect();
            table.listed =
                compose_rows(order, &table.generators.iter().unique().map(row).collect_vec());
        }
        Ok(table)
    }

    /// Numbers the product, unless it has a number.
    fn insert(&mut self, a: &Perm, b: &Perm) {
        let mut node = 0;
        for (depth, &point) in self.base.iter().enumerate() {
            let entry = node + b.image(a.image(point));
            if self.trie[entry] == ABSENT && depth + 1 < self.base.len() {
                self.trie[entry] = self.trie.len() as u32;
                self.trie.resize(self.trie.len() + self.group.degree(), ABSENT);
            } else if self.trie[entry] == ABSENT {
                self.trie[entry] = self.elements.len() as u32;
                self.keys.extend(self.base.iter().map(|&point| b.image(a.image(point)) as u32));
                self.elements.push(a * b);
            }
            node = self.trie[entry] as usize;
        }
    }

    /// The number of an element.
    pub(crate) fn number(&self, perm: &Perm) -> usize {
        self.base.iter().fold(0, |node, &point| self.trie[node + perm.image(point)] as usize)
    }

    /// The elements by number. The identity is 0.
    pub fn elements(&self) -> &[Perm] {
        &self.elements
    }

    pub(crate) fn len(&self) -> usize {
        self.elements.len()
    }

    /// The numbers of the group's generators.
    pub(crate) fn generators(&self) -> &[usize] {
        &self.generators
    }

    /// The number of `a` followed by `b`.
    #[inline]
    pub fn product(&self, a: usize, b: usize) -> usize {
        if !self.listed.is_empty() {
            return self.listed[a * self.elements.len() + b].into();
        }
        let (key, then) = (&self.keys[a * self.base.len()..][..self.base.len()], &self.elements[b]);
        key.iter().fold(0, |node, &point| self.trie[node + then.image(point as usize)] as usize)
    }

    /// The number of the inverse of `a`.
    pub fn inverse(&self, a: usize) -> usize {
        self.inverses[a] as usize
    }

    pub(crate) fn conjugate(&self, a: usize, by: usize) -> usize {
        self.product(self.product(self.inverse(by), a), by)
    }

    /// The cyclic group of `a`, from the identity on.
    pub(crate) fn powers(&self, a: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(0), move |&power| {
            Some(self.product(power, a)).filter(|&next| next != 0)
        })
    }

    /// The order of each element.
    pub(crate) fn orders(&self) -> Vec<usize> {
        let mut orders = vec![0; self.len()];
        for a in 0..self.len() {
            if orders[a] == 0 {
                let powers = self.powers(a).collect_vec();
                for (exponent, &power) in powers.iter().enumerate() {
                    orders[power] = powers.len() / num_integer::gcd(exponent, powers.len());
                }
            }
        }
        orders
    }

    /// The members of each conjugacy class, the least first.
    pub(crate) fn classes(&self) -> Vec<Vec<usize>> {
        let by = |&by: &usize| Perm::from_fn(self.len(), |a| self.conjugate(a, by));
        crate::group::orbits::orbits(
            &self.generators.iter().unique().map(by).collect_vec(),
            self.len(),
        )
    }

    /// The subgroup that `generators` give, breadth first.
    pub(crate) fn closure(&self, generators: &[usize]) -> Vec<usize> {
        let (mut members, mut seen, mut next) = (vec![0], vec![false; self.len()], 0);
        seen[0] = true;
        while let Some(&a) = members.get(next) {
            let products = generators.iter().map(|&by| self.product(a, by));
            members.extend(products.filter(|&b| !std::mem::replace(&mut seen[b], true)));
            next += 1;
        }
        members
    }

    /// Few generators for the subgroup of `members`: long cycles first, and none that is idle.
    pub(crate) fn few_generators(&self, members: &[usize], orders: &[usize]) -> Vec<usize> {
        let (mut generators, mut reached) = (Vec::new(), vec![0]);
        let mut candidates =
            members.iter().copied().sorted_by_cached_key(|&a| (std::cmp::Reverse(orders[a]), a));
        while reached.len() < members.len() {
            generators.extend(candidates.find(|a| reached.binary_search(a).is_err()));
            reached = self.closure(&generators);
            reached.sort_unstable();
        }
        for at in (0..generators.len().saturating_sub(1)).rev() {
            let others = [&generators[..at], &generators[at + 1..]].concat();
            if generators.len() > 2 && self.closure(&others).len() == members.len() {
                generators = others;
            }
        }
        generators
    }

    /// The subgroup that these elements generate.
    pub(crate) fn subgroup(&self, generators: &[usize]) -> Group {
        Group::on(self.group.degree(), generators.iter().map(|&at| self.elements[at].clone()))
    }
}

/// A group's whole table, from the rows of its generators. A row starts with its own number, and
/// one row sent through another is a row too.
pub(crate) fn compose_rows(order: usize, steps: &[Vec<u16>]) -> Vec<u16> {
    let mut table = vec![0; order * order];
    table.iter_mut().zip(0..order as u16).for_each(|(entry, number)| *entry = number);
    let mut pending = vec![0];
    while let Some(known) = pending.pop() {
        for step in steps {
            let next = usize::from(step[known]);
            if usize::from(table[next * order]) != next {
                let rows = [known, next].map(|row| row * order..(row + 1) * order);
                let [from, to] = table.get_disjoint_mut(rows).expect("only one row is filled");
                to.iter_mut().zip(from).for_each(|(to, from)| *to = step[usize::from(*from)]);
                pending.push(next);
            }
        }
    }
    table
}
