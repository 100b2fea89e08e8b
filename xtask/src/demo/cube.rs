//! A cube solved stage by stage, and then in fewer moves.

use anyhow::Result;

use super::Tour;

const SCRAMBLE: &str = "D2 F' R2 U2 B L2 F' D2 F2 U' L' B2 R' D' F U2 L' B' D R2";

pub(super) fn show(tour: &Tour) -> Result<()> {
    tour.heading("A way of solving the cube is a chain of subgroups")?;
    tour.say("Thistlethwaite's is stated by its generators. The cosets are found from those.")?;
    tour.run(&["cube", "chain"])?;
    tour.say("Each stage is a shortest walk among the cosets of the next group.")?;
    tour.run(&["cube", "solve", SCRAMBLE, "--method", "thistlethwaite", "--explain"])?;
    tour.say("With two steps, and many ways tried through the first, 20 moves are always enough.")?;
    tour.run(&["cube", "solve", SCRAMBLE])
}
