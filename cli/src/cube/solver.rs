//! The flags that set up a solver, and what its errors mean to the user.

use cube::{Method, Metric, Moves, SolveError, Solver, SolverBuilder, Turn};
use permgroup::Control;

use crate::shell::{Failure, parse_size, store};

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
enum MethodName {
    /// At most 20 moves, in about a millisecond
    #[value(alias = "kociemba", alias = "twophase")]
    TwoPhase,
    /// Four steps down a chain of subgroups; about 31 moves
    Thistlethwaite,
    /// A shortest solution, with proof
    Optimal,
}

#[derive(clap::ValueEnum, Clone, Copy)]
pub(super) enum MetricName {
    /// Any turn of a face is one move
    #[value(alias = "ftm")]
    Htm,
    /// A half turn is two moves
    Qtm,
    /// Any turn of a face or a slice is one move
    Stm,
}

impl From<MetricName> for Metric {
    fn from(name: MetricName) -> Metric {
        match name {
            MetricName::Htm => Metric::Htm,
            MetricName::Qtm => Metric::Qtm,
            MetricName::Stm => Metric::Stm,
        }
    }
}

/// The flags that decide which tables a solver uses.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct TableFlags {
    /// What counts as one move
    #[arg(long, value_enum, ignore_case = true, default_value = "htm")]
    pub(super) metric: MetricName,
    /// The most that large tables may take
    #[arg(long, value_name = "SIZE", value_parser = parse_size, default_value = "2GiB")]
    memory: u64,
}

impl TableFlags {
    pub(crate) fn builder(&self, control: Control) -> SolverBuilder {
        Solver::builder()
            .metric(self.metric.into())
            .memory(self.memory)
            .store(store())
            .control(control)
    }
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct MethodFlag {
    /// How to solve
    #[arg(long, value_enum, ignore_case = true, default_value = "two-phase")]
    method: MethodName,
}

impl MethodFlag {
    pub(crate) fn method(&self) -> Method {
        match self.method {
            MethodName::TwoPhase => Method::TwoPhase,
            MethodName::Thistlethwaite => Method::Thistlethwaite,
            MethodName::Optimal => Method::Optimal,
        }
    }
}

/// The turns of `--moves`.
#[derive(Clone)]
pub(super) struct Turns(pub(super) Vec<Turn>);

/// Reads `R U`, `R,U`, `RU` or `⟨R, U⟩`.
pub(super) fn parse_turns(text: &str) -> Result<Turns, String> {
    let plain = text.replace([',', '<', '>', '⟨', '⟩', '{', '}'], " ");
    let moves: Moves = plain.parse().map_err(|error| format!("{error}"))?;
    match moves.turns() {
        Some(turns) if turns.is_empty() => Err("name at least one face, as in \"R U\"".into()),
        Some(turns) => Ok(Turns(turns)),
        None => Err("only the faces U R F D L B can be named; for slices and wide turns, use `coset puzzle solve 3x3x3`".into()),
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Failure {
        match error {
            SolveError::Unreachable => Failure::no(error).help("allow more faces with --moves"),
            SolveError::TooLong { ref best, .. } => {
                Failure::no(&error).help(format_args!("that one is {best}"))
            }
            SolveError::NoneWithin(_)
            | SolveError::NoneInShard(_)
            | SolveError::Search(permgroup::Error::Stopped) => Failure::no(error),
            SolveError::Search(permgroup::Error::AllocationFailed(_)) => {
                Failure::input(error).help("ask for smaller tables with --memory")
            }
            _ => Failure::input(error),
        }
    }
}
