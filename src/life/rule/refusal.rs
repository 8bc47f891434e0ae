//! Why a family's reader turns down notation that is its own.

pub enum Refusal {
    /// The kind of rule, which completes "the rule is ...".
    Unsupported(&'static str),
    /// What is wrong with it.
    Invalid(String),
}
