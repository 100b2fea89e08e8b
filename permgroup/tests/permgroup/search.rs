use std::collections::VecDeque;

use permgroup::pruning::{Ball, Nibbles, PruningTable};
use permgroup::search::*;
use permgroup::{Control, Error};

/// Numbers modulo `size`, joined by adding `steps`.
struct Circulant {
    size: u64,
    steps: Vec<u64>,
}

impl Graph for Circulant {
    type Node = u64;

    fn size(&self) -> u64 {
        self.size
    }

    fn moves(&self) -> usize {
        self.steps.len()
    }

    fn node(&self, state: u64) -> u64 {
        state
    }

    fn step(&self, node: &u64, turn: usize) -> u64 {
        (node + self.steps[turn]) % self.size
    }

    fn reversible(&self) -> bool {
        self.steps.iter().all(|step| self.steps.contains(&(self.size - step)))
    }
}

impl Tree for Circulant {
    type Node = u64;

    fn children(&self, node: &u64, mut visit: impl FnMut(usize, u32, u64)) {
        (0..self.steps.len()).for_each(|turn| visit(turn, 1, self.step(node, turn)));
    }

    fn lower_bound(&self, _: &u64) -> u32 {
        0
    }

    fn is_goal(&self, node: &u64) -> bool {
        *node == 0
    }
}

impl Circulant {
    fn both_ways(size: u64, steps: &[u64]) -> Self {
        Self { size, steps: steps.iter().flat_map(|step| [*step, size - step]).collect() }
    }

    fn by_queue(&self) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.size as usize];
        let mut queue = VecDeque::from([(0, 0)]);
        while let Some((state, distance)) = queue.pop_front() {
            if distances[state as usize].is_none() {
                distances[state as usize] = Some(distance);
                queue.extend(
                    (0..self.steps.len()).map(|turn| (self.step(&state, turn), distance + 1)),
                );
            }
        }
        distances
    }
}

#[test]
fn every_table_agrees_with_a_plain_queue() {
    let thick = [1, 7, 61, 419, 2903, 20_011, 70_001];
    let graphs = [
        Circulant::both_ways(300_007, &thick),
        Circulant::both_ways(400_000, &thick.map(|step| 2 * step)),
        Circulant::both_ways(5000, &[1]),
        Circulant { size: 200_003, steps: thick.to_vec() },
        Circulant { size: 1, steps: Vec::new() },
    ];
    let control = Control::new();
    for graph in graphs {
        let search = || Bfs::new(&graph, [0]).unwrap();
        let mut whole = search();
        let distances = Distances::new(&mut whole, &control).unwrap();
        let bounds = Nibbles::build(search(), &control).unwrap();
        let ball = Ball::new(search(), u32::MAX, &control).unwrap();
        let mut spheres = vec![0; whole.spheres().len()];
        for (state, distance) in graph.by_queue().into_iter().enumerate() {
            assert_eq!(usize::from(distances.get(state)), distance.map_or(255, |d| d % 255));
            assert_eq!(bounds.read(state as u64) as usize, distance.map_or(15, |d| d.min(15)));
            let (bound, far) = (ball.read(state as u64), distance.map_or(u32::MAX, |d| d as u32));
            assert!(bound <= far && (bound > ball.radius()) == (far > ball.radius()));
            distance.into_iter().for_each(|distance| spheres[distance] += 1);
        }
        assert_eq!(whole.spheres(), spheres);
    }
}

#[test]
fn deepening_finds_every_shortest_path_once_however_it_is_sharded() {
    // 3 + 300 + 30,000 is three steps of each size, in 9!/(3!)³ orders.
    let graph = Circulant::both_ways(1_000_003, &[1, 100, 10_000]);
    let run = |search: IdaStar| search.run(&graph, &30_303, 9, &Control::new());
    let all = run(IdaStar::new().count(usize::MAX));
    assert_eq!((all.lower_bound, all.solutions.len()), (9, 1680));
    assert_eq!(run(IdaStar::new().count(7)).solutions, all.solutions[..7]);
    let mut parts: Vec<_> = (0..3)
        .flat_map(|i| {
            run(IdaStar::new().count(9999).shard(permgroup::Shard::new(i, 3).unwrap())).solutions
        })
        .collect();
    parts.sort();
    assert_eq!(parts, all.solutions);
}

#[test]
fn a_stopped_search_proves_nothing() {
    let (graph, control) = (Circulant::both_ways(100, &[1]), Control::new());
    control.stop();
    assert_eq!(Bfs::new(&graph, [0]).unwrap().advance(&control), Err(Error::Stopped));
    let outcome = IdaStar::new().run(&graph, &5, 9, &control);
    assert!(outcome.solutions.is_empty() && outcome.lower_bound == 0);
}
