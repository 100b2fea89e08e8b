//! A solution told in steps, each with its moves, its goal and a picture of the result.
//!
//! The pictures follow the cube in the hand: after a slice turn or a rotation, the colours are
//! where the owner now sees them.

use std::fmt;

use super::Net;
use crate::colour::{Scheme, UNLIT};
use crate::geometry::{CUBE, Face};
use crate::model::{Cube, Metric, Moves};

/// One step of a [`Walkthrough`].
#[derive(Clone, Debug)]
pub struct Step {
    pub(super) name: String,
    pub(super) moves: Moves,
    pub(super) reached: String,
    /// By home facelet.
    pub(super) lit: [bool; 54],
}

impl Step {
    /// A named sequence of moves, with every sticker lit.
    pub fn new(name: impl Into<String>, moves: Moves) -> Step {
        Step { name: name.into(), moves, reached: String::new(), lit: [true; 54] }
    }

    /// Says in a plain sentence what holds after the moves.
    #[must_use]
    pub fn reached(self, sentence: impl Into<String>) -> Step {
        Step { reached: sentence.into(), ..self }
    }

    /// Lights only these stickers, wherever they go, and greys the rest. A sticker is named by the
    /// facelet where it belongs, as the cube is held at the start of the walkthrough.
    #[must_use]
    pub fn lit(self, stickers: impl IntoIterator<Item = usize>) -> Step {
        let stickers: Vec<usize> = stickers.into_iter().collect();
        Step { lit: std::array::from_fn(|home| stickers.contains(&home)), ..self }
    }
}

/// A cube and the steps that follow. It displays as text with a net for each step.
///
/// ```
/// use cube::{Scheme, Step, Walkthrough};
///
/// let walk = Walkthrough::new(&"R U".parse()?, &Scheme::WESTERN)
///     .step(Step::new("Top", "U'".parse()?).reached("One turn is left."))
///     .step(Step::new("Right", "R'".parse()?).reached("The cube is solved."));
/// assert!(walk.to_string().contains("2. Right: R' (1 move)"));
/// assert!(walk.page().starts_with("<!doctype html>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walkthrough {
    pub(super) start: Cube,
    pub(super) scheme: Scheme,
    pub(super) steps: Vec<Step>,
    metric: Metric,
    coloured: bool,
}

impl Walkthrough {
    /// A walkthrough with no steps yet.
    pub fn new(start: &Cube, scheme: &Scheme) -> Walkthrough {
        let (start, scheme) = (start.clone(), scheme.clone());
        Walkthrough { start, scheme, steps: Vec::new(), metric: Metric::Stm, coloured: false }
    }

    /// Adds the next step.
    #[must_use]
    pub fn step(mut self, step: Step) -> Walkthrough {
        self.steps.push(step);
        self
    }

    /// How moves are counted. By default, any turn of a face or a slice is one.
    #[must_use]
    pub fn metric(self, metric: Metric) -> Walkthrough {
        Walkthrough { metric, ..self }
    }

    /// Whether the nets are displayed in colour, by ANSI escape codes.
    #[must_use]
    pub fn coloured(self, coloured: bool) -> Walkthrough {
        Walkthrough { coloured, ..self }
    }

    pub(super) fn count(&self, moves: &Moves) -> String {
        let unit = if self.metric == Metric::Qtm { "quarter turn" } else { "move" };
        match moves.length(self.metric) {
            1 => format!("1 {unit}"),
            count => format!("{count} {unit}s"),
        }
    }

    pub(super) fn how_to_hold(&self) -> String {
        let [top, front] = [Face::U, Face::F].map(|face| self.scheme.name(face));
        format!("Hold the cube with the {top} centre on top and the {front} centre in front.")
    }
}

impl fmt::Display for Walkthrough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = Net::new(&self.start, &self.scheme).coloured(self.coloured);
        write!(f, "{}\n\n{start}", self.how_to_hold())?;
        let mut places = self.start.perm().clone();
        for (number, Step { name, moves, reached, lit }) in (1..).zip(&self.steps) {
            if moves.is_empty() {
                writeln!(f, "\n\n{number}. {name}: nothing to do")?;
            } else {
                writeln!(f, "\n\n{number}. {name}: {moves} ({})", self.count(moves))?;
            }
            if !reached.is_empty() {
                writeln!(f, "   {reached}")?;
            }
            places *= &moves.perm();
            let homes = places.inverse();
            let paints = (0..CUBE.facelets()).map(|facelet| match homes.image(facelet) {
                home if lit[home] => self.scheme.paint(Face::of(home)).clone(),
                _ => UNLIT,
            });
            write!(f, "\n{}", Net::painted(CUBE, paints).coloured(self.coloured))?;
        }
        Ok(())
    }
}
