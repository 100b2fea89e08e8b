//! A pattern database that is read straight from a state's vector, in each of several views.
//!
//! The first coordinate's class names a symmetry, under which the second is read, each through a
//! [lens](super::lenses). So a search keeps no coordinates, and can as well look up the inverse of a state.

use itertools::Itertools;

use super::lenses::{BoardAction, CoordinateReader, RUN, VectorCoordinate};
use super::{Ball, Bfs, DatabasePlan, PruningTable};
use crate::coordinate::{Block, Board, Graph, PuzzleAction, SymCoordinate, SymProduct};
use crate::moves::{StandardForm, Symmetries};
use crate::scatter::scatter;
use crate::simd::{self, Kernel, Lanes, Vector};
use crate::store::{Store, name_ending};
use crate::{Control, Error, Perm};

/// The most views of a database.
pub(crate) const MOST_VIEWS: usize = 8;

/// Lower bounds, in steps, on the way to a colouring and to each of its conjugates.
#[derive(Debug)]
pub(crate) struct PatternDatabase {
    sym: CoordinateReader,
    raw: CoordinateReader,
    classes: SymCoordinate,
    /// How many symmetries divide it.
    order: usize,
    ball: Ball,
}

impl PatternDatabase {
    /// The name under which `store` has it, which may be that of another definition of the puzzle.
    pub(crate) fn stored_name(
        plan: &DatabasePlan,
        steps: &[Perm],
        store: &Store,
    ) -> Option<String> {
        let ending = name_ending(&purpose(plan, steps));
        store.names().find(|name| name.ends_with(&ending))
    }

    /// Reads it from `store`, or else builds and stores it.
    pub(crate) fn open(
        plan: &DatabasePlan,
        (form, symmetries): (&StandardForm, &Symmetries),
        (store, name): (&Store, &str),
        control: &Control,
    ) -> Result<Self, Error> {
        let (board, steps) = (&Board::new(&form.pieces), form.steps.perms());
        let (perms, kept_by) = (symmetries.perms(), &plan.stabiliser);
        let symmetry = |&at: &usize| {
            let inverse = kept_by.iter().position(|&it| it == symmetries.inverse(at));
            let colours: Lanes =
                board.shuffle(&perms[at].inverse()).0.map(|lane| board.colour(lane.into()));
            (inverse.expect("a stabiliser is a group"), board.shuffle(&perms[at]), Block(colours))
        };
        let action = BoardAction {
            home: board.home[0],
            steps: steps.iter().map(|step| board.shuffle(step)).collect(),
            symmetries: kept_by.iter().map(symmetry).collect(),
        };
        let sym = CoordinateReader::new(
            &plan.parts[0],
            board,
            plan.views.iter().map(|&view| perms[view].clone()),
        );
        let both = plan
            .views
            .iter()
            .cartesian_product(kept_by)
            .map(|(&view, &then)| &perms[view] * &perms[then]);
        let raw = CoordinateReader::new(&plan.parts[1], board, both);
        let classes = SymCoordinate::new(&action, sym.size(), |state| sym.value(state))?;
        assert_eq!(
            classes.reached() as u64,
            plan.indexes[0],
            "a coordinate has a value for each coset"
        );

        let size = classes.classes() as u64 * raw.size() as u64;
        let name = Self::stored_name(plan, steps, store)
            .unwrap_or_else(|| format!("{name:.40}{}", name_ending(&purpose(plan, steps))));
        let id = Ball::id(&name, &purpose(plan, steps), size);
        let ball = store.load_or_build(&id, control, || {
            let values = VectorCoordinate::new(&action, &raw);
            assert_eq!(
                values.reached as u64, plan.indexes[1],
                "a coordinate has a value for each coset"
            );
            let graph = SymProduct::new(&classes, &values, 0..steps.len());
            let share = plan.density * sym.size() as f64 / classes.reached() as f64;
            let search = Bfs::new(&graph, [0])?.expecting((graph.size() as f64 * share) as u64);
            Ok(Ball::build(search.named("building a pruning table"), control)?.into())
        })?;
        let database = Self { sym, raw, classes, order: kept_by.len(), ball: ball.into() };
        database.check(&action);
        Ok(database)
    }

    /// Holds the table, which was built by move tables, to random walks that are read by vectors.
    fn check(&self, action: &BoardAction) {
        let mut states = [action.home; RUN];
        for steps in 0..=self.radius() {
            let views = std::array::from_fn(|at| (at % self.views()) as u8);
            let bounds = simd::dispatch(ReadAll(self, &states, &views));
            assert!(bounds.iter().all(|&bound| bound <= steps), "a pruning table overestimates");
            for (state, seed) in states.iter_mut().zip(u64::from(steps) * RUN as u64..) {
                *state = action.moved(state, scatter(seed) as usize % action.moves());
            }
        }
    }

    pub(crate) fn views(&self) -> usize {
        self.sym.lenses()
    }

    /// The largest distance that it tells exactly.
    pub(crate) fn radius(&self) -> u32 {
        self.ball.radius()
    }

    /// Whether two states are the same to a view.
    pub(crate) fn looks_alike(&self, view: usize, states: [Block; 2]) -> bool {
        simd::dispatch(Compare(self, view, states))
    }

    /// Finds the entry of each state in its view, and starts to fetch it.
    ///
    /// Each stage has a loop of its own. The shorter a loop, the more of its rounds the CPU overlaps, and
    /// a prefetch that misses the TLB holds up all that comes after it.
    #[inline(always)]
    pub(crate) fn index_all<V: Vector>(
        &self,
        cpu: V,
        states: &[Block],
        views: &[u8],
        indexes: &mut [u64],
    ) {
        let keys = &mut [0; RUN][..states.len()];
        self.sym.key_all(cpu, states, views.iter().map(|&view| view.into()), keys);
        indexes.fill(0);
        self.sym.number_all(keys, indexes);
        indexes.iter().for_each(|&value| self.classes.prefetch(value as usize));
        let lenses = indexes.iter_mut().zip(views).map(|(index, &view)| {
            let value = self.classes.get(*index as usize);
            *index = value.class() as u64;
            usize::from(view) * self.order + value.symmetry()
        });
        self.raw.key_all(cpu, states, lenses, keys);
        self.raw.number_all(keys, indexes);
        indexes.iter().for_each(|&index| self.ball.prefetch(index));
    }

    #[inline(always)]
    pub(crate) fn read(&self, index: u64) -> u32 {
        self.ball.read(index)
    }
}

fn purpose(plan: &DatabasePlan, steps: &[Perm]) -> String {
    format!("database 1: {} {:?} {:?}", steps.iter().join(" "), plan.parts, plan.stabiliser)
}

struct ReadAll<'a>(&'a PatternDatabase, &'a [Block; RUN], &'a [u8; RUN]);

impl Kernel for ReadAll<'_> {
    type Output = [u32; RUN];

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V) -> [u32; RUN] {
        let mut indexes = [0; RUN];
        self.0.index_all(cpu, self.1, self.2, &mut indexes);
        indexes.map(|index| self.0.read(index))
    }
}

struct Compare<'a>(&'a PatternDatabase, usize, [Block; 2]);

impl Kernel for Compare<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V) -> bool {
        let Compare(PatternDatabase { sym, raw, order, .. }, view, [a, b]) = self;
        sym.key(cpu, &a, view) == sym.key(cpu, &b, view)
            && raw.key(cpu, &a, view * order) == raw.key(cpu, &b, view * order)
    }
}
