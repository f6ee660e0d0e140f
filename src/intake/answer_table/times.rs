//! Which column says when each row was handed in.

use crate::base::words::joined;
use crate::intake::headings::{Role, role};
use crate::intake::table::Row;
use crate::intake::{Calendar, Moment};
use itertools::Itertools;

pub struct TimeColumns {
    /// Every column that holds timestamps, or is headed as if it did.
    pub all: Vec<usize>,
    /// One timestamp, or a date and a time of day.
    chosen: Vec<usize>,
}

impl TimeColumns {
    pub fn find(
        header: &Row,
        candidates: &[usize],
        sample: &[&Row],
        calendar: &Calendar,
    ) -> TimeColumns {
        let is_headed = |&column: &usize| role(header.cell(column)) == Some(Role::Time);
        let is_stamped = |&column: &usize| holds_timestamps(&[column], sample);
        let headed = candidates.iter().copied().filter(is_headed).collect_vec();
        let stamped = candidates.iter().copied().filter(is_stamped).collect_vec();
        let both = stamped.iter().copied().filter(is_headed).collect_vec();

        let chosen = if let Some(column) = completion(&both, sample, calendar) {
            vec![column]
        } else if holds_timestamps(&headed, sample) {
            headed.clone()
        } else if let Some(column) = completion(&stamped, sample, calendar) {
            vec![column]
        } else if let Some(pair) = date_and_time(candidates, sample) {
            pair.to_vec()
        } else {
            headed.clone()
        };
        let all = [headed, stamped, chosen.clone()].concat();
        TimeColumns { all, chosen }
    }

    pub fn stamp(&self, row: &Row) -> String {
        stamp(&self.chosen, row)
    }
}

fn stamp(columns: &[usize], row: &Row) -> String {
    joined(columns.iter().map(|&column| row.cell(column)), " ")
}

fn holds_timestamps(columns: &[usize], sample: &[&Row]) -> bool {
    const ENOUGH_TO_TELL: usize = 12;
    let stamps = sample.iter().map(|row| stamp(columns, row));
    let stamps = stamps.filter(|stamp| !stamp.is_empty());
    let stamps = stamps.take(ENOUGH_TO_TELL).collect_vec();
    let readable = stamps.iter().filter(|it| Moment::is_timestamp(it)).count();
    readable > 0 && 2 * readable >= stamps.len()
}

/// Two neighbouring columns that make a timestamp between them.
fn date_and_time<'a>(candidates: &'a [usize], sample: &[&Row]) -> Option<&'a [usize]> {
    let mut pairs = candidates.windows(2);
    pairs.find(|pair| pair[0] + 1 == pair[1] && holds_timestamps(pair, sample))
}

/// Of a start and an end, the end. A deadline is the same in every row, and is neither.
fn completion(columns: &[usize], sample: &[&Row], calendar: &Calendar) -> Option<usize> {
    let cells = |column: usize| sample.iter().map(move |row| row.cell(column));
    let [first, second, ..] = *columns else {
        return columns.first().copied();
    };
    let is_deadline = second > first + 1 && cells(second).all_equal() && !cells(first).all_equal();
    let times = |column| calendar.read_column(&cells(column).collect_vec());
    let pairs = times(first).into_iter().zip(times(second));
    let orders = pairs.filter_map(|(one, other)| Some(one?.at.cmp(&other?.at) as i32));
    let first_is_mostly_later = orders.sum::<i32>() > 0;
    if is_deadline || first_is_mostly_later {
        Some(first)
    } else {
        Some(second)
    }
}
