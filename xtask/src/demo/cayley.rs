//! A small Cayley graph, and a large one's spheres.

use anyhow::Result;

use super::Tour;

pub(super) fn show(tour: &Tour) -> Result<()> {
    tour.heading("A Cayley graph has a node for each element, and an edge for each move")?;
    tour.say("The square's eight symmetries, by a quarter turn a and a flip b.")?;
    tour.run(&["group", "graph", "D4", "--format", "text"])?;
    tour.say("Sorting a stack of ten pancakes by flips: a graph of 3,628,800 nodes.")?;
    tour.run(&["group", "growth", "pancake:10", "--antipodes", "1"])?;
    tour.say("For a picture to click on, try: coset group graph S4 -o s4.html")
}
