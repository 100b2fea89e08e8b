//! Products, and what is made of them.

use std::ops::{Mul, MulAssign};

use super::{Images, Perm};
use crate::simd::{self, IDENTITY, Kernel, Lanes, NARROW, Vector};

/// Multiplies in registers for as long as the factors fit one vector.
struct SmallProduct<'a, I>(&'a mut I);

impl<'p, I: Iterator<Item = &'p Perm>> Kernel for SmallProduct<'_, I> {
    /// The product so far, and the large factor that ended it.
    type Output = (Perm, Option<&'p Perm>);

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V) -> Self::Output {
        let (mut product, mut degree) = (cpu.load(&IDENTITY), 0);
        let mut next = self.0.next();
        while let Some(Perm(Images::Small { lanes, degree: own @ ..=NARROW })) = next {
            (product, degree) = (cpu.look_up_narrow(lanes, product), degree.max(*own));
            next = self.0.next();
        }
        while let Some(Perm(Images::Small { lanes, degree: own })) = next {
            (product, degree) = (cpu.look_up(lanes, product), degree.max(*own));
            next = self.0.next();
        }
        (Perm::from_lanes(cpu.store(product), degree.into()), next)
    }
}

struct InPlace<'a>(&'a mut Lanes, &'a Lanes);

impl Kernel for InPlace<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V) {
        *self.0 = cpu.store(cpu.look_up(self.1, cpu.load(self.0)));
    }
}

impl Perm {
    /// The product of `factors`, left to right. Faster than repeated `*`, as it stays in registers.
    pub fn product<'a>(factors: impl IntoIterator<Item = &'a Perm>) -> Self {
        let mut factors = factors.into_iter();
        let (mut product, large) = simd::dispatch(SmallProduct(&mut factors));
        if let Some(large) = large {
            product *= large;
            factors.for_each(|factor| product *= factor);
        }
        product
    }

    /// `by⁻¹ · self · by`: the same cycles, with each point renamed by `by`.
    #[must_use]
    pub fn conjugate_by(&self, by: &Perm) -> Self {
        Self::product([&by.inverse(), self, by])
    }

    /// `self⁻¹ · other⁻¹ · self · other`, as in GAP.
    #[must_use]
    pub fn commutator(&self, other: &Perm) -> Self {
        Self::product([&(other * self).inverse(), self, other])
    }
}

impl MulAssign<&Perm> for Perm {
    #[inline]
    fn mul_assign(&mut self, then: &Perm) {
        match (&mut self.0, &then.0) {
            (Images::Small { lanes, degree }, Images::Small { lanes: then, degree: other }) => {
                simd::dispatch(InPlace(lanes, then));
                *degree = (*degree).max(*other);
            }
            (Images::Large(images), Images::Large(then)) if images.len() == then.len() => {
                images.iter_mut().for_each(|image| *image = then[*image as usize]);
            }
            _ => {
                *self = Perm::from_fn(self.degree().max(then.degree()), |point| {
                    then.image(self.image(point))
                })
            }
        }
    }
}

impl Mul<&Perm> for Perm {
    type Output = Perm;

    #[inline]
    fn mul(mut self, then: &Perm) -> Perm {
        self *= then;
        self
    }
}

impl Mul<&Perm> for &Perm {
    type Output = Perm;

    #[inline]
    fn mul(self, then: &Perm) -> Perm {
        self.clone() * then
    }
}
