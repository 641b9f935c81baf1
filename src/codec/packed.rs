//! Fixed-size little-endian values without padding: the stuff of every binary wire.

use super::Shape;
use crate::cards::{Card, Tile};
use crate::{Chair, ChairSet, Error, Result};

/// Up to `N` items (at most 255), stored inline. Packed, it is a count byte and `N` slots, the
/// unused ones zero; in JSON it is an array.
pub type List<T, const N: usize> = tinyvec::ArrayVec<[T; N]>;

/// A value with a fixed packed form.
pub trait Packed: Sized {
    /// Its length in bytes.
    const SIZE: usize;
    /// The length of an `Option` of it: by default a presence byte comes first.
    const OPTION_SIZE: usize = Self::SIZE + 1;
    /// Its parts, which a layout may name. By default they are its bytes.
    const SHAPE: Shape = match Self::SIZE {
        1 => Shape::Unsigned(1),
        size => Shape::Array(&Shape::Unsigned(1), size),
    };

    /// Writes the value. `out` is exactly [`SIZE`](Self::SIZE) zero bytes.
    fn pack(&self, out: &mut [u8]);

    /// The same, but it may leave out the `n`th field of a struct if bit `n % 64` is not `wanted`.
    #[doc(hidden)]
    fn pack_fields(&self, _wanted: u64, out: &mut [u8]) {
        self.pack(out);
    }

    /// Reads a value. `bytes` is exactly [`SIZE`](Self::SIZE) long.
    fn unpack(bytes: &[u8]) -> Result<Self>;

    /// Writes an `Option` of it.
    fn pack_option(value: Option<&Self>, out: &mut [u8]) {
        if let Some(value) = value {
            out[0] = 1;
            value.pack(&mut out[1..]);
        }
    }

    /// Reads an `Option` of it.
    fn unpack_option(bytes: &[u8]) -> Result<Option<Self>> {
        bool::unpack(&bytes[..1])?.then(|| Self::unpack(&bytes[1..])).transpose()
    }
}

/// Writes packed values one after another into zeroed bytes.
pub struct Writer<'a>(&'a mut [u8]);

impl<'a> Writer<'a> {
    /// Starts at the first byte.
    pub fn new(zeroed: &'a mut [u8]) -> Self {
        Self(zeroed)
    }

    /// Writes the next value.
    pub fn put<T: Packed>(&mut self, value: &T) -> &mut Self {
        value.pack(self.advance(T::SIZE));
        self
    }

    /// Leaves `count` bytes zero.
    pub fn pad(&mut self, count: usize) -> &mut Self {
        self.advance(count);
        self
    }

    fn advance(&mut self, count: usize) -> &'a mut [u8] {
        let (field, rest) = std::mem::take(&mut self.0).split_at_mut(count);
        self.0 = rest;
        field
    }
}

/// Reads packed values one after another.
pub struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    /// Starts at the first byte of a packet that must be `size` long.
    pub fn exactly(bytes: &'a [u8], size: usize, name: &str) -> Result<Self> {
        if bytes.len() == size { Ok(Self(bytes)) } else { Err(wrong_size(name, size, bytes.len())) }
    }

    /// Reads the next value.
    pub fn take<T: Packed>(&mut self) -> Result<T> {
        T::unpack(self.bytes(T::SIZE)?)
    }

    /// Takes the next `count` bytes as they are, or skips padding.
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        self.0.split_off(..count).ok_or_else(|| Error::malformed("the packet ends too soon"))
    }
}

#[cold]
fn wrong_size(name: &str, size: usize, found: usize) -> Error {
    Error::malformed(format!("{name} must be {size} bytes, not {found}"))
}

macro_rules! packed_integers {
    ($($integer:ty),*) => {$(
        impl Packed for $integer {
            const SIZE: usize = size_of::<$integer>();
            const SHAPE: Shape = match <$integer>::MIN {
                0 => Shape::Unsigned(Self::SIZE),
                _ => Shape::Signed(Self::SIZE),
            };

            fn pack(&self, out: &mut [u8]) {
                out.copy_from_slice(&self.to_le_bytes());
            }

            fn unpack(bytes: &[u8]) -> Result<Self> {
                let mut array = [0; Self::SIZE];
                array.copy_from_slice(bytes);
                Ok(Self::from_le_bytes(array))
            }
        }
    )*};
}

packed_integers!(u8, i8, u16, i16, u32, i32, u64, i64);

impl Packed for () {
    const SIZE: usize = 0;
    const SHAPE: Shape = Shape::Struct(&[]);

    fn pack(&self, _: &mut [u8]) {}

    fn unpack(_: &[u8]) -> Result<Self> {
        Ok(())
    }
}

impl Packed for bool {
    const SIZE: usize = 1;
    const SHAPE: Shape = Shape::Flag;

    fn pack(&self, out: &mut [u8]) {
        out[0] = u8::from(*self);
    }

    fn unpack(bytes: &[u8]) -> Result<Self> {
        match bytes[0] {
            0 => Ok(false),
            1 => Ok(true),
            other => Err(Error::malformed(format!("a flag must be 0 or 1, not {other}"))),
        }
    }
}

