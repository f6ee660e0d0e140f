//! Every mark in the class, and the mistakes that are worth another go.

use super::Screens;
use crate::base::words::some_of;
use crate::mark::Script;
use itertools::Itertools;
use serde_json::{Value, json};

impl Screens<'_> {
    pub fn results(&self) -> Value {
        let record = self.marks.record;
        let mut mistakes = Vec::new();
        for (id, makers) in self.marks.mistakes() {
            let names = makers.iter().map(|it| self.name(it));
            mistakes.push(json!({
                "id": id,
                "makers": makers.len(),
                "names": some_of(&names.collect_vec()),
                "is_sure": makers.iter().all(|script| script.has_surely_made(id)),
                "slip": self.view.line(&record.mistakes[id].slip),
                "advice": self.view.line(&record.mistakes[id].advice),
            }));
        }
        let scripts = self.marks.scripts.iter();
        json!({
            "labels": record.labels().collect_vec(),
            "rows": scripts.map(|script| self.marks_of(script)).collect_vec(),
            "mistakes": mistakes,
        })
    }

    fn marks_of(&self, script: &Script) -> Value {
        json!({
            "student": self.student(script),
            "cells": script.marks().map(|it| (it.standing(), it.score)).collect_vec(),
        })
    }
}
