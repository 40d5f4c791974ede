//! Expressions.

use super::{Fault, Parsed, Parser, short};
use crate::terraform::syntax::{Call, Entry, Expr, For, Operator, Reference, Step};

/// With their precedence. A token comes before any that starts it.
const OPERATORS: [(&str, Operator, u8); 13] = [
    ("||", Operator::Or, 1),
    ("&&", Operator::And, 2),
    ("==", Operator::Equal, 3),
    ("!=", Operator::NotEqual, 3),
    ("<=", Operator::LessOrEqual, 4),
    (">=", Operator::GreaterOrEqual, 4),
    ("<", Operator::Less, 4),
    (">", Operator::Greater, 4),
    ("+", Operator::Add, 5),
    ("-", Operator::Subtract, 5),
    ("*", Operator::Multiply, 6),
    ("/", Operator::Divide, 6),
    ("%", Operator::Remainder, 6),
];

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        let first = self.binary(0)?;
        if !self.eat("?") {
            return Ok(first);
        }
        self.nested(self.spans_lines, |parser| {
            let yes = parser.expression()?;
            parser.expect(":")?;
            Ok(Expr::Conditional(Box::new([first, yes, parser.expression()?])))
        })
    }

    /// Operands that are joined by operators of a precedence above `floor`.
    fn binary(&mut self, floor: u8) -> Parsed<Expr> {
        let depth = self.depth;
        let mut left = self.unary()?;
        loop {
            self.skip_spaces();
            let next = OPERATORS.iter().find(|(token, ..)| self.rest().starts_with(token));
            let Some(&(token, operator, precedence)) = next.filter(|it| it.2 > floor) else {
                self.depth = depth;
                return Ok(left);
            };
            self.at += token.len();
            // Each operator of a chain makes the tree one level deeper.
            self.descend()?;
            left = Expr::Binary(operator, Box::new([left, self.binary(precedence)?]));
        }
    }

    fn unary(&mut self) -> Parsed<Expr> {
        self.count_term()?;
        if self.eat("!") {
            return Ok(Expr::Not(Box::new(self.nested(self.spans_lines, Self::unary)?)));
        }
        if self.eat("-") {
            let operand = self.nested(self.spans_lines, Self::unary)?;
            return Ok(Expr::Binary(Operator::Subtract, Box::new([Expr::Number(0.0), operand])));
        }
        let term = self.term()?;
        let steps = self.steps()?;
        Ok(match term {
            _ if steps.is_empty() => term,
            Expr::Reference(mut reference) => {
                reference.steps.extend(steps);
                Expr::Reference(reference)
            }
            _ => Expr::Traversal(Box::new(term), steps),
        })
    }

    fn term(&mut self) -> Parsed<Expr> {
        if self.eat_here("\"") {
            self.quoted()
        } else if self.eat_here("<<") {
            self.heredoc()
        } else if self.eat_here("(") {
            self.enclosed(")")
        } else if self.eat_here("[") {
            self.nested(true, Self::list)
        } else if self.eat_here("{") {
            self.nested(true, Self::object)
        } else if self.rest().starts_with(|c: char| c.is_ascii_digit()) {
            self.number()
        } else {
            self.named()
        }
    }

    fn enclosed(&mut self, end: &'static str) -> Parsed<Expr> {
        self.nested(true, |parser| {
            let inner = parser.expression()?;
            parser.expect(end)?;
            Ok(inner)
        })
    }

    fn number(&mut self) -> Parsed<Expr> {
        let start = self.at;
        self.take_while(|c| c.is_ascii_digit());
        for mark in [".", "e", "E", "e+", "E+", "e-", "E-"] {
            let after = self.rest().strip_prefix(mark);
            if after.is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit())) {
                self.at += mark.len();
                self.take_while(|c| c.is_ascii_digit());
            }
        }
        self.text[start..self.at].parse().map(Expr::Number).map_err(|_| Fault::Expected("a number"))
    }

    /// A keyword, a call or the start of a reference.
    fn named(&mut self) -> Parsed<Expr> {
        let place = self.place();
        let mut name = short(self.identifier().ok_or(Fault::Expected("a value"))?)?;
        while self.eat_here("::") {
            name = short(&format!("{name}::{}", self.name()?))?;
        }
        Ok(match name.as_str() {
            "null" => Expr::Null,
            "true" => Expr::Bool(true),
            "false" => Expr::Bool(false),
            _ if self.eat("(") => self.nested(true, |parser| parser.call(name))?,
            _ => Expr::Reference(Box::new(Reference { name, steps: Vec::new(), place })),
        })
    }

    fn steps(&mut self) -> Parsed<Vec<Step>> {
        let mut steps = Vec::new();
        loop {
            steps.push(if self.eat("[*]") || self.eat(".*") {
                Step::Splat
            } else if self.eat("[") {
                Step::Index(self.enclosed("]")?)
            } else if self.rest().starts_with("...") || !self.eat(".") {
                return Ok(steps);
            } else if let Ok(index) = self.take_while(|c| c.is_ascii_digit()).parse() {
                Step::Index(Expr::Number(index))
            } else {
                Step::Attribute(self.name()?)
            });
            self.count_term()?;
        }
    }

    fn call(&mut self, function: String) -> Parsed<Expr> {
        let mut call = Call { function, arguments: Vec::new(), is_expanded: false };
        while !self.eat(")") {
            call.arguments.push(self.expression()?);
            call.is_expanded = self.eat("...");
            if !self.eat(",") {
                self.expect(")")?;
                break;
            }
        }
        Ok(Expr::Call(Box::new(call)))
    }

    fn list(&mut self) -> Parsed<Expr> {
        if self.eat_keyword("for") {
            return self.comprehension("]");
        }
        let mut items = Vec::new();
        while !self.eat("]") {
            items.push(self.expression()?);
            if !self.eat(",") {
                self.expect("]")?;
                break;
            }
        }
        Ok(Expr::List(items))
    }

    fn object(&mut self) -> Parsed<Expr> {
        if self.eat_keyword("for") {
            return self.comprehension("}");
        }
        // JSON may break a line anywhere.
        self.spans_lines = self.file.ends_with(".json");
        let mut entries = Vec::new();
        loop {
            self.skip_lines();
            if self.eat("}") {
                return Ok(Expr::Object(entries));
            }
            let (line, is_bare) = (self.line(), !self.rest().starts_with(['(', '"']));
            let key = match self.expression()? {
                Expr::Reference(key) if is_bare && key.steps.is_empty() => Expr::Text(key.name),
                key => key,
            };
            if !self.eat(":") {
                self.expect("=")?;
            }
            entries.push(Entry { key, value: self.expression()?, line });
            self.eat(",");
        }
    }

    /// What follows `for`, up to the end of the collection.
    pub(super) fn for_header(&mut self) -> Parsed<Box<For>> {
        let first = self.name()?;
        let (key_name, value_name) =
            if self.eat(",") { (first, self.name()?) } else { (String::new(), first) };
        self.expect("in")?;
        Ok(Box::new(For {
            key_name,
            value_name,
            collection: self.expression()?,
            key: None,
            value: Expr::Null,
            is_grouped: false,
            condition: None,
        }))
    }

    fn comprehension(&mut self, end: &'static str) -> Parsed<Expr> {
        let mut each = self.for_header()?;
        self.expect(":")?;
        if end == "}" {
            each.key = Some(self.expression()?);
            self.expect("=>")?;
        }
        each.value = self.expression()?;
        each.is_grouped = self.eat("...");
        if self.eat_keyword("if") {
            each.condition = Some(self.expression()?);
        }
        self.expect(end)?;
        Ok(Expr::For(each))
    }
}
