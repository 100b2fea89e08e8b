//! Stickers that are not all certain, on a cube of any size: a camera's raw colours, stickers that are
//! marked unknown, and stickers that were misread.
//!
//! Each is a price for giving each facelet each colour, and the answer is the cheapest real cube. Whether
//! another cube would do as well is asked by barring a colour and fitting again.

mod assignment;
mod fit;
mod palette;
mod readings;

use itertools::Itertools;

use self::fit::{BARRED, Demand, Fit, Frame, Prices};
use self::palette::{NAMINGS, Palette, Rgb};
pub(crate) use self::readings::is_scan;
use super::Layout;
use super::labels::SIDES;
use super::symbols::{Symbol, Symbols};
use crate::colour::{Paint, UNLIT};
use crate::geometry::Shape;
use crate::notation::ParseError;

/// Stands for a sticker that was not seen.
pub(super) const UNKNOWN: &str = "?";

/// Differences of a camera's prices, which are logarithms of odds: too little to choose by, enough to
/// trust, and enough to leave no doubt.
const TIE: f64 = 0.7;
const LIKELY: f64 = 2.0;
const CLEAR: f64 = 6.0;
/// Clouds of colour this much wider than usual may be noise, so fewer stickers may then be doubtful.
const MOST_BLUR: f64 = 0.5;
/// The most stickers that may be plainly of another colour than they are given.
const MOST_MISREAD: usize = 2;
/// The most ways of mending that are spelled out. A fifth centre piece of one colour has five.
const MOST_NAMED: usize = 5;

/// Stickers that have all been given a colour.
pub(crate) struct Settled<'a> {
    /// In URFDLB order.
    pub(crate) symbols: Symbols<'a>,
    /// The order in which they were given, if that had to be guessed.
    pub(crate) layout: Option<Layout>,
    /// The facelets whose colours the pieces decided.
    pub(crate) doubtful: Vec<usize>,
}

/// Why stickers could not be settled.
pub(crate) enum Unsettled {
    Unclear(ParseError),
    NoCube {
        cause: String,
        help: &'static str,
        /// What each facelet looks like.
        paints: Vec<Paint>,
        suspects: Vec<usize>,
    },
}

/// The layouts to try in turn.
fn layouts(given: Option<Layout>) -> Vec<Layout> {
    given.map_or(Layout::ALL.into(), |layout| vec![layout])
}

/// What the first layout gives, unless it gives no cube and just one other does.
fn in_some_layout<'a>(
    given: Option<Layout>,
    settle: impl Fn(Layout) -> Result<Settled<'a>, Unsettled>,
) -> Result<Settled<'a>, Unsettled> {
    let layouts = layouts(given);
    match settle(layouts[0]) {
        Err(first @ Unsettled::NoCube { .. }) => {
            let guess = |&other| Some(Settled { layout: Some(other), ..settle(other).ok()? });
            layouts[1..].iter().filter_map(guess).exactly_one().map_err(|_| first)
        }
        first => first,
    }
}

/// Reads a text for which [`is_scan`] holds. The pieces are real, but a cube that is plainly seen to be
/// unsolvable is left so.
pub(crate) fn read(
    text: &str,
    shape: Shape,
    layout: Option<Layout>,
) -> Result<Settled<'_>, Unsettled> {
    let (readings, own) = readings::parse(text, shape).map_err(Unsettled::Unclear)?;
    let frame = Frame::new(shape);
    in_some_layout(layout.or(own), |layout| {
        let readings = layout.places(shape).map(|place| readings[place]).collect_vec();
        let (names, doubtful) = judge(&frame, shape, &readings)?;
        let list = names.into_iter().map(|text| Symbol { text, span: 0..0 }).collect();
        Ok(Settled { symbols: Symbols::new(text, list, false), layout: None, doubtful })
    })
}

