//! What `compare` has to say, before it is laid out for a terminal or a page.

use fifteen::{Board, Order, Size};

pub const ORDERS: [Order; 2] = [Order::Rows, Order::Snake];
const WIDEST_DRAWN: usize = 12;

pub struct Section {
    pub heading: String,
    pub blocks: Vec<Block>,
}

pub enum Block {
    Text(String),
    /// Row order, and snake order.
    Sides([Side; 2]),
    /// The first row is the header.
    Table(Vec<Vec<String>>),
    /// For each of the gap's cells, row by row, whether a mix-up flips the verdict.
    Map(Vec<Vec<bool>>),
}

pub struct Side {
    pub order: Order,
    /// Drawn with its path.
    pub tray: Option<Board>,
    pub jump: Jump,
    pub lines: Vec<Line>,
}

/// The tiles that stand out in a side's tray and lists.
#[derive(Clone, Default)]
pub struct Jump {
    pub mover: Option<u32>,
    pub jumped: Vec<u32>,
}

pub enum Line {
    /// With its label.
    Fact(&'static str, String),
    List(&'static str, Vec<u32>),
}

impl Section {
    pub fn new(heading: impl Into<String>, blocks: Vec<Block>) -> Section {
        let heading = heading.into();
        Section { heading, blocks }
    }
}

impl Block {
    pub fn text(text: impl Into<String>) -> Block {
        Block::Text(text.into())
    }
}

impl Side {
    pub fn new(order: Order, lines: Vec<Line>) -> Side {
        Side {
            order,
            tray: None,
            jump: Jump::default(),
            lines,
        }
    }

    pub fn drawing(mut self, board: &Board) -> Side {
        if is_drawn(board.size()) {
            self.tray = Some(board.clone());
        }
        self
    }

    pub fn title(&self) -> &'static str {
        match self.order {
            Order::Rows => "Row order",
            Order::Snake => "Snake order",
        }
    }
}

pub fn is_drawn(size: Size) -> bool {
    size.rows() <= WIDEST_DRAWN && size.cols() <= WIDEST_DRAWN
}
