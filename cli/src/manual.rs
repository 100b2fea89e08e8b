//! `coset completions` and `coset man`: what the arguments' definitions give for free.

use std::path::Path;

use clap::Command;

use crate::shell::{Failure, Result, write_to};

pub(crate) fn completions(mut command: Command, shell: clap_complete::Shell) -> Result {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "coset", &mut script);
    write_to(None, |out| Ok(out.write_all(&script)?))
}

pub(crate) fn man_pages(command: Command, folder: &Path) -> Result {
    std::fs::create_dir_all(folder)
        .map_err(|cause| Failure::input(format!("cannot make {}: {cause}", folder.display())))?;
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut waiting = vec![&command];
    while let Some(command) = waiting.pop() {
        let page = clap_mangen::Man::new(command.clone());
        write_to(Some(&folder.join(page.get_filename())), |out| Ok(page.render(out)?))?;
        waiting.extend(command.get_subcommands());
    }
    Ok(())
}
