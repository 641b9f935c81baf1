//! Structs that start with their size, and may have grown since the other side was built.

use super::*;
use std::mem::MaybeUninit;

const POINTER: usize = size_of::<*const ()>();

/// A struct that starts with its size and grows only at its end.
///
/// # Safety
/// It starts with a `u32`, and zero is a value of each field past [`Self::LEAST_SIZE`]. So a
/// function that is added to a table of functions is an `Option`.
pub unsafe trait Growing: Copy {
    /// Its size when it was first released. No program has it shorter.
    const LEAST_SIZE: usize;

    /// Copies it in. A missing tail reads as zero, and a newer one is left unread. The error is
    /// a size that is too short.
    ///
    /// # Safety
    /// `pointer` points to such a struct, whose size is true. It need not be aligned.
    unsafe fn read_from(pointer: *const Self) -> Result<Self, u32> {
        let mut value = MaybeUninit::<Self>::zeroed();
        // SAFETY: both sides have the shared bytes, and the rest may be zero.
        unsafe {
            let shared = shared_size(pointer)?;
            pointer.cast::<u8>().copy_to_nonoverlapping(value.as_mut_ptr().cast(), shared);
            Ok(value.assume_init())
        }
    }

    /// Copies out as much as the other side's struct has room for, and leaves its size alone.
    /// One that is too short is not touched.
    ///
    /// # Safety
    /// As for [`Self::read_from`], and the struct is writable.
    unsafe fn write_to(&self, pointer: *mut Self) {
        const SIZE_FIELD: usize = size_of::<u32>();
        // SAFETY: both sides have the shared bytes, which are more than the size field.
        unsafe {
            if let Ok(shared) = shared_size(pointer) {
                let fields = std::ptr::from_ref(self).cast::<u8>().add(SIZE_FIELD);
                fields.copy_to(pointer.cast::<u8>().add(SIZE_FIELD), shared - SIZE_FIELD);
            }
        }
    }
}

/// How many bytes both sides know, or else the stated size, which is too short.
///
/// # Safety
/// As for [`Growing::read_from`].
pub(super) unsafe fn shared_size<T: Growing>(pointer: *const T) -> Result<usize, u32> {
    // SAFETY: the size comes first.
    let stated = unsafe { pointer.cast::<u32>().read_unaligned() };
    match stated as usize {
        size if size < T::LEAST_SIZE => Err(stated),
        size if size >= size_of::<T>() => Ok(size_of::<T>()),
        // No version ends inside a field, and half a pointer must never be called.
        size => Ok(size - size % align_of::<T>()),
    }
}

macro_rules! released_with {
    ($($name:ty: $size:expr,)*) => {$(
        // SAFETY: each starts with its size, and has gained only numbers and optional callbacks.
        unsafe impl Growing for $name {
            const LEAST_SIZE: usize = $size;
        }
        const _: () = assert!(size_of::<$name>() >= $size);
    )*};
}

released_with! {
    TsError: 512,
    TsUser: 12,
    TsRoomOptions: 48 + 2 * POINTER,
    TsRoomInfo: 88,
    TsSeatInfo: 24,
    TsScore: 32,
    TsSettlement: 48 + 2 * POINTER,
    TsMove: 512,
    TsRobotPlan: 12,
    TsHost: 8 + 18 * POINTER,
    TsApi: 8 + 39 * POINTER,
    TsJudgeExtension: 8 + POINTER,
    TsSwapExtension: 8 + 4 * POINTER,
    TsRecordExtension: 8 + 9 * POINTER,
    TsFilesExtension: 8 + 11 * POINTER,
    TsFilesState: 1024,
    TsLogLine: 1024,
    TsPrivateOptions: 128,
    TsPrivateExtension: 8 + POINTER,
    TsWireExtension: 8 + 2 * POINTER,
    TsStatusExtension: 8 + 6 * POINTER,
}

#[cfg(test)]
mod tests {
    use super::Growing;

    #[repr(C)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Grown([u32; 3]);

    // SAFETY: it is only numbers.
    unsafe impl Growing for Grown {
        const LEAST_SIZE: usize = 8;
    }

    #[test]
    fn only_the_fields_that_both_sides_know_are_copied() {
        for (size, read, written) in [
            (7, Err(7), [7, 1, 2, 3]),
            (8, Ok([8, 1, 0]), [8, 50, 2, 3]),
            (11, Ok([11, 1, 0]), [11, 50, 2, 3]),
            (12, Ok([12, 1, 2]), [12, 50, 60, 3]),
            (16, Ok([16, 1, 2]), [16, 50, 60, 3]),
        ] {
            let mut theirs = [size, 1, 2, 3];
            // SAFETY: the array has at least the size that it states.
            unsafe {
                assert_eq!(Grown::read_from(theirs.as_ptr().cast()), read.map(Grown));
                Grown([12, 50, 60]).write_to(theirs.as_mut_ptr().cast());
            }
            assert_eq!(theirs, written);
        }
    }
}
