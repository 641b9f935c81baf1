//! Little-endian fields by offset.

/// A payload of a known size, in which every byte that is never read must be zero.
pub struct Fields {
    unread: Vec<u8>,
}

impl Fields {
    #[track_caller]
    pub fn new(data: &[u8], size: usize) -> Self {
        assert_eq!(data.len(), size, "wrong size: {data:02X?}");
        Self { unread: data.to_vec() }
    }

    pub fn bytes(&mut self, at: usize, count: usize) -> Vec<u8> {
        self.unread[at..at + count].iter_mut().map(std::mem::take).collect()
    }

    pub fn array<const N: usize>(&mut self, at: usize) -> [u8; N] {
        std::array::from_fn(|index| self.u8(at + index))
    }

    pub fn u8(&mut self, at: usize) -> u8 {
        std::mem::take(&mut self.unread[at])
    }

    pub fn flag(&mut self, at: usize) -> bool {
        let byte = self.u8(at);
        assert!(byte <= 1, "the flag at {at} is {byte}");
        byte == 1
    }

    pub fn u16(&mut self, at: usize) -> u16 {
        u16::from_le_bytes(self.array(at))
    }

    pub fn i32(&mut self, at: usize) -> i64 {
        i32::from_le_bytes(self.array(at)).into()
    }

    pub fn i64s<const N: usize>(&mut self, at: usize) -> [i64; N] {
        std::array::from_fn(|index| i64::from_le_bytes(self.array(at + 8 * index)))
    }
}

impl Drop for Fields {
    fn drop(&mut self) {
        let is_clean = self.unread.iter().all(|&byte| byte == 0);
        assert!(is_clean || std::thread::panicking(), "should be zero: {:02X?}", self.unread);
    }
}
