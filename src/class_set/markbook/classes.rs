//! Which sets are one class's, and which of their students are one child.

use crate::export::markbook::{Row, Score};
use crate::intake::names::name_words;
use crate::intake::{Who, participant_number};
use crate::record::{Record, Student, StudentId};
use itertools::Itertools;
use std::collections::HashMap;

/// A set's students, with those who have been removed.
pub struct SetList<'a> {
    pub record: &'a Record,
    pub students: Vec<(Student, Score)>,
}

/// Indices of sets, each with the names in it that could be any of several children's.
pub type InDoubt = Vec<(usize, Vec<String>)>;

/// One child, with every id that a set has given them.
struct Child {
    ids: Vec<StudentId>,
    row: Row,
}

pub fn join(sets: &[SetList]) -> (Vec<Row>, InDoubt) {
    let mut rows = Vec::new();
    let mut in_doubt = InDoubt::new();
    for class in classes(sets) {
        let mut children = Vec::new();
        for &index in &class {
            let names = add_set(index, &sets[index], &mut children);
            in_doubt.extend((!names.is_empty()).then_some((index, names)));
        }
        children.retain(|child| !child.row.scores.is_empty());
        for Child { mut row, .. } in children {
            row.class = name_of(&class, sets).to_owned();
            rows.push(row);
        }
    }
    (rows, in_doubt)
}

/// The indices of each class's sets.
fn classes(sets: &[SetList]) -> Vec<Vec<usize>> {
    let id = |&index: &usize| sets[index].record.identity.class;
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for first in (0..sets.len()).unique_by(id) {
        let own = (first..sets.len())
            .filter(|it| id(it) == id(&first))
            .collect_vec();
        match classes
            .iter_mut()
            .find(|other| are_one_class(other, &own, sets))
        {
            Some(class) => class.extend(own),
            None => classes.push(own),
        }
    }
    classes
}

fn name_of<'s>(class: &[usize], sets: &'s [SetList]) -> &'s str {
    let mut names = class.iter().map(|&it| sets[it].record.style.class.as_str());
    names.rfind(|name| !name.is_empty()).unwrap_or_default()
}

/// With no id in common: their names do not differ, and most of the shorter list is in the longer.
fn are_one_class(one: &[usize], other: &[usize], sets: &[SetList]) -> bool {
    let names = [one, other].map(|class| name_words(name_of(class, sets)).concat());
    if names[0] != names[1] && !names.contains(&String::new()) {
        return false;
    }
    let mut lists = [one, other].map(|class| {
        let whole = class
            .iter()
            .rfind(|&&it| !sets[it].record.identity.is_partial);
        let students = sets[*whole.unwrap_or(&class[0])].students.iter();
        students.map(|(student, _)| student).collect_vec()
    });
    lists.sort_by_key(Vec::len);
    let [shorter, longer] = lists;
    let by_name = by_name(longer.iter().copied());
    let is_listed = |student: &&&Student| {
        namesakes(student, &by_name).any(|it| !has_other_ids(student, longer[it]))
    };
    2 * shorter.iter().filter(is_listed).count() > shorter.len()
}

/// Returns the names that could be any of several children's. Each of those gets a row of its own.
fn add_set(index: usize, set: &SetList, children: &mut Vec<Child>) -> Vec<String> {
    let students = set
        .students
        .iter()
        .map(|(student, _)| student)
        .collect_vec();
    let by_id: HashMap<_, _> = children
        .iter()
        .enumerate()
        .flat_map(|(place, it)| it.ids.iter().map(move |&id| (Some(id), place)))
        .collect();
    let known = by_name(children.iter().map(|it| &it.row.student));
    let listed = by_name(students.iter().copied());
    let mut places = students
        .iter()
        .map(|it| by_id.get(&it.id).copied())
        .collect_vec();
    let mut in_doubt = Vec::new();
    for (own, student) in students.iter().enumerate() {
        let child = |place: &usize| &children[*place].row.student;
        let mut likely = namesakes(student, &known).collect_vec();
        likely.retain(|it| !has_other_ids(student, child(it)));
        let shares_an_id =
            |it: &usize| Who::of("", student).shares_an_id_with(&Who::of("", child(it)));
        let is_spelt_alike = |other: &Student| name_words(&other.name) == name_words(&student.name);
        let rivals = namesakes(student, &listed)
            .filter(|&it| it != own && !has_other_ids(student, students[it]))
            .collect_vec();
        let is_sure = likely.iter().any(shares_an_id);
        if is_sure {
            likely.retain(shares_an_id);
        } else if likely.iter().any(|it| is_spelt_alike(child(it))) {
            likely.retain(|it| is_spelt_alike(child(it)));
        }
        // Morgan Lee is no rival to Lee Morgan, where the earlier set has the name in that order.
        let has_a_rival = |place| {
            rivals
                .iter()
                .any(|&it| is_spelt_alike(students[it]) || !is_spelt_alike(child(place)))
        };
        match likely[..] {
            _ if places[own].is_some() => {}
            [] => {}
            [only] if places.contains(&Some(only)) => {}
            [ref only] if is_sure || !has_a_rival(only) => places[own] = Some(*only),
            _ => in_doubt.push(student.name.clone()),
        }
    }
    for ((student, score), place) in set.students.iter().zip(places) {
        let place = place.unwrap_or(children.len());
        if place == children.len() {
            let row = Row {
                class: String::new(),
                student: student.clone(),
                scores: HashMap::new(),
            };
            children.push(Child {
                ids: Vec::new(),
                row,
            });
        }
        children[place].learn(student);
        if !student.removed {
            children[place].row.scores.insert(index, score.clone());
        }
    }
    in_doubt.into_iter().unique().collect()
}

impl Child {
    fn learn(&mut self, student: &Student) {
        self.ids.extend(student.id);
        let known = &mut self.row.student;
        if student.former_names.contains(&known.name) {
            known.rename(&student.name);
        }
        for (heading, id) in &student.ids {
            known
                .ids
                .entry(heading.clone())
                .or_insert_with(|| id.clone());
        }
    }
}

/// Places in a list, by the words of each name that its students have had.
type ByName = HashMap<Vec<String>, Vec<usize>>;

fn by_name<'s>(students: impl Iterator<Item = &'s Student>) -> ByName {
    let names = students
        .enumerate()
        .flat_map(|(place, it)| keys(it).map(move |key| (key, place)));
    names.into_group_map()
}

fn namesakes<'n>(student: &'n Student, list: &'n ByName) -> impl Iterator<Item = usize> + 'n {
    keys(student)
        .filter_map(|key| list.get(&key))
        .flatten()
        .copied()
        .unique()
}

/// A student with no name is known by an email or an id.
fn keys(student: &Student) -> impl Iterator<Item = Vec<String>> {
    let ids = student.ids.values().filter(|_| student.name.is_empty());
    let names = student.names().filter(|name| !name.is_empty()).chain(ids);
    names.map(|name| name_words(name).into_iter().sorted().collect())
}

/// Moodle numbers its participants afresh for each assignment, so those are no ids.
fn has_other_ids(one: &Student, other: &Student) -> bool {
    let lasting = |student: &Student| {
        let mut student = student.clone();
        let number = participant_number(&student).map(|(id, _)| id.to_owned());
        student.ids.retain(|_, id| Some(&*id) != number.as_ref());
        Who::of("", &student)
    };
    lasting(one).has_other_ids_than(&lasting(other))
}
