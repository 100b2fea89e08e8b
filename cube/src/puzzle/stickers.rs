//! A position from the colours of its stickers.

use itertools::Itertools;
use permgroup::Perm;

use super::error::{PuzzleError, Result, invalid, quoted, require};
use super::picture::{ARROWS, Canvas, arrow};
use super::pieces::{Pieces, Slot, carry};
use crate::Layout;
use crate::geometry::{Face, Shape};
use crate::notation::is_blank;
use crate::read::scan::{self, Settled, Unsettled};
use crate::read::{Symbols, labelled_symbols};

/// What one sticker shows: the number of a colour of the drawing, and perhaps an arrow.
type ShownSticker = (usize, Option<char>);

/// The position, and the stickers whose colours its pieces decided.
pub(super) fn read(
    text: &str,
    pieces: &Pieces,
    canvas: &Canvas,
    cube: Option<usize>,
    layout: Option<Layout>,
) -> Result<(Perm, Vec<usize>)> {
    let has_arrows = canvas.patches.iter().any(|patch| patch.arrow);
    match cube
        .map(Shape::new)
        .filter(|shape| shape.facelets() == canvas.patches.len() && !has_arrows)
    {
        Some(shape) => read_cube(text, pieces, canvas, shape, layout),
        None => Ok((assemble(pieces, canvas, &read_letters(text, canvas)?)?, Vec::new())),
    }
}

/// The stickers that may be misread, of a cube that is given face by face in URFDLB order.
pub(super) fn suspects(text: &str, shape: Shape) -> Option<Vec<usize>> {
    let symbols =
        Symbols::find(text, shape.size().pow(2)).filter(|it| it.list.len() == shape.facelets())?;
    Some(scan::misread(&symbols, shape, Some(Layout::Urfdlb))?.1)
}

fn miscount(wanted: usize, found: usize) -> PuzzleError {
    invalid(format!("this puzzle has {wanted} stickers, and the state has {found}"))
}

/// The drawing's own letters: in its order, or in the rows that the net shows.
fn read_letters(text: &str, canvas: &Canvas) -> Result<Vec<ShownSticker>> {
    let mut shown: Vec<ShownSticker> = Vec::new();
    // The line of each sticker.
    let mut lines = Vec::new();
    let marks =
        text.lines().enumerate().flat_map(|(line, text)| text.chars().map(move |c| (line, c)));
    for (line, c) in marks.filter(|&(_, c)| !is_blank(c)) {
        let mark = "^ > v < ".find(c).map_or(c, |at| ARROWS[at]);
        let colour = |letter: char| canvas.paints.iter().position(|paint| paint.letter == letter);
        match (colour(c).or_else(|| colour(c.to_ascii_uppercase())), shown.last_mut()) {
            (Some(colour), _) => {
                shown.push((colour, None));
                lines.push(line);
            }
            (None, Some((_, turn @ None))) if ARROWS.contains(&mark) => *turn = Some(mark),
            _ => {
                let letters = canvas.paints.iter().map(|paint| paint.letter).join(" ");
                return Err(invalid(format!(
                    "{} is not one of this puzzle's colours, {letters}",
                    quoted(&c.to_string())
                )));
            }
        }
    }
    if shown.len() != canvas.patches.len() {
        return Err(miscount(canvas.patches.len(), shown.len()));
    }
    let on_net = (0..shown.len()).sorted_by_cached_key(|&at| canvas.patches[at].cell).collect_vec();
    let rows = on_net.chunk_by(|&a, &b| canvas.patches[a].cell.0 == canvas.patches[b].cell.0);
    if !lines.iter().all_equal()
        && rows.map(<[_]>::len).eq(lines.iter().dedup_with_count().map(|run| run.0))
    {
        shown = on_net.into_iter().zip(shown).sorted().map(|(_, shown)| shown).collect();
    }
    let arrows_agree =
        canvas.patches.iter().zip(&shown).all(|(patch, (_, turn))| patch.arrow == turn.is_some());
    require(arrows_agree, || {
        "each sticker that shows its turn, and no other, needs one of ^ > v < after its letter"
            .into()
    })?;
    Ok(shown)
}

fn read_cube(
    text: &str,
    pieces: &Pieces,
    canvas: &Canvas,
    shape: Shape,
    layout: Option<Layout>,
) -> Result<(Perm, Vec<usize>)> {
    let (size, per_face) = (shape.size(), shape.size().pow(2));
    let settle = |settled: Result<Settled, Unsettled>| match settled {
        Ok(Settled { symbols, doubtful, .. }) => {
            Ok((lay_out(&symbols, pieces, canvas, shape, Some(Layout::Urfdlb))?, doubtful))
        }
        Err(Unsettled::Unclear(error)) => Err(error.into()),
        Err(Unsettled::NoCube { cause, help, .. }) => {
            Err(PuzzleError::Unreachable(format!("{cause}; {help}")))
        }
    };
    if scan::is_scan(text) {
        return settle(scan::read(text, shape, layout));
    }
    let labelled = labelled_symbols(text, per_face).transpose()?;
    let layout = labelled.as_ref().map(|_| Layout::Urfdlb).or(layout);
    let symbols = labelled.or_else(|| Symbols::find(text, per_face));
    let symbols = symbols.ok_or_else(|| {
        miscount(shape.facelets(), text.chars().filter(|&c| !is_blank(c)).count())
    })?;
    let given = layout.or(symbols.is_drawn(size).then_some(Layout::Net));
    if symbols.list.len() != shape.facelets() {
        return Err(miscount(shape.facelets(), symbols.list.len()));
    } else if scan::has_unknowns(&symbols, shape) {
        return settle(scan::deduce(&symbols, shape, given));
    }
    match lay_out(&symbols, pieces, canvas, shape, given) {
        Err(PuzzleError::Unreachable(cause)) => {
            let mending = scan::misread(&symbols, shape, given).map(|(words, _)| words);
            Err(PuzzleError::Unreachable(std::iter::once(cause).chain(mending).join("; ")))
        }
        other => Ok((other?, Vec::new())),
    }
}

