//! The cases of a stage, each with the best algorithms that some moves allow.
//!
//! The cubes at the start of a stage fall into cosets of its goal. Turns of the top before and after an
//! algorithm are free (AUF), so a case is a double coset. The engine's optimal search starts from each of
//! a case's cosets, at one cost after another.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use itertools::{Itertools, iproduct};
use permgroup::moves::{Goal, MoveSet};
use permgroup::search::{IdaStar, OptimalSearch};
use permgroup::{Control, Group, Perm};
use serde::Serialize;

use super::definition::Course;
use super::rule::{Rule, powers};
use crate::geometry::CUBE;
use crate::model::{BlockTurn, Depth, StickerSet};
use crate::show::sheet_page;
use crate::{Face, Method, Metric, Moves, SolveError, SolverBuilder, Turn};

const MOST_COSETS: usize = 1 << 16;
/// Further algorithms may be this many of the cheapest moves longer than the best.
const SLACK: u32 = 3;
/// The most sequences of one cost that are looked at for one coset.
const MOST_SEQUENCES: usize = 100_000;

/// The cases of one stage of a human method, such as PLL, and a search for their algorithms.
///
/// ```
/// use cube::{AlgorithmSet, Method, Solver};
///
/// let options = Solver::builder().method(Method::Cfop).until("OLL");
/// let set = AlgorithmSet::new(options, Some(&"R U".parse()?))?;
/// assert_eq!(set.len(), 57);
/// let sune = set.cases(1).nth(26).unwrap()?;
/// assert_eq!((sune.name.as_str(), sune.algorithms[0].len()), ("OLL 27 (Sune)", 7));
/// assert!(set.page(&[sune]).starts_with("<!doctype html>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct AlgorithmSet {
    name: String,
    listed: Moves,
    steps: Vec<BlockTurn>,
    moves: Arc<MoveSet>,
    goal: Goal,
    lit: StickerSet,
    /// Whether a turn of the top is free before an algorithm, and after it.
    free: [bool; 2],
    cases: Vec<OpenCase>,
    search: OptimalSearch,
    control: Control,
}

/// A case before its search.
#[derive(Debug)]
struct OpenCase {
    name: String,
    element: Perm,
    /// For each of its cosets that the moves can solve: a product of the moves in it, and the quarter turns
    /// of the top that lead to it before the algorithm.
    starts: Vec<(Perm, u8)>,
}

/// A case, with its algorithms. It displays as lines that [`Method::with_algorithms`] reads.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolvedCase {
    /// The cheapest first. Each solves the case up to turns of U before and after. There are none if the
    /// moves cannot solve it.
    pub algorithms: Vec<Moves>,
    /// What each costs.
    pub lengths: Vec<usize>,
    /// What the method calls it, or else the stage's name and a number.
    pub name: String,
    /// For each, the turn of U that comes first if the cube is held as the first algorithm needs it.
    pub setups: Vec<Moves>,
    /// The cube that the first algorithm solves.
    #[serde(skip)]
    pub(crate) element: Perm,
}

fn top(quarters: u8) -> Moves {
    Some(quarters % 4).filter(|&it| it > 0).map(|it| Turn::new(Face::U, it)).into_iter().collect()
}

/// The first of the built-in methods that has a stage of this name.
fn method_with(stage: &str) -> Result<Method, SolveError> {
    let methods = [Method::Cfop, Method::Roux, Method::Petrus, Method::Heise];
    let has = |method: &Method| method.human().is_some_and(|it| it.0.find(stage).is_ok());
    methods.into_iter().find(has).ok_or(SolveError::Options(
        "no such set is built in: name OLL, PLL, CMLL, F2L or ZBLL, or a stage and its method",
    ))
}

/// What holds before and after the stage's algorithms, and the stickers that show it. Of a stage in parts,
/// such as F2L, the cases are those of its first part when the others are done.
fn goals(rule: &Rule) -> (Goal, &Goal, StickerSet) {
    let others = rule.parts.iter().skip(1).map(|(_, part)| &part.goal);
    let kept = others.fold(rule.built.clone(), |kept, part| kept.and(part).and(&rule.task.goal));
    (kept, &rule.whole.goal, rule.whole.lit)
}

