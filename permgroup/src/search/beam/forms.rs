//! The forms in which a path may enter a step: under each grip, and with its points renamed.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::tables::BeamTables;
use crate::coordinate::{Key, View};
use crate::{Error, Perm};

const MOST_RENAMINGS: usize = 1 << 14;

/// Some whole orbits, whose points the tables number from 0. None stands for all points.
#[derive(Debug)]
pub(super) struct Window {
    points: Vec<usize>,
    places: Vec<Option<u32>>,
}

impl Window {
    pub(super) fn new(points: &[usize]) -> Self {
        let mut places = vec![None; points.last().map_or(0, |last| last + 1)];
        points.iter().zip(0..).for_each(|(&point, place)| places[point] = Some(place));
        Self { points: points.to_vec(), places }
    }

    pub(super) fn place(&self, point: usize) -> usize {
        self.places.get(point).copied().flatten().map_or(point, |it| it as usize)
    }

    /// What `element` does to the points, if it keeps them among themselves.
    #[inline]
    fn restricted<'a>(&self, element: &'a Perm) -> Option<Cow<'a, Perm>> {
        let mut is_closed = true;
        let own = Perm::from_fn(self.points.len(), |at| {
            let place = self.places.get(element.image(self.points[at])).copied().flatten();
            is_closed &= place.is_some();
            place.unwrap_or(0) as usize
        });
        let own = if self.points.is_empty() { Cow::Borrowed(element) } else { Cow::Owned(own) };
        is_closed.then_some(own)
    }

    /// What one of the step's own moves, grips or renamings does to them.
    pub(super) fn own(&self, perm: &Perm) -> Perm {
        self.restricted(perm).expect("they are orbits").into_owned()
    }
}

/// The renamings as one word of a state sees them. Most words cannot tell most of them apart.
#[derive(Debug)]
struct RenamingKinds {
    /// One renaming of each kind, and the kind of each renaming.
    firsts: Vec<usize>,
    kinds: Vec<usize>,
}

impl RenamingKinds {
    fn new(sights: impl Iterator<Item = u64>) -> Self {
        let (mut firsts, mut known) = (Vec::new(), FxHashMap::default());
        let kind = |(at, sight)| {
            *known.entry(sight).or_insert_with(|| {
                firsts.push(at);
                firsts.len() - 1
            })
        };
        Self { kinds: sights.enumerate().map(kind).collect(), firsts }
    }
}

#[derive(Debug)]
pub(super) struct Forms {
    window: Window,
    /// Those that the tables can tell apart, the identity first: on all points, and in the window.
    pub(super) renamings: Vec<[Perm; 2]>,
    by_word: Vec<RenamingKinds>,
    /// The inverse of each grip and the grip itself, in the window.
    grips: Vec<[Perm; 2]>,
}

/// One product of `generators` for each thing that the views can see of them.
pub(super) fn renamings(tables: &[Vec<View>], generators: &[Perm]) -> Result<Vec<Perm>, Error> {
    let degree = generators.iter().map(Perm::degree).max().unwrap_or(0);
    let views = tables.iter().flatten().unique().filter(|_| !generators.is_empty());
    let keys = views.map(|view| Key::of_view(view, degree)).collect_vec();
    let sight = |perm: &Perm| keys.iter().map(|key| key.of_perm(perm)).collect_vec();
    let (mut all, mut done) = (vec![Perm::identity(degree)], 0);
    let mut seen = FxHashSet::from_iter([sight(&all[0])]);
    while let Some(renaming) = all.get(done).cloned() {
        all.extend(generators.iter().map(|it| &renaming * it).filter(|it| seen.insert(sight(it))));
        if all.len() > MOST_RENAMINGS {
            let (counted, most) = ("renamings in a step", MOST_RENAMINGS as u64);
            return Err(Error::TooLarge { task: "search", counted, most });
        }
        done += 1;
    }
    Ok(all)
}

impl Forms {
    pub(super) fn new<'a>(
        window: Window,
        tables: &BeamTables,
        renamings: impl Iterator<Item = Perm>,
        grips: impl Iterator<Item = &'a Perm>,
    ) -> Self {
        let renamings = renamings.map(|it| [it.clone(), window.own(&it)]).collect_vec();
        let degree = renamings.iter().map(|[_, own]| own.degree()).max().unwrap_or(0);
        let kinds = |view: &View| {
            let key = Key::of_view(view, degree);
            RenamingKinds::new(renamings.iter().map(|[_, own]| key.of_perm(own)))
        };
        let by_word = tables.views.iter().map(kinds).collect();
        let grips = grips.map(|grip| window.own(grip)).map(|it| [it.inverse(), it]).collect();
        Self { window, renamings, by_word, grips }
    }

    /// How many ways there are to hold a path. Grip 0 changes nothing.
    pub(super) fn grips(&self) -> usize {
        self.grips.len() + 1
    }

    pub(super) fn len(&self) -> usize {
        self.grips() * self.renamings.len()
    }

    /// `element` in the window, under a grip.
    pub(super) fn seen<'a>(&self, element: &'a Perm, grip: usize) -> Option<Cow<'a, Perm>> {
        let own = self.window.restricted(element)?;
        Some(match grip.checked_sub(1).map(|grip| &self.grips[grip]) {
            Some([back, grip]) => Cow::Owned(Perm::product([back, &own, grip])),
            None => own,
        })
    }

    /// The number of one word of what is `seen`, after a renaming.
    #[inline]
    pub(super) fn number(
        &self,
        tables: &BeamTables,
        seen: &Perm,
        [renaming, word]: [usize; 2],
    ) -> Option<u64> {
        let [_, renaming] = &self.renamings[renaming];
        tables.number(word, |point| seen.image(renaming.image(point)))
    }

    /// Visits each renaming of what is `seen` from which the goal is in reach, with its score and its hash.
    pub(super) fn each(
        &self,
        tables: &BeamTables,
        seen: &Perm,
        mut visit: impl FnMut(usize, u32, u64),
    ) {
        let count = self.renamings.len();
        let (mut numbers, mut is_lost) =
            (Vec::with_capacity(count * tables.words()), vec![false; count]);
        let mut own = Vec::new();
        for (word, RenamingKinds { firsts, kinds }) in self.by_word.iter().enumerate() {
            own.clear();
            own.extend(firsts.iter().map(|&first| self.number(tables, seen, [first, word])));
            numbers.extend(kinds.iter().zip(&mut is_lost).map(|(&kind, is_lost)| {
                *is_lost |= own[kind].is_none();
                own[kind].unwrap_or(0)
            }));
        }
        for (renaming, score) in tables.scores(&numbers, count).into_iter().enumerate() {
            if score < u32::MAX && !is_lost[renaming] {
                visit(renaming, score, tables.hash(&numbers, count, renaming));
            }
        }
    }
}
