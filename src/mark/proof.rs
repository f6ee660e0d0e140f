//! Proves a class set against its own marker: the key earns full marks, a blank earns none, and
//! each declared mistake is diagnosed.

use super::{Judge, Mark, Outcome};
use crate::base::Result;
use crate::base::phrases::Phrases;
use crate::lesson;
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
        let phrases = record.phrases();
        let examine = |sheet: &Sheet| {
            let mut proof = Proof::default();
            for exercise in 0..sheet.exercises.len() {
                let trial = Trial {
                    judge: &judge,
                    phrases: &phrases,
                    sheet,
                    exercise,
                };
                trial.run(&mut proof);
            }
            proof
        };
        for proof in record.sheets.par_iter().map(examine).collect::<Vec<_>>() {
            for (label, fault) in proof.faults {
                self.faults.entry(label).or_insert(fault);
            }
            self.diagnosed.extend(proof.diagnosed);
        }
        Ok(())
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

/// One exercise of one sheet.
struct Trial<'a> {
    judge: &'a Judge,
    phrases: &'a Phrases,
    sheet: &'a Sheet,
    exercise: usize,
}

impl Trial<'_> {
    fn mark(&self, replies: &[&str]) -> Vec<Mark> {
        self.judge.replies(self.sheet, self.exercise, replies)
    }

    fn run(&self, proof: &mut Proof) {
        let parts = self.sheet.parts_of(self.exercise);
        let key: Vec<&str> = parts.iter().map(|part| part.answer.as_str()).collect();
        let full = self.mark(&key);
        let empty = self.mark(&vec![""; key.len()]);
        for (index, part) in parts.iter().enumerate() {
            if part.kind != Kind::Explain && full[index].outcome != Outcome::Right {
                let verdict = verdict(&full[index]);
                let fault = format!("the key's answer `{}` is marked {verdict}", part.answer);
                proof.fail(part, fault);
            }
            if empty[index].score > 0.0 {
                proof.fail(part, "a blank earns marks".to_owned());
            }
            for id in part.rules.mistakes.keys() {
                if let Err(fault) = self.try_mistake(&key, index, id, proof) {
                    proof.fail(part, format!("the mistake `{id}`: {fault}"));
                }
            }
        }
    }

    fn try_mistake(&self, key: &[&str], index: usize, id: &str, proof: &mut Proof) -> Result<()> {
        let part = &self.sheet.parts_of(self.exercise)[index];
        let rule = &part.rules.mistakes[id];
        let value = self.judge.evaluate(self.sheet, part, rule)?;
        let typed = lesson::written(&value, part.kind, self.phrases)?;
        let mut replies = key.to_vec();
        replies[index] = &typed;
        let mark = &self.mark(&replies)[index];
        if mark.shows(id) {
            proof.diagnosed.insert((part.id.clone(), id.to_owned()));
        } else if mark.outcome != Outcome::Right {
            let verdict = verdict(mark);
            let fault = format!("the mistake `{id}` gives `{typed}`, which is marked {verdict}");
            proof.fail(part, fault);
        }
        Ok(())
    }
}

fn verdict(mark: &Mark) -> String {
    let verdict = format!("{} {}", mark.outcome.name(), mark.doubt);
    verdict.trim().to_owned()
}
