//! What a release is made of, in `target/dist`: the binary, man pages, completions and packages.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use xshell::{Shell, cmd};

pub(crate) const LIBRARIES: [&str; 3] = ["coset-permgroup", "coset-magic", "coset-cube"];
const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(crate) fn run(sh: &Shell, coset: &Path) -> Result<()> {
    let dist = sh.current_dir().join("target/dist");
    // The wheel and the npm package, which other tasks put there, stay.
    for part in ["man", "completions", "package"] {
        sh.remove_path(dist.join(part))?;
    }
    sh.create_dir(&dist)?;
    for file in [coset, "README.md".as_ref(), "LICENSE-APACHE".as_ref(), "LICENSE-MIT".as_ref()] {
        sh.copy_file(file, &dist)?;
    }
    cmd!(sh, "{coset} man {dist}/man").run()?;
    for (shell, file) in [("bash", "coset.bash"), ("zsh", "_coset"), ("fish", "coset.fish")] {
        let script = cmd!(sh, "{coset} completions {shell}").read()?;
        sh.write_file(dist.join("completions").join(file), script + "\n")?;
    }
    let flags = ["--locked", "--no-verify", "--allow-dirty", "--target-dir"];
    cmd!(sh, "cargo package --workspace --exclude xtask {flags...} {dist}").run()?;
    try_packages(sh, &dist.join("package"))?;
    println!("The release is in {}", dist.display());
    Ok(())
}

/// Builds and runs the command and the library guide's programs from the packages, away from the checkout.
fn try_packages(sh: &Shell, packages: &Path) -> Result<()> {
    let guide = sh.read_file("docs/guides/library.md")?;
    let (outside, lock) = (tempfile::tempdir()?, sh.read_file("Cargo.lock")?);
    let _inside = sh.push_dir(outside.path());
    for package in LIBRARIES.into_iter().chain(["coset-cli"]) {
        cmd!(sh, "tar -xzf {packages}/{package}-{VERSION}.crate").run()?;
    }
    let wanted = LIBRARIES.iter().map(|name| format!("{name} = \"{VERSION}\"")).join("\n");
    let found =
        LIBRARIES.iter().map(|name| format!("{name}.path = \"{name}-{VERSION}\"")).join("\n");
    let package = format!(
        "[workspace]\nmembers = [\"coset-cli-{VERSION}\"]\n[package]\nname = \"outside\"\nedition = \"2024\"\n[profile.dev]\ndebug = false\nincremental = false"
    );
    sh.write_file(
        "Cargo.toml",
        format!("{package}\n[dependencies]\n{wanted}\n[patch.crates-io]\n{found}"),
    )?;
    sh.write_file("Cargo.lock", lock)?;
    let programs = guide.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next());
    let built = outside.path().join("target/debug");
    for program in programs {
        sh.write_file("src/main.rs", program)?;
        // Both at once, so that they share one build of the libraries.
        cmd!(sh, "cargo build --quiet --workspace --target-dir target").run()?;
        cmd!(sh, "{built}/outside").run().context("a program of the guide")?;
    }
    let page = cmd!(sh, "{built}/coset group graph S3 --format html").read()?;
    ensure!(page.contains("</html>"), "the packaged command made no page");
    Ok(())
}