macro_rules! packed_bytes {
    ($($byte:ty),*) => {$(
        impl Packed for $byte {
            const SIZE: usize = 1;
            const SHAPE: Shape = Shape::Card;

            fn pack(&self, out: &mut [u8]) {
                out[0] = self.0;
            }

            fn unpack(bytes: &[u8]) -> Result<Self> {
                Ok(Self(bytes[0]))
            }
        }
    )*};
}

packed_bytes!(Card, Tile);

/// Two bytes, with 0xFFFF for none, as in every 网狐 game.
impl Packed for Chair {
    const SIZE: usize = 2;
    const OPTION_SIZE: usize = 2;
    const SHAPE: Shape = Shape::Chair;

    fn pack(&self, out: &mut [u8]) {
        u16::from(*self).pack(out);
    }

    fn unpack(bytes: &[u8]) -> Result<Self> {
        u16::unpack(bytes)?.try_into()
    }

    fn pack_option(value: Option<&Self>, out: &mut [u8]) {
        value.map_or(Chair::NONE, |&chair| chair.into()).pack(out);
    }

    fn unpack_option(bytes: &[u8]) -> Result<Option<Self>> {
        let number = u16::unpack(bytes)?;
        (number != Chair::NONE).then(|| number.try_into()).transpose()
    }
}

impl Packed for ChairSet {
    const SIZE: usize = 2;
    const SHAPE: Shape = Shape::Chairs;

    fn pack(&self, out: &mut [u8]) {
        self.bits().pack(out);
    }

    fn unpack(bytes: &[u8]) -> Result<Self> {
        Self::from_bits(u16::unpack(bytes)?)
            .ok_or_else(|| Error::malformed("a set of chairs names a chair that cannot exist"))
    }
}

impl<T: Packed> Packed for Option<T> {
    const SIZE: usize = T::OPTION_SIZE;
    const SHAPE: Shape = Shape::Option(&T::SHAPE);

    fn pack(&self, out: &mut [u8]) {
        T::pack_option(self.as_ref(), out);
    }

    fn unpack(bytes: &[u8]) -> Result<Self> {
        T::unpack_option(bytes)
    }
}

fn pack_items<T: Packed>(items: &[T], out: &mut [u8]) {
    for (item, slot) in items.iter().zip(out.chunks_exact_mut(T::SIZE)) {
        item.pack(slot);
    }
}

fn unpack_items<T: Packed + Default, const N: usize>(bytes: &[u8]) -> Result<[T; N]> {
    let mut items = std::array::from_fn(|_| T::default());
    for (item, slot) in items.iter_mut().zip(bytes.chunks_exact(T::SIZE)) {
        *item = T::unpack(slot)?;
    }
    Ok(items)
}

impl<T: Packed + Default, const N: usize> Packed for [T; N] {
    const SIZE: usize = N * T::SIZE;
    const SHAPE: Shape = Shape::Array(&T::SHAPE, N);

    fn pack(&self, out: &mut [u8]) {
        pack_items(self, out);
    }

    fn unpack(bytes: &[u8]) -> Result<Self> {
        unpack_items(bytes)
    }
}

/// Zeroes the slots of a list of cards that are not in use. To copy all and mask these takes a few
/// instructions, where a copy of unknown length is a call.
fn clear_from(count: usize, slots: &mut [u8]) {
    static MASK: [[u8; 255]; 2] = [[0xFF; 255], [0; 255]];
    let mask = &MASK.as_flattened()[usize::from(!(count as u8))..][..slots.len()];
    slots.iter_mut().zip(mask).for_each(|(slot, mask)| *slot &= mask);
}

impl<T: Packed + Default, const N: usize> Packed for List<T, N> {
    const SIZE: usize = {
        assert!(N <= 255, "a list's count must fit a byte");
        1 + N * T::SIZE
    };
    const SHAPE: Shape = Shape::List(&T::SHAPE, N);

    #[inline(always)]
    fn pack(&self, out: &mut [u8]) {
        out[0] = self.len() as u8;
        if let Shape::Card = T::SHAPE {
            pack_items(self.as_inner(), &mut out[1..]);
            clear_from(self.len(), &mut out[1..][..N]);
        } else {
            pack_items(self, &mut out[1..]);
        }
    }

    #[inline(always)]
    fn unpack(bytes: &[u8]) -> Result<Self> {
        let count = usize::from(bytes[0]);
        if count > N {
            return Err(Error::malformed(format!("a count of {count} is over the limit of {N}")));
        }
        // Nothing reads a list's unused slots, and any byte is a card.
        let taken = if let Shape::Card = T::SHAPE { N } else { count };
        let items = unpack_items(&bytes[1..][..taken * T::SIZE])?;
        Ok(Self::from_array_len(items, count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_lies_in_a_lists_unused_slots_is_never_packed() {
        for count in 0..=3 {
            let list = List::<Card, 3>::unpack(&[count, 0x11, 0x12, 0x13]).unwrap();
            let (mut packed, mut expected) = ([0; 4], [count, 0x11, 0x12, 0x13]);
            list.pack(&mut packed);
            expected[usize::from(count) + 1..].fill(0);
            assert_eq!(packed, expected);
        }
    }
}
