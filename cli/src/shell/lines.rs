//! A stream of lines, read ahead by a thread so that we can tell whether more are waiting.

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use permgroup::text::Decoder;

/// The most bytes in one read.
const BLOCK: usize = 1 << 20;
/// The most blocks read ahead, and the most in one round.
const AHEAD: usize = 4;
const LONGEST_LINE: usize = 16 << 20;

/// Yields rounds: all the whole lines that are waiting, decoded. Blocks only while there are none.
pub(super) struct Rounds {
    blocks: Receiver<io::Result<String>>,
    /// A failure that follows lines which are still to be answered.
    failure: Option<io::Error>,
}

impl Rounds {
    pub(super) fn new(source: impl Read + Send + 'static) -> Self {
        let (sender, blocks) = sync_channel(AHEAD);
        // Never joined: it may be waiting on stdin when the command ends.
        std::thread::spawn(move || {
            if let Err(cause) = read_blocks(source, &sender) {
                let _ = sender.send(Err(cause));
            }
        });
        Self { blocks, failure: None }
    }
}

impl Iterator for Rounds {
    type Item = io::Result<Vec<String>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut round = Vec::new();
        for block in self.blocks.recv().into_iter().chain(self.blocks.try_iter()).take(AHEAD) {
            match block {
                Ok(lines) => round.push(lines),
                Err(cause) => self.failure = Some(cause),
            }
        }
        if round.is_empty() { self.failure.take().map(Err) } else { Some(Ok(round)) }
    }
}

fn read_blocks(mut source: impl Read, sender: &SyncSender<io::Result<String>>) -> io::Result<()> {
    let (mut decoder, mut text, mut bytes) = (Decoder::default(), String::new(), vec![0; BLOCK]);
    loop {
        let count = match source.read(&mut bytes) {
            Ok(0) => break,
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
            count => count?,
        };
        let unfinished = text.len();
        decoder.push(&bytes[..count], &mut text);
        if let Some(newline) = text[unfinished..].rfind('\n') {
            let rest = text.split_off(unfinished + newline + 1);
            if sender.send(Ok(std::mem::replace(&mut text, rest))).is_err() {
                return Ok(());
            }
        } else if text.len() > LONGEST_LINE {
            return Err(io::Error::other(format!("a line is over {} MiB", LONGEST_LINE >> 20)));
        }
    }
    decoder.finish(&mut text);
    let _ = sender.send(Ok(text));
    Ok(())
}