/// The name of each facelet's colour, and the doubtful facelets.
fn judge(
    frame: &Frame,
    shape: Shape,
    readings: &[Option<Rgb>],
) -> Result<(Vec<&'static str>, Vec<usize>), Unsettled> {
    let unclear = |message| Unsettled::Unclear(ParseError::new(0..0, message));
    let (palette, real) = Palette::learn(frame, readings)
        .ok_or_else(|| unclear("too few corners were seen to tell the colours by".to_owned()))?;
    let (prices, paints) = (&palette.prices, palette.paints());
    let fit =
        |prices: &Prices, ceiling| frame.fit_among(NAMINGS, prices, Demand::Solvable, ceiling);
    let solvable = fit(prices, real.price + CLEAR);
    let cube = solvable.as_ref().unwrap_or(&real);

    let lead = |at: usize| {
        let others = (0..6).filter(|&colour| colour != cube.colours[at]);
        others.map(|colour| prices[at][colour]).fold(BARRED, f64::min)
            - prices[at][cube.colours[at]]
    };
    let doubtful = (0..readings.len()).filter(|&at| lead(at) < LIKELY).collect_vec();
    let misread = doubtful.iter().copied().filter(|&at| lead(at) < -CLEAR).collect_vec();
    let seen = doubtful.iter().filter(|&&at| readings[at].is_some()).count();
    let no_cube = |cause: String, suspects| {
        let nearest = |at: usize| {
            let colour = prices[at].iter().position(|&price| price == 0.0);
            colour.filter(|_| readings[at].is_some()).map_or(UNLIT, |it| paints[it].clone())
        };
        let help =
            "check the light, the order of the faces, and that each is read as it lies on the net";
        Unsettled::NoCube {
            cause,
            help,
            paints: (0..readings.len()).map(nearest).collect(),
            suspects,
        }
    };
    if misread.len() > MOST_MISREAD + readings.len() / 200 {
        let count = misread.len();
        let cause = format!("this scan fits no cube: the nearest differs in {count} stickers");
        return Err(no_cube(cause, misread));
    } else if seen > readings.len() / if palette.blur() > MOST_BLUR { 10 } else { 5 } {
        let cause = "this scan fits no cube: its colours do not make real pieces of six colours";
        return Err(no_cube(cause.into(), doubtful));
    }
    for &at in doubtful.iter().filter(|_| solvable.is_some()) {
        // A colour that the camera gave no hint of must be well borne out by the pieces.
        let margin = if readings[at].is_none() || misread.contains(&at) { LIKELY } else { TIE };
        if fit(&barring(prices, at, |it| it == cube.colours[at]), cube.price + margin).is_some() {
            let (sticker, colour) = (sticker(shape, at), &paints[cube.colours[at]].name);
            let message =
                format!("more than one cube fits this scan: {sticker} may not be {colour}");
            return Err(unclear(message));
        }
    }
    Ok((cube.colours.iter().map(|&colour| &*paints[colour].name).collect(), doubtful))
}

fn barring(prices: &Prices, at: usize, is_barred: impl Fn(usize) -> bool) -> Vec<[f64; 6]> {
    let mut prices = prices.to_vec();
    (0..6).filter(|&colour| is_barred(colour)).for_each(|colour| prices[at][colour] = BARRED);
    prices
}

fn sticker(shape: Shape, facelet: usize) -> String {
    let (face, row, column) = shape.place(facelet);
    let (row, column, side) = (row + 1, column + 1, SIDES[face.index()][0]);
    format!("the sticker in row {row}, column {column} of the {side} face")
}

/// Typed stickers, in one layout.
struct Typed<'s, 'a> {
    /// For each facelet.
    symbols: Vec<&'s Symbol<'a>>,
    /// The six commonest colours. One that was never seen is [`UNKNOWN`].
    names: [&'a str; 6],
    /// 1 for each change, but nothing for a sticker that is unknown.
    prices: Vec<[f64; 6]>,
}

impl<'s, 'a> Typed<'s, 'a> {
    fn new(symbols: &'s Symbols<'a>, shape: Shape, layout: Layout) -> Self {
        let known = symbols.tally.iter().positions(|&(text, _)| text != UNKNOWN).collect_vec();
        let price = |place: usize| {
            let is_unknown = symbols.list[place].text == UNKNOWN;
            let fits = |colour| is_unknown || known.get(colour) == Some(&symbols.colours[place]);
            std::array::from_fn(|colour| if fits(colour) { 0.0 } else { 1.0 })
        };
        Typed {
            symbols: layout.places(shape).map(|place| &symbols.list[place]).collect(),
            names: std::array::from_fn(|at| {
                known.get(at).map_or(UNKNOWN, |&it| symbols.tally[it].0)
            }),
            prices: layout.places(shape).map(price).collect(),
        }
    }

    fn changes(&self, fit: &Fit) -> Vec<usize> {
        (0..fit.colours.len()).filter(|&at| self.prices[at][fit.colours[at]] > 0.0).collect()
    }

