//! The types of number that a client's structs hold.

use std::fmt;

/// Each with its length in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::wire::layout) enum Scalar {
    Unsigned(usize),
    Signed(usize),
    Real(usize),
}

impl Scalar {
    /// By its Rust name, or its name in Visual C++, in lower case.
    pub(super) fn named(name: &str) -> Option<Self> {
        if let Some(signed) = name.strip_prefix("unsigned ") {
            let Self::Signed(size) = Self::named(signed)? else { return None };
            return Some(Self::Unsigned(size));
        }
        Some(match name.strip_suffix("_t").unwrap_or(name) {
            "u8" | "uint8" | "byte" | "uchar" | "bool" => Self::Unsigned(1),
            "u16" | "uint16" | "word" | "ushort" | "wchar" => Self::Unsigned(2),
            "u32" | "uint32" | "dword" | "uint" | "ulong" | "unsigned" => Self::Unsigned(4),
            "u64" | "uint64" | "ulonglong" => Self::Unsigned(8),
            "i8" | "int8" | "char" | "signed char" => Self::Signed(1),
            "i16" | "int16" | "short" => Self::Signed(2),
            "i32" | "int32" | "int" | "long" => Self::Signed(4),
            "i64" | "int64" | "longlong" | "long long" | "__int64" => Self::Signed(8),
            "f32" | "float" => Self::Real(4),
            "f64" | "double" => Self::Real(8),
            _ => return None,
        })
    }

    pub(in crate::wire::layout) fn size(self) -> usize {
        let (Self::Unsigned(size) | Self::Signed(size) | Self::Real(size)) = self;
        size
    }

    pub(super) fn is_real(self) -> bool {
        matches!(self, Self::Real(_))
    }

    /// The least and the greatest of the whole numbers that it holds exactly.
    pub(super) fn range(self) -> (i128, i128) {
        match self {
            Self::Unsigned(size) => (0, (1 << (8 * size)) - 1),
            Self::Signed(size) => (-(1 << (8 * size - 1)), (1 << (8 * size - 1)) - 1),
            Self::Real(4) => (-(1 << 24), 1 << 24),
            Self::Real(_) => (-(1 << 53), 1 << 53),
        }
    }

    pub(super) fn holds(self, number: i128) -> bool {
        let (least, most) = self.range();
        (least..=most).contains(&number)
    }

    fn bits(self, bytes: &[u8]) -> u64 {
        match bytes[..self.size()] {
            [byte] => byte.into(),
            [a, b] => u16::from_le_bytes([a, b]).into(),
            [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
            ref all => u64::from_le_bytes(all.try_into().expect("no scalar has this size")),
        }
    }

    /// The integer at the start of `bytes`.
    pub(in crate::wire::layout) fn load(self, bytes: &[u8]) -> i128 {
        let (bits, unused) = (self.bits(bytes), 64 - 8 * self.size());
        match self {
            Self::Signed(_) => ((bits << unused) as i64 >> unused).into(),
            _ => bits.into(),
        }
    }

    /// The float or double at the start of `bytes`, if that is this type.
    pub(in crate::wire::layout) fn load_real(self, bytes: &[u8]) -> Option<f64> {
        match self {
            Self::Real(4) => Some(f32::from_bits(self.bits(bytes) as u32).into()),
            Self::Real(_) => Some(f64::from_bits(self.bits(bytes))),
            _ => None,
        }
    }

    /// Stores `number / divisor`, which it holds. Only a real has a divisor other than 1.
    pub(super) fn store(self, number: i128, divisor: i64, out: &mut [u8]) {
        let real = || number as i64 as f64 / divisor as f64;
        let bits = match self {
            Self::Real(4) => (real() as f32).to_bits().into(),
            Self::Real(_) => real().to_bits(),
            _ => number as u64,
        };
        match self.size() {
            1 => out[0] = bits as u8,
            2 => out[..2].copy_from_slice(&(bits as u16).to_le_bytes()),
            4 => out[..4].copy_from_slice(&(bits as u32).to_le_bytes()),
            _ => out[..8].copy_from_slice(&bits.to_le_bytes()),
        }
    }
}

impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self {
            Self::Unsigned(_) => 'u',
            Self::Signed(_) => 'i',
            Self::Real(_) => 'f',
        };
        write!(f, "{letter}{}", 8 * self.size())
    }
}
