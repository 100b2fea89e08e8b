//! The checks that need nothing but Rust, quickest first.

use anyhow::Result;
use xshell::{Shell, cmd};

/// The libraries must compile for these too.
const TARGETS: [&str; 2] = ["aarch64-unknown-linux-gnu", "wasm32-unknown-unknown"];

pub(crate) fn run(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "cargo check --workspace --locked").run()?;
    cmd!(sh, "cargo clippy --workspace --all-targets -- --deny warnings").run()?;
    cmd!(sh, "cargo doc --workspace --no-deps").env("RUSTDOCFLAGS", "--deny warnings").run()?;
    let installed = cmd!(sh, "rustup target list --installed").quiet().read().unwrap_or_default();
    for target in TARGETS {
        if installed.contains(target) {
            let libraries = ["--workspace", "--exclude", "coset-cli", "--exclude", "xtask"];
            cmd!(sh, "cargo clippy {libraries...} --target {target} -- --deny warnings").run()?;
        } else {
            println!("Not checked for {target}, which `rustup target add` would install.");
        }
    }
    cmd!(sh, "cargo test --workspace").run()?;
    Ok(())
}
