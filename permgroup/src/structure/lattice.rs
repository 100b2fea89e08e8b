//! All subgroups of a small group.
//!
//! Every subgroup comes from a smaller one and one more element, so it is enough to extend one
//! subgroup of each conjugacy class by one element of each double coset. The least of those
//! extensions are the subgroups that cover it. Subgroups are sets of bits over a [`Table`].

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Table;
use crate::{Control, Error, Group};

/// One subgroup in a [`Lattice`]. Elements are numbers in the lattice's [`Table`].
#[derive(Clone, Debug)]
pub struct Subgroup {
    members: Members,
    generators: Vec<usize>,
    class: usize,
    normal: bool,
    covers: Vec<usize>,
}

impl Subgroup {
    /// How many elements it has.
    pub fn order(&self) -> usize {
        self.members.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Its elements, ascending.
    pub fn elements(&self) -> impl Iterator<Item = usize> {
        self.members.iter()
    }

    /// A few elements that generate it.
    pub fn generators(&self) -> &[usize] {
        &self.generators
    }

    /// The number of its conjugacy class of subgroups, from 0.
    pub fn class(&self) -> usize {
        self.class
    }

    /// Whether it is alone in its class.
    pub fn is_normal(&self) -> bool {
        self.normal
    }

    /// The subgroups just above it, in which it is maximal, as places in [`Lattice::subgroups`].
    pub fn maximal_in(&self) -> &[usize] {
        &self.covers
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Members(Box<[u64]>);

impl Members {
    fn new(table: &Table, elements: impl IntoIterator<Item = usize>) -> Self {
        let mut members = Self(vec![0; table.elements().len().div_ceil(64)].into());
        elements.into_iter().for_each(|element| members.insert(element));
        members
    }

    fn contains(&self, element: usize) -> bool {
        self.0[element / 64] >> (element % 64) & 1 == 1
    }

    fn insert(&mut self, element: usize) {
        self.0[element / 64] |= 1 << (element % 64);
    }

    fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(at, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| 64 * at + rest.trailing_zeros() as usize)
        })
    }
}

/// Every subgroup of a group, and which lie just above which.
///
/// ```
/// let lattice = permgroup::structure::Lattice::new(&"Q8".parse()?, &permgroup::Control::new())?;
/// assert_eq!(lattice.subgroups().len(), 6);
/// assert!(lattice.subgroups().iter().all(|subgroup| subgroup.is_normal()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lattice {
    table: Table,
    subgroups: Vec<Subgroup>,
}

impl Lattice {
    /// The most subgroups that are listed. The elementary abelian group of order 256 has 417,199.
    const MOST_SUBGROUPS: usize = 500_000;

    /// Finds all subgroups.
    ///
    /// # Errors
    /// If the group is too large for a [`Table`], or has more than 500,000 subgroups.
    pub fn new(group: &Group, control: &Control) -> Result<Self, Error> {
        let table = Table::new(group).map_err(|error| match error {
            Error::TooLarge { counted, most, .. } => Error::TooLarge { task: TASK, counted, most },
            other => other,
        })?;
        Self::within(group, table, Self::MOST_SUBGROUPS, control)
    }

    pub(crate) fn within(
        group: &Group,
        table: Table,
        most: usize,
        control: &Control,
    ) -> Result<Self, Error> {
        let generators =
            table.elements().iter().positions(|perm| group.generators().contains(perm));
        let mut search = Search {
            generators: generators.collect(),
            table: &table,
            subgroups: Vec::new(),
            conjugators: Vec::new(),
            places: FxHashMap::default(),
        };
        search.add_class(Members::new(&table, [0]), Vec::new());
        let mut first = 0;
        while first < search.subgroups.len() {
            control.proceed()?;
            first = search.cover_class(first);
            if search.subgroups.len() > most {
                let most = most as u64;
                return Err(Error::TooLarge { task: TASK, counted: "subgroups", most });
            }
        }
        let subgroups = sorted(search.subgroups);
        Ok(Self { table, subgroups })
    }

    /// The table that numbers the elements.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The subgroups by order, with conjugates side by side.
    pub fn subgroups(&self) -> &[Subgroup] {
        &self.subgroups
    }
}

const TASK: &str = "list its subgroups";

