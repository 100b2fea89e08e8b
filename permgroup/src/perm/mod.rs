//! Permutations of any degree.
//!
//! Up to 64 points, a permutation is one vector of bytes with the spare lanes fixed, and a product
//! is a shuffle. Past that it is a slice of 32-bit images.

mod cycles;
mod product;

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use crate::Error;
use crate::simd::{IDENTITY, Lanes};

/// A permutation of the points `0..degree`, which fixes all later points.
///
/// Products read left to right: `&a * &b` does `a`, then `b`. Permutations that move points alike
/// are equal, whatever their degrees.
///
/// ```
/// use permgroup::Perm;
///
/// let a = Perm::from_cycles([[0, 1]])?;
/// let b = Perm::from_cycles([[1, 2]])?;
/// assert_eq!((&a * &b).to_string(), "(1,3,2)");
/// # Ok::<(), permgroup::Error>(())
/// ```
#[derive(Clone)]
pub struct Perm(Images);

#[derive(Clone)]
enum Images {
    Small { lanes: Lanes, degree: u8 },
    Large(Box<[u32]>),
}

impl Perm {
    /// The most points that a permutation may have.
    pub const MAX_DEGREE: usize = 1 << 30;

    /// The permutation that moves nothing.
    pub fn identity(degree: usize) -> Self {
        Self::from_fn(degree, |point| point)
    }

    /// The permutation that sends each point `p` to the `p`th of `images`.
    pub fn from_images(images: impl IntoIterator<Item = usize>) -> Result<Self, Error> {
        let images: Vec<usize> = images.into_iter().collect();
        let degree = images.len().min(Self::MAX_DEGREE);
        let mut seen = vec![false; degree];
        for &point in &images {
            let seen = seen.get_mut(point).ok_or(Error::PointOutOfRange { point, degree })?;
            if std::mem::replace(seen, true) {
                return Err(Error::RepeatedPoint(point));
            }
        }
        Ok(Self::from_fn(degree, |point| images[point]))
    }

    /// Trusts `image` to be a bijection of `0..degree`.
    #[inline]
    pub(crate) fn from_fn(degree: usize, mut image: impl FnMut(usize) -> usize) -> Self {
        if degree > IDENTITY.len() {
            return Self(Images::Large((0..degree).map(|point| image(point) as u32).collect()));
        }
        let mut lanes = IDENTITY;
        for (point, lane) in lanes[..degree].iter_mut().enumerate() {
            *lane = image(point) as u8;
        }
        Self::from_lanes(lanes, degree)
    }

    /// Trusts `lanes` to be a bijection that fixes the lanes from `degree` on.
    #[inline]
    pub(crate) fn from_lanes(lanes: Lanes, degree: usize) -> Self {
        Self(Images::Small { lanes, degree: degree as u8 })
    }

    /// The images as one vector, if the degree is at most 64.
    #[inline]
    pub(crate) fn lanes(&self) -> Option<&Lanes> {
        match &self.0 {
            Images::Small { lanes, .. } => Some(lanes),
            Images::Large(_) => None,
        }
    }

    /// How many points it was made on. A product has the larger degree of its factors.
    #[inline]
    pub fn degree(&self) -> usize {
        match &self.0 {
            Images::Small { degree, .. } => usize::from(*degree),
            Images::Large(images) => images.len(),
        }
    }

    /// Where `point` goes.
    #[inline]
    pub fn image(&self, point: usize) -> usize {
        match &self.0 {
            Images::Small { lanes, .. } => {
                lanes.get(point).map_or(point, |&image| usize::from(image))
            }
            Images::Large(images) => images.get(point).map_or(point, |&image| image as usize),
        }
    }

    /// The images of `0..degree`, in order.
    #[inline]
    pub fn images(
        &self,
    ) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone + '_ {
        (0..self.degree()).map(|point| self.image(point))
    }

    /// The points that it moves, ascending.
    pub fn moved_points(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.degree()).filter(|&point| self.image(point) != point)
    }

    /// The cycle that sends each of `0..degree` to the next.
    pub(crate) fn rotation(degree: usize) -> Self {
        Self::from_fn(degree, |point| (point + 1) % degree)
    }

    /// The same permutation with each point `p` renamed `points[p]`, among `degree` points.
    pub(crate) fn spread(&self, points: &[usize], degree: usize) -> Self {
        let mut images = Vec::from_iter(0..degree);
        self.moved_points().for_each(|at| images[points[at]] = points[self.image(at)]);
        Self::from_fn(degree, |point| images[point])
    }

    /// Whether it moves no point.
    #[inline]
    pub fn is_identity(&self) -> bool {
        match &self.0 {
            Images::Small { lanes, .. } => *lanes == IDENTITY,
            Images::Large(images) => images.iter().zip(0..).all(|(&image, point)| image == point),
        }
    }

    /// The permutation that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        match (&self.0, &mut inverse.0) {
            (Images::Small { lanes, degree }, Images::Small { lanes: out, .. }) => {
                (0..*degree).for_each(|point| out[usize::from(lanes[usize::from(point)])] = point);
            }
            (Images::Large(images), Images::Large(out)) => {
                images.iter().zip(0..).for_each(|(&image, point)| out[image as usize] = point);
            }
            _ => unreachable!("a clone is stored as its original is"),
        }
        inverse
    }
}

impl PartialEq for Perm {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Perm {}

/// By the list of images, so the identity comes first.
impl Ord for Perm {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Images::Small { lanes: a, .. }, Images::Small { lanes: b, .. }) => a.cmp(b),
            (Images::Large(a), Images::Large(b)) if a.len() == b.len() => a.cmp(b),
            _ => {
                let points = 0..self.degree().max(other.degree());
                points
                    .clone()
                    .map(|point| self.image(point))
                    .cmp(points.map(|point| other.image(point)))
            }
        }
    }
}

impl PartialOrd for Perm {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Perm {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Images::Small { lanes, .. } => lanes.hash(state),
            // Fixed points at the end are left out, as equality ignores them.
            Images::Large(images) => {
                match (0..images.len()).rfind(|&point| images[point] as usize != point) {
                    Some(last) if last >= IDENTITY.len() => images[..=last].hash(state),
                    _ => std::array::from_fn::<u8, 64, _>(|point| images[point] as u8).hash(state),
                }
            }
        }
    }
}
