//! A way for each case of a step, as in a sheet of algorithms.
//!
//! Late in a solve few cases are left, but each needs a long sequence that keeps what is built. Short
//! loops settle most cases in the cheapest way. The rest take products of loops, which are found by
//! Dijkstra's search over the cases, and are short but not proved shortest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow::{Break, Continue};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Goal;
use super::loops::{Keys, Loops};
use super::pairs::Pairs;
use crate::{Control, Error, Perm};

/// The loops that are kept, to be multiplied.
const KEPT_LOOPS: usize = 1 << 13;
/// The products that one pass tries, roughly.
const PRODUCTS: usize = 1 << 21;
/// Products with this many of the shortest loops cost little beside a search.
const FEW_LOOPS: usize = 32;

#[derive(Clone, Debug)]
struct Way {
    turns: Vec<usize>,
    cost: u32,
    perm: Perm,
}

/// The best way that is known for each case.
#[derive(Debug)]
struct Sheet {
    keys: Keys,
    numbers: FxHashMap<u64, usize>,
    ways: Vec<Way>,
}

#[derive(Debug)]
pub(super) struct Cases {
    moves: Pairs,
    /// What the loops keep. `None` if each move is a loop.
    kept: Option<Goal>,
    loops: Vec<Way>,
    sheet: Sheet,
}

impl Way {
    fn new(moves: &Pairs, turns: &[usize], perm: Perm) -> Self {
        Self { turns: turns.to_vec(), cost: moves.cost(turns), perm }
    }
}

impl Sheet {
    /// Notes a way if it is the best so far for its case, and then gives the case's number.
    fn offer(&mut self, moves: &Pairs, turns: &[usize], perm: Perm) -> Option<usize> {
        let number = *self.numbers.entry(self.keys.of(&perm)).or_insert(self.ways.len());
        match self.ways.get_mut(number) {
            Some(known) if known.cost <= moves.cost(turns) => return None,
            Some(known) => *known = Way::new(moves, turns, perm),
            None => self.ways.push(Way::new(moves, turns, perm)),
        }
        Some(number)
    }

    /// The way for the case that `perm` solves.
    #[inline]
    fn get(&self, perm: &Perm) -> Option<&Way> {
        self.numbers.get(&self.keys.of(perm)).map(|&number| &self.ways[number])
    }

    /// Offers one way after another.
    #[inline]
    fn offer_both(
        &mut self,
        moves: &Pairs,
        [first, then]: [&Way; 2],
        scratch: &mut Vec<usize>,
    ) -> Option<usize> {
        let perm = &first.perm * &then.perm;
        if !moves.touch(&first.turns, &then.turns)
            && self.get(&perm).is_some_and(|known| known.cost <= first.cost + then.cost)
        {
            return None;
        }
        moves.join(&first.turns, &then.turns, scratch);
        self.offer(moves, scratch, perm)
    }

    /// Puts each of `loops` before each way, until no case gains by that.
    fn close(&mut self, moves: &Pairs, loops: &[Way], control: &Control) -> Result<(), Error> {
        let mut open: BinaryHeap<_> =
            self.ways.iter().map(|way| way.cost).zip(0..).map(Reverse).collect();
        let mut scratch = Vec::new();
        while let Some(Reverse((cost, number))) = open.pop() {
            control.proceed()?;
            let way: Way = Way::clone(&self.ways[number]);
            for first in loops.iter().take_while(|_| way.cost == cost) {
                if let Some(number) = self.offer_both(moves, [first, &way], &mut scratch) {
                    open.push(Reverse((self.ways[number].cost, number)));
                }
            }
        }
        Ok(())
    }
}

impl Cases {
    /// What a case takes, roughly.
    pub(super) const BYTES: u64 = 320;

    /// Ways for the `count` cases of `goal` in which `kept` is met, unless some are out of reach of the
    /// loops that can be found. `earlier` is what held a step before `kept`.
    pub(super) fn new(
        moves: Pairs,
        [earlier, kept, goal]: [&Goal; 3],
        count: usize,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        let (keys, numbers, ways) = (Keys::new(goal, &moves), FxHashMap::default(), Vec::new());
        let mut sheet = Sheet { keys, numbers, ways };
        sheet.offer(&moves, &[], Perm::identity(0));
        let mut cases = Self { moves, kept: None, loops: Vec::new(), sheet };
        let Self { moves, loops, sheet, .. } = &mut cases;
        if moves.perms.iter().all(|perm| kept.is_met(perm)) {
            let single = |&turn: &usize| Way::new(moves, &[turn], moves.perms[turn].clone());
            loops.extend(moves.after(None).iter().map(single));
            sheet.close(moves, loops, control)?;
        } else {
            if !cases.search(kept, count, control)? {
                cases.pair_up(earlier, kept, control)?;
                let Self { moves, loops, sheet, .. } = &mut cases;
                let most = (PRODUCTS / count).max(4 * FEW_LOOPS).min(loops.len());
                sheet.close(moves, &loops[..most], control)?;
            }
            cases.kept = Some(kept.clone());
        }
        Ok((cases.sheet.ways.len() == count).then_some(cases))
    }

