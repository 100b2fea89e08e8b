//! Normal subgroups: closures, the derived series and the centre.

use itertools::Itertools;
use rand::Rng;

use crate::group::GroupShape;
use crate::group::factors::Factor;
use crate::group::giant::Giant;
use crate::group::shaker::seeded;
use crate::{Control, Error, Group, Perm};

impl Group {
    /// The least group that holds `perms` and that conjugation by this group keeps.
    pub fn normal_closure(&self, perms: &[Perm]) -> Group {
        let mut rng = seeded();
        let mut closure = Group::on(self.degree(), []);
        loop {
            let pairs = closure.generators().iter().cartesian_product(self.generators());
            let wanted = perms.iter().cloned().chain(pairs.map(|(perm, by)| perm.conjugate_by(by)));
            let missing = wanted.filter(|perm| !closure.contains(perm)).collect_vec();
            if missing.is_empty() {
                return closure;
            }
            // A few well-mixed elements mostly generate it all, so that one proof is enough.
            let mut generators = closure.generators().to_vec();
            let mut mixed = missing[0].clone();
            for _ in 0..generators.len().max(6) {
                generators.push(mixed.clone());
                mixed = mixed.conjugate_by(&self.random(&mut rng));
                mixed *= &Perm::product(missing.iter().filter(|_| rng.random()));
            }
            let useful = generators.into_iter().filter(|perm| !perm.is_identity()).unique();
            closure = Group::on(self.degree(), useful);
        }
    }

    /// The product of a part of each factor.
    fn by_factors(&self, factors: &[Factor], parts: impl IntoIterator<Item = Group>) -> Group {
        let spread = |(Factor { points, .. }, part): (&Factor, Group)| {
            part.generators().iter().map(|perm| perm.spread(points, self.degree())).collect_vec()
        };
        Group::on(self.degree(), factors.iter().zip(parts).flat_map(spread))
    }

    /// The subgroup that the commutators generate.
    pub fn derived_subgroup(&self) -> Group {
        match self.shape() {
            GroupShape::Product(factors) => {
                self.by_factors(factors, factors.iter().map(|it| it.group.derived_subgroup()))
            }
            GroupShape::Giant(giant) => {
                Group::from_giant(Giant { alternating: true, ..giant.clone() }, self.degree())
            }
            GroupShape::Plain(_) => {
                let pairs = self.generators().iter().unique().tuple_combinations();
                let commutators = pairs.map(|(a, b)| a.commutator(b));
                let commutators = commutators.filter(|perm| !perm.is_identity()).unique();
                self.normal_closure(&commutators.collect_vec())
            }
        }
    }

    /// The group, its derived subgroup, and so on for as long as they shrink.
    pub fn derived_series(&self) -> Vec<Group> {
        let next =
            |group: &Group| Some(group.derived_subgroup()).filter(|d| !group.is_subgroup_of(d));
        std::iter::successors(Some(self.clone()), next).collect()
    }

    /// Whether the derived series ends in the trivial group.
    pub fn is_solvable(&self) -> bool {
        self.derived_series().last().is_some_and(Group::is_trivial)
    }

    /// The elements that commute with all others.
    pub fn centre(&self) -> Group {
        self.centre_until(&Control::new()).expect("nothing stops it")
    }

    pub(crate) fn centre_until(&self, control: &Control) -> Result<Group, Error> {
        match self.shape() {
            _ if self.is_abelian() => Ok(self.clone()),
            GroupShape::Product(factors) => {
                let parts: Vec<_> =
                    factors.iter().map(|it| it.group.centre_until(control)).try_collect()?;
                Ok(self.by_factors(factors, parts))
            }
            GroupShape::Giant(_) => Ok(Group::on(self.degree(), [])),
            GroupShape::Plain(chain) => {
                // Elements that fix a point rule out most images of it at a glance.
                let fixing =
                    chain.levels().iter().skip(1).take(1).flat_map(|l| l.generators().take(8));
                self.centraliser_until(
                    &self.generators().iter().chain(fixing).cloned().collect_vec(),
                    control,
                )
            }
        }
    }
}