/// While searching, a subgroup's class is the place of the class's first member.
struct Search<'a> {
    table: &'a Table,
    generators: Vec<usize>,
    subgroups: Vec<Subgroup>,
    /// What conjugates the first of its class to each subgroup.
    conjugators: Vec<usize>,
    places: FxHashMap<Members, usize>,
}

impl Search<'_> {
    fn conjugate(&self, members: &Members, by: usize) -> Members {
        Members::new(self.table, members.iter().map(|element| self.table.conjugate(element, by)))
    }

    /// Adds a subgroup with its conjugates unless it is known, and gives its place.
    fn add_class(&mut self, members: Members, generators: Vec<usize>) -> usize {
        if let Some(&place) = self.places.get(&members) {
            return place;
        }
        let class = self.subgroups.len();
        let mut pending = vec![(members, 0)];
        while let Some((members, by)) = pending.pop() {
            if self.places.contains_key(&members) {
                continue;
            }
            let step =
                |&step: &usize| (self.conjugate(&members, step), self.table.product(by, step));
            pending.extend(self.generators.iter().map(step));
            let generators = generators.iter().map(|&at| self.table.conjugate(at, by)).collect();
            self.places.insert(members.clone(), self.subgroups.len());
            self.conjugators.push(by);
            let covers = Vec::new();
            self.subgroups.push(Subgroup { members, generators, class, normal: false, covers });
        }
        self.subgroups[class].normal = self.subgroups.len() == class + 1;
        class
    }

    /// Finds what lies just above each member of a class. Returns the place of the next class.
    fn cover_class(&mut self, first: usize) -> usize {
        let Subgroup { members, generators, .. } = self.subgroups[first].clone();
        let (table, elements) = (self.table, members.iter().collect_vec());
        let mut tried = members.clone();
        let mut above = Vec::new();
        for extra in 0..table.elements().len() {
            if !tried.contains(extra) {
                fill_cosets(table, &elements, &generators, extra, &mut tried);
                let (mut larger, generators) =
                    (members.clone(), [&generators[..], &[extra]].concat());
                fill_cosets(table, &elements, &generators, extra, &mut larger);
                above.push((self.add_class(larger, generators), extra));
            }
        }
        above.sort_by_key(|&(place, _)| (self.subgroups[place].order(), place));
        let mut covers: Vec<(usize, usize)> = Vec::new();
        for (place, extra) in above {
            if !covers.iter().any(|&(_, lower)| self.subgroups[place].members.contains(lower)) {
                covers.push((place, extra));
            }
        }

        self.subgroups[first].covers = covers.iter().map(|&(place, _)| place).collect();
        let size = self.subgroups[first..].iter().take_while(|other| other.class == first).count();
        for place in first + 1..first + size {
            let moved = |&(cover, _): &(usize, usize)| {
                self.places
                    [&self.conjugate(&self.subgroups[cover].members, self.conjugators[place])]
            };
            self.subgroups[place].covers = covers.iter().map(moved).collect();
        }
        first + size
    }
}

/// Adds to `members` the right coset of `start`, and all that `generators` lead to from there.
fn fill_cosets(
    table: &Table,
    subgroup: &[usize],
    generators: &[usize],
    start: usize,
    members: &mut Members,
) {
    let mut pending = vec![start];
    while let Some(coset) = pending.pop() {
        if !members.contains(coset) {
            subgroup.iter().for_each(|&element| members.insert(table.product(element, coset)));
            pending.extend(generators.iter().map(|&generator| table.product(coset, generator)));
        }
    }
}

/// Sorts by order, and numbers the classes from 0.
fn sorted(subgroups: Vec<Subgroup>) -> Vec<Subgroup> {
    let mut numbered = subgroups.into_iter().enumerate().collect_vec();
    numbered.sort_by_cached_key(|(_, subgroup)| subgroup.order());
    let mut places = vec![0; numbered.len()];
    numbered.iter().enumerate().for_each(|(new, (old, _))| places[*old] = new);
    let mut classes = 0;
    let renumber = |(old, mut subgroup): (usize, Subgroup)| {
        classes += usize::from(subgroup.class == old);
        subgroup.class = classes - 1;
        subgroup.covers = subgroup.covers.iter().map(|&cover| places[cover]).sorted().collect();
        subgroup
    };
    numbered.into_iter().map(renumber).collect()
}
