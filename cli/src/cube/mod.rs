//! `coset cube`: the Rubik's cube.

#[allow(dead_code)]
mod explain;
mod info;
mod read;
mod show;

use crate::shell::{Globals, Result};

pub(crate) const EXAMPLES: &str = "\
Examples:
  coset cube solve \"R U R' U' F2\"
  coset cube show \"[R, U]\"";

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Draw a cube, or print it in another form
    #[command(after_help = show::EXAMPLES)]
    Show(show::Args),
    /// Tell a cube's order, its subgroup and the length of its moves
    #[command(after_help = info::EXAMPLES)]
    Info(info::Args),
}

pub(crate) fn run(command: Command, globals: &Globals) -> Result {
    match command {
        Command::Show(args) => show::run(&args, globals),
        Command::Info(args) => info::run(&args, globals),
    }
}
