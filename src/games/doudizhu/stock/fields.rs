//! A packet's layout, stated once and walked to measure, write or read it.

use crate::cards::Card;
use crate::codec::{Packed, Writer};
use crate::{Error, Result};

/// One walk over a packet's fields, in order.
pub(super) trait Fields: Sized {
    fn field<T: Packed>(&mut self, value: &mut T) -> &mut Self;

    /// Bytes that are sent as zero and never read.
    fn gap<const BYTES: usize>(&mut self) -> &mut Self {
        self.field(&mut [0u8; BYTES])
    }

    /// A score in 32 bits. The wire's limits keep it within them.
    fn narrow(&mut self, score: &mut i64) -> &mut Self {
        let mut narrow = (*score).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        self.field(&mut narrow);
        *score = narrow.into();
        self
    }

    /// The first `count` cards, with no slot for the others.
    fn cards(&mut self, cards: &mut [Card], count: usize) -> &mut Self {
        cards.iter_mut().take(count).fold(self, Self::field)
    }
}

/// A packet that has a layout in dialect `D`.
pub(super) trait Layout<D> {
    fn lay(&mut self, fields: &mut impl Fields);

    #[inline(always)]
    fn size(&mut self) -> usize {
        let mut measure = Measure(0);
        self.lay(&mut measure);
        measure.0
    }

    fn read(&mut self, data: &[u8], name: &str) -> Result<()> {
        let mut reading = Reading { data, at: 0, first_error: None };
        self.lay(&mut reading);
        let (size, found) = (reading.at, data.len());
        if size != found {
            return Err(Error::malformed(format!("{name} must be {size} bytes, not {found}")));
        }
        reading.first_error.map_or(Ok(()), Err)
    }
}

struct Measure(usize);

impl Fields for Measure {
    fn field<T: Packed>(&mut self, _: &mut T) -> &mut Self {
        self.0 += T::SIZE;
        self
    }

    fn cards(&mut self, cards: &mut [Card], count: usize) -> &mut Self {
        self.0 += count.min(cards.len());
        self
    }
}

impl Fields for Writer<'_> {
    fn field<T: Packed>(&mut self, value: &mut T) -> &mut Self {
        self.put(value)
    }
}

/// It walks on past the end of a short packet, to learn the size that it should have had.
struct Reading<'a> {
    data: &'a [u8],
    at: usize,
    first_error: Option<Error>,
}

impl Fields for Reading<'_> {
    fn field<T: Packed>(&mut self, value: &mut T) -> &mut Self {
        match self.data.get(self.at..self.at + T::SIZE).map(T::unpack) {
            Some(Ok(read)) => *value = read,
            Some(Err(cause)) => _ = self.first_error.get_or_insert(cause),
            None => {}
        }
        self.at += T::SIZE;
        self
    }
}
