//! Orbits of points under a list of permutations.

use crate::Perm;

/// Every orbit, fixed points included, by least point. Each starts with that point, and each later
/// point is a generator's image of an earlier one.
pub(crate) fn orbits<'a>(
    generators: impl IntoIterator<Item = &'a Perm> + Clone,
    degree: usize,
) -> Vec<Vec<usize>> {
    let mut seen = vec![false; degree];
    let mut orbits = Vec::new();
    for start in 0..degree {
        if std::mem::replace(&mut seen[start], true) {
            continue;
        }
        let mut orbit = vec![start];
        let mut next = 0;
        while let Some(&point) = orbit.get(next) {
            let images = generators.clone().into_iter().map(|generator| generator.image(point));
            orbit.extend(images.filter(|&image| !std::mem::replace(&mut seen[image], true)));
            next += 1;
        }
        orbits.push(orbit);
    }
    orbits
}

/// What each generator does to an invariant list of points, renumbered in that order.
pub(crate) fn restrict<'a>(
    generators: impl IntoIterator<Item = &'a Perm>,
    points: &[usize],
) -> Vec<Perm> {
    let mut places = vec![usize::MAX; points.iter().max().map_or(0, |last| last + 1)];
    for (place, &point) in points.iter().enumerate() {
        places[point] = place;
    }
    let place = |point: usize| places.get(point).copied().unwrap_or(usize::MAX);
    let restrict = |generator: &Perm| {
        Perm::from_images(points.iter().map(|&point| place(generator.image(point))))
            .expect("the points are distinct, and the group permutes them")
    };
    generators.into_iter().map(restrict).collect()
}
