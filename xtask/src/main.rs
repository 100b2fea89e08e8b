//! Chores: the demo, the benchmarks, CI and releases.

mod ci;
mod compat;
mod demo;
mod dist;
mod fuzz;
mod pages;
mod python;
mod tools;
mod web;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

/// Chores of the coset workspace.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = PASSED_ON)]
enum Xtask {
    /// Take a short tour
    Demo(demo::DemoArgs),
    /// Check the format, lints and docs, and run the tests
    Ci,
    /// Compare the public API with the release's
    Compat,
    /// Build the site in target/web, and the npm package in target/dist
    Web(web::WebArgs),
    /// Lint the scripts, and test the pages, the site and the npm package
    Pages(Built),
    /// Build the Python wheel in target/dist, and lint and test it
    Python,
    /// Time the product beside its peers, and print Markdown tables
    #[command(disable_help_flag = true)]
    Bench {
        #[arg(allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Feed every reader noise and damaged samples
    Fuzz(fuzz::FuzzArgs),
    /// Gather a release in target/dist, and try its packages
    Dist(Built),
    #[command(external_subcommand)]
    Coset(Vec<OsString>),
}

#[derive(clap::Args)]
struct Built {
    /// Take this build of the command, and make none for release
    #[arg(long, value_name = "PATH")]
    coset: Option<PathBuf>,
}

impl Built {
    fn path(self) -> Result<PathBuf> {
        self.coset.map_or_else(build_coset, |path| Ok(std::path::absolute(path)?))
    }
}

const PASSED_ON: &str = "\
Any other command, such as magic, cube, group or puzzle, is passed to `coset`:
  cargo xtask magic make 5";

fn main() -> Result<ExitCode> {
    match Xtask::parse() {
        Xtask::Demo(args) => demo::run(args)?,
        Xtask::Ci => ci::run(&shell()?)?,
        Xtask::Compat => compat::run(&shell()?)?,
        Xtask::Web(args) => web::run(&shell()?, args)?,
        Xtask::Python => python::run(&shell()?)?,
        Xtask::Pages(built) => pages::run(&shell()?, &built.path()?)?,
        Xtask::Bench { args } => {
            let coset = ["--coset".into(), build_coset()?.into()];
            return pass_on(
                build(&["bench", "--features", "xtask/bench"])?,
                coset.into_iter().chain(args),
            );
        }
        Xtask::Fuzz(args) => fuzz::run(&shell()?, args)?,
        Xtask::Dist(built) => dist::run(&shell()?, &built.path()?)?,
        Xtask::Coset(args) => return pass_on(build_coset()?, args),
    }
    Ok(ExitCode::SUCCESS)
}

fn pass_on(program: PathBuf, args: impl IntoIterator<Item = OsString>) -> Result<ExitCode> {
    let status = Command::new(program).args(args).status()?;
    Ok(ExitCode::from(status.code().map_or(u8::MAX, |code| code as u8)))
}

/// A shell in the workspace's root.
fn shell() -> Result<Shell> {
    let sh = Shell::new()?;
    sh.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    Ok(sh)
}

fn build_coset() -> Result<PathBuf> {
    build(&["coset"])
}

/// Builds a binary for release, and gives its path.
fn build(binary: &[&str]) -> Result<PathBuf> {
    let sh = shell()?;
    let build = cmd!(sh, "cargo build --quiet --release --bin {binary...}");
    let messages = build.arg("--message-format=json-render-diagnostics").read()?;
    (messages.lines().filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok()))
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .ok_or_else(|| anyhow::anyhow!("cargo built no executable"))
}
