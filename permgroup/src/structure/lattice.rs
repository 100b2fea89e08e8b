//! All subgroups of a group whose elements can be listed.
//!
//! Every subgroup comes from a smaller one H and one more element. So it is enough to extend one H of
//! each conjugacy class, by one element of each double coset, up to conjugacy by H's normaliser. An
//! extension is an orbit on the cosets of H, and one that passes half of them is the whole group.
//! The least extensions are the subgroups that cover H.

use std::sync::Arc;

use itertools::Itertools;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

use super::Table;
use crate::{Control, Error, Group};

/// Numbers of elements, ascending.
type ElementList = Arc<[u32]>;

/// One subgroup in a [`Lattice`]. Elements are numbers in the lattice's [`Table`].
#[derive(Clone, Debug)]
pub struct Subgroup {
    members: ElementList,
    generators: Vec<usize>,
    class: usize,
    normal: bool,
    covers: Vec<usize>,
}

impl Subgroup {
    /// How many elements it has.
    pub fn order(&self) -> usize {
        self.members.len()
    }

    /// Its elements, ascending.
    pub fn elements(&self) -> impl Iterator<Item = usize> {
        self.members.iter().map(|&element| element as usize)
    }

    pub(crate) fn contains(&self, element: usize) -> bool {
        self.members.binary_search(&(element as u32)).is_ok()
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

const TASK: &str = "list its subgroups";

impl Lattice {
    /// The most subgroups that are listed. The elementary abelian group of order 256 has 417,199.
    pub(crate) const MOST_SUBGROUPS: usize = 500_000;
    const MOST_ELEMENTS: usize = 100_000;
    /// The most elements over all subgroups.
    const MOST_MEMBERS: usize = 1 << 28;

    /// Finds all subgroups.
    ///
    /// # Errors
    /// If the group has more than 100,000 elements, or more than 500,000 subgroups.
    pub fn new(group: &Group, control: &Control) -> Result<Self, Error> {
        Self::within(Self::table_of(group)?, Self::MOST_SUBGROUPS, control, &mut |_| ())
    }

    pub(crate) fn table_of(group: &Group) -> Result<Table, Error> {
        Table::within(group, Self::MOST_ELEMENTS, TASK)
    }

    /// `watch` sees each class as it is found.
    pub(crate) fn within(
        table: Table,
        most: usize,
        control: &Control,
        watch: &mut dyn FnMut(&[Subgroup]),
    ) -> Result<Self, Error> {
        let moving =
            table.generators().iter().copied().filter(|&by| by != 0).unique().collect_vec();
        let few = if moving.len() > 4 {
            table.few_generators(&Vec::from_iter(0..table.len()), &table.orders())
        } else {
            moving
        };
        let conjugation =
            |&by: &usize| (0..table.len()).map(|a| table.conjugate(a, by) as u32).collect_vec();
        let mut conjugations = few.iter().map(conjugation).collect_vec();
        conjugations.retain(|images| !images.is_sorted());
        let (subgroups, conjugates, places) = Default::default();
        let mut search = Extender {
            table: &table,
            orders: table.orders(),
            conjugations,
            subgroups,
            conjugates,
            places,
            control,
        };
        search.class_of(vec![0]);
        let (mut first, mut shown, mut members) = (0, 0, 0);
        while first < search.subgroups.len() {
            first = search.cover_class(first)?;
            for class in search.subgroups[shown..].chunk_by(|a, b| a.class == b.class) {
                (shown, members) = (shown + class.len(), members + class.len() * class[0].order());
                watch(class);
            }
            if shown > most || members > Self::MOST_MEMBERS {
                return Err(Error::TooLarge {
                    task: TASK,
                    counted: "subgroups",
                    most: most.min(shown) as u64,
                });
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

    /// The conjugacy classes of subgroups, by order.
    pub fn classes(&self) -> impl Iterator<Item = &[Subgroup]> + Clone {
        self.subgroups.chunk_by(|a, b| a.class == b.class)
    }

    /// The Hasse diagram for petgraph's algorithms, with an edge from each subgroup to each that
    /// covers it. Nodes are in the order of [`Lattice::subgroups`].
    pub fn to_petgraph(&self) -> DiGraph<&Subgroup, ()> {
        let mut graph = DiGraph::new();
        self.subgroups.iter().for_each(|subgroup| _ = graph.add_node(subgroup));
        for (low, subgroup) in self.subgroups.iter().enumerate() {
            subgroup.covers.iter().for_each(|&high| {
                _ = graph.add_edge(NodeIndex::new(low), NodeIndex::new(high), ())
            });
        }
        graph
    }
}

/// The right cosets of a subgroup.
struct RightCosets<'a> {
    table: &'a Table,
    of: Vec<u32>,
    leaders: Vec<usize>,
    /// Where each of the subgroup's generators takes each coset.
    steps: Vec<Vec<u32>>,
}

impl<'a> RightCosets<'a> {
    fn new(table: &'a Table, subgroup: &Subgroup) -> Self {
        let mut cosets =
            Self { table, of: vec![u32::MAX; table.len()], leaders: Vec::new(), steps: Vec::new() };
        for leader in 0..table.len() {
            if cosets.of[leader] == u32::MAX {
                let number = cosets.leaders.len() as u32;
                subgroup
                    .elements()
                    .for_each(|member| cosets.of[table.product(member, leader)] = number);
                cosets.leaders.push(leader);
            }
        }
        let steps = |&by: &usize| {
            (0..cosets.leaders.len() as u32).map(|coset| cosets.step(coset, by)).collect()
        };
        cosets.steps = subgroup.generators.iter().map(steps).collect();
        cosets
    }

    fn step(&self, coset: u32, by: usize) -> u32 {
        self.of[self.table.product(self.leaders[coset as usize], by)]
    }

    /// Marks and lists what is reached from `start`, by the subgroup and by `other` with each of
    /// `elements`. Gives up once there are more than `most`.
    fn flood(
        &self,
        start: u32,
        seen: &mut [bool],
        most: usize,
        elements: &[usize],
        other: impl Fn(u32, usize) -> u32,
    ) -> Vec<u32> {
        let mut is_new = |coset: &u32| !std::mem::replace(&mut seen[*coset as usize], true);
        let (mut reached, mut next) = (Vec::from_iter(Some(start).filter(&mut is_new)), 0);
        while let Some(&coset) = reached.get(next).filter(|_| reached.len() <= most) {
            reached.extend(self.steps.iter().map(|step| step[coset as usize]).filter(&mut is_new));
            reached.extend(elements.iter().map(|&by| other(coset, by)).filter(&mut is_new));
            next += 1;
        }
        reached
    }

    /// Elements that generate the normaliser with the subgroup. Its cosets are those that the
    /// subgroup fixes.
    fn normalising(&self) -> Vec<usize> {
        let (mut found, mut inside) = (Vec::new(), vec![false; self.leaders.len()]);
        for coset in 1..self.leaders.len() {
            if !inside[coset] && self.steps.iter().all(|step| step[coset] as usize == coset) {
                found.push(self.leaders[coset]);
                inside.fill(false);
                self.flood(0, &mut inside, usize::MAX, &found, |coset, by| self.step(coset, by));
            }
        }
        found
    }
}

/// While searching, a subgroup's class is the place of the class's first member.
struct Extender<'a> {
    table: &'a Table,
    orders: Vec<usize>,
    /// What conjugation by each of the group's generators does to the elements.
    conjugations: Vec<Vec<u32>>,
    subgroups: Vec<Subgroup>,
    /// The same for the subgroups: for each, one place for each generator.
    conjugates: Vec<usize>,
    places: FxHashMap<ElementList, usize>,
    control: &'a Control,
}

impl Extender<'_> {
    fn add(&mut self, members: ElementList, generators: Vec<usize>, class: usize) -> usize {
        self.places.insert(Arc::clone(&members), self.subgroups.len());
        self.subgroups.push(Subgroup {
            members,
            generators,
            class,
            normal: false,
            covers: Vec::new(),
        });
        self.subgroups.len() - 1
    }

    /// Adds a subgroup with its conjugates, unless it is known.
    fn class_of(&mut self, members: Vec<u32>) -> usize {
        if let Some(&place) = self.places.get(&members[..]) {
            return self.subgroups[place].class;
        }
        let class = self.subgroups.len();
        let generators = self
            .table
            .few_generators(&members.iter().map(|&at| at as usize).collect_vec(), &self.orders);
        let mut next = self.add(members.into(), generators, class);
        while next < self.subgroups.len() {
            for by in 0..self.conjugations.len() {
                let (images, Subgroup { members, generators, .. }) =
                    (&self.conjugations[by], &self.subgroups[next]);
                let members =
                    members.iter().map(|&at| images[at as usize]).sorted_unstable().collect_vec();
                let place = match self.places.get(&members[..]) {
                    Some(&place) => place,
                    None => self.add(
                        members.into(),
                        generators.iter().map(|&at| images[at] as usize).collect(),
                        class,
                    ),
                };
                self.conjugates.push(place);
            }
            next += 1;
        }
        self.subgroups[class].normal = next == class + 1;
        class
    }

    fn class_at(&self, first: usize) -> impl Iterator<Item = usize> {
        (first..self.subgroups.len()).take_while(move |&place| self.subgroups[place].class == first)
    }

    /// The classes of the subgroups that `subgroup` and one more element generate.
    fn extensions(&mut self, subgroup: &Subgroup) -> Result<Vec<usize>, Error> {
        let (table, cosets) = (self.table, RightCosets::new(self.table, subgroup));
        let index = cosets.leaders.len();
        let normalising =
            if self.conjugations.is_empty() { Vec::new() } else { cosets.normalising() };
        let conjugate =
            |coset: u32, by| cosets.of[table.conjugate(cosets.leaders[coset as usize], by)];
        let (mut tried, mut inside, mut classes) =
            (vec![false; index], vec![false; index], Vec::new());
        let mut has_whole = false;
        for (coset, &extra) in cosets.leaders.iter().enumerate().skip(1) {
            if tried[coset] {
                continue;
            }
            self.control.proceed()?;
            let powers = table.powers(extra).enumerate();
            for (_, power) in
                powers.filter(|&(exponent, _)| num_integer::gcd(exponent, self.orders[extra]) == 1)
            {
                cosets.flood(cosets.of[power], &mut tried, usize::MAX, &normalising, conjugate);
            }
            let reached = cosets
                .flood(0, &mut inside, index / 2, &[extra], |coset, by| cosets.step(coset, by));
            let all = 0..table.len() as u32;
            let members = match reached.len() {
                count if count > index / 2 => {
                    (!std::mem::replace(&mut has_whole, true)).then(|| all.collect())
                }
                count if count > index / 32 => {
                    Some(all.filter(|&at| inside[cosets.of[at as usize] as usize]).collect())
                }
                _ => {
                    let pairs = reached
                        .iter()
                        .flat_map(|&coset| subgroup.elements().map(move |member| (coset, member)));
                    let products = pairs.map(|(coset, member)| {
                        table.product(member, cosets.leaders[coset as usize]) as u32
                    });
                    Some(products.sorted_unstable().collect())
                }
            };
            reached.iter().for_each(|&coset| inside[coset as usize] = false);
            classes.extend(members.map(|members| self.class_of(members)));
        }
        Ok(classes
            .into_iter()
            .sorted_by_cached_key(|&class| (self.subgroups[class].order(), class))
            .dedup()
            .collect())
    }

    /// Finds what lies just above each member of a class. Returns the place of the next class.
    fn cover_class(&mut self, first: usize) -> Result<usize, Error> {
        let subgroup = self.subgroups[first].clone();
        // An element outside the subgroup lies in at most one cover, and generates that with it.
        let (mut is_covered, mut covers) = (vec![false; self.table.len()], Vec::new());
        for place in self.extensions(&subgroup)?.into_iter().flat_map(|class| self.class_at(class))
        {
            let above = &self.subgroups[place];
            if subgroup.generators.iter().all(|&at| above.contains(at))
                && !above.elements().any(|at| is_covered[at])
            {
                above.elements().for_each(|at| is_covered[at] = true);
                subgroup.elements().for_each(|at| is_covered[at] = false);
                covers.push(place);
            }
        }
        self.subgroups[first].covers = covers;
        let (count, end) = (self.conjugations.len(), first + self.class_at(first).count());
        for (place, by) in (first..end).cartesian_product(0..count) {
            let conjugate = self.conjugates[place * count + by];
            if self.subgroups[conjugate].covers.is_empty() {
                let covers = self.subgroups[place]
                    .covers
                    .iter()
                    .map(|&cover| self.conjugates[cover * count + by]);
                self.subgroups[conjugate].covers = covers.collect();
            }
        }
        Ok(end)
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
