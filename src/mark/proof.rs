//! Proves a class set against its own marker: the key earns full marks, a blank earns none, and
//! each declared mistake is diagnosed.

use super::{Judge, Mark, Outcome};
use crate::base::Result;
use crate::record::{Kind, Part, Record, Sheet};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Proof {
    /// The first thing that went wrong with each part, by its label.
    faults: BTreeMap<String, String>,
    /// Labels, each with the id of a mistake.
    diagnosed: BTreeSet<(String, String)>,
}

impl Proof {
    pub fn examine(&mut self, record: &Record) -> Result<()> {
        let judge = Judge::new(record)?;
        let sheets = record.sheets.par_iter();
        let proofs: Vec<Proof> = sheets.map(|it| Proof::of(it, &judge)).collect();
        for proof in proofs {
            for (label, fault) in proof.faults {
                self.faults.entry(label).or_insert(fault);
            }
            self.diagnosed.extend(proof.diagnosed);
        }
        Ok(())
    }

    fn of(sheet: &Sheet, judge: &Judge) -> Proof {
        let mut proof = Proof::default();
        for exercise in 0..sheet.exercises.len() {
            let parts = sheet.parts_of(exercise);
            let key: Vec<&str> = parts.iter().map(|part| part.answer.as_str()).collect();
            let full = judge.replies(sheet, exercise, &key);
            let empty = judge.replies(sheet, exercise, &vec![""; key.len()]);
            for (index, part) in parts.iter().enumerate() {
                if part.kind != Kind::Explain && full[index].outcome != Outcome::Right {
                    let verdict = verdict(&full[index]);
                    let fault = format!("the key's answer `{}` is marked {verdict}", part.answer);
                    proof.fail(part, fault);
                }
                if empty[index].score > 0.0 {
                    proof.fail(part, "a blank earns marks".to_owned());
                }
                for (id, rule) in &part.rules.mistakes {
                    match judge.reply_by(rule, sheet, part) {
                        Ok(typed) => {
                            let mut replies = key.clone();
                            replies[index] = &typed;
                            let marks = judge.replies(sheet, exercise, &replies);
                            proof.expect(id, part, &typed, &marks[index]);
                        }
                        Err(fault) => proof.fail(part, format!("the mistake `{id}`: {fault}")),
                    }
                }
            }
        }
        proof
    }

    /// The reply that a mistake gives must show that mistake, unless it happens to be right.
    fn expect(&mut self, id: &str, part: &Part, typed: &str, mark: &Mark) {
        if mark.shows(id) {
            self.diagnosed.insert((part.id.clone(), id.to_owned()));
        } else if mark.outcome != Outcome::Right {
            let verdict = verdict(mark);
            let fault = format!("the mistake `{id}` gives `{typed}`, which is marked {verdict}");
            self.fail(part, fault);
        }
    }

    /// What is wrong with these parts.
    pub fn faults(&self, parts: &[Part]) -> Vec<String> {
        let mut faults = Vec::new();
        for part in parts {
            let name = &part.name;
            if let Some(fault) = self.faults.get(&part.id) {
                faults.push(format!("part `{name}`: {fault}"));
                continue;
            }
            for id in part.rules.mistakes.keys() {
                if !self.diagnosed.contains(&(part.id.clone(), id.clone())) {
                    faults.push(format!(
                        "part `{name}`: the mistake `{id}` always gives the right answer; \
                         change the draws, or remove it"
                    ));
                }
            }
        }
        faults
    }

    fn fail(&mut self, part: &Part, fault: String) {
        self.faults.entry(part.id.clone()).or_insert(fault);
    }
}

fn verdict(mark: &Mark) -> String {
    let verdict = format!("{} {}", mark.outcome, mark.doubt);
    verdict.trim().to_owned()
}
