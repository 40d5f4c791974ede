//! The syntax tree of HCL.

use indexmap::IndexMap;

use crate::system::Place;

/// The contents of a file or a block.
#[derive(Debug, Default)]
pub struct Body {
    pub attributes: IndexMap<String, Expr>,
    pub blocks: Vec<Block>,
}

impl Body {
    pub fn get(&self, name: &str) -> Option<&Expr> {
        self.attributes.get(name)
    }

    /// Takes the attributes of an override, and adds its blocks.
    pub fn overlay(&mut self, other: Self) {
        self.attributes.extend(other.attributes);
        self.blocks.extend(other.blocks);
    }
}

#[derive(Debug)]
pub struct Block {
    pub kind: String,
    pub labels: Vec<String>,
    pub body: Body,
    pub place: Place,
}

#[derive(Debug)]
pub enum Expr {
    Null,
    Bool(bool),
    Number(f64),
    Text(String),
    /// Parts that are joined into text.
    Template(Vec<Expr>),
    List(Vec<Expr>),
    Object(Vec<Entry>),
    /// `var.region`
    Reference(Box<Reference>),
    /// `f(x)[0].id`
    Traversal(Box<Expr>, Vec<Step>),
    Call(Box<Call>),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// The condition, and the results if it is true and false.
    Conditional(Box<[Expr; 3]>),
    For(Box<For>),
}

#[derive(Debug)]
pub struct Entry {
    pub key: Expr,
    pub value: Expr,
    pub line: u32,
}

#[derive(Debug)]
pub struct Reference {
    pub name: String,
    pub steps: Vec<Step>,
    pub place: Place,
}

#[derive(Debug)]
pub enum Step {
    Attribute(String),
    Index(Expr),
    Splat,
}

#[derive(Debug)]
pub struct Call {
    pub function: String,
    pub arguments: Vec<Expr>,
    /// The last argument is followed by `...`.
    pub is_expanded: bool,
}

/// `[for key_name, value_name in collection : value if condition]`, or with a `key`, an object.
#[derive(Debug)]
pub struct For {
    /// Empty if there is none.
    pub key_name: String,
    pub value_name: String,
    pub collection: Expr,
    pub key: Option<Expr>,
    pub value: Expr,
    /// The value is followed by `...`.
    pub is_grouped: bool,
    pub condition: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}
