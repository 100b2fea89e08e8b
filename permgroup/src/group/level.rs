//! One level of a stabiliser chain: an orbit, and an element that leads to each of its points.
//!
//! Small levels keep those elements. Large ones keep only a Schreier tree, made shallow by
//! shortcuts, and multiply along it.

use std::borrow::Cow;
use std::sync::Arc;

use crate::Perm;

/// The most images (orbit length times degree) for which a level keeps its elements.
const MOST_KEPT_IMAGES: usize = 1 << 16;
const ABSENT: u32 = u32::MAX;

/// A permutation beside its inverse.
#[derive(Clone, Debug)]
pub(crate) struct Invertible {
    pub(crate) forward: Perm,
    pub(crate) back: Perm,
}

impl Invertible {
    pub(crate) fn new(forward: Perm) -> Self {
        Self { back: forward.inverse(), forward }
    }
}

#[derive(Clone, Debug)]
enum Transversal {
    /// The element for each point of the orbit.
    Kept(Vec<Invertible>),
    /// For each point of the orbit, the label of the edge by which it was reached.
    Tree { labels: Vec<Arc<Invertible>>, edges: Vec<u32> },
}

/// The orbit of a base point under the group that fixes all earlier base points.
#[derive(Clone, Debug)]
pub(crate) struct Level {
    generators: Vec<Arc<Invertible>>,
    /// The base point comes first.
    orbit: Vec<u32>,
    /// Each point's place in `orbit`.
    places: Vec<u32>,
    transversal: Transversal,
}

impl Level {
    /// A level whose generators all fix its base point.
    pub(super) fn new(base: usize, degree: usize, generators: Vec<Arc<Invertible>>) -> Self {
        let mut places = vec![ABSENT; degree];
        places[base] = 0;
        let transversal = Transversal::Kept(vec![Invertible::new(Perm::identity(degree))]);
        Self { generators, orbit: vec![base as u32], places, transversal }
    }

    pub(crate) fn base(&self) -> usize {
        self.orbit[0] as usize
    }

    pub(crate) fn len(&self) -> usize {
        self.orbit.len()
    }

    pub(crate) fn orbit(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.orbit.iter().map(|&point| point as usize)
    }

    pub(crate) fn point(&self, place: usize) -> usize {
        self.orbit[place] as usize
    }

    pub(crate) fn place(&self, point: usize) -> Option<usize> {
        self.places.get(point).filter(|&&place| place != ABSENT).map(|&place| place as usize)
    }

    pub(crate) fn generators(&self) -> impl ExactSizeIterator<Item = &Perm> + Clone {
        self.generators.iter().map(|generator| &generator.forward)
    }

    pub(super) fn stored_perms(&self) -> usize {
        match &self.transversal {
            Transversal::Kept(elements) => 2 * elements.len() + 3,
            Transversal::Tree { labels, .. } => 2 * labels.len() + 3,
        }
    }

    pub(super) fn shared_generators(&self) -> Vec<Arc<Invertible>> {
        self.generators.clone()
    }

    /// The element that takes the base point to the orbit's point at `place`.
    #[inline]
    pub(crate) fn element(&self, place: usize) -> Cow<'_, Perm> {
        match &self.transversal {
            Transversal::Kept(elements) => Cow::Borrowed(&elements[place].forward),
            Transversal::Tree { .. } => {
                let mut back = Perm::identity(self.places.len());
                self.divide(&mut back, place);
                Cow::Owned(back.inverse())
            }
        }
    }

    /// Moves each of `points` by the element at `place`.
    pub(super) fn apply(&self, place: usize, points: &mut [usize]) {
        let last_step = match &self.transversal {
            _ if place == 0 => return,
            Transversal::Kept(elements) => &elements[place],
            Transversal::Tree { labels, edges } => {
                let step = &labels[edges[place] as usize];
                self.apply(self.places[step.back.image(self.point(place))] as usize, points);
                step
            }
        };
        points.iter_mut().for_each(|point| *point = last_step.forward.image(*point));
    }

    /// Multiplies `perm` on the right by the inverse of the element at `place`.
    #[inline]
    pub(crate) fn divide(&self, perm: &mut Perm, place: usize) {
        self.walk_back(place, |step| *perm *= step);
    }

    /// Visits permutations whose product is the inverse of the element at `place`.
    #[inline]
    pub(crate) fn walk_back(&self, mut place: usize, mut visit: impl FnMut(&Perm)) {
        match &self.transversal {
            _ if place == 0 => {}
            Transversal::Kept(elements) => visit(&elements[place].back),
            Transversal::Tree { labels, edges } => {
                while place != 0 {
                    let step = &labels[edges[place] as usize].back;
                    visit(step);
                    place = self.places[step.image(self.point(place))] as usize;
                }
            }
        }
    }

    /// Adds a generator, and with it any points that it brings within reach.
    pub(super) fn add(&mut self, generator: Arc<Invertible>) {
        let closed =
            self.orbit().all(|point| self.places[generator.forward.image(point)] != ABSENT);
        self.generators.push(generator);
        if !closed && !self.extend_kept() {
            self.plant_tree();
        }
    }

    /// Closes the orbit under the newest generator; false if the elements cannot all be kept.
    fn extend_kept(&mut self) -> bool {
        let Transversal::Kept(elements) = &mut self.transversal else { return false };
        let (known, newest) = (self.orbit.len(), self.generators.len() - 1);
        let mut place = 0;
        while let Some(&point) = self.orbit.get(place) {
            for generator in &self.generators[if place < known { newest } else { 0 }..] {
                let image = generator.forward.image(point as usize);
                if self.places[image] != ABSENT {
                    continue;
                }
                if self.orbit.len() * self.places.len() > MOST_KEPT_IMAGES {
                    return false;
                }
                self.places[image] = self.orbit.len() as u32;
                self.orbit.push(image as u32);
                let Invertible { forward, back } = &elements[place];
                let (forward, back) = (forward * &generator.forward, &generator.back * back);
                elements.push(Invertible { forward, back });
            }
            place += 1;
        }
        true
    }

    /// Builds a tree of logarithmic depth: a path that grows too long becomes a label of its own.
    fn plant_tree(&mut self) {
        let most_depth = self.places.len().ilog2() as usize + 4;
        let mut labels = self.generators.clone();
        loop {
            let (edges, complete) = self.search(&labels, most_depth);
            self.transversal = Transversal::Tree { labels: labels.clone(), edges };
            if complete {
                return;
            }
            let shortcut = self.element(self.len() - 1).into_owned();
            labels.push(Arc::new(Invertible::new(shortcut)));
        }
    }

    /// Lists the orbit as far as `most_depth`, and says whether that was all of it.
    fn search(&mut self, labels: &[Arc<Invertible>], most_depth: usize) -> (Vec<u32>, bool) {
        for point in self.orbit.drain(1..) {
            self.places[point as usize] = ABSENT;
        }
        let mut edges = vec![ABSENT];
        let mut layer = 0..1;
        for _ in 0..=most_depth {
            for (edge, label) in labels.iter().enumerate() {
                for place in layer.clone() {
                    let image = label.forward.image(self.point(place));
                    if self.places[image] == ABSENT {
                        self.places[image] = self.orbit.len() as u32;
                        self.orbit.push(image as u32);
                        edges.push(edge as u32);
                    }
                }
            }
            layer = layer.end..self.orbit.len();
        }
        (edges, layer.is_empty())
    }
}
