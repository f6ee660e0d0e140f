//! An entry only waits for the ledger. The tables and pages in `marks/` catch up in the next pause.

use super::jobs::Jobs;
use crate::class_set::{Changes, ClassSet};
use std::collections::HashMap;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

const PAUSE: Duration = Duration::from_secs(4);

pub struct Refresher(Sender<Message>);

enum Message {
    /// With the set's name.
    Changed(String, ClassSet),
    /// The sender is dropped when that has been done.
    CatchUp(Sender<()>),
}

impl Refresher {
    pub fn start() -> Refresher {
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || work(&messages));
        Refresher(sender)
    }

    pub fn note_change(&self, name: &str, set: ClassSet) {
        self.0.send(Message::Changed(name.to_owned(), set)).ok();
    }

    pub fn catch_up(&self) {
        let (sender, done) = mpsc::channel();
        self.0.send(Message::CatchUp(sender)).ok();
        done.recv().ok();
    }
}

fn work(messages: &Receiver<Message>) {
    let mut stale = HashMap::new();
    loop {
        match messages.recv_timeout(PAUSE) {
            Ok(Message::Changed(name, set)) => {
                stale.insert(name, set);
            }
            Ok(Message::CatchUp(waiter)) => {
                refresh(&mut stale);
                drop(waiter);
            }
            Err(RecvTimeoutError::Timeout) => refresh(&mut stale),
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// A failure costs nothing here, since every screen and download works from the ledger.
fn refresh(stale: &mut HashMap<String, ClassSet>) {
    for (_, set) in stale.drain() {
        set.change(Changes::default(), &mut Jobs::default().track(""));
    }
}
