//! The members of a struct or an interface.

use super::lexer::{Place, Token, closing, spell, split_list};
use std::rc::Rc;

const CALLING_CONVENTIONS: [&str; 8] = [
    "__cdecl",
    "_cdecl",
    "__stdcall",
    "_stdcall",
    "__thiscall",
    "__fastcall",
    "WINAPI",
    "CALLBACK",
];

pub struct Record {
    pub name: Rc<str>,
    pub place: Place,
    /// Where its definition begins among the unit's tokens.
    pub position: usize,
    pub pack: u8,
    pub is_union: bool,
    pub bases: Vec<Rc<str>>,
    pub fields: Vec<Field>,
    /// The virtual ones, without the destructor.
    pub methods: Vec<Method>,
}

pub struct Field {
    pub name: Token,
    pub kind: Vec<Token>,
    pub dimensions: Vec<Vec<Token>>,
}

#[derive(Clone)]
pub struct Method {
    pub name: Token,
    /// The result's type, and the calling convention.
    head: Vec<Token>,
    pub parameters: Vec<Parameter>,
    pub is_const: bool,
    pub is_pure: bool,
}

#[derive(Clone)]
pub struct Parameter {
    /// Its declaration, without the name or the default.
    pub kind: Vec<Token>,
    pub has_default: bool,
}

impl Method {
    pub fn result(&self) -> Vec<Token> {
        self.head.iter().filter(|token| !token.is_any(&CALLING_CONVENTIONS)).cloned().collect()
    }

    /// Its declaration, with these names for the first parameters.
    pub fn declaration(&self, names: &[&str]) -> String {
        let parameters = self.parameters.iter().enumerate().map(|(index, parameter)| {
            let name = names.get(index).unwrap_or(&"");
            format!("{} {name}", spell(&parameter.kind)).trim_end().to_owned()
        });
        let parameters = parameters.collect::<Vec<_>>().join(", ");
        let tail = if self.is_const { " const" } else { "" };
        format!("{} {}({parameters}){tail}", spell(&self.head), self.name.text)
    }

    /// Takes what follows `virtual`.
    fn parse(tokens: &[Token]) -> Option<Self> {
        let open = tokens.iter().position(|token| token.is("("))?;
        let (name, head) = tokens[..open].split_last()?;
        let close = closing(tokens, open).filter(|_| !head.iter().any(|token| token.is("~")))?;
        let tail: Vec<_> = tokens[close + 1..].iter().take_while(|token| !token.is("{")).collect();
        let parameters = match &tokens[open + 1..close] {
            [only] if only.is_any(&["void", "VOID"]) => Vec::new(),
            list => split_parameters(list).iter().map(|it| Parameter::parse(it)).collect(),
        };
        Some(Self {
            name: name.clone(),
            head: head.to_vec(),
            parameters,
            is_const: tail.iter().any(|token| token.is("const")),
            is_pure: tail.iter().any(|token| token.is_any(&["=", "PURE", "abstract"])),
        })
    }
}

/// A comma between a template's arguments ends no parameter.
fn split_parameters(list: &[Token]) -> Vec<&[Token]> {
    let (mut parameters, mut start, mut end) = (Vec::new(), 0, 0);
    for part in split_list(list) {
        end += part.len();
        let angles = list[start..end].iter().map(|token| match &*token.text {
            "<" => 1,
            ">" => -1,
            ">>" => -2,
            _ => 0,
        });
        if angles.sum::<i32>() <= 0 {
            parameters.push(&list[start..end]);
            start = end + 1;
        }
        end += 1;
    }
    parameters
}

impl Parameter {
    fn parse(tokens: &[Token]) -> Self {
        const PARTS_OF_A_TYPE: [&str; 7] =
            ["const", "int", "long", "short", "char", "double", "__int64"];
        const NO_TYPE_YET: [&str; 6] = ["const", "struct", "enum", "class", "IN", "OUT"];
        let default = tokens.iter().position(|token| token.is("="));
        let mut kind = tokens[..default.unwrap_or(tokens.len())].to_vec();
        let end = kind.iter().position(|token| token.is("[")).unwrap_or(kind.len());
        if let [before @ .., last] = &kind[..end]
            && last.is_name()
            && !last.is_any(&PARTS_OF_A_TYPE)
            && before.iter().any(|token| !token.is_any(&NO_TYPE_YET))
            && !before.last().is_some_and(|token| token.is("::"))
        {
            kind.remove(end - 1);
        }
        Self { kind, has_default: default.is_some() }
    }
}

