//! Cosets of a subgroup: how many there are, one element of each, and whether left and right agree.

use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Group, Perm};

impl Group {
    /// The number of cosets of `subgroup`, or `None` if it is no subgroup.
    ///
    /// ```
    /// use permgroup::Group;
    ///
    /// let (s4, v4): (Group, Group) = ("S4".parse()?, "V4".parse()?);
    /// assert_eq!(s4.index(&v4), Some(6u32.into()));
    /// assert!(v4.is_normal_in(&s4));
    /// # Ok::<(), permgroup::notation::ParseError>(())
    /// ```
    pub fn index(&self, subgroup: &Group) -> Option<BigUint> {
        subgroup.is_subgroup_of(self).then(|| self.order() / subgroup.order())
    }

    /// Whether this is a normal subgroup of `group`.
    pub fn is_normal_in(&self, group: &Group) -> bool {
        let keeps = |by| self.generators().iter().all(|perm| self.contains(&perm.conjugate_by(by)));
        self.is_subgroup_of(group) && group.generators().iter().all(keeps)
    }

    /// The [representative](Self::coset_representative) of each right coset `subgroup`·g, the
    /// identity first. Each is found only when it is asked for. If `subgroup` is not inside this group,
    /// those are its cosets that meet this one.
    pub fn right_transversal(&self, subgroup: &Group) -> impl Iterator<Item = Perm> {
        let identity = Perm::identity(self.degree());
        let mut seen = FxHashSet::from_iter([identity.clone()]);
        let mut queue = std::collections::VecDeque::from([identity]);
        std::iter::from_fn(move || {
            let coset = queue.pop_front()?;
            for generator in self.generators() {
                let next = subgroup.coset_representative(&(&coset * generator));
                if seen.insert(next.clone()) {
                    queue.push_back(next);
                }
            }
            Some(coset)
        })
    }

    /// The right transversal, and how each generator permutes it.
    pub(crate) fn coset_table(&self, subgroup: &Group) -> (Vec<Perm>, Vec<Perm>) {
        let cosets: Vec<_> = self.right_transversal(subgroup).collect();
        let actions = subgroup.coset_actions(&cosets, self.generators());
        (cosets, actions)
    }

    /// How each of `perms` permutes a right transversal of this group.
    pub(crate) fn coset_actions(&self, cosets: &[Perm], perms: &[Perm]) -> Vec<Perm> {
        let numbers: FxHashMap<_, _> = cosets.iter().zip(0..).collect();
        let action = |perm: &Perm| {
            let image = |at: usize| self.coset_representative(&(&cosets[at] * perm));
            Perm::from_fn(cosets.len(), |at| numbers[&image(at)])
        };
        perms.iter().map(action).collect()
    }

    /// One element of each left coset g·`subgroup`: the inverses of the right transversal.
    pub fn left_transversal(&self, subgroup: &Group) -> impl Iterator<Item = Perm> {
        self.right_transversal(subgroup).map(|element| element.inverse())
    }
}
