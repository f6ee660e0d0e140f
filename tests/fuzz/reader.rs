//! Fuzzes the reader that `READER` names, from its samples and whatever is in its corpus.

#![no_main]

use fifteen::fuzz::Target;
use std::{env, fs, panic};

thread_local! {
    static TARGET: Target = Target::named(&name());
}

fn name() -> String {
    env::var("READER").expect("tests/fuzz/run sets READER")
}

fn prepare(target: &Target) {
    // libFuzzer's hook would also abort on a panic that a reader catches and reports.
    drop(panic::take_hook());
    for (index, sample) in target.samples.iter().enumerate() {
        fs::write(
            format!("tests/fuzz/corpus/{}/sample-{index}", name()),
            sample,
        )
        .unwrap();
    }
}

libfuzzer_sys::fuzz_target!(init: TARGET.with(prepare), |bytes: &[u8]| {
    TARGET.with(|target| (target.read)(bytes));
});
