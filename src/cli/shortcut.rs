//! The quick way through a long file of small boards.
//!
//! Nearly every line is punctuated like the one before. So once the real reader has accepted a
//! line, the lines that differ from it only in the order of their tiles are judged here, by
//! whether their invariant matches. Any other line goes back to the real reader.

use fifteen::{Board, Order};
use std::sync::LazyLock;

/// One bit a tile, and one left over for whatever is not a tile.
const MOST_CELLS: usize = 63;
/// Bytes are loaded eight at a time: up to two digits, and what follows them.
const WORD: usize = 8;
/// Each tile's place depends on the last one's length, so the processor is given several lines to overlap.
const LINES_AT_ONCE: usize = 3;
const NO_TILE: u8 = MOST_CELLS as u8;
/// No line is longer than this, shared among the lines that are read at once.
const REACH: usize = 2048;

/// Having a fixed length, it needs no bounds checks.
type Window = [u8; REACH + WORD];

/// The tile that each pair of bytes starts with.
static TILES: LazyLock<[u8; 1 << 16]> = LazyLock::new(|| {
    std::array::from_fn(|pair| match (pair as u16).to_le_bytes().map(|byte| byte ^ b'0') {
        [tens @ 0..10, units @ 0..10] => (10 * tens + units).min(NO_TILE),
        [units @ 0..10, _] => units,
        _ => NO_TILE,
    })
});

/// Text between two tiles, as the low bytes of a word.
#[derive(Clone, Copy, Default)]
struct Punctuation {
    bytes: u64,
    mask: u64,
    length: usize,
}

pub struct Layout {
    /// Of every line, since each holds the same numbers.
    pub length: usize,
    opening: Punctuation,
    after_tile: Vec<Punctuation>,
    /// Bit k is set if a gap at index k flips the verdict.
    flipping_gaps: u64,
    solvable_invariant: bool,
}

impl Layout {
    pub fn learn(line: &[u8], board: &Board, order: Order, solvable: bool) -> Option<Layout> {
        let (cells, cols) = (board.size().cells(), board.size().cols());
        if cells > MOST_CELLS || board.size().is_line() || !line.ends_with(b"\n") {
            return None;
        }
        let pieces = line.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
        let mut marks: Vec<Punctuation> =
            pieces.filter(|piece| !piece[0].is_ascii_digit()).map(Punctuation::of).collect::<Option<_>>()?;
        let opening = if line[0].is_ascii_digit() { Punctuation::default() } else { marks.remove(0) };
        let needs_row = order == Order::Rows && cols % 2 == 0;
        let flipping_gaps = (0..cells).map(|gap| u64::from(needs_row && gap / cols % 2 == 1) << gap).sum();
        let mut layout =
            Layout { length: line.len(), opening, after_tile: marks, flipping_gaps, solvable_invariant: false };
        (layout.after_tile.len() == cells).then_some(())?;
        layout.solvable_invariant = layout.invariants::<1>(&padded(line))?[0] == solvable;
        Some(layout)
    }

    /// Judges as many lines as fit the layout, and returns how many.
    pub fn judge_all(&self, bytes: &[u8], verdicts: &mut Vec<u8>) -> usize {
        verdicts.clear();
        let count = self.judge::<LINES_AT_ONCE>(bytes, verdicts);
        count + self.judge::<1>(&bytes[count * self.length..], verdicts)
    }

    fn judge<const N: usize>(&self, bytes: &[u8], verdicts: &mut Vec<u8>) -> usize {
        let mut count = 0;
        while let Some(invariants) = self.next::<N>(&bytes[count * self.length..]) {
            for invariant in invariants {
                // Both words are written at one length and then trimmed, which saves a branch.
                let solvable = usize::from(invariant == self.solvable_invariant);
                verdicts.extend_from_slice([b"unsolvable\n", b"solvable\n  "][solvable]);
                verdicts.truncate(verdicts.len() - 2 * solvable);
            }
            count += N;
        }
        count
    }

    #[inline(always)]
    fn next<const N: usize>(&self, bytes: &[u8]) -> Option<[bool; N]> {
        let mut short = None;
        self.invariants(bytes.first_chunk().unwrap_or_else(|| short.insert(padded(bytes))))
    }

    /// For the next N lines: the parity of the inversions, with the row term where one is needed.
    #[inline(always)]
    fn invariants<const N: usize>(&self, window: &Window) -> Option<[bool; N]> {
        let word_at = |at: usize| u64::from_le_bytes(std::array::from_fn(|byte| window[at % REACH + byte]));
        let tiles: &[u8; 1 << 16] = &TILES;
        let mut at: [usize; N] = std::array::from_fn(|line| line * self.length + self.opening.length);
        let (mut faults, mut seen, mut bigger_before) = (0, [0u64; N], [0u64; N]);
        let mut places = [[0u8; 256]; N];
        for (index, after) in self.after_tile.iter().enumerate() {
            for line in 0..N {
                let pair = word_at(at[line]) as u16;
                let tile = tiles[usize::from(pair)];
                at[line] += 1 + usize::from(((pair >> 8) as u8).is_ascii_digit());
                faults |= after.mismatch(word_at(at[line]));
                at[line] += after.length;
                // Only the parity of the bit counts matters, and XOR keeps that.
                bigger_before[line] ^= seen[line].wrapping_shr(tile.into());
                seen[line] |= 1u64.wrapping_shl(tile.into());
                places[line][usize::from(tile)] = index as u8;
            }
        }
        let every_tile = u64::MAX >> (u64::BITS as usize - self.after_tile.len());
        for line in 0..N {
            faults |= self.opening.mismatch(word_at(line * self.length)) | (seen[line] ^ every_tile);
            faults |= (at[line] ^ ((line + 1) * self.length)) as u64;
        }
        // As tile 0 the gap made an inversion with every tile before it, so those are taken off.
        let sum = |line: usize, gap: u8| {
            u64::from(bigger_before[line].count_ones()) ^ u64::from(gap) ^ (self.flipping_gaps >> gap)
        };
        (faults == 0).then(|| std::array::from_fn(|line| sum(line, places[line][0]) % 2 == 1))
    }
}

fn padded(bytes: &[u8]) -> Window {
    let mut window = [0; REACH + WORD];
    window[..bytes.len()].copy_from_slice(bytes);
    window
}

impl Punctuation {
    fn of(text: &[u8]) -> Option<Punctuation> {
        let plain = text.len() <= WORD - 2 && text.iter().all(|byte| b" \t,;/|[](){}\r\n".contains(byte));
        let bytes = text.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        plain.then(|| Punctuation { bytes, mask: (1 << (8 * text.len())) - 1, length: text.len() })
    }

    fn mismatch(self, word: u64) -> u64 {
        (word ^ self.bytes) & self.mask
    }
}
