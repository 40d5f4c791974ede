//! Evaluates expressions. What cannot be decided keeps the references of every possible result.

use indexmap::IndexMap;

use super::{Context, Evaluator, functions};
use crate::terraform::{
    limits::{MAX_EVALUATION_DEPTH, MAX_NESTING, MAX_VALUE_SIZE},
    syntax::{Call, Entry, Expr, For, Operator},
    value::{Map, Value},
};

impl<'a> Evaluator<'a> {
    pub(super) fn evaluate(&mut self, expr: &'a Expr, context: &Context) -> Value {
        if !self.budget.spend(1) {
            return Value::unknown();
        }
        self.depth += 1;
        let value = (self.depth <= MAX_EVALUATION_DEPTH).then(|| self.compute(expr, context));
        self.depth -= 1;
        match value {
            Some(value) if value.size() <= MAX_VALUE_SIZE && value.depth() <= MAX_NESTING => {
                if matches!(value, Value::Text(_)) {
                    self.budget.spend(value.size() - 1);
                }
                value
            }
            _ => {
                self.warn(
                    "A value that this block uses is too large or deep, and was left unknown.",
                );
                Value::unknown()
            }
        }
    }

    fn compute(&mut self, expr: &'a Expr, context: &Context) -> Value {
        match expr {
            Expr::Null => Value::Null,
            Expr::Bool(value) => Value::Bool(*value),
            Expr::Number(number) => Value::Number(*number),
            Expr::Text(text) => text.as_str().into(),
            Expr::Template(parts) => self.template(parts, context),
            Expr::List(items) => Value::from_iter(self.all(items, context)),
            Expr::Object(entries) => self.object(entries, context),
            Expr::Reference(reference) => self.reference(reference, context),
            Expr::Traversal(start, steps) => {
                let start = self.evaluate(start, context);
                self.traverse(start, steps, context)
            }
            Expr::Call(call) => self.call(call, context),
            Expr::Not(operand) => truth(self.evaluate(operand, context).as_bool().map(|it| !it)),
            Expr::Binary(operator, operands) => binary(
                *operator,
                &self.visited(&operands[0], context),
                &self.visited(&operands[1], context),
            ),
            Expr::Conditional(parts) => self.conditional(parts, context),
            Expr::For(each) => self.comprehension(each, context),
        }
    }

    /// The value of an expression, after paying to visit all of it.
    fn visited(&mut self, expr: &'a Expr, context: &Context) -> Value {
        let value = self.evaluate(expr, context);
        if self.budget.spend(value.size()) { value } else { Value::unknown() }
    }

    fn all(&mut self, exprs: &'a [Expr], context: &Context) -> Vec<Value> {
        let budget = self.budget;
        exprs
            .iter()
            .take_while(|_| !budget.is_spent())
            .map(|it| self.evaluate(it, context))
            .collect()
    }

    /// The keys and elements to loop over. Each costs a copy of the context.
    pub(super) fn entries(
        &mut self,
        collection: &'a Expr,
        context: &Context,
    ) -> Vec<(Value, Value)> {
        let entries = self.evaluate(collection, context).entries();
        let steps = entries.len() * (2 + context.bindings.len());
        if self.budget.spend(steps) { entries } else { Vec::new() }
    }

    pub(super) fn either(&mut self, a: Value, b: Value) -> Value {
        if self.budget.spend(a.size() + b.size()) { a.either(b) } else { Value::unknown() }
    }

    fn template(&mut self, parts: &'a [Expr], context: &Context) -> Value {
        let mut text = String::new();
        for part in parts {
            text.push_str(&self.visited(part, context).render());
        }
        text.into()
    }

    fn object(&mut self, entries: &'a [Entry], context: &Context) -> Value {
        let mut map = Map::new();
        for Entry { key, value, .. } in entries {
            map.insert(self.visited(key, context).render().into(), self.evaluate(value, context));
        }
        map.into()
    }

