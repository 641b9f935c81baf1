//! What a packed value is made of, so that a layout can name its parts.

/// The parts of a [`Packed`](super::Packed) type, in their packed order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// An integer of this many bytes, without a sign.
    Unsigned(usize),
    /// An integer of this many bytes, with one.
    Signed(usize),
    /// A `bool`.
    Flag,
    /// A card or a tile.
    Card,
    /// A chair.
    Chair,
    /// A set of chairs.
    Chairs,
    /// Each variant's name and number.
    Enum(&'static [(&'static str, u8)]),
    /// So many items.
    Array(&'static Shape, usize),
    /// A count, and slots for so many items.
    List(&'static Shape, usize),
    /// A flag and a value; or a chair, which is 0xFFFF for none.
    Option(&'static Shape),
    /// Each field's name and shape.
    Struct(&'static [(&'static str, Shape)]),
}

impl Shape {
    /// Its length in bytes.
    pub fn size(self) -> usize {
        match self {
            Self::Unsigned(size) | Self::Signed(size) => size,
            Self::Flag | Self::Card | Self::Enum(_) => 1,
            Self::Chair | Self::Chairs | Self::Option(Self::Chair) => 2,
            Self::Array(item, length) => item.size() * length,
            Self::List(item, slots) => 1 + item.size() * slots,
            Self::Option(value) => 1 + value.size(),
            Self::Struct(fields) => fields.iter().map(|(_, field)| field.size()).sum(),
        }
    }

    /// A struct's fields, each with its offset. Other shapes have none.
    pub(crate) fn fields(self) -> impl Iterator<Item = (&'static str, Shape, usize)> {
        let fields = if let Self::Struct(fields) = self { fields } else { &[] };
        fields.iter().scan(0, |end, &(name, shape)| {
            Some((name, shape, std::mem::replace(end, *end + shape.size())))
        })
    }

    /// Turns zero bytes into the value with nothing in it: no chairs, and each enum's first variant.
    pub(crate) fn blank(self, out: &mut [u8]) {
        match self {
            Self::Option(Self::Chair) => out[..2].fill(0xFF),
            Self::Enum([(_, first), ..]) => out[0] = *first,
            Self::Array(item, length) => {
                let size = item.size();
                (0..length).for_each(|index| item.blank(&mut out[index * size..]))
            }
            _ => self.fields().for_each(|(_, shape, at)| shape.blank(&mut out[at..])),
        }
    }
}
