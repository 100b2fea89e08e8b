//! Long work, as the user sees it on stderr: a progress bar, notes, and Ctrl-C.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use permgroup::Control;

/// A signal this soon after the first is the same one again, as `timeout` sends it to its whole group too.
const ECHO: Duration = Duration::from_millis(300);
/// Work that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(300);

/// There is one terminal, so there is one bar, which anything that writes must clear first.
static METER: Mutex<Meter> = Mutex::new(Meter { since: None, bar: None });

struct Meter {
    since: Option<Instant>,
    bar: Option<ProgressBar>,
}

fn meter() -> MutexGuard<'static, Meter> {
    METER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A control that prints its notes and, on a terminal, shows its progress.
pub(crate) fn control() -> Control {
    let control = Control::new().on_note(|text| note(text));
    if io::stderr().is_terminal() { control.on_progress(show_progress) } else { control }
}

/// As [`control()`], but Ctrl-C raises the stop flag, so that the work can end with its best so far.
/// Work that cannot be stopped, such as finding the order of a huge group, has nothing to print, and is
/// ended a second later. So is any by a second Ctrl-C. Call this once.
pub(crate) fn interruptible() -> Control {
    let (control, exit_status) = (control(), 130);
    let (handle, mut first) = (control.clone(), None);
    // Without a handler, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || {
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::process::exit(exit_status);
        }
        handle.stop();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_secs(1));
            if !IS_ANSWERING.load(Ordering::Relaxed) {
                std::process::exit(exit_status);
            }
        });
    });
    control
}

/// Whether an answer has begun to be written, which Ctrl-C must not cut short.
pub(super) static IS_ANSWERING: AtomicBool = AtomicBool::new(false);

/// Prints `note: ...` on stderr.
pub(crate) fn note(text: impl Display) {
    clear_bar();
    let _ = writeln!(anstream::stderr(), "\x1b[1;36mnote\x1b[0m: {text}");
}

pub(super) fn clear_bar() {
    let mut meter = meter();
    meter.since = None;
    if let Some(bar) = meter.bar.take() {
        bar.finish_and_clear();
    }
}

fn show_progress(task: &str, done: u64, total: u64) {
    if done >= total {
        return clear_bar();
    }
    let mut meter = meter();
    let elapsed = meter.since.get_or_insert_with(Instant::now).elapsed();
    if elapsed < DELAY {
        return;
    }
    let bar = meter.bar.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("{msg} {wide_bar:.cyan} {percent:>3}% {elapsed}");
        let bar = ProgressBar::new(total).with_style(style.expect("the template is valid"));
        bar.enable_steady_tick(DELAY);
        bar.with_elapsed(elapsed)
    });
    if bar.message() != task {
        bar.set_message(task.to_owned());
    }
    bar.set_length(total);
    bar.set_position(done);
}
