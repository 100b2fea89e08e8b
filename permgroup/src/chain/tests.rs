use super::*;
use crate::Control;

fn flips(count: usize, offset: usize) -> Vec<(Perm, u32)> {
    let points = Vec::from_iter(offset..offset + count);
    let group = crate::construct::Family::Pancake(count).sample();
    group.generators().iter().map(|flip| (flip.spread(&points, offset + count), 1)).collect()
}

fn group_of(moves: &[(Perm, u32)]) -> Group {
    Group::new(moves.iter().map(|(perm, _)| perm.clone()))
}

#[test]
fn listed_cases_are_as_short_as_a_table_of_all_cosets_shows() {
    // The second stack lies past one vector.
    for offset in [0, 70] {
        let (moves, control) = (flips(8, offset), Control::new());
        let fixing = |count: usize| Goal::fixing(&Vec::from_iter(offset..offset + count));
        let (kept, goal) = (fixing(3), fixing(8));
        let pairs = crate::moves::MoveSet::new(moves.clone());
        let store = crate::store::Store::in_memory();
        let budget = crate::store::MemoryBudget::new(1 << 24, &store, "", &control);
        let cases = cases::Cases::new(pairs, [&Goal::default(), &kept], &[(&goal, 120)], &budget);
        let cases = cases.unwrap().unwrap();
        let table = OptimalSearch::new(moves.clone(), goal, 1 << 24, &control).unwrap();
        assert!(table.table_all(&control).unwrap());
        for (number, stack) in kept.subgroup(&group_of(&moves)).elements().enumerate() {
            let least = table.find(&stack, Wanted::default(), &control).unwrap().lower_bound;
            // More ways than one take a search.
            let count = if number % 40 == 1 { 2 } else { 1 };
            let ways = cases.find(&stack, 0, count);
            assert_eq!(ways[0].len() as u32, least);
            assert_eq!(ways.len(), count);
            for way in ways {
                let flips = way.iter().map(|&turn| &moves[turn].0);
                assert_eq!(Perm::product(flips), stack.inverse());
            }
        }
    }
}
