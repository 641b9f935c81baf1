//! Macros that declare a message once for the `native` wire, the `json` wire and the C header.

use super::Shape;
use crate::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::Debug;

/// One message of a [`Messages`] enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MessageInfo {
    /// Its sub-command.
    pub sub: u16,
    /// The variant's name.
    pub name: &'static str,
    /// Its length on the `native` wire.
    pub size: usize,
}

/// The messages that go one way. [`wire_messages!`](crate::wire_messages) implements it.
pub trait Messages:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + 'static
{
    /// Every message.
    const CATALOG: &'static [MessageInfo];
    /// The fields of each, which a layout may name.
    const SHAPES: &'static [Shape] = &[];

    /// This message's entry in the catalog.
    fn info(&self) -> MessageInfo;

    /// Writes the fields into `info().size` zero bytes.
    fn pack(&self, out: &mut [u8]);

    /// Reads the message with this sub-command.
    fn unpack(sub: u16, bytes: &[u8]) -> Result<Self>;
}

/// Declares structs that travel in messages and scenes.
///
/// Fields may be fixed-width integers, `bool`, [`Card`](crate::cards::Card),
/// [`Tile`](crate::cards::Tile), [`Chair`](crate::Chair), [`ChairSet`](crate::ChairSet), types
/// declared by these macros, and arrays (up to 32 items), `Option`s and [`List`](crate::List)s of
/// those. A field's C name is its Rust name, unless `#[doc(alias = "...")]` gives another.
///
/// The wire macros need no dependency on serde, but this crate must keep its name, `tablesink`.
#[macro_export]
macro_rules! wire_struct {
    (@shape $($field:ident: $type:ty),*) => {
        $crate::codec::Shape::Struct(&[
            $((stringify!($field), <$type as $crate::codec::Packed>::SHAPE)),*
        ])
    };
    ($(
        $(#[$meta:meta])*
        $vis:vis struct $name:ident {
            $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty),+ $(,)?
        }
    )+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[derive($crate::serde::Serialize, $crate::serde::Deserialize)]
        #[serde(crate = "::tablesink::serde")]
        $vis struct $name {
            $($(#[$field_meta])* $field_vis $field: $type),+
        }

        impl $crate::codec::Packed for $name {
            const SIZE: usize = 0 $(+ <$type as $crate::codec::Packed>::SIZE)+;
            const SHAPE: $crate::codec::Shape = $crate::wire_struct!(@shape $($field: $type),+);

            fn pack(&self, out: &mut [u8]) {
                $crate::codec::Writer::new(out)$(.put(&self.$field))+;
            }

            #[inline]
            fn pack_fields(&self, wanted: u64, out: &mut [u8]) {
                let (mut writer, mut bit) = ($crate::codec::Writer::new(out), 1u64 << 63);
                $(
                    bit = bit.rotate_left(1);
                    match wanted & bit {
                        0 => writer.pad(<$type as $crate::codec::Packed>::SIZE),
                        _ => writer.put(&self.$field),
                    };
                )+
            }

            fn unpack(bytes: &[u8]) -> $crate::Result<Self> {
                let size = <Self as $crate::codec::Packed>::SIZE;
                let mut reader = $crate::codec::Reader::exactly(bytes, size, stringify!($name))?;
                Ok(Self { $($field: reader.take()?),+ })
            }
        }
    )+};
}

/// Declares enums without fields: one byte on the `native` wire, a snake-case name in JSON.
/// The first variant is the default.
#[macro_export]
macro_rules! wire_enum {
    ($(
        $(#[$meta:meta])*
        $vis:vis enum $name:ident {
            $(#[$first_meta:meta])* $first:ident = $first_number:literal
            $(, $(#[$variant_meta:meta])* $variant:ident = $number:literal)* $(,)?
        }
    )+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive($crate::serde::Serialize, $crate::serde::Deserialize)]
        #[serde(crate = "::tablesink::serde")]
        #[serde(rename_all = "snake_case")]
        #[repr(u8)]
        $vis enum $name {
            $(#[$first_meta])* #[default] $first = $first_number,
            $($(#[$variant_meta])* $variant = $number),*
        }

        impl $crate::codec::Packed for $name {
            const SIZE: usize = 1;
            const SHAPE: $crate::codec::Shape = $crate::codec::Shape::Enum(&[
                (stringify!($first), $first_number) $(, (stringify!($variant), $number))*
            ]);

            fn pack(&self, out: &mut [u8]) {
                out[0] = *self as u8;
            }

            fn unpack(bytes: &[u8]) -> $crate::Result<Self> {
                match bytes[0] {
                    $first_number => Ok(Self::$first),
                    $($number => Ok(Self::$variant),)*
                    other => Err($crate::Error::malformed(format!(
                        "{other} is no {}", stringify!($name)
                    ))),
                }
            }
        }
    )+};
}

/// Declares a game's `Action` or `Event` enum: `Name { fields } = sub` or `Name = sub`, with
/// sub-commands from 1 to 899. In JSON a message is an object with its snake-case name as `type`.
/// Fields are as in [`wire_struct!`](crate::wire_struct).
#[macro_export]
macro_rules! wire_messages {
    (@info $variant:ident $sub:literal $($type:ty)*) => {
        $crate::codec::MessageInfo {
            sub: $sub,
            name: stringify!($variant),
            size: 0 $(+ <$type as $crate::codec::Packed>::SIZE)*,
        }
    };
    ($(
        $(#[$meta:meta])*
        $vis:vis enum $name:ident {$(
            $(#[$variant_meta:meta])*
            $variant:ident $({ $($(#[$field_meta:meta])* $field:ident: $type:ty),+ $(,)? })?
                = $sub:literal
        ),+ $(,)?}
    )+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[derive($crate::serde::Serialize, $crate::serde::Deserialize)]
        #[serde(crate = "::tablesink::serde")]
        #[serde(tag = "type", rename_all = "snake_case")]
        // A tag of its own is quicker to read than one that is hidden in a field.
        #[repr(u8)]
        #[allow(clippy::large_enum_variant, reason = "messages stay off the heap")]
        $vis enum $name {$(
            $(#[$variant_meta])*
            $variant $({ $($(#[$field_meta])* $field: $type),+ })?
        ),+}

        impl $crate::codec::Messages for $name {
            const CATALOG: &'static [$crate::codec::MessageInfo] =
                &[$($crate::wire_messages!(@info $variant $sub $($($type)+)?)),+];
            const SHAPES: &'static [$crate::codec::Shape] =
                &[$($crate::wire_struct!(@shape $($($field: $type),+)?)),+];

            fn info(&self) -> $crate::codec::MessageInfo {
                match self {$(
                    Self::$variant { .. } => {
                        $crate::wire_messages!(@info $variant $sub $($($type)+)?)
                    }
                )+}
            }

            #[inline(always)]
            fn pack(&self, out: &mut [u8]) {
                let _writer = &mut $crate::codec::Writer::new(out);
                match self {$(
                    Self::$variant $({ $($field),+ })? => { $($(_writer.put($field);)+)? }
                )+}
            }

            #[inline(always)]
            fn unpack(sub: u16, bytes: &[u8]) -> $crate::Result<Self> {
                match sub {
                    $($sub => {
                        let info = $crate::wire_messages!(@info $variant $sub $($($type)+)?);
                        let _reader =
                            &mut $crate::codec::Reader::exactly(bytes, info.size, info.name)?;
                        Ok(Self::$variant $({ $($field: _reader.take()?),+ })?)
                    })+
                    _ => Err($crate::codec::unknown_sub(sub)),
                }
            }
        }
    )+};
}
