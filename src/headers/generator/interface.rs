//! Declares what is already C-shaped in Rust: constants, `repr(C)` structs and exported functions.

use super::names::check_identifier;
use super::render::{Renderer, packed};
use super::source::{Error, Result, Source};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::visit::Visit;
use syn::{Ident, Item, ItemStruct, Type, Visibility};

/// The C declarations of the public items in `sources`. A struct that is not `repr(C)` is opaque.
pub(super) fn declare(renderer: &Renderer, sources: &[Source]) -> Result<String> {
    let mut rust = String::new();
    let mut types = Vec::new();
    let mut assertions = String::new();
    for source in sources {
        for item in source.items() {
            let Some(name) = exported_name(item) else { continue };
            let locate = |error: Error| error.within(name).within(source.name());
            let mut check = Portability(Ok(()));
            match item {
                Item::Struct(item) if is_repr_c(item) => {
                    check.visit_fields(&item.fields);
                    let size = size_in_c(item).map_err(locate)?;
                    assertions += &format!("TS_ASSERT_SIZE({name}, {size});\n");
                }
                Item::Fn(function) => check.visit_signature(&function.sig),
                Item::Type(alias) => check.visit_type(&alias.ty),
                _ => {}
            }
            check.0.map_err(locate)?;
            if matches!(item, Item::Struct(_) | Item::Type(_)) {
                types.push(name.to_string());
            }
            rust += &format!("{}\n", item.to_token_stream());
        }
    }
    if rust.is_empty() {
        return Ok(String::new());
    }
    let declarations = renderer.render(&rust, &types)?;
    if assertions.is_empty() {
        return Ok(declarations);
    }
    // No field is aligned to more than 8, so this is each compiler's natural layout.
    Ok(packed(8, &format!("{declarations}{assertions}\n")))
}

fn exported_name(item: &Item) -> Option<&Ident> {
    let (visibility, name) = match item {
        Item::Const(item) => (&item.vis, &item.ident),
        Item::Struct(item) => (&item.vis, &item.ident),
        Item::Type(item) => (&item.vis, &item.ident),
        Item::Fn(item) if item.sig.abi.is_some() => (&item.vis, &item.sig.ident),
        _ => return None,
    };
    matches!(visibility, Visibility::Public(_)).then_some(name)
}

fn is_repr_c(item: &ItemStruct) -> bool {
    item.attrs.iter().any(|attribute| {
        attribute.path().is_ident("repr")
            && attribute.parse_args::<Ident>().is_ok_and(|layout| layout == "C")
    })
}

/// Finds the first name or type that cannot cross the C interface.
struct Portability(Result<()>);

impl Portability {
    fn check_name(&mut self, name: Option<&Ident>) {
        if let (Ok(()), Some(name)) = (&self.0, name) {
            self.0 = check_identifier(&name.unraw().to_string());
        }
    }
}

impl Visit<'_> for Portability {
    fn visit_field(&mut self, field: &syn::Field) {
        self.check_name(field.ident.as_ref());
        self.visit_type(&field.ty);
    }

    fn visit_bare_fn_arg(&mut self, parameter: &syn::BareFnArg) {
        self.check_name(parameter.name.as_ref().map(|(name, _)| name));
        self.visit_type(&parameter.ty);
    }

    fn visit_pat_ident(&mut self, parameter: &syn::PatIdent) {
        self.check_name(Some(&parameter.ident));
    }

    fn visit_type_array(&mut self, array: &syn::TypeArray) {
        self.visit_type(&array.elem);
    }

    fn visit_path_segment(&mut self, segment: &syn::PathSegment) {
        let name = segment.ident.to_string();
        if matches!(name.as_str(), "bool" | "char" | "usize" | "isize" | "c_long" | "c_ulong") {
            self.0 = Err(Error::new(format!("`{name}` has no fixed form in C89: use an integer")));
        }
        self.visit_path_arguments(&segment.arguments);
    }
}

/// The sum of the fields' sizes, as a C expression. Asserting it also rules out hidden padding,
/// on which compilers disagree.
fn size_in_c(item: &ItemStruct) -> Result<String> {
    let mut bytes = 0;
    let mut others: Vec<(String, usize)> = Vec::new();
    for field in &item.fields {
        match measure(&field.ty)? {
            (None, count) => bytes += count,
            (Some(unit), count) => match others.iter_mut().find(|(other, _)| *other == unit) {
                Some((_, total)) => *total += count,
                None => others.push((unit, count)),
            },
        }
    }
    let others = others.iter().map(|(unit, count)| format!(" + {count} * {unit}"));
    Ok(bytes.to_string() + &others.collect::<String>())
}

/// A type's size as a unit and a count. The unit is a C expression, or `None` for bytes.
fn measure(ty: &Type) -> Result<(Option<String>, usize)> {
    let pointer = (Some("sizeof(void *)".to_owned()), 1);
    let unknown = || Error::new(format!("`{}` has no known size in C", ty.to_token_stream()));
    Ok(match ty {
        Type::Ptr(_) | Type::BareFn(_) => pointer,
        Type::Array(array) => {
            let (unit, count) = measure(&array.elem)?;
            let length = match &array.len {
                syn::Expr::Cast(cast) => cast.expr.to_token_stream().to_string(),
                length => length.to_token_stream().to_string(),
            };
            match (length.parse::<usize>(), unit) {
                (Ok(length), unit) => (unit, count * length),
                (Err(_), None) => (Some(format!("({length})")), count),
                (Err(_), Some(unit)) => (Some(format!("({length}) * {unit}")), count),
            }
        }
        Type::Path(path) => {
            match path.path.segments.last().ok_or_else(unknown)?.ident.to_string().as_str() {
                "u8" | "i8" | "c_char" => (None, 1),
                "u16" | "i16" => (None, 2),
                "u32" | "i32" => (None, 4),
                "u64" | "i64" => (None, 8),
                "Option" => pointer,
                name if name.starts_with("Ts") => (Some(format!("sizeof({name})")), 1),
                _ => return Err(unknown()),
            }
        }
        _ => return Err(unknown()),
    })
}
