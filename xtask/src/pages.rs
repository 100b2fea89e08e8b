//! The checks of the HTML pages. They need Node.js and Chromium, so `cargo test` leaves them out.
//!
//! Every `pages/*.test.js` is run. Each page's scripts share one global scope, so each page has a
//! `pages/tsconfig.*.json` of its own.

use std::path::Path;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

pub(crate) fn run(sh: &Shell, coset: &Path) -> Result<()> {
    let files = sh.read_dir("pages")?;
    let named = |start: &'static str, end: &'static str| {
        files.iter().filter(move |path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with(start) && name.ends_with(end)
        })
    };
    cmd!(sh, "npm ci --prefix pages --no-audit --no-fund")
        .run()
        .context("is Node.js installed?")?;
    cmd!(sh, "node pages/node_modules/eslint/bin/eslint.js --config pages/eslint.config.js .")
        .run()?;
    for project in named("tsconfig.", ".json") {
        cmd!(sh, "node pages/node_modules/typescript/bin/tsc --checkJs --project {project}")
            .run()?;
    }
    let tests = named("", ".test.js");
    cmd!(sh, "node --test --test-reporter=spec {tests...}").env("COSET", coset).run()?;
    Ok(())
}
