//! The states of one view, numbered, with where each move leads.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Room;
use super::subsets::Subsets;
use super::view::{Kind, View};
use crate::simd::prefetch;
use crate::store::TableId;
use crate::{Buffer, Control, Error, Perm};

/// A view with up to this many states is listed sooner than it is read from a file.
const FEW: usize = 5000;

#[derive(Debug)]
pub(super) struct Factor {
    view: View,
    moves: usize,
    len: usize,
    form: Form,
}

#[derive(Debug)]
enum Form {
    /// The keys in increasing order, and then a row of moves for each.
    Listed(Buffer),
    Subsets(Subsets),
}

impl Factor {
    /// `purpose` spells out the moves.
    pub(super) fn new(
        view: &View,
        moves: &[Perm],
        purpose: &str,
        room: &mut Room,
    ) -> Result<Self, Error> {
        let (row, control) = (8 + 4 * moves.len() as u64, room.control.clone());
        let form = if let Some(few) = list(view, moves, FEW, &control)? {
            Form::Listed(few)
        } else if let Some(subsets) = (view.kind != Kind::Parity)
            .then(|| Subsets::new(view.blocks.iter().exactly_one().ok()?, moves))
            .flatten()
        {
            Form::Subsets(subsets)
        } else {
            // While it is listed, a state takes its row twice, its key and its placement.
            let each = 2 * row + 40 + 2 * view.points().count() as u64;
            let most = (room.left() / each).min(u64::from(u32::MAX) / row) as usize;
            let too_many = Error::OutOfMemory { needed: u64::MAX, allowed: room.memory };
            let listed = || list(view, moves, most, &control)?.ok_or(too_many.clone());
            Form::Listed(stored(&format!("{purpose} {view:?}"), room, listed)?)
        };
        let (len, bytes) = match &form {
            Form::Listed(rows) => (rows.len() / row as usize, rows.len()),
            Form::Subsets(subsets) => (subsets.len(), 4 * subsets.len()),
        };
        room.take(bytes as u64)?;
        Ok(Self { view: view.clone(), moves: moves.len(), len, form })
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The state of `element`, unless the moves cannot bring it about.
    #[inline]
    pub(super) fn locate(&self, element: &Perm) -> Option<u32> {
        let images = self.view.points().map(|point| element.image(point));
        match &self.form {
            Form::Listed(rows) => {
                let keys: &[u64] = bytemuck::cast_slice(&rows[..8 * self.len]);
                keys.binary_search(&self.view.key(images)).ok().map(|state| state as u32)
            }
            Form::Subsets(subsets) => subsets.locate(images),
        }
    }

    /// The factor as plain slices, for an inner loop.
    #[inline]
    pub(super) fn leads(&self) -> Leads<'_> {
        match &self.form {
            Form::Listed(rows) => {
                Leads::Rows(bytemuck::cast_slice(&rows[8 * self.len..]), self.moves)
            }
            Form::Subsets(subsets) => Leads::Subsets(subsets),
        }
    }
}

/// Where the moves lead in one factor.
#[derive(Clone, Copy)]
pub(super) enum Leads<'a> {
    Rows(&'a [u32], usize),
    Subsets(&'a Subsets),
}

impl Leads<'_> {
    #[inline(always)]
    pub(super) fn step(self, state: u32, turn: usize) -> u32 {
        match self {
            Self::Rows(rows, moves) => rows[state as usize * moves + turn],
            Self::Subsets(subsets) => subsets.step(state, turn),
        }
    }

    /// Where each move leads.
    #[inline(always)]
    pub(super) fn row(self, state: u32, row: &mut [u32]) {
        match self {
            Self::Rows(rows, moves) => {
                row.copy_from_slice(&rows[state as usize * moves..][..moves])
            }
            Self::Subsets(subsets) => subsets.row(state, row),
        }
    }

    #[inline(always)]
    pub(super) fn prefetch(self, state: u32) {
        match self {
            Self::Rows(rows, moves) => (0..moves + 15)
                .step_by(16)
                .for_each(|at| prefetch(rows, state as usize * moves + at.min(moves - 1))),
            Self::Subsets(subsets) => subsets.prefetch(state),
        }
    }
}

/// A stored table whose length is known only once it is made, and so is stored beside it.
fn stored(
    purpose: &str,
    room: &Room,
    make: impl Fn() -> Result<Buffer, Error>,
) -> Result<Buffer, Error> {
    let mut made = None;
    let id = TableId::new(&format!("{}-size", room.name), purpose, 8);
    let size = room.store.load_or_build(&id, &room.control, || {
        let mut size = Buffer::zeroed(8)?;
        size.copy_from_slice(&(made.insert(make()?).len() as u64).to_ne_bytes());
        Ok(size)
    })?;
    let size = bytemuck::pod_read_unaligned(&size);
    room.check(size)?;
    let id = TableId::new(&format!("{}-moves", room.name), purpose, size);
    room.store.load_or_build(&id, &room.control, || made.map_or_else(make, Ok))
}

/// The bytes of [`Form::Listed`], or `None` if there are more than `most` states.
fn list(
    view: &View,
    moves: &[Perm],
    most: usize,
    control: &Control,
) -> Result<Option<Buffer>, Error> {
    let degree = view.points().max().map_or(0, |last| last + 1);
    let degree = moves.iter().map(Perm::degree).fold(degree, usize::max);
    let images = |turn: &Perm| (0..degree).map(|point| turn.image(point) as u32).collect_vec();
    let moves = moves.iter().map(images).collect_vec();
    let mut numbers = FxHashMap::from_iter([(view.key(view.points()), 0)]);
    let mut queue: VecDeque<u32> = view.points().map(|point| point as u32).collect();
    let (mut placement, mut leads, mut done) = (queue.iter().copied().collect_vec(), Vec::new(), 0);
    while done < numbers.len() {
        control.proceed()?;
        placement.iter_mut().for_each(|point| *point = queue.pop_front().unwrap_or_default());
        for turn in &moves {
            let (next, fresh) =
                (placement.iter().map(|&at| turn[at as usize]), numbers.len() as u32);
            leads.push(match numbers.entry(view.key(next.clone().map(|at| at as usize))) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(place) => {
                    queue.extend(next);
                    *place.insert(fresh)
                }
            });
        }
        if numbers.len() > most {
            return Ok(None);
        }
        done += 1;
    }

    let sorted = numbers.into_iter().sorted_unstable().collect_vec();
    let mut renumbered = vec![0; sorted.len()];
    sorted.iter().zip(0..).for_each(|(&(_, old), new)| renumbered[old as usize] = new);
    let mut buffer = Buffer::zeroed((8 * sorted.len() + 4 * leads.len()) as u64)?;
    let (keys, rows) = buffer.split_at_mut(8 * sorted.len());
    let keys: &mut [u64] = bytemuck::cast_slice_mut(keys);
    keys.iter_mut().set_from(sorted.iter().map(|&(key, _)| key));
    let old_rows =
        sorted.iter().flat_map(|&(_, old)| &leads[old as usize * moves.len()..][..moves.len()]);
    let rows: &mut [u32] = bytemuck::cast_slice_mut(rows);
    rows.iter_mut().set_from(old_rows.map(|&old| renumbered[old as usize]));
    Ok(Some(buffer))
}
