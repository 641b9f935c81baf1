//! Lowers a file's messages to plain `repr(C)` Rust, and declares each piece after what it needs.

use super::declared::{Declared, MAX_DEPTH, Named};
use super::names::{Sender, check_identifier};
use super::render::{Renderer, heading, packed};
use super::shape::{Shape, unknown_type};
use super::source::{Error, Result, doc_alias, doc_lines};
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use syn::ext::IdentExt;
use syn::{Fields, ItemEnum, Variant, Visibility};

/// Two parts of a header.
pub(super) struct Lowered {
    pub(super) declarations: String,
    pub(super) short_names: String,
}

/// A type as cbindgen is to read it, and its packed size.
#[derive(Clone)]
struct Plain {
    rust: String,
    size: usize,
}

struct Field {
    doc: Vec<String>,
    name: String,
    ty: Plain,
}

impl Field {
    fn new(name: &str, ty: Plain, doc: &str) -> Self {
        Self { doc: sentences(doc), name: name.to_owned(), ty }
    }
}

/// The making of one header's messages.
pub(super) struct Lowering<'a> {
    renderer: &'a Renderer,
    file: &'a Declared,
    /// For a game, the table's declarations, which its header includes.
    table: Option<&'a Declared>,
    done: BTreeMap<String, Plain>,
    names: BTreeSet<String>,
    depth: usize,
    declarations: String,
    short_names: String,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(
        renderer: &'a Renderer,
        file: &'a Declared,
        table: Option<&'a Declared>,
    ) -> Self {
        Self {
            renderer,
            file,
            table,
            done: BTreeMap::new(),
            names: BTreeSet::new(),
            depth: 0,
            declarations: String::new(),
            short_names: String::new(),
        }
    }

    pub(super) fn run(mut self) -> Result<Lowered> {
        self.declare_all().map_err(|error| error.within(&self.file.file_name))?;
        let switch = self.file.scope.constant("SHORT_NAMES");
        Ok(Lowered {
            declarations: format!(
                "/* Messages are little-endian, and have no padding. */\n{}",
                packed(1, &self.declarations)
            ),
            short_names: format!(
                "/* Define this before the include for names without the game's: one game to a \
                 file. */\n#ifdef {switch}\n{}#endif\n\n",
                self.short_names
            ),
        })
    }

    fn declare_all(&mut self) -> Result<()> {
        let file = self.file;
        self.declare_constants()?;
        for (name, named) in &file.types {
            if !matches!(named, Named::Alias(_)) {
                self.named(name)?;
            }
        }
        for (name, sender) in file.scope.message_enums {
            let messages = file.messages.iter().find(|messages| messages.ident == name);
            let messages = messages
                .ok_or_else(|| Error::new(format!("wire_messages! declares no enum `{name}`")))?;
            self.declarations += &heading(&doc_lines(&messages.attrs));
            for message in &messages.variants {
                self.declare_message(sender, message)
                    .map_err(|error| error.within(format!("{name}::{}", message.ident)))?;
            }
        }
        if self.table.is_some() { self.declare_scene() } else { Ok(()) }
    }

    /// Public integers go into the header. Other constants are the Rust side's own.
    fn declare_constants(&mut self) -> Result<()> {
        let file = self.file;
        for constant in file.constants.iter().filter(|it| matches!(it.vis, Visibility::Public(_))) {
            let ty = constant.ty.to_token_stream().to_string();
            let is_integer = ty
                .strip_prefix(['u', 'i'])
                .is_some_and(|width| matches!(width, "8" | "16" | "32" | "64" | "size"));
            if let (true, Ok(value)) = (is_integer, file.evaluate(&constant.expr)) {
                let name = file.scope.constant(&constant.ident.to_string());
                self.declare_constant(&doc_lines(&constant.attrs), &name, value)?;
            }
        }
        Ok(())
    }

    fn declare_message(&mut self, sender: Sender, message: &Variant) -> Result<()> {
        let name = message.ident.to_string();
        let fields = self.fields(&message.fields)?;
        let (sub, short_sub) = self.file.scope.sub(sender, &name);
        let mut doc = doc_lines(&message.attrs);
        if fields.is_empty() {
            doc.push(" It has no payload.".to_owned());
        }
        self.declare_constant(&doc, &sub, self.number(message)?)?;
        self.short_names += &format!("#define {short_sub} {sub}\n");
        if fields.is_empty() {
            return Ok(());
        }
        self.declare_command(sender, &name, &format!("The payload of {sub}."), &fields)
    }

    fn declare_scene(&mut self) -> Result<()> {
        if !matches!(self.file.named("View"), Some(Named::Struct(_))) {
            return Err(Error::new("wire_struct! declares no struct `View`"));
        }
        let fields = [
            Field::new("table", self.of_table("TableView")?, "What everyone knows of the table."),
            Field::new("has_round", byte(), "1 if round is filled in; if 0, round is all zero."),
            Field::new("round", self.named("View")?, "What the receiver may know of the round."),
        ];
        let doc = "The scene, and the payload of SUB_S_TABLE_SCENE.";
        self.declare_command(Sender::Server, "Scene", doc, &fields)
    }

    fn declare_command(
        &mut self,
        sender: Sender,
        message: &str,
        doc: &str,
        fields: &[Field],
    ) -> Result<()> {
        let (name, short) = self.file.scope.command(sender, message);
        self.declare_struct(&sentences(doc), &name, fields)?;
        self.short_names += &format!("typedef {name} {short};\n");
        Ok(())
    }

    fn fields(&mut self, fields: &Fields) -> Result<Vec<Field>> {
        let mut lowered: Vec<Field> = Vec::new();
        for field in fields {
            let ident = field.ident.as_ref().ok_or_else(|| Error::new("fields must have names"))?;
            let name = doc_alias(&field.attrs).unwrap_or_else(|| ident.unraw().to_string());
            check_identifier(&name).map_err(|error| {
                Error::new(format!("{error}; give it a C name with #[doc(alias = \"...\")]"))
                    .within(ident)
            })?;
            if lowered.iter().any(|other| other.name == name) {
                return Err(Error::new(format!("two fields are called `{name}` in C")));
            }
            let ty = Shape::of(&field.ty, self.file).and_then(|shape| self.plain(&shape));
            let ty = ty.map_err(|error| error.within(ident))?;
            lowered.push(Field { doc: doc_lines(&field.attrs), name, ty });
        }
        Ok(lowered)
    }

    fn plain(&mut self, shape: &Shape) -> Result<Plain> {
        let name = self.file.scope.type_name(&shape.label());
        let (doc, fields) = match shape {
            Shape::Scalar { lowered, size, .. } => {
                return Ok(Plain { rust: (*lowered).to_owned(), size: *size });
            }
            Shape::Named(name) => return self.named(name),
            Shape::Array(item, length) => return Ok(array(&self.plain(item)?, *length)),
            Shape::List(item, capacity) => {
                let items = array(&self.plain(item)?, *capacity);
                let count = Field::new("count", byte(), "How many items are in use.");
                let items = Field::new("items", items, "Those past the count are zero.");
                (format!("A list of up to {capacity}."), [count, items])
            }
            Shape::Optional(value) => {
                let value = Field::new("value", self.plain(value)?, "All zero if there is none.");
                let present = Field::new("present", byte(), "1 if there is a value, otherwise 0.");
                ("A value, or none.".to_owned(), [present, value])
            }
        };
        // The brackets keep the key apart from a declared type of the same name.
        self.once(&format!("<{name}>"), |this| {
            this.declare_struct(&sentences(&doc), &name, &fields)
        })
    }

    fn named(&mut self, name: &str) -> Result<Plain> {
        let file = self.file;
        let c_name = file.scope.type_name(name);
        let lowered = match file.named(name) {
            Some(Named::Struct(item)) => self.once(name, |this| {
                let fields = this.fields(&item.fields)?;
                this.declare_struct(&doc_lines(&item.attrs), &c_name, &fields)
            }),
            Some(Named::Enum(item)) => self.once(name, |this| this.declare_enum(&c_name, item)),
            _ => return self.of_table(name),
        };
        lowered.map_err(|error| error.within(name))
    }

    /// A type that the table's header has already declared.
    fn of_table(&self, name: &str) -> Result<Plain> {
        let table = self.table.ok_or_else(|| unknown_type(name))?;
        Lowering::new(self.renderer, table, None).named(name)
    }

    fn once(
        &mut self,
        key: &str,
        declare: impl FnOnce(&mut Self) -> Result<Plain>,
    ) -> Result<Plain> {
        if let Some(plain) = self.done.get(key) {
            return Ok(plain.clone());
        }
        if self.depth == MAX_DEPTH {
            return Err(Error::new(format!("types are nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let plain = declare(self)?;
        self.depth -= 1;
        self.done.insert(key.to_owned(), plain.clone());
        Ok(plain)
    }

    fn declare_enum(&mut self, name: &str, item: &ItemEnum) -> Result<Plain> {
        self.declare(&doc_lines(&item.attrs), name, &format!("pub type {name} = u8;"))?;
        for variant in &item.variants {
            let constant =
                self.file.scope.enum_value(&item.ident.to_string(), &variant.ident.to_string());
            self.declarations.pop();
            self.declare_constant(&doc_lines(&variant.attrs), &constant, self.number(variant)?)?;
        }
        Ok(Plain { rust: name.to_owned(), size: 1 })
    }

    fn declare_struct(&mut self, doc: &[String], name: &str, fields: &[Field]) -> Result<Plain> {
        let field = |field: &Field| {
            format!("{} pub r#{}: {},", attributes(&field.doc), field.name, field.ty.rust)
        };
        let body: String = fields.iter().map(field).collect();
        self.declare(doc, name, &format!("#[repr(C)] pub struct {name} {{ {body} }}"))?;
        let size = fields.iter().map(|field| field.ty.size).fold(0, usize::saturating_add);
        self.declarations.pop();
        self.declarations += &format!("TS_ASSERT_SIZE({name}, {size});\n\n");
        Ok(Plain { rust: name.to_owned(), size })
    }

    fn declare_constant(&mut self, doc: &[String], name: &str, value: i64) -> Result<()> {
        self.declare(doc, name, &format!("pub const {name}: i64 = {value};"))
    }

    /// Appends one item, and a blank line.
    fn declare(&mut self, doc: &[String], name: &str, rust: &str) -> Result<()> {
        check_identifier(name)?;
        if !self.names.insert(name.to_owned()) {
            return Err(Error::new(format!("two things would be called `{name}` in C")));
        }
        self.declarations +=
            &self.renderer.render(&(attributes(doc) + rust), &[name.to_owned()])?;
        Ok(())
    }

    fn number(&self, variant: &Variant) -> Result<i64> {
        match &variant.discriminant {
            Some((_, number)) => self.file.evaluate(number),
            None => Err(Error::new(format!("`{}` has no number", variant.ident))),
        }
    }
}

fn byte() -> Plain {
    Plain { rust: "u8".to_owned(), size: 1 }
}

fn array(item: &Plain, length: usize) -> Plain {
    Plain { rust: format!("[{}; {length}]", item.rust), size: item.size.saturating_mul(length) }
}

fn sentences(doc: &str) -> Vec<String> {
    vec![format!(" {doc}")]
}

fn attributes(doc: &[String]) -> String {
    doc.iter().map(|line| format!("#[doc = {line:?}] ")).collect()
}