    fn conditional(&mut self, [condition, yes, no]: &'a [Expr; 3], context: &Context) -> Value {
        match self.evaluate(condition, context).as_bool() {
            Some(holds) => self.evaluate(if holds { yes } else { no }, context),
            None => {
                let (yes, no) = (self.evaluate(yes, context), self.evaluate(no, context));
                self.either(yes, no)
            }
        }
    }

    fn comprehension(&mut self, each: &'a For, context: &Context) -> Value {
        let (mut list, mut groups) = (Vec::new(), IndexMap::<_, Vec<Value>>::new());
        for (key, value) in self.entries(&each.collection, context) {
            let inner = context.with(&each.key_name, key).with(&each.value_name, value);
            let holds = each.condition.as_ref().and_then(|it| self.evaluate(it, &inner).as_bool());
            if holds == Some(false) {
                continue;
            }
            let results = match &each.key {
                Some(key) => groups.entry(self.visited(key, &inner).render().into()).or_default(),
                None => &mut list,
            };
            results.push(self.evaluate(&each.value, &inner));
        }
        if each.key.is_none() {
            return Value::from_iter(list);
        }
        let mut combined = |values: Vec<Value>| {
            if each.is_grouped {
                return Value::from_iter(values);
            }
            values.into_iter().reduce(|a, b| self.either(a, b)).unwrap_or(Value::Missing)
        };
        Map::from_iter(groups.into_iter().map(|(key, values)| (key, combined(values)))).into()
    }

    fn call(&mut self, call: &'a Call, context: &Context) -> Value {
        let mut arguments = self.all(&call.arguments, context);
        if let Some(last) = arguments.pop_if(|_| call.is_expanded) {
            self.budget.spend(last.size());
            arguments.extend(last.elements());
        }
        match (call.function.as_str(), &arguments[..]) {
            ("lookup", [map, key, default @ ..]) => match self.index(map.clone(), key) {
                Value::Missing => default.first().cloned().unwrap_or(Value::Missing),
                found => found,
            },
            ("element", [list, index]) => {
                let wrapped = match (list, index.as_number()) {
                    (Value::List(list), Some(index)) => {
                        Value::Number(index % list.items.len() as f64)
                    }
                    _ => index.clone(),
                };
                self.index(list.clone(), &wrapped)
            }
            _ if !self.budget.spend(arguments.iter().map(Value::size).sum()) => Value::unknown(),
            (name, _) => functions::apply(name, &arguments)
                .unwrap_or_else(|| Value::derived_from(&arguments)),
        }
    }
}

fn truth(value: Option<bool>) -> Value {
    value.map_or_else(Value::unknown, Value::Bool)
}

fn binary(operator: Operator, left: &Value, right: &Value) -> Value {
    let numbers = left.as_number().zip(right.as_number());
    let compare = |holds: fn(&f64, &f64) -> bool| truth(numbers.map(|(a, b)| holds(&a, &b)));
    let compute = |result: fn(f64, f64) -> f64| {
        numbers.map_or_else(Value::unknown, |(a, b)| Value::Number(result(a, b)))
    };
    // One operand may decide `&&` or `||`, whatever the other is.
    let logic = |deciding: bool| match [left.as_bool(), right.as_bool()] {
        both if both.contains(&Some(deciding)) => Value::Bool(deciding),
        [a, b] => truth(a.and(b)),
    };
    match operator {
        Operator::Or => logic(true),
        Operator::And => logic(false),
        Operator::Equal => truth(equal(left, right)),
        Operator::NotEqual => truth(equal(left, right).map(|it| !it)),
        Operator::Less => compare(f64::lt),
        Operator::LessOrEqual => compare(f64::le),
        Operator::Greater => compare(f64::gt),
        Operator::GreaterOrEqual => compare(f64::ge),
        Operator::Add => compute(|a, b| a + b),
        Operator::Subtract => compute(|a, b| a - b),
        Operator::Multiply => compute(|a, b| a * b),
        Operator::Divide => compute(|a, b| a / b),
        Operator::Remainder => compute(|a, b| a % b),
    }
}

fn equal(left: &Value, right: &Value) -> Option<bool> {
    // A variable's declared type would have converted `"1"` or `"true"`.
    (left.is_known() && right.is_known()).then(|| left.render() == right.render())
}