impl Record {
    /// Reads the definition that starts with the `struct` or its like at `position`, if it is one.
    pub(super) fn parse(tokens: &[Token], position: usize) -> Option<Self> {
        let (key, mut at, mut name) = (&tokens[position], position + 1, None);
        while !tokens.get(at)?.is_any(&[":", "{"]) {
            if tokens[at].is_any(&["__declspec", "_declspec", "__attribute__", "alignas"]) {
                at = closing(tokens, at + 1)?;
            } else if !tokens[at].is_name() {
                return None;
            } else if !tokens[at].is("final") {
                name = Some(&tokens[at]);
            }
            at += 1;
        }
        let open = at + tokens[at..].iter().position(|token| token.is_any(&["{", ";"]))?;
        let close = closing(tokens, open).filter(|_| tokens[open].is("{"))?;
        let is_typedef = position > 0 && tokens[position - 1].is("typedef");
        let name = name.or(tokens.get(close + 1).filter(|_| is_typedef))?;
        let bases = split_list(tokens.get(at + 1..open).unwrap_or_default());
        let mut record = Self {
            name: name.text.clone(),
            place: key.place.clone(),
            position,
            pack: key.pack,
            is_union: key.is("union"),
            bases: bases.iter().filter_map(|base| Some(base.last()?.text.clone())).collect(),
            fields: Vec::new(),
            methods: Vec::new(),
        };
        members(&tokens[open + 1..close]).into_iter().for_each(|member| record.add(member));
        Some(record)
    }

    fn add(&mut self, member: &[Token]) {
        const NOT_FIELDS: [&str; 6] = ["static", "typedef", "using", "friend", "template", "enum"];
        let Some(first) = member.first() else { return };
        let declarator = member.iter().find(|token| token.is_any(&["(", "[", "{", "operator"]));
        if let Some(at) = member.iter().take(3).position(|token| token.is("virtual")) {
            self.methods.extend(Method::parse(&member[at + 1..]));
        } else if !first.is_any(&NOT_FIELDS)
            && !declarator.is_some_and(|token| token.is_any(&["(", "operator"]))
        {
            self.add_fields(member);
        }
    }

    /// What is not a plain field or array keeps its odd tokens in its type, and so has no layout.
    fn add_fields(&mut self, member: &[Token]) {
        let mut shared_kind = Vec::new();
        for declarator in split_list(member) {
            let end = declarator.iter().position(|token| token.is_any(&["[", "="]));
            let (head, mut tail) = declarator.split_at(end.unwrap_or(declarator.len()));
            let Some((name, kind)) = head.split_last() else { continue };
            let kind = [&shared_kind[..], kind].concat();
            if shared_kind.is_empty() {
                shared_kind = kind.iter().filter(|token| !token.is("*")).cloned().collect();
            }
            let mut dimensions = Vec::new();
            while let Some(close) = closing(tail, 0).filter(|_| tail[0].is("[")) {
                dimensions.push(tail[1..close].to_vec());
                tail = &tail[close + 1..];
            }
            self.fields.push(Field { name: name.clone(), kind, dimensions });
        }
    }
}

/// Each declaration of a body, without its access label or semicolon.
fn members(body: &[Token]) -> Vec<&[Token]> {
    let (mut members, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(token) = body.get(at) {
        if token.is(";") {
            members.push(&body[start..at]);
            start = at + 1;
        } else if token.is(":") && body[start].is_any(&["public", "protected", "private"]) {
            start = at + 1;
        } else if token.is("{") {
            let is_function = body[start..at].iter().any(|token| token.is("("));
            at = closing(body, at).unwrap_or(body.len() - 1);
            if is_function {
                members.push(&body[start..=at]);
                start = at + 1;
            }
        }
        at += 1;
    }
    members
}
