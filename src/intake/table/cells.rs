//! The cells of a row, end to end. A `String` each would take ten times the memory of the file.

#[derive(Clone, Default, PartialEq)]
pub struct Cells {
    text: Box<str>,
    /// No file that is read comes near 4 GiB.
    ends: Box<[u32]>,
}

impl Cells {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Empty past the end of the row.
    pub fn get(&self, index: usize) -> &str {
        let Some(&end) = self.ends.get(index) else {
            return "";
        };
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..end as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }
}

impl<T: AsRef<str>> FromIterator<T> for Cells {
    fn from_iter<I: IntoIterator<Item = T>>(cells: I) -> Cells {
        let mut text = String::new();
        let mut ends = Vec::new();
        for cell in cells {
            text += cell.as_ref();
            ends.push(text.len() as u32);
        }
        // Copied, since shrinking in place would give no memory back.
        Cells {
            text: text.as_str().into(),
            ends: ends.as_slice().into(),
        }
    }
}
