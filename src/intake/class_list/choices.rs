//! What the teacher says of a list. Whatever is left out is worked out from the list itself.

#[derive(Default)]
pub struct Choices {
    pub tab: Option<String>,
    pub header: Option<HeaderRow>,
    /// Columns, each by its heading, letter or number. Their cells are joined in this order.
    pub names: Vec<String>,
    /// Columns of ids or emails.
    pub ids: Vec<String>,
}

#[derive(Clone, Copy)]
pub enum HeaderRow {
    Absent,
    /// As a spreadsheet or an editor numbers it.
    At(usize),
}
