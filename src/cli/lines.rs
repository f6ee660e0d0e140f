//! One board a line, in constant memory.

use super::boards::{BoardArgs, Setting};
use super::shortcut::LinePattern;
use super::terminal;
use crate::base::words::counted;
use crate::base::{Diagnostic, store, text};
use anyhow::{Context, Result, ensure};
use fifteen::Board;
use serde::Serialize;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

const LONGEST_LINE: u64 = 64 * store::MIB;
const MOST_MESSAGES: usize = 100;
const BUFFER: usize = 1 << 18;

type Output = BufWriter<io::StdoutLock<'static>>;

pub struct Lines {
    reader: BufReader<Box<dyn Read>>,
    setting: Setting,
    name: String,
    /// The line last read, with its ending.
    line: Vec<u8>,
    line_number: usize,
    invalid_lines: usize,
    /// The last board's goal, which serves for as long as the size stays the same.
    goal: Option<Board>,
}

pub enum InputLine {
    /// A blank line or a comment.
    Nothing,
    Invalid,
    /// A board and its goal.
    Board(Board, Board),
}

impl Lines {
    pub fn open(args: &BoardArgs) -> Result<Lines> {
        let setting = args.setting()?;
        let (name, source) = args.source()?;
        let decoded: Box<dyn Read> = Box::new(text::stream(source));
        let reader = BufReader::with_capacity(BUFFER, decoded);
        Ok(Lines {
            reader,
            setting,
            name,
            line: Vec::new(),
            line_number: 0,
            invalid_lines: 0,
            goal: None,
        })
    }

    pub fn read(&mut self) -> Result<Option<InputLine>> {
        if !self.take_line()? {
            return Ok(None);
        }
        let text = String::from_utf8_lossy(&self.line);
        if text.trim().is_empty() || text.trim_start().starts_with('#') {
            return Ok(Some(InputLine::Nothing));
        }
        let board = self.setting.board(&text);
        match board.and_then(|board| self.with_goal(board)) {
            Ok(line) => Ok(Some(line)),
            Err(error) => {
                self.report(&error);
                Ok(Some(InputLine::Invalid))
            }
        }
    }

    fn with_goal(&mut self, board: Board) -> Result<InputLine> {
        let goal = match self.goal.take() {
            Some(goal) if goal.size() == board.size() => goal,
            _ => self.setting.goal(board.size())?,
        };
        self.goal = Some(goal.clone());
        Ok(InputLine::Board(board, goal))
    }

    fn report(&mut self, error: &anyhow::Error) {
        self.invalid_lines += 1;
        if self.invalid_lines <= MOST_MESSAGES {
            terminal::error(Diagnostic::line(&self.name, self.line_number, error));
        }
    }

    /// Fills `line`, up to and with its LF, CRLF or CR. False at the end of the input.
    fn take_line(&mut self) -> Result<bool> {
        let after_return = self.line.ends_with(b"\r");
        self.line.clear();
        if after_return && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        self.line_number += 1;
        loop {
            let bytes = self
                .reader
                .fill_buf()
                .with_context(|| format!("cannot read {}", self.name))?;
            let end = end_of_line(bytes);
            let length = end.unwrap_or(bytes.len());
            self.line.extend_from_slice(&bytes[..length]);
            self.reader.consume(length);
            if end.is_some() || length == 0 {
                return Ok(!self.line.is_empty());
            }
            if self.line.len() as u64 > LONGEST_LINE {
                return Err(self.too_long().into());
            }
        }
    }

    fn too_long(&self) -> Diagnostic {
        let message = format!("longer than the limit of {} MiB", LONGEST_LINE / store::MIB);
        Diagnostic::line(&self.name, self.line_number, message).advice("put one board on each line")
    }

    /// Gives the verdicts on as many of the next lines as are written like the one just read,
    /// whose board is given.
    fn judge_alike(&mut self, board: &Board, solvable: bool, verdicts: &mut Vec<u8>) {
        verdicts.clear();
        let order = self.setting.order;
        if let Some(pattern) = LinePattern::learn(&self.line, board, order, solvable) {
            let count = pattern.judge_all(self.reader.buffer(), verdicts);
            self.reader.consume(count * pattern.length);
            self.line_number += count;
        }
    }

    pub fn finish(self) -> Result<()> {
        let invalid = counted(self.invalid_lines, "line");
        ensure!(
            self.invalid_lines == 0,
            "{}: {invalid} could not be read",
            self.name
        );
        Ok(())
    }
}

/// The place just after the first line ending.
fn end_of_line(bytes: &[u8]) -> Option<usize> {
    let at = bytes
        .iter()
        .position(|byte| matches!(byte, b'\n' | b'\r'))?;
    if bytes[at..].starts_with(b"\r\n") {
        Some(at + 2)
    } else {
        Some(at + 1)
    }
}

/// Writes one line for each that is read. `answer` may go on to answer later lines too.
fn stream(
    args: &BoardArgs,
    if_invalid: &str,
    mut answer: impl FnMut(&Board, &Board, &mut Lines, &mut Output) -> Result<()>,
) -> Result<bool> {
    let mut lines = Lines::open(args)?;
    let mut out = BufWriter::with_capacity(BUFFER, io::stdout().lock());
    while let Some(line) = lines.read()? {
        match line {
            InputLine::Nothing => {}
            InputLine::Invalid => writeln!(out, "{if_invalid}")?,
            InputLine::Board(board, goal) => answer(&board, &goal, &mut lines, &mut out)?,
        }
        // A program that asks one line at a time must get its answer before it asks again.
        if lines.reader.buffer().is_empty() {
            out.flush()?;
        }
    }
    out.flush()?;
    lines.finish()?;
    Ok(true)
}

/// `describe` is given a board and its goal.
pub fn each(args: &BoardArgs, describe: impl Fn(&Board, &Board) -> String) -> Result<bool> {
    stream(args, "invalid", |board, goal, _, out| {
        Ok(writeln!(out, "{}", describe(board, goal))?)
    })
}

pub fn each_as_json<T: Serialize>(
    args: &BoardArgs,
    describe: fn(&Board, &Board) -> T,
) -> Result<bool> {
    stream(args, r#"{"solvable":null}"#, |board, goal, _, out| {
        serde_json::to_writer(&mut *out, &describe(board, goal)).map_err(io::Error::from)?;
        Ok(out.write_all(b"\n")?)
    })
}

pub fn check(args: &BoardArgs) -> Result<bool> {
    let mut verdicts = Vec::new();
    stream(args, "invalid", |board, goal, lines, out| {
        let solvable = board.can_reach(goal);
        let verdict = if solvable {
            "solvable\n"
        } else {
            "unsolvable\n"
        };
        out.write_all(verdict.as_bytes())?;
        lines.judge_alike(board, solvable, &mut verdicts);
        Ok(out.write_all(&verdicts)?)
    })
}
