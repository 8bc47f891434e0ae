//! Reads formulas by recursive descent, and makes their gates on the way.

use super::{
    FormulaError, Formulas, MAX_GATES, MAX_NAMES, Signal, Source,
    tokens::{Token, Tokens},
};
use crate::circuit::kit::Logic;

/// The operators, from the one that binds least to the one that binds most.
const PRECEDENCE: [Logic; 3] = [Logic::Or, Logic::Xor, Logic::And];
/// The most brackets that may be open at once. The limit keeps the recursion within the stack.
const MAX_OPEN_BRACKETS: usize = 200;

type Result<T> = std::result::Result<T, FormulaError>;

struct Definition<'a> {
    name: &'a str,
    /// What follows the equals sign.
    expression: Tokens<'a>,
    state: State,
}

/// A formula is read when it is first needed, so it may use the name of a later one.
#[derive(Clone, Copy)]
enum State {
    Unread,
    BeingRead,
    Read(Signal),
}

#[derive(Default)]
struct Parser<'a> {
    definitions: Vec<Definition<'a>>,
    formulas: Formulas,
    operators: usize,
    open_brackets: usize,
}

pub fn parse(text: &str) -> Result<Formulas> {
    let text = text.trim_start_matches('\u{feff}');
    let lines = text.split(['\n', '\r', ';']).filter(|line| !line.trim().is_empty());
    let mut parser = Parser::default();
    for (index, line) in lines.enumerate() {
        parser.define(Tokens::new(index, line)?)?;
        parser.formulas.lines.push(line.split_whitespace().collect::<Vec<_>>().join(" "));
    }
    if parser.definitions.is_empty() {
        return Err(Tokens::new(0, "")?.error("write a formula, such as `lamp = a and not b`"));
    }
    for index in 0..parser.definitions.len() {
        let signal = parser.result_of(index)?;
        parser.formulas.outputs.push((parser.definitions[index].name.into(), signal));
    }
    Ok(parser.formulas)
}

impl<'a> Parser<'a> {
    /// Reads `name =`, and keeps the rest for later.
    fn define(&mut self, mut tokens: Tokens<'a>) -> Result<()> {
        const FORM: &str = "a formula starts with a name and `=`, as in `lamp = a and b`";
        let Token::Name(name) = tokens.current else { return Err(tokens.error(FORM)) };
        if self.definitions.iter().any(|earlier| earlier.name == name) {
            return Err(tokens.error(format!("`{name}` already has a formula")));
        }
        if self.definitions.len() == MAX_NAMES {
            return Err(tokens.error(format!("a circuit has at most {MAX_NAMES} outputs")));
        }
        tokens.advance()?;
        if tokens.current != Token::Equals {
            return Err(tokens.error(FORM));
        }
        tokens.advance()?;
        self.definitions.push(Definition { name, expression: tokens, state: State::Unread });
        Ok(())
    }

    /// The signal of the formula with this index, which is read now unless it has been already.
    fn result_of(&mut self, index: usize) -> Result<Signal> {
        if let State::Read(signal) = self.definitions[index].state {
            return Ok(signal);
        }
        self.definitions[index].state = State::BeingRead;
        let mut tokens = self.definitions[index].expression.clone();
        let signal = self.expression(&mut tokens, &PRECEDENCE)?;
        match tokens.current {
            Token::End => {}
            Token::Close => return Err(tokens.error("this bracket closes nothing")),
            _ => return Err(missing_operator(&tokens)),
        }
        self.definitions[index].state = State::Read(signal);
        Ok(signal)
    }

    /// Reads terms that are joined by the first of the `operators`. A term has only the others.
    fn expression(&mut self, tokens: &mut Tokens<'a>, operators: &[Logic]) -> Result<Signal> {
        let Some((&logic, tighter)) = operators.split_first() else { return self.negation(tokens) };
        let mut result = self.expression(tokens, tighter)?;
        while tokens.current == Token::Operator(logic) {
            self.pass_operator(tokens)?;
            let term = self.expression(tokens, tighter)?;
            result = self.gate(logic, result, term);
        }
        Ok(result)
    }

    fn negation(&mut self, tokens: &mut Tokens<'a>) -> Result<Signal> {
        let mut is_negated = false;
        while tokens.current == Token::Not {
            self.pass_operator(tokens)?;
            is_negated = !is_negated;
        }
        let signal = match tokens.current {
            Token::Name(name) => self.named(name, tokens)?,
            Token::Open => self.bracketed(tokens)?,
            Token::End => return Err(tokens.error("the formula ends where a name should follow")),
            _ => return Err(tokens.error("expected a name, `not` or `(`")),
        };
        tokens.advance()?;
        Ok(if is_negated { self.signal(Source::Not(signal)) } else { signal })
    }

    /// Reads from an opening bracket up to its closing bracket.
    fn bracketed(&mut self, tokens: &mut Tokens<'a>) -> Result<Signal> {
        if self.open_brackets == MAX_OPEN_BRACKETS {
            return Err(tokens.error(format!("at most {MAX_OPEN_BRACKETS} brackets can be open")));
        }
        let opening = tokens.clone();
        self.open_brackets += 1;
        tokens.advance()?;
        let signal = self.expression(tokens, &PRECEDENCE)?;
        self.open_brackets -= 1;
        match tokens.current {
            Token::Close => Ok(signal),
            Token::End => Err(opening.error("this bracket is never closed")),
            _ => Err(missing_operator(tokens)),
        }
    }

    /// The signal of a formula's name, or else of an input.
    fn named(&mut self, name: &str, tokens: &Tokens) -> Result<Signal> {
        if let Some(index) = self.definitions.iter().position(|it| it.name == name) {
            if let State::BeingRead = self.definitions[index].state {
                return Err(tokens.error(format!("`{name}` depends on itself")));
            }
            return self.result_of(index);
        }
        let inputs = &mut self.formulas.inputs;
        if let Some(index) = inputs.iter().position(|input| input == name) {
            return Ok(self.signal(Source::Input(index)));
        }
        if inputs.len() == MAX_NAMES {
            return Err(tokens.error(format!("a circuit has at most {MAX_NAMES} inputs")));
        }
        let index = inputs.len();
        inputs.push(name.into());
        Ok(self.signal(Source::Input(index)))
    }

    /// Moves past an operator, and counts it as a gate.
    fn pass_operator(&mut self, tokens: &mut Tokens) -> Result<()> {
        if self.operators == MAX_GATES {
            let why = format!("a circuit has at most {MAX_GATES} gates, and this is one more");
            return Err(tokens.error(why));
        }
        self.operators += 1;
        tokens.advance()
    }

    /// A gate's signal. The kit does `a and not b` with one part.
    fn gate(&mut self, logic: Logic, left: Signal, right: Signal) -> Signal {
        let sources = &self.formulas.sources;
        let source = match (logic, sources[left], sources[right]) {
            (Logic::And, _, Source::Not(blocker)) => Source::Gate(Logic::AndNot, left, blocker),
            (Logic::And, Source::Not(blocker), _) => Source::Gate(Logic::AndNot, right, blocker),
            _ => Source::Gate(logic, left.min(right), left.max(right)),
        };
        self.signal(source)
    }

    /// The signal that comes from `source`, which is added unless it is there already.
    fn signal(&mut self, source: Source) -> Signal {
        let sources = &mut self.formulas.sources;
        if let Some(signal) = sources.iter().position(|&known| known == source) {
            return signal;
        }
        sources.push(source);
        sources.len() - 1
    }
}

fn missing_operator(tokens: &Tokens) -> FormulaError {
    tokens.error("expected `and`, `or` or `xor`")
}
