//! Holds the libraries' public API to that of the release, by cargo-semver-checks.

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::dist::LIBRARIES;
use crate::tools;

/// A program that was written against this commit must keep compiling.
const RELEASED: &str = "ee8b4f0958bdd742592389ce7183d1afa93ac136";
/// It reads rustdoc's JSON, so a much newer Rust needs a newer one.
const VERSION: &str = "0.51.0";

pub(crate) fn run(sh: &Shell) -> Result<()> {
    cmd!(sh, "git cat-file -e {RELEASED}")
        .run()
        .context("this clone lacks the release; run `git fetch --unshallow`")?;
    let checks = tools::installed(sh, "cargo-semver-checks", "cargo-semver-checks", VERSION)?;
    let packages = LIBRARIES.iter().flat_map(|&name| ["--package", name]);
    // A minor release may add and never break, whatever the version numbers say.
    cmd!(sh, "{checks} semver-checks --baseline-rev {RELEASED} --release-type minor {packages...}")
        // Each of its six builds would otherwise check the dependencies again.
        .env("CARGO_BUILD_BUILD_DIR", sh.current_dir().join("target/semver-checks/build"))
        .run()?;
    Ok(())
}
