//! A proof that the numbers cannot reach several sums at once, though they can reach each.
//!
//! Weigh the equations and add them. By the rearrangement inequality, sorting gives the most that the left side
//! can be. If that falls short, nothing solves them. Otherwise its errors correct the weights, as in a
//! perceptron, which finds such weights whenever even mixtures of squares fail.

use itertools::Itertools;

/// Numbers within this of 0 keep every product in range.
pub(crate) const FURTHEST: i128 = 1 << 24;

/// The round of a search at which the proof is tried. Both have then taken some hundredths of a second.
pub(crate) const DOUBTFUL_ROUND: u64 = 8;

/// Multiples of some blanks, and what they must add up to.
pub(crate) struct WeightedSum {
    pub(crate) terms: Vec<(usize, i128)>,
    pub(crate) total: i128,
}

/// Whether it is shown that no different numbers meet the sums. There is one of the `least` numbers for each
/// blank, ascending, and one of the `greatest`, descending.
pub(crate) fn is_out_of_reach(sums: &[WeightedSum], least: &[i128], greatest: &[i128]) -> bool {
    let blanks = least.len();
    let (mut weights, mut pulls) = (vec![0; sums.len()], vec![0; blanks]);
    let (mut order, mut numbers) = (Vec::from_iter(0..blanks), vec![0; blanks]);
    let size = blanks + sums.iter().map(|sum| sum.terms.len()).sum::<usize>();
    (0..(1 << 23) / size.max(64)).any(|_| {
        order.sort_unstable_by_key(|&blank| pulls[blank]);
        for (place, &blank) in order.iter().enumerate() {
            numbers[blank] =
                if pulls[blank] < 0 { least[place] } else { greatest[blanks - 1 - place] };
        }
        let lack = |sum: &WeightedSum| {
            sum.total - sum.terms.iter().map(|&(blank, by)| by * numbers[blank]).sum::<i128>()
        };
        let lacks = sums.iter().map(lack).collect_vec();
        let falls_short = weights.iter().zip(&lacks).map(|(a, b)| a * b).sum::<i128>() > 0;
        for (sum, weight, lack) in itertools::izip!(sums, &mut weights, lacks) {
            *weight += lack;
            sum.terms.iter().for_each(|&(blank, by)| pulls[blank] += by * lack);
        }
        falls_short
    })
}
