//! Tables kept on disk between runs.
//!
//! The folder is a cache, and is never trusted. A table is written under a lock to a temporary file
//! and then renamed, so no reader sees half of one. It is read into memory and checked there, so the
//! bytes that were checked are the bytes that are used. Whatever goes wrong, the table is built again.

mod budget;
mod detached;
mod format;
mod lazy;

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

pub(crate) use budget::MemoryBudget;
pub use format::{Fault, TableId};
#[doc(hidden)]
pub use lazy::Lazy;
pub(crate) use lazy::apart;

use crate::{Buffer, Control, Error};

const TABLE: &str = "table";
const LOCK: &str = "lock";
const PARTIAL: &str = "partial";

/// Where tables are kept: a folder, files in memory, or nowhere.
///
/// ```
/// use permgroup::store::{Store, TableId};
/// use permgroup::{Buffer, Control};
///
/// let folder = tempfile::tempdir()?;
/// let store = Store::at(folder.path());
/// let id = TableId::new("zeros", "a thousand zeros", 1000);
/// store.load_or_build(&id, &Control::new(), || Buffer::zeroed(1000))?;
/// assert!(store.holds(&id));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Store {
    folder: Option<PathBuf>,
    detached: Option<detached::Files>,
    /// Whether a write has failed. Clones share it.
    failed: Arc<AtomicBool>,
}

/// A table's file in a [`Store`].
#[derive(Clone, Debug)]
pub struct StoredTable {
    path: PathBuf,
    bytes: u64,
}

impl StoredTable {
    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The size of the file.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Reads the whole file, and compares it with its checksums.
    pub fn verify(&self) -> Result<(), Fault> {
        format::verify(&self.path)
    }
}

impl Store {
    /// A store that keeps nothing, so that each table is built when it is needed.
    pub fn in_memory() -> Self {
        Self::default()
    }

    /// A store in `folder`, which is made when the first table is written.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::default() }
    }

    /// Whether each table that was built for this store, or for a clone of it, has been written.
    pub fn kept_all(&self) -> bool {
        !self.failed.load(Relaxed)
    }

    /// Whether there is a file for this table, sound or not.
    pub fn holds(&self, id: &TableId) -> bool {
        self.path(id, TABLE).is_some_and(|path| path.is_file())
            || self.detached.as_ref().is_some_and(|files| files.holds(id))
    }

    /// Whether there is a file for some table of this name, whose length is not known yet.
    pub(crate) fn holds_named(&self, name: &str) -> bool {
        let id = TableId::new(name, "", 0);
        self.names().any(|it| it == id.name())
    }

    /// The names of the stored tables, without their fingerprints.
    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        let stored = self.list().unwrap_or_default();
        let files = stored.into_iter().map(|it| format::file_name(&it.path).into_owned());
        files.chain(self.file_names()).filter_map(|it| Some(it.rsplit_once('-')?.0.to_owned()))
    }

    /// The stored table if it is sound. Otherwise what `build` makes, which is stored if it can be.
    ///
    /// A damaged file or a failed write is told to `control` as a note, and is no error. While
    /// another process builds the same table, this one waits for it.
    pub fn load_or_build(
        &self,
        id: &TableId,
        control: &Control,
        build: impl FnOnce() -> Result<Buffer, Error>,
    ) -> Result<Buffer, Error> {
        let (Some(folder), Some(path)) = (&self.folder, self.path(id, TABLE)) else {
            if let Some(files) = &self.detached {
                return files.load_or_build(id, control, build);
            }
            self.failed.store(true, Relaxed);
            return build();
        };
        if let Ok(table) = format::read(&path, id)? {
            return Ok(table);
        }
        let lock = lock(folder, &path.with_extension(LOCK), control)?;
        match format::read(&path, id)? {
            Ok(table) => return Ok(table),
            Err(fault) if path.exists() => {
                control.note(&format!("{}: {fault}; building it again", path.display()))
            }
            Err(_) => {}
        }
        let table = build()?;
        assert_eq!(table.len() as u64, id.len(), "a table has the length that its id states");
        if lock.is_some() {
            // Under the lock, another's temporary file can only be left from a killed process.
            let leftovers = self.files(&[PARTIAL]).unwrap_or_default();
            let ours = leftovers
                .iter()
                .filter(|file| format::file_name(&file.path).starts_with(&id.stem()));
            ours.for_each(|file| _ = fs::remove_file(&file.path));
        }
        if let Err(error) = save(folder, &path, id, &table, control) {
            self.failed.store(true, Relaxed);
            control.note(&format!(
                "could not store {} ({error}); using it from memory",
                path.display()
            ));
        }
        Ok(table)
    }

    /// The stored tables, by name.
    pub fn list(&self) -> io::Result<Vec<StoredTable>> {
        self.files(&[TABLE])
    }

    /// Deletes the tables and what was left from building them, but no other file. Returns the bytes freed.
    pub fn clean(&self) -> io::Result<u64> {
        let files = self.files(&[TABLE, PARTIAL, LOCK])?;
        files.iter().map(|file| fs::remove_file(&file.path).map(|()| file.bytes)).sum()
    }

    fn path(&self, id: &TableId, extension: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{}.{extension}", id.stem())))
    }

    fn files(&self, extensions: &[&str]) -> io::Result<Vec<StoredTable>> {
        let Some(folder) = self.folder.as_ref().filter(|folder| folder.is_dir()) else {
            return Ok(Vec::new());
        };
        let mut files = Vec::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let ours = format::fingerprint_in_name(&path).is_some()
                && extensions.iter().any(|extension| path.extension() == Some(extension.as_ref()));
            // A file may be renamed by another process between the listing and this look.
            if let Some(found) = fs::metadata(&path).ok().filter(|found| ours && found.is_file()) {
                files.push(StoredTable { path, bytes: found.len() });
            }
        }
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(files)
    }
}

/// Waits for the lock, which the system releases however its holder ends. `None` if none can be had.
fn lock(folder: &Path, path: &Path, control: &Control) -> Result<Option<File>, Error> {
    // Windows locks only a file that is open to read or to write, and not one that is open to append.
    let open = || File::options().read(true).write(true).create(true).truncate(false).open(path);
    let Ok(file) = fs::create_dir_all(folder).and_then(|()| open()) else {
        return Ok(None);
    };
    for tries in 0u64.. {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(_)) => break,
            Err(TryLockError::WouldBlock) if tries == 50 => {
                control.note("waiting for another process to build a table")
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(20)),
        }
        control.proceed()?;
    }
    Ok(None)
}

fn save(
    folder: &Path,
    path: &Path,
    id: &TableId,
    table: &[u8],
    control: &Control,
) -> io::Result<()> {
    let (prefix, suffix) = (format!("{}.", id.stem()), format!(".{PARTIAL}"));
    // Made with ordinary permissions, so that a folder of tables can be shared.
    let create = |path: &Path| File::create_new(path);
    let mut file =
        tempfile::Builder::new().prefix(&prefix).suffix(&suffix).make_in(folder, create)?;
    format::write(file.as_file_mut(), id, table, control)?;
    file.persist(path)?;
    Ok(())
}

/// What ends the name of a table that is found by its purpose.
pub(crate) fn name_ending(purpose: &str) -> String {
    format!("-{:08x}", crc32fast::hash(purpose.as_bytes()))
}

#[cfg(test)]
mod tests;
