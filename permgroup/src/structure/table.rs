//! The multiplication table of a small group.

use itertools::Itertools;
use num_traits::ToPrimitive;

use crate::{Error, Group, Perm};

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
    elements: Vec<Perm>,
    products: Vec<u16>,
    inverses: Vec<u16>,
}

impl Table {
    /// The most elements that a table may have.
    pub const MOST_ELEMENTS: usize = 5040;
    /// The most images over all elements, which is a limit for groups on very many points.
    const MOST_IMAGES: usize = 1 << 26;

    /// Lists the elements in the order of a breadth-first walk along the generators.
    ///
    /// # Errors
    /// If the group has more than [`Table::MOST_ELEMENTS`].
    pub fn new(group: &Group) -> Result<Self, Error> {
        let most = Self::MOST_ELEMENTS.min(Self::MOST_IMAGES / group.degree().max(1));
        let too_large =
            Error::TooLarge { task: "list its products", counted: "elements", most: most as u64 };
        let order = group.order().to_usize().filter(|&order| order <= most).ok_or(too_large)?;
        let elements = group.right_transversal(&Group::new([])).collect_vec();
        let rank = |a: &Perm, b: &Perm| group.chain().rank(|at| b.image(a.image(at))) as usize;
        let mut numbers = vec![0; order];
        (0..order).for_each(|at| numbers[rank(&elements[at], &elements[0])] = at as u16);

        // The row of s·a is the row of a, sent through the row of s.
        let row = |a: &Perm| elements.iter().map(|b| numbers[rank(a, b)]).collect_vec();
        let steps = group.generators().iter().unique().map(row).collect_vec();
        let mut rows = vec![Vec::new(); order];
        rows[0] = (0..order as u16).collect();
        let mut pending = vec![0];
        while let Some(known) = pending.pop() {
            for step in &steps {
                let next = usize::from(step[known]);
                if rows[next].is_empty() {
                    rows[next] = rows[known].iter().map(|&at| step[usize::from(at)]).collect();
                    pending.push(next);
                }
            }
        }
        let inverses = rows.iter().flat_map(|row| row.iter().position(|&product| product == 0));
        let inverses = inverses.map(|at| at as u16).collect();
        Ok(Self { elements, products: rows.concat(), inverses })
    }

    /// The elements by number. The identity is 0.
    pub fn elements(&self) -> &[Perm] {
        &self.elements
    }

    /// The number of `a` followed by `b`.
    #[inline]
    pub fn product(&self, a: usize, b: usize) -> usize {
        self.products[a * self.elements.len() + b].into()
    }

    /// The number of the inverse of `a`.
    pub fn inverse(&self, a: usize) -> usize {
        self.inverses[a].into()
    }

    pub(crate) fn conjugate(&self, a: usize, by: usize) -> usize {
        self.product(self.product(self.inverse(by), a), by)
    }
}
