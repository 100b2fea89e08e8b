//! A file that takes its name only once it is whole.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

pub(super) struct Draft {
    target: PathBuf,
    form: Form,
}

enum Form {
    /// In no folder yet, so that nothing is left however the process ends.
    Nameless(File),
    Hidden(NamedTempFile),
}

impl Draft {
    /// A draft that will replace `path`, and keep its permissions.
    pub(super) fn new(path: &Path) -> io::Result<Self> {
        // Follows a symbolic link, so that the link survives.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let form = match nameless::create(folder(&target)) {
            Ok(file) => Form::Nameless(file),
            Err(_) => Form::Hidden(beside(&target, |name| File::create_new(name))?),
        };
        let draft = Self { target, form };
        if let Ok(existing) = fs::metadata(path) {
            draft.file().set_permissions(existing.permissions())?;
        }
        Ok(draft)
    }

    pub(super) fn file(&self) -> &File {
        match &self.form {
            Form::Nameless(file) => file,
            Form::Hidden(hidden) => hidden.as_file(),
        }
    }

    pub(super) fn finish(self) -> io::Result<()> {
        let target = &self.target;
        let hidden = match self.form {
            Form::Hidden(hidden) => hidden.into_temp_path(),
            // A link cannot replace a file, as a rename can.
            Form::Nameless(mut file) => match beside(target, |name| nameless::link(&file, name)) {
                Ok(link) => link.into_temp_path(),
                Err(_) => {
                    let mut copy = beside(target, |name| File::create_new(name))?;
                    copy.as_file().set_permissions(file.metadata()?.permissions())?;
                    file.rewind()?;
                    io::copy(&mut file, copy.as_file_mut())?;
                    copy.into_temp_path()
                }
            },
        };
        Ok(hidden.persist(target)?)
    }
}

fn folder(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

fn beside<F>(
    target: &Path,
    make: impl FnMut(&Path) -> io::Result<F>,
) -> io::Result<NamedTempFile<F>> {
    Builder::new().prefix(".coset-").make_in(folder(target), make)
}

/// As open(2) describes under `O_TMPFILE`.
#[cfg(target_os = "linux")]
mod nameless {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::{File, Path, io};

    pub(super) fn create(folder: &Path) -> io::Result<File> {
        let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
        Ok(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666))?.into())
    }

    pub(super) fn link(file: &File, name: &Path) -> io::Result<()> {
        let source = format!("/proc/self/fd/{}", file.as_raw_fd());
        Ok(rustix::fs::linkat(CWD, source, CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use super::{File, Path, io};

    pub(super) fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub(super) fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