/// The position of a whole cube's stickers, in the layout that is `given` or that gives real pieces.
fn lay_out(
    symbols: &Symbols,
    pieces: &Pieces,
    canvas: &Canvas,
    shape: Shape,
    given: Option<Layout>,
) -> Result<Perm> {
    let per_face = shape.size().pow(2);
    if symbols.flaws(per_face) > 0 {
        let wrong = symbols.tally.iter().filter(|&&(_, count)| count != per_face).take(8);
        let wrong =
            wrong.map(|(colour, count)| format!("{} is on {count}", quoted(colour))).join(", ");
        return Err(PuzzleError::Unreachable(format!(
            "each of six colours must be on {per_face} stickers, but {wrong}"
        )));
    }
    let laid_out = |layout: &Layout| {
        let colours = layout.places(shape).map(|place| symbols.colours[place]).collect_vec();
        let faces = faces(shape, &colours)?;
        let shown =
            colours.iter().map(|&colour| (canvas.patches[faces[colour] * per_face].colour, None));
        assemble(pieces, canvas, &shown.collect_vec())
    };
    let first = laid_out(&given.unwrap_or(Layout::Urfdlb));
    if first.is_ok() || given.is_some() {
        return first;
    }
    match Layout::ALL[1..].iter().flat_map(laid_out).dedup().at_most_one() {
        Ok(other) => other.map_or(first, Ok),
        Err(_) => Err(invalid(
            "these stickers make a cube in two orders of the faces, so the layout must be given",
        )),
    }
}

/// The face of each colour. The centres tell, or else the corner at D, L and B does, as each of its
/// colours is opposite the one that shares no corner with it.
fn faces(shape: Shape, colours: &[usize]) -> Result<[usize; 6]> {
    let (size, per_face) = (shape.size(), shape.size().pow(2));
    let corner = |facelet: &usize| shape.point(*facelet).map(i32::signum);
    let is_corner = |&facelet: &usize| {
        shape.point(facelet).iter().all(|at| at.unsigned_abs() as usize + 1 >= size)
    };
    let corners = (0..shape.facelets()).filter(is_corner).into_group_map_by(corner);
    let meetings = |a: usize, b: usize| {
        let has =
            |corner: &[usize], colour| corner.iter().any(|&facelet| colours[facelet] == colour);
        corners.values().filter(|corner| has(corner, a) && has(corner, b)).count()
    };
    let colour_of = |face: Face| {
        if size % 2 == 1 {
            return colours[face.index() * per_face + per_face / 2];
        }
        let on_axis =
            corners[&[-1; 3]].iter().find(|&&facelet| shape.place(facelet).0.axis() == face.axis());
        let hidden = on_axis.map_or(0, |&facelet| colours[facelet]);
        if face.index() >= 3 {
            hidden
        } else {
            (0..6).min_by_key(|&other| meetings(hidden, other)).unwrap_or(0)
        }
    };
    let shown = Face::ALL.map(colour_of);
    if !shown.iter().all_unique() {
        let cause = if size % 2 == 1 {
            "two centres have one colour"
        } else {
            "the corners' colours do not fit together"
        };
        return Err(PuzzleError::Unreachable(cause.into()));
    }
    Ok(std::array::from_fn(|colour| shown.iter().position(|&own| own == colour).unwrap_or(0)))
}

/// Finds a piece for each slot. An untwisted one is preferred, which tells a big cube's wings apart.
fn assemble(pieces: &Pieces, canvas: &Canvas, shown: &[ShownSticker]) -> Result<Perm> {
    let mut seen = vec![None; pieces.degree()];
    canvas.patches.iter().zip(shown).for_each(|(patch, &shown)| seen[patch.point] = Some(shown));
    let fits = |home: &Slot, slot: &Slot, twist: usize| {
        let sides = slot.points.len();
        home.points.clone().enumerate().all(|(side, point)| {
            seen[slot.points.start + (side + twist) % sides].is_none_or(|(colour, turn)| {
                canvas.carried[point] == Some(colour)
                    && turn.is_none_or(|turn| turn == arrow(twist as f64 / sides as f64))
            })
        })
    };
    let (mut images, mut used) = (vec![0; pieces.degree()], vec![false; pieces.degree()]);
    for slot in &pieces.slots {
        let name = || pieces.describe(slot);
        require(seen[slot.points.clone()].iter().any(Option::is_some), || {
            format!("the drawing does not show {}", name())
        })?;
        let choices = itertools::iproduct!(0..slot.points.len(), pieces.slots_of(slot.set));
        let mut choices = choices.filter(|&(twist, home)| fits(home, slot, twist)).peekable();
        let exists = choices.peek().is_some();
        let Some((twist, home)) = choices.find(|(_, home)| !used[home.points.start]) else {
            let fault = if exists {
                "is one too many of its kind"
            } else {
                "has colours that no piece has in that order"
            };
            return Err(PuzzleError::Unreachable(format!("the piece at {} {fault}", name())));
        };
        used[home.points.start] = true;
        carry(&mut images, home, slot, twist);
    }
    Ok(Perm::from_images(images)?)
}