impl AlgorithmSet {
    /// The most algorithms that are listed for a case.
    pub const MAX_ALGORITHMS: usize = 1000;

    /// The stage that `options` stop at, in their method if that is a human one, and else in the first
    /// built-in method that has it. Their metric, costs, memory, store and control are used too. `moves` may list
    /// slices and wide turns, and are the stage's own by default.
    pub fn new(options: SolverBuilder, moves: Option<&Moves>) -> Result<AlgorithmSet, SolveError> {
        let name = options.until.as_deref().ok_or(SolveError::Options("name a stage"))?;
        let method =
            if options.method.is_human() { options.method.clone() } else { method_with(name)? };
        let method = method.human().expect("it is a human method");
        let (course, (stage, _)) = method.0.find(name)?;
        let rule = &course.stages[stage];
        let listed = moves.unwrap_or(&rule.searched).clone();
        if listed.is_empty() || listed.steps().any(|step| step.depth == Depth::Whole) {
            return Err(SolveError::Options("list at least one turn, and no rotation"));
        }
        let (steps, metric) = (powers(&listed), options.metric.unwrap_or(Metric::Stm));
        if matches!(metric, Metric::Axial | Metric::AxialQtm) {
            return Err(SolveError::Options(
                "algorithms are counted a turn at a time: in htm, qtm or stm",
            ));
        }
        let cost = |step: &BlockTurn| Moves::of_steps([*step]).cost(metric, &options.costs) as u32;
        let moves =
            Arc::new(MoveSet::new(steps.iter().map(|step| (step.perm().clone(), cost(step)))));
        let (cases, free) = open_cases(course, stage, rule.spelling(name), &moves)?;
        let (_, goal, lit) = goals(rule);
        let search = OptimalSearch::of(moves.clone(), goal.clone(), options.memory)
            .store(options.store, "algorithms");
        let (name, goal, control) = (rule.spelling(name).to_owned(), goal.clone(), options.control);
        Ok(AlgorithmSet { name, listed, steps, moves, goal, lit, free, cases, search, control })
    }

    /// How many cases there are. The solved one is not counted.
    pub fn len(&self) -> usize {
        self.cases.len()
    }

    /// Whether the stage has nothing to do.
    pub fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    /// Searches one case after another, for up to `count` algorithms each. The first is proved cheapest,
    /// and no other is more than three moves longer.
    pub fn cases(&self, count: usize) -> impl Iterator<Item = Result<SolvedCase, SolveError>> {
        self.cases.iter().map(move |case| self.solve(case, count.clamp(1, Self::MAX_ALGORITHMS)))
    }

    /// A sheet with a picture of each case, as a page that needs no other file.
    pub fn page(&self, cases: &[SolvedCase]) -> String {
        sheet_page(&self.name, &self.listed, cases, self.lit)
    }

    fn solve(&self, case: &OpenCase, count: usize) -> Result<SolvedCase, SolveError> {
        let unit = self.moves.costs().iter().copied().min().unwrap_or(1);
        let mut found: Vec<(u32, Moves, u8)> = Vec::new();
        for (cost, _) in self.moves.sequences().take_while(|_| !case.starts.is_empty()) {
            if found.len() >= count
                || found.first().is_some_and(|best| cost > best.0 + SLACK * unit)
            {
                break;
            }
            for (start, before) in &case.starts {
                // A cheapest way has no spare turn, so the first will do.
                let wanted = if count == 1 { 1 } else { MOST_SEQUENCES };
                let ways =
                    self.search.level(start, cost, IdaStar::new().count(wanted), &self.control)?;
                self.control.proceed()?;
                let ways = ways.iter().filter(|way| count == 1 || !self.has_spare(start, way));
                let moves =
                    ways.map(|way| Moves::of_steps(way.iter().map(|&turn| self.steps[turn])));
                found.extend(moves.map(|moves| (cost, moves, *before)));
                if count == 1 && !found.is_empty() {
                    break;
                }
            }
        }
        found.truncate(count);
        let first = found.first().map_or(0, |best| best.2);
        Ok(SolvedCase {
            lengths: found.iter().map(|it| it.0 as usize).collect(),
            name: case.name.clone(),
            setups: found.iter().map(|it| top(4 + it.2 - first)).collect(),
            element: found.first().map_or_else(|| case.element.clone(), |it| it.1.perm().inverse()),
            algorithms: found.into_iter().map(|it| it.1).collect(),
        })
    }