    fn name(&self, fit: &Fit, facelet: usize) -> String {
        match self.names[fit.colours[facelet]] {
            UNKNOWN => "a colour that is nowhere given".into(),
            name => format!("`{}`", name.escape_debug()),
        }
    }
}

/// Whether these are a whole cube's stickers, of which some are marked unknown.
pub(crate) fn has_unknowns(symbols: &Symbols, shape: Shape) -> bool {
    // On just a face's worth of stickers, among five other colours, the mark is a colour itself.
    symbols.list.len() == shape.facelets()
        && symbols.flaws(shape.facelets() / 6) > 0
        && symbols.tally.iter().any(|&(text, _)| text == UNKNOWN)
}

/// Fills in the unknown stickers, if just one solvable cube has all the others.
pub(crate) fn deduce<'a>(
    symbols: &Symbols<'a>,
    shape: Shape,
    layout: Option<Layout>,
) -> Result<Settled<'a>, Unsettled> {
    let frame = Frame::new(shape);
    in_some_layout(layout, |layout| {
        let typed = Typed::new(symbols, shape, layout);
        let fit = |prices: &Prices| frame.fit(prices, Demand::Solvable, 0.5);
        let unknown = typed.symbols.iter().positions(|it| it.text == UNKNOWN).collect_vec();
        let Some(cube) = fit(&typed.prices) else {
            let paint = |symbol: &&Symbol| UNLIT.called(symbol.text);
            let nearest = frame.fit(&typed.prices, Demand::Solvable, MOST_MISREAD as f64 + 0.5);
            return Err(Unsettled::NoCube {
                cause: "no solvable cube has these stickers, whatever the unknown ones are".into(),
                help: "check the others, and the order of the faces",
                paints: typed.symbols.iter().map(paint).collect(),
                suspects: nearest.map(|fit| typed.changes(&fit)).unwrap_or_default(),
            });
        };
        for &at in &unknown {
            if let Some(other) = fit(&barring(&typed.prices, at, |it| it == cube.colours[at])) {
                let [one, other] = [&cube, &other].map(|fit| typed.name(fit, at));
                let message = format!(
                    "more than one cube has these stickers: {} may be {one} or {other}",
                    sticker(shape, at)
                );
                let error = ParseError::new(typed.symbols[at].span.clone(), message);
                return Err(Unsettled::Unclear(error.with_help("give this sticker's colour")));
            }
        }
        let list = typed.symbols.iter().zip(cube.colours);
        let list =
            list.map(|(it, colour)| Symbol { text: typed.names[colour], span: it.span.clone() });
        Ok(Settled { symbols: symbols.relisted(list.collect()), layout: None, doubtful: unknown })
    })
}

/// Says which one or two stickers of a whole cube were misread, if so few explain why it is not real. Gives
/// their places too.
pub(crate) fn misread(
    symbols: &Symbols,
    shape: Shape,
    layout: Option<Layout>,
) -> Option<(String, Vec<usize>)> {
    let frame = Frame::new(shape);
    let (typed, nearest) = layouts(layout).into_iter().find_map(|layout| {
        let typed = Typed::new(symbols, shape, layout);
        let nearest = frame.fit(&typed.prices, Demand::Solvable, MOST_MISREAD as f64 + 0.5)?;
        Some((typed, nearest))
    })?;
    let (mut prices, price) = (typed.prices.clone(), nearest.price);
    let others = std::iter::successors(Some(nearest), |last| {
        // The next way must do without one of the changes of the last.
        let (at, fit) = typed.changes(last).into_iter().find_map(|at| {
            let barred = barring(&prices, at, |colour| colour == last.colours[at]);
            Some((at, frame.fit(&barred, Demand::Solvable, price + 0.5)?))
        })?;
        prices[at][last.colours[at]] = BARRED;
        Some(fit)
    });
    let mut places = Vec::new();
    let ways = others.take(MOST_NAMED + 1).map(|fit| {
        places.extend(typed.changes(&fit));
        let change = |at: usize| {
            let (meant, seen) = (typed.name(&fit, at), typed.symbols[at].text.escape_debug());
            format!("{} is {meant}, not `{seen}`", sticker(shape, at))
        };
        typed.changes(&fit).into_iter().map(change).join(", and ")
    });
    let ways = ways.collect_vec();
    let more = if ways.len() > MOST_NAMED { "; or in more ways" } else { "" };
    let ways = ways.iter().take(MOST_NAMED).format("; or ");
    match price as usize {
        0 => None,
        1 => Some((format!("one misread sticker explains it: {ways}{more}"), places)),
        _ => Some((format!("two misread stickers explain it: {ways}{more}"), places)),
    }
}
