//! A method that has been read and checked: its stages, and the chain of subgroups that they make.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use permgroup::Perm;
use permgroup::chain::{Chain, ChainError};

use super::format::{self, WrittenMethod};
use super::pieces;
use super::rule::Rule;
use crate::ParseError;

const MOST_STAGES: usize = 32;

/// A human method, read from text in the format of [`Method::definition`](crate::Method::definition).
///
/// ```
/// use cube::{CustomMethod, Method, Solver};
///
/// // Roux, with no wide turns.
/// let text = Method::Roux.definition().unwrap().replace(" Rw\"", "\"");
/// let method: CustomMethod = text.parse()?;
/// let solver = Solver::builder().method(Method::Custom(method)).build()?;
/// assert_eq!(solver.solve(&"M2 U M2 U2 M2 U M2".parse()?)?.length(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct CustomMethod(pub(super) Arc<Definition>);

impl CustomMethod {
    /// The longest text that is read.
    pub const MAX_BYTES: usize = 1 << 20;
}

impl fmt::Debug for CustomMethod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.stages.iter().map(|stage| &stage.name)).finish()
    }
}

#[derive(Debug)]
pub(super) struct Definition {
    pub(super) stages: Vec<Rule>,
    pub(super) chain: Chain,
}

impl FromStr for CustomMethod {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<CustomMethod, ParseError> {
        if text.len() > Self::MAX_BYTES {
            return Err(ParseError::new(0..0, "a method may take at most 1 MiB"));
        }
        let written = WrittenMethod::read(text)?.stages;
        if !(1..=MOST_STAGES).contains(&written.len()) {
            let message = format!("a method has 1 to {MOST_STAGES} stages, not {}", written.len());
            return Err(ParseError::new(0..0, message));
        }
        let refuse = |number: usize, reason: String| {
            let name = &written[number].name;
            let called = match name.trim() {
                "" => (number + 1).to_string(),
                name => format!("`{}`", name.replace(char::is_control, " ")),
            };
            let span = format::field(text, "name", &format!("\"{name}\""));
            ParseError::new(span, format!("stage {called}: {reason}"))
        };
        let mut stages = Vec::new();
        for (number, stage) in written.iter().enumerate() {
            stages.push(Rule::new(stage, &stages).map_err(|reason| refuse(number, reason))?);
        }
        let chain = chain(&stages)
            .map_err(|(number, reason, help)| refuse(number, reason).with_help(help))?;
        Ok(CustomMethod(Arc::new(Definition { stages, chain })))
    }
}

/// The chain, or else the number of the stage at fault, the reason and the remedy.
fn chain(stages: &[Rule]) -> Result<Chain, (usize, String, String)> {
    let chain = Chain::of_steps(&crate::group(), stages.iter().map(Rule::step));
    let chain = chain.map_err(|error| match error {
        ChainError::LetsGo { step, point, .. } => {
            let (before, piece) = (&stages[step - 2].name, pieces::name(point));
            let reason = format!("it is not nested in `{before}`, as it lets go of {piece}");
            (
                step - 1,
                reason,
                format!("give it `keeps: \"{before}\"`, or change the order of the stages"),
            )
        }
        ChainError::Unfinishable { step, finished, cases, .. } => {
            let reason =
                format!("its moves cannot finish it: they solve {finished} of its {cases} cases");
            (
                step - 1,
                reason,
                "give it more moves or algorithms, or ask more of the stage before".into(),
            )
        }
        ChainError::TooManyParts(step) => {
            (step - 1, "it has more than 6 parts".into(), "split it into two stages".into())
        }
        error => (0, error.to_string(), String::new()),
    })?;
    match chain.end().generators().iter().flat_map(Perm::moved_points).min() {
        None => Ok(chain),
        Some(point) => Err((
            stages.len() - 1,
            format!("it is the last, but leaves {} unsolved", pieces::name(point)),
            "end with a stage that has `solves: \"corners edges centres\"`".into(),
        )),
    }
}

impl Definition {
    /// The stage that has this name, and how many of its parts are meant: `F2L 2` is two.
    pub(super) fn find(&self, name: &str) -> Option<(usize, usize)> {
        let find = |name: &str| self.stages.iter().position(|rule| rule.is_called(name));
        find(name).map(|stage| (stage, usize::MAX)).or_else(|| {
            let (at, digit) = name.trim_end().char_indices().last()?;
            let (stage, parts) = (find(&name[..at])?, digit.to_digit(10)? as usize);
            (1..=self.stages[stage].parts.len()).contains(&parts).then_some((stage, parts))
        })
    }
}
