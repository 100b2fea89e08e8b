//! A step whose tables each see a part of what it must achieve. Together they steer a beam search.

mod endgame;
mod ends;
mod forms;
mod paths;
mod tables;
mod tree;
mod width;

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::endgame::Endgame;
use self::forms::{Forms, Window, renamings};
pub(crate) use self::paths::Beam;
use self::tables::BeamTables;
pub(crate) use self::tree::BeamPath;
pub use self::width::BeamWidth;
use crate::coordinate::View;
use crate::moves::Move;
use crate::store::MemoryBudget;
use crate::{Error, Perm};

/// What the tables of a step see, and the forms in which a path may enter it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Views {
    pub(crate) tables: Vec<Vec<View>>,
    /// The step ends at all that its moves with these numbers can reach.
    pub(crate) free: Vec<usize>,
    /// Whole orbits that hold the views' points, in order. Empty for all points.
    pub(crate) points: Vec<usize>,
    /// Points may be renamed by any product of the first, or by one of the second.
    pub(crate) renaming: [Vec<Perm>; 2],
    /// So many of the step's last moves are no moves, but symmetries under which a path may go on.
    pub(crate) grips: usize,
}

/// All that decides a step's tables: its moves, its views and its free moves.
type StepRecipe = (Vec<Perm>, Vec<Vec<View>>, Vec<usize>);
/// Tables by their recipes, as steps that do the same to other points can share them.
pub(crate) type SharedTables = FxHashMap<StepRecipe, (Arc<BeamTables>, Option<Arc<Endgame>>)>;

#[derive(Debug)]
pub(crate) struct BeamSearch {
    tables: Arc<BeamTables>,
    endgame: Option<Arc<Endgame>>,
    forms: Forms,
}

impl BeamSearch {
    pub(crate) fn new(
        moves: &[Move],
        Views { tables, free, points, renaming: [generators, others], grips }: &Views,
        shared: &mut SharedTables,
        budget: &mut MemoryBudget,
    ) -> Result<Self, Error> {
        let (window, (moves, grips)) = (Window::new(points), moves.split_at(moves.len() - grips));
        let shown = |view: &View| view.map(|point| window.place(point));
        let key = (
            moves.iter().map(|turn| window.own(&turn.perm)).collect_vec(),
            tables.iter().map(|table| table.iter().map(shown).collect()).collect_vec(),
            free.clone(),
        );
        if !shared.contains_key(&key) {
            let made = BeamTables::new(&key.0, &key.1, free, budget)?;
            let endgame = Endgame::open(&made, &key, budget)?;
            shared.insert(key.clone(), (made.into(), endgame.map(Arc::new)));
        }
        let renamings = renamings(tables, generators)?.into_iter().chain(others.iter().cloned());
        let (tables, endgame) = shared[&key].clone();
        let forms = Forms::new(window, &tables, renamings, grips.iter().map(|grip| &grip.perm));
        Ok(Self { tables, endgame, forms })
    }

    /// Whether one table sees all, so that a way can go straight down it.
    pub(crate) fn is_exact(&self) -> bool {
        self.tables.is_exact
    }

    /// Its share of the time, beside that of other steps.
    pub(crate) fn difficulty(&self) -> f64 {
        self.tables.difficulty()
    }

    /// In how many forms a path can enter it.
    pub(crate) fn forms(&self) -> usize {
        self.forms.len()
    }

    /// Whether the step can begin at `element`.
    pub(crate) fn admits(&self, element: &Perm) -> bool {
        let mut admits = false;
        for seen in (0..self.forms.grips()).filter_map(|grip| self.forms.seen(element, grip)) {
            self.forms.each(&self.tables, &seen, |_, _, _| admits = true);
        }
        admits
    }

    /// The numbers of the moves that lead straight down the table of a step that is exact.
    pub(crate) fn walk(&self, element: &Perm) -> Option<impl Iterator<Item = usize> + use<'_>> {
        self.tables.walk(&*self.forms.seen(element, 0)?)
    }
}