    /// Offers ever longer loops. Returns whether each case now has a way that is proved cheapest.
    fn search(&mut self, kept: &Goal, count: usize, control: &Control) -> Result<bool, Error> {
        let Self { moves, loops, sheet, .. } = self;
        let unit = moves.costs.iter().copied().min().unwrap_or(1);
        let mut search = Loops::new(moves, kept);
        loop {
            control.proceed()?;
            let flow = search.deepen(|turns, perm| {
                if loops.len() < KEPT_LOOPS {
                    loops.push(Way::new(moves, turns, perm.clone()));
                }
                sheet.offer(moves, turns, perm);
                Continue(())
            });
            if search.next_work() > FEW_LOOPS * count {
                sheet.close(moves, &loops[..loops.len().min(FEW_LOOPS)], control)?;
            }
            let unseen = unit * (search.length() as u32 + 1);
            let proved =
                sheet.ways.len() == count && sheet.ways.iter().all(|way| way.cost <= unseen);
            if proved || flow.is_break() {
                return Ok(proved);
            }
        }
    }

    /// Offers pairs of loops of the step before, in which the second mends what the first has broken.
    /// These are short where the step's own loops are few.
    fn pair_up(&mut self, earlier: &Goal, kept: &Goal, control: &Control) -> Result<(), Error> {
        let Self { moves, sheet, .. } = self;
        let (mut search, mut halves) = (Loops::new(moves, earlier), Vec::new());
        let mut keep = |turns: &[usize], perm| {
            halves.push(Way::new(moves, turns, perm));
            if halves.len() < KEPT_LOOPS { Continue(()) } else { Break(()) }
        };
        while search.deepen(&mut keep).is_continue() {
            control.proceed()?;
        }
        let keys = Keys::new(kept, moves);
        let menders = halves.iter().into_group_map_by(|way| keys.of(&way.perm));
        let pairs = halves.iter().flat_map(|first| {
            let menders = menders.get(&keys.of(&first.perm.inverse())).into_iter().flatten();
            menders.map(move |&then| [first, then])
        });
        let mut scratch = Vec::new();
        pairs.take(PRODUCTS / 2).for_each(|pair| _ = sheet.offer_both(moves, pair, &mut scratch));
        Ok(())
    }

    /// Up to `count` ways from `element` to the goal, cheapest first.
    pub(super) fn find(&self, element: &Perm, count: usize) -> Vec<Vec<usize>> {
        let Self { moves, kept, loops, sheet } = self;
        let (case, goal) = (element.inverse(), &sheet.keys.goal);
        let best = sheet.get(&case).filter(|best| goal.is_met(&(element * &best.perm)));
        let mut ways = Vec::from_iter(best.map(|best| best.turns.clone()));
        if count == 1 || ways.is_empty() {
            return ways;
        }
        let serves = |way: &[usize]| {
            goal.is_met(&moves.apply(element, way)) && !moves.has_spare(element, way, goal)
        };
        if let Some(kept) = kept {
            let (mut search, key) = (Loops::new(moves, kept), sheet.keys.of(&case));
            let mut flow = Continue(());
            while flow.is_continue() && ways.len() <= count {
                flow = search.deepen(|turns, perm| {
                    if sheet.keys.of(&perm) == key && serves(turns) {
                        ways.push(turns.to_vec());
                    }
                    Continue(())
                });
            }
        }
        for first in loops {
            let mut way = Vec::new();
            if let Some(rest) = sheet.get(&(element * &first.perm).inverse()) {
                moves.join(&first.turns, &rest.turns, &mut way);
                ways.extend(serves(&way).then_some(way));
            }
        }
        // Moves that commute may come in either order, which makes no new way.
        let same = |way: &Vec<usize>| {
            (moves.apply(element, way), way.iter().copied().sorted().collect_vec())
        };
        ways.into_iter().sorted_by_key(|way| moves.cost(way)).unique_by(same).take(count).collect()
    }
}
