//! Enough of C++ to read interfaces, message structs and constants, with no compiler and no MFC.

mod expression;
mod functions;
mod includes;
mod layout;
mod lexer;
mod macros;
mod preprocessor;
mod record;
mod unit;

pub use functions::{Function, functions};
pub use includes::{Include, Includes};
pub use layout::{Layout, Placed, Scalar};
pub use lexer::{Kind, Place, Token, closing, lex, opening, spell, split_list};
pub use preprocessor::{Environment, Preamble};
pub use record::{Method, Record};
pub use unit::Unit;
