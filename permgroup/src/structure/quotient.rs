//! A quotient as permutations of few cosets.
//!
//! The cosets of the normal subgroup are mostly too many. Those of its product with a stabiliser are few, but
//! more may fix them all. So such actions are put side by side until only the normal subgroup does.

use itertools::Itertools;
use num_traits::ToPrimitive;

use crate::group::MOST_IMAGES;
use crate::group::shaker::{ProductReplacement, seeded};
use crate::group::stabilisers::Stabilisers;
use crate::{Error, Group, Perm};

impl Group {
    /// The quotient by a normal subgroup, as a group of permutations of cosets. Its generators are
    /// the images of this group's, in the same order.
    ///
    /// # Errors
    /// If `normal` is no normal subgroup, or the quotient would act on too many cosets.
    pub fn quotient(&self, normal: &Group) -> Result<Group, Error> {
        if !normal.is_normal_in(self) {
            return Err(Error::NotNormal);
        }
        if normal.is_trivial() {
            return Ok(self.clone());
        }
        let (degree, mut rng) = (self.degree(), seeded());
        let normal = Group::on(degree, normal.generators().iter().cloned());
        let most = MOST_IMAGES as u64 / degree.max(64) as u64;
        let (mut images, mut kernel) =
            (vec![Perm::identity(0); self.generators().len()], self.clone());
        while kernel.order() > normal.order() {
            let Some(points) = normal.chain().witnesses(&kernel.random(&mut rng)) else { continue };
            let fixing = self.stabiliser(&points);
            let subgroup =
                Group::on(degree, normal.generators().iter().chain(fixing.generators()).cloned());
            if (self.order() / subgroup.order()).to_u64().is_none_or(|index| index > most) {
                return Err(Error::TooLarge { task: "form a quotient", counted: "cosets", most });
            }
            let cosets = self.right_transversal(&subgroup).collect_vec();
            let actions = subgroup.coset_actions(&cosets, self.generators());
            images = images.iter().zip(&actions).map(|(a, b)| beside(a, a.degree(), b)).collect();
            kernel = kernel.kernel(&subgroup.coset_actions(&cosets, kernel.generators()));
        }
        Ok(Group::on(1, images))
    }

    /// The elements that do nothing, in an action that is given for each generator.
    fn kernel(&self, actions: &[Perm]) -> Group {
        let degree = self.degree();
        let both = self.generators().iter().zip(actions).map(|(a, b)| beside(a, degree, b));
        let both = Group::new(both);
        let added = Vec::from_iter(degree..both.degree());
        let mut elements = ProductReplacement::new(both.generators(), both.degree());
        let mut chain = Stabilisers::trivial(both.degree(), &added);
        chain.fill(&self.order(), || elements.draw());
        let (fixing, mut rng) = (chain.stabiliser(&added), seeded());
        let mut kernel = Stabilisers::trivial(degree, &[]);
        kernel.fill(&fixing.order(), || {
            let element = fixing.random(&mut rng);
            Perm::from_fn(degree, |point| element.image(point))
        });
        Group::from_chain(kernel)
    }
}

/// `first` on `degree` points, and `second` on those that follow.
fn beside(first: &Perm, degree: usize, second: &Perm) -> Perm {
    Perm::from_fn(degree + second.degree(), |point| match point.checked_sub(degree) {
        None => first.image(point),
        Some(point) => degree + second.image(point),
    })
}