    /// Whether it begins or ends with a free turn of the top, or does as well without some of its moves.
    fn has_spare(&self, start: &Perm, way: &[usize]) -> bool {
        let is_on_top = |turn: &&usize| self.steps[**turn].turn.face().axis() == Face::U.axis();
        let is_top = |turn: &usize| {
            self.steps[*turn].depth == Depth::Outer && self.steps[*turn].turn.face() == Face::U
        };
        self.free[0] && way.iter().take_while(is_on_top).any(is_top)
            || self.free[1] && way.iter().rev().take_while(is_on_top).any(is_top)
            || (0..way.len()).any(|at| {
                let before = self.moves.apply(start, &way[..at]);
                self.goal.is_met(&before) || self.moves.solves(&before, &way[at + 1..], &self.goal)
            })
    }
}

/// The cases of a stage, the named ones first, and whether the top turns freely before and after.
fn open_cases(
    course: &Course,
    stage: usize,
    name: &str,
    moves: &MoveSet,
) -> Result<(Vec<OpenCase>, [bool; 2]), SolveError> {
    let rule = &course.stages[stage];
    let (kept, goal, _) = goals(rule);
    let generated = |perms: &[Perm]| Group::on(CUBE.facelets(), perms.iter().cloned());
    let all = kept.subgroup(course.chain.groups().nth(stage).expect("each stage has a group"));
    let reached = kept.subgroup(&generated(moves.perms()));
    let end = goal.subgroup(&generated(&[all.generators(), reached.generators()].concat()));
    let cosets = |group: &Group| {
        let cosets =
            group.right_transversal(&goal.subgroup(group)).take(MOST_COSETS + 1).collect_vec();
        (cosets.len() <= MOST_COSETS)
            .then_some(cosets)
            .ok_or(SolveError::TooManyCases(rule.name.clone()))
    };
    let key = |element: &Perm| end.coset_representative(element);
    let (elements, solvable) = (cosets(&all)?, cosets(&reached)?);
    let solvable: HashMap<Perm, Perm> = solvable.into_iter().map(|it| (key(&it), it)).collect();

    let tops = [0, 1, 2, 3].map(|quarters| top(quarters).perm());
    let before = kept.is_met(&tops[1]);
    let after = before && end.generators().iter().all(|it| goal.is_met(&it.conjugate_by(&tops[1])));
    let turns = |is_free| if is_free { 0..4u8 } else { 0..1 };
    let (mut seen, mut cases) = (HashSet::new(), Vec::new());
    for element in elements {
        if seen.contains(&key(&element)) {
            continue;
        }
        // A turn after the algorithm is, by conjugation, one before the case was made.
        let starts = iproduct!(turns(before), turns(after)).filter_map(|(first, last)| {
            let coset = key(&Perm::product([
                &tops[usize::from(last)],
                &element,
                &tops[usize::from(first)],
            ]));
            let start = solvable.get(&coset).map(|start| (start.clone(), first));
            seen.insert(coset).then_some(start)?
        });
        cases.push((rule.case_number(&element), starts.collect_vec(), element));
    }
    // The solved case comes first.
    let cases =
        cases.into_iter().skip(1).sorted_by_cached_key(|(number, ..)| number.unwrap_or(usize::MAX));
    let cases = cases.zip(1..).map(|((number, starts, element), place)| {
        let name = number.map_or_else(|| format!("{name} {place}"), |it| rule.cases[it].0.clone());
        OpenCase { name, element, starts }
    });
    Ok((cases.collect(), [before, after]))
}

impl std::fmt::Display for SolvedCase {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.algorithms.is_empty() {
            return write!(f, "{}: // these moves cannot solve it", self.name);
        }
        let lines = self.algorithms.iter().zip(&self.lengths);
        let lines = lines.map(|(moves, length)| format!("{}: {moves} // {length}", self.name));
        write!(f, "{}", lines.format("\n"))
    }
}
