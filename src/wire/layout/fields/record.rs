//! Where a C compiler puts a struct's fields.

use super::scalar::Scalar;
use super::text::Field;
use crate::Result;
use crate::codec::MAX_MESSAGE_BYTES;
use crate::game::wire::FieldTexts;

/// In one packet, with those of the structs in it.
const MAX_FIELDS: usize = 1000;
const MAX_NESTING: usize = 4;

pub(in crate::wire::layout) struct Record {
    pub(in crate::wire::layout) members: Vec<Member>,
    /// Its `sizeof`.
    pub(in crate::wire::layout) size: usize,
    alignment: usize,
}

pub(in crate::wire::layout) struct Member {
    pub(in crate::wire::layout) field: Field,
    pub(in crate::wire::layout) item: Item,
    pub(in crate::wire::layout) offset: usize,
}

/// What a field, or each place of its array, holds.
pub(in crate::wire::layout) enum Item {
    Scalar(Scalar),
    Record(Record),
}

impl Item {
    /// The size of an array of it.
    pub(in crate::wire::layout) fn size(&self, dims: &[usize]) -> usize {
        let size = match self {
            Self::Scalar(scalar) => scalar.size(),
            Self::Record(record) => record.size,
        };
        dims.iter().fold(size, |size, &length| size.saturating_mul(length))
    }
}

impl Record {
    /// Lays fields out as under `#pragma pack(pack)`.
    pub(in crate::wire::layout) fn new(
        texts: &FieldTexts,
        structs: &[(String, FieldTexts)],
        pack: usize,
    ) -> Result<Self> {
        Builder { structs, pack, fields: 0 }.record(texts, 0)
    }
}

struct Builder<'a> {
    structs: &'a [(String, FieldTexts)],
    pack: usize,
    fields: usize,
}

impl Builder<'_> {
    fn record(&mut self, texts: &FieldTexts, depth: usize) -> Result<Record> {
        let mut record = Record { members: Vec::new(), size: 0, alignment: 1 };
        for (index, (text, line)) in texts.iter().enumerate() {
            let field = Field::parse(text, *line)?;
            self.fields += 1;
            if self.fields > MAX_FIELDS {
                return Err(field.fault("bad_field", "a packet has at most 1,000 fields"));
            }
            if field.is_tail && (depth > 0 || index + 1 < texts.len()) {
                return Err(field.fault("bad_field", "only a packet's last field can have [..]"));
            }
            if record.members.iter().any(|member| member.field.name == field.name) {
                return Err(field.fault("bad_field", "an earlier field has this name"));
            }
            let item = self.item(&field, depth)?;
            let alignment = match &item {
                Item::Scalar(scalar) => scalar.size().min(self.pack),
                Item::Record(inner) => inner.alignment,
            };
            let offset = record.size.next_multiple_of(alignment);
            record.size = offset.saturating_add(item.size(&field.dims));
            if record.size > MAX_MESSAGE_BYTES {
                let cause = format!("a frame carries at most {MAX_MESSAGE_BYTES} bytes");
                return Err(field.fault("wrong_size", &cause));
            }
            record.alignment = record.alignment.max(alignment);
            record.members.push(Member { field, item, offset });
        }
        record.size = record.size.next_multiple_of(record.alignment);
        Ok(record)
    }

    fn item(&mut self, field: &Field, depth: usize) -> Result<Item> {
        let name = field.type_name.as_str();
        // The one name whose case matters.
        let scalar =
            Scalar::named(&if name == "BOOL" { "int".into() } else { name.to_lowercase() });
        let declared = self.structs.iter().find(|(other, _)| other.eq_ignore_ascii_case(name));
        let cause = match (scalar, declared) {
            (Some(scalar), _) => return Ok(Item::Scalar(scalar)),
            (_, Some((_, texts))) if texts.is_empty() => "its struct has no fields",
            (_, Some(_)) if depth == MAX_NESTING => "structs are nested over 4 deep",
            (_, Some((_, texts))) => return self.record(texts, depth + 1).map(Item::Record),
            _ => {
                "its type must be a struct of the layout, or one such as BYTE, WORD, int, LONGLONG or double"
            }
        };
        Err(field.fault("bad_field", cause))
    }
}
