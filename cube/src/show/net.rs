//! An N×N×N cube unfolded into a cross, with U above F and D below it.

use std::fmt::{self, Write};

use itertools::Itertools;

use crate::colour::{Paint, Scheme};
use crate::geometry::{CUBE, Shape};
use crate::model::Cube;

/// A flat picture of a cube. It displays as letters, which can be read back as a cube.
///
/// ```
/// use cube::{Cube, Net, Scheme};
///
/// let cube: Cube = "R U".parse()?;
/// let net = Net::new(&cube, &Scheme::JAPANESE);
/// assert_eq!(net.to_string().parse::<Cube>()?, cube);
/// assert!(net.svg().starts_with("<svg"));
/// # Ok::<(), cube::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Net {
    shape: Shape,
    paints: Vec<Paint>,
    marked: Vec<usize>,
    coloured: bool,
}

impl Net {
    /// The net of a cube in some colours.
    pub fn new(cube: &Cube, scheme: &Scheme) -> Net {
        Net::painted(CUBE, cube.stickers().map(|face| scheme.paint(face).clone()))
    }

    /// The net with one paint for each facelet.
    pub(crate) fn painted(shape: Shape, paints: impl IntoIterator<Item = Paint>) -> Net {
        Net { shape, paints: paints.into_iter().collect(), marked: Vec::new(), coloured: false }
    }

    /// Puts the letters of some facelets in brackets.
    pub(crate) fn marked(self, marked: Vec<usize>) -> Net {
        Net { marked, ..self }
    }

    /// Whether the letters are displayed on their colours, by ANSI escape codes.
    #[must_use]
    pub fn coloured(self, coloured: bool) -> Net {
        Net { coloured, ..self }
    }

    /// The net as an SVG image.
    pub fn svg(&self) -> String {
        const PITCH: usize = 30;
        const GAP: usize = 4;
        let n = self.shape.size();
        let offset = |cell: usize| GAP + cell * PITCH + cell / n * GAP;
        let (width, height) = (offset(4 * n), offset(3 * n));
        let stickers = self.paints.iter().enumerate().format_with("\n", |(facelet, paint), f| {
            let (row, column) = self.shape.on_net(facelet);
            let (x, y, fill) = (offset(column), offset(row), paint.css());
            f(&format_args!(
                r#"<rect x="{x}" y="{y}" width="{PITCH}" height="{PITCH}" rx="3" fill="{fill}"/>"#
            ))
        });
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" stroke=\"#111\" stroke-width=\"2\">\n\
             <title>A {n}×{n}×{n} cube, unfolded</title>\n{stickers}\n</svg>"
        )
    }

    fn cell(&self, facelet: usize) -> String {
        let Paint { letter, rgb, .. } = self.paints[facelet];
        let text = if self.marked.contains(&facelet) {
            format!("[{letter}]")
        } else {
            format!(" {letter} ")
        };
        if self.coloured { on_colour(&text, rgb) } else { text }
    }
}

/// `text` in black or white on a colour, by ANSI escape codes.
pub(crate) fn on_colour(text: &str, rgb: u32) -> String {
    let [_, red, green, blue] = rgb.to_be_bytes().map(u32::from);
    let ink = if 3 * red + 6 * green + blue > 1100 { 16 } else { 231 };
    format!("\x1b[38;5;{ink};48;5;{}m{text}\x1b[0m", terminal_colour([red, green, blue]))
}

/// The nearest colour in the 6×6×6 part of the 256-colour palette, which all terminals have.
fn terminal_colour(rgb: [u32; 3]) -> usize {
    const LEVELS: [u32; 6] = [0, 95, 135, 175, 215, 255];
    let nearest = |value: u32| LEVELS.iter().position_min_by_key(|level| level.abs_diff(value));
    16 + rgb.into_iter().filter_map(nearest).fold(0, |index, level| 6 * index + level)
}

impl fmt::Display for Net {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let n = self.shape.size();
        let mut rows = vec![vec!["   ".to_owned(); 4 * n]; 3 * n];
        for facelet in 0..self.shape.facelets() {
            let (row, column) = self.shape.on_net(facelet);
            rows[row][column] = self.cell(facelet);
        }
        for (index, row) in rows.iter().enumerate() {
            if index > 0 {
                f.write_char('\n')?;
            }
            f.write_str(row.chunks(n).map(<[String]>::concat).join(" ").trim_end())?;
        }
        Ok(())
    }
}
