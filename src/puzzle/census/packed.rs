//! An order of the tiles, as the numbers from 0 in four bits each, with the first lowest.

pub const MOST_TILES: usize = 11;

const IN_ORDER: u64 = 0xfedc_ba98_7654_3210;
/// Shifted to an entry, it has a 1 in every later one.
const LATER_ONES: u64 = 0x1111_1111_1111_1110;

pub fn entry(list: u64, place: usize) -> u64 {
    list >> (4 * place) & 15
}

fn bits_before(place: usize) -> u64 {
    (1 << (4 * place)) - 1
}

fn without(list: u64, place: usize) -> u64 {
    let before = bits_before(place);
    (list & before) | (list >> 4 & !before)
}

fn with(list: u64, place: usize, entry: u64) -> u64 {
    let before = bits_before(place);
    (list & before) | entry << (4 * place) | (list & !before) << 4
}

pub fn moved(order: u64, from: usize, to: usize) -> u64 {
    with(without(order, from), to, entry(order, from))
}

/// The order's place in the dictionary.
pub fn rank(order: u64, tiles: usize) -> usize {
    // For each number, how many smaller ones are still unused.
    let mut smaller = IN_ORDER;
    let mut rank = 0;
    for place in 0..tiles {
        let tile = entry(order, place) as usize;
        rank = rank * (tiles - place) + entry(smaller, tile) as usize;
        smaller -= LATER_ONES << (4 * tile);
    }
    rank
}

pub fn unrank(rank: usize, tiles: usize) -> u64 {
    let mut rest = rank as u32;
    let mut digits = [0; MOST_TILES];
    for base in 1..=MOST_TILES {
        digits[base - 1] = rest % base as u32;
        rest /= base as u32;
    }
    let mut unused = IN_ORDER;
    let mut order = 0;
    for place in 0..tiles {
        let digit = digits[tiles - 1 - place] as usize;
        order |= entry(unused, digit) << (4 * place);
        unused = without(unused, digit);
    }
    order
}
