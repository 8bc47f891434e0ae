//! Cutting a formula into words and signs.

use std::ops::Range;

use super::FormulaError;
use crate::circuit::kit::Logic;

/// The most characters in a name.
const MAX_NAME: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Name(&'a str),
    Not,
    Operator(Logic),
    Open,
    Close,
    Equals,
    End,
}

/// One formula, and how far it has been read.
#[derive(Clone)]
pub struct Tokens<'a> {
    /// The formula's index among the others.
    index: usize,
    line: &'a str,
    pub current: Token<'a>,
    /// The bytes of the current token.
    span: Range<usize>,
}

impl<'a> Tokens<'a> {
    pub fn new(index: usize, line: &'a str) -> Result<Self, FormulaError> {
        let mut tokens = Self { index, line, current: Token::End, span: 0..0 };
        tokens.advance()?;
        Ok(tokens)
    }

    /// Moves on to the next token.
    pub fn advance(&mut self) -> Result<(), FormulaError> {
        let rest = self.line[self.span.end..].trim_start();
        let start = self.line.len() - rest.len();
        let word_length = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
        let sign_length = rest.chars().next().map_or(0, char::len_utf8);
        self.span = start..start + word_length.max(sign_length);
        self.current = token(&self.line[self.span.clone()]).map_err(|why| self.error(why))?;
        Ok(())
    }

    /// An error that points at the current token.
    pub fn error(&self, why: impl Into<String>) -> FormulaError {
        FormulaError::new(self.index, self.line, self.span.clone(), why.into())
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn token(text: &str) -> Result<Token<'_>, String> {
    let spelt_out = |word: &str| Err(format!("write `{word}` in place of `{text}`"));
    match text.to_ascii_lowercase().as_str() {
        "" => Ok(Token::End),
        "=" => Ok(Token::Equals),
        "(" => Ok(Token::Open),
        ")" => Ok(Token::Close),
        "not" => Ok(Token::Not),
        "and" => Ok(Token::Operator(Logic::And)),
        "or" => Ok(Token::Operator(Logic::Or)),
        "xor" => Ok(Token::Operator(Logic::Xor)),
        "&" | "*" | "∧" => spelt_out("and"),
        "|" | "+" | "∨" => spelt_out("or"),
        "^" | "⊕" => spelt_out("xor"),
        "!" | "~" | "¬" => spelt_out("not"),
        "[" | "{" => spelt_out("("),
        "]" | "}" => spelt_out(")"),
        "0" | "1" | "true" | "false" => {
            Err("a formula has no constants: use an input, and set its switch".into())
        }
        _ if !text.starts_with(is_in_word) => {
            Err("a formula has only names, brackets, `and`, `or`, `xor` and `not`".into())
        }
        _ if text.starts_with(char::is_numeric) => Err("a name starts with a letter".into()),
        _ if text.chars().count() > MAX_NAME => {
            Err(format!("a name has at most {MAX_NAME} characters"))
        }
        _ => Ok(Token::Name(text)),
    }
}
