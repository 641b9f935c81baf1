//! Bytes that end where an unreadable page begins, so that an overrun crashes at once.

use region::{Allocation, Protection};

pub struct Fenced {
    _pages: Allocation,
    start: *mut u8,
    length: usize,
}

impl Fenced {
    pub fn new(bytes: &[u8]) -> Self {
        let (page, length) = (region::page::size(), bytes.len());
        let usable = length.next_multiple_of(page);
        let mut pages =
            region::alloc(usable + page, Protection::READ_WRITE).expect("out of memory");
        // SAFETY: the fence is the last of our own pages, and the bytes fit before it.
        unsafe {
            let fence = pages.as_mut_ptr::<u8>().add(usable);
            region::protect(fence, page, Protection::NONE).expect("cannot protect a page");
            let start = fence.sub(length);
            start.copy_from_nonoverlapping(bytes.as_ptr(), length);
            Self { _pages: pages, start, length }
        }
    }

    /// `value`, cut or padded with zeros to `length` bytes, with that length as its size.
    pub fn resized<T: Copy>(value: &T, length: usize) -> Self {
        let fenced = Self::new(&vec![0; length.max(size_of::<u32>())]);
        // SAFETY: no more is copied than either side has, and there is room for the size.
        unsafe {
            let source = std::ptr::from_ref(value).cast();
            fenced.start.copy_from_nonoverlapping(source, length.min(size_of::<T>()));
            fenced.start.cast::<u32>().write_unaligned(length as u32);
        }
        fenced
    }

    pub fn start<T>(&self) -> *mut T {
        self.start.cast()
    }

    pub fn to_vec(&self) -> Vec<u8> {
        // SAFETY: these are the bytes before the fence, and no call is writing them.
        unsafe { std::slice::from_raw_parts(self.start, self.length) }.to_vec()
    }
}
