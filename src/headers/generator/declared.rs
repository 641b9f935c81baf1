//! What a `messages.rs` declares, through the wire macros and beside them.

use super::names::Scope;
use super::source::{Error, Result, Source};
use quote::ToTokens;
use syn::{BinOp, Expr, ExprLit, Item, ItemConst, ItemEnum, ItemStruct, Lit, Type};

/// How deep types and constants may refer to others. Only a cycle comes near it.
pub(super) const MAX_DEPTH: usize = 32;

/// A named type that a field may have.
pub(super) enum Named {
    Struct(ItemStruct),
    Enum(ItemEnum),
    Alias(Box<Type>),
}

pub(super) struct Declared {
    pub(super) scope: Scope,
    pub(super) file_name: String,
    pub(super) constants: Vec<ItemConst>,
    pub(super) types: Vec<(String, Named)>,
    pub(super) messages: Vec<ItemEnum>,
}

impl Declared {
    pub(super) fn parse(scope: Scope, source: &Source) -> Result<Self> {
        let mut declared = Self {
            scope,
            file_name: source.name().to_owned(),
            constants: Vec::new(),
            types: Vec::new(),
            messages: Vec::new(),
        };
        for item in source.items() {
            match item {
                Item::Const(constant) => declared.constants.push(constant.clone()),
                Item::Type(alias) => {
                    declared.types.push((alias.ident.to_string(), Named::Alias(alias.ty.clone())));
                }
                Item::Macro(call) => {
                    declared.add_macro(&call.mac).map_err(|error| error.within(source.name()))?;
                }
                _ => {}
            }
        }
        Ok(declared)
    }

    fn add_macro(&mut self, call: &syn::Macro) -> Result<()> {
        let name = last_name(&call.path);
        if !matches!(name.as_str(), "wire_struct" | "wire_enum" | "wire_messages") {
            return Ok(());
        }
        let body: syn::File = call.parse_body().map_err(|cause| Error::new(cause).within(&name))?;
        for item in body.items {
            match (name.as_str(), item) {
                ("wire_struct", Item::Struct(item)) => {
                    self.types.push((item.ident.to_string(), Named::Struct(item)));
                }
                ("wire_enum", Item::Enum(item)) => {
                    self.types.push((item.ident.to_string(), Named::Enum(item)));
                }
                ("wire_messages", Item::Enum(item)) => self.messages.push(item),
                _ => return Err(Error::new(format!("{name}! holds an item of another kind"))),
            }
        }
        Ok(())
    }

    pub(super) fn named(&self, name: &str) -> Option<&Named> {
        self.types.iter().find_map(|(other, named)| (other == name).then_some(named))
    }

    /// The value of arithmetic on integers and this file's constants.
    pub(super) fn evaluate(&self, expression: &Expr) -> Result<i64> {
        self.value(expression, 0).ok_or_else(|| {
            Error::new(format!(
                "cannot work out `{}`: use integers, + - * /, and constants of this file",
                expression.to_token_stream()
            ))
        })
    }

    fn value(&self, expression: &Expr, depth: usize) -> Option<i64> {
        let inner = |inner: &Expr| (depth < MAX_DEPTH).then(|| self.value(inner, depth + 1))?;
        match expression {
            Expr::Lit(ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse().ok(),
            Expr::Path(path) => {
                let name = path.path.get_ident()?;
                inner(&self.constants.iter().find(|constant| constant.ident == *name)?.expr)
            }
            Expr::Paren(group) => inner(&group.expr),
            Expr::Cast(cast) => inner(&cast.expr),
            Expr::Block(block) => match block.block.stmts.as_slice() {
                [syn::Stmt::Expr(only, None)] => inner(only),
                _ => None,
            },
            Expr::Unary(unary) if matches!(unary.op, syn::UnOp::Neg(_)) => {
                inner(&unary.expr)?.checked_neg()
            }
            Expr::Binary(binary) => {
                let (left, right) = (inner(&binary.left)?, inner(&binary.right)?);
                match binary.op {
                    BinOp::Add(_) => left.checked_add(right),
                    BinOp::Sub(_) => left.checked_sub(right),
                    BinOp::Mul(_) => left.checked_mul(right),
                    BinOp::Div(_) => left.checked_div(right),
                    _ => None,
                }
            }
            _ => None,
        }
    }
}

/// `Card`, of `crate::cards::Card`.
pub(super) fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default()
}
