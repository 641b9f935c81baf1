//! The wall clock, from the system. The crates for it keep thread-local state, which would stop a
//! replaced library from unloading.

use crate::room::LocalTime;
use crate::status::Day;

pub(super) fn today() -> Day {
    let LocalTime { year, month, day, .. } = now();
    Day((year * 10_000 + month * 100 + day) as u32)
}

#[cfg(unix)]
pub(super) fn now() -> LocalTime {
    // SAFETY: zeroes are a valid `tm`, and both pointers are to locals.
    let time = unsafe {
        let mut time: libc::tm = std::mem::zeroed();
        libc::localtime_r(&libc::time(std::ptr::null_mut()), &mut time);
        time
    };
    LocalTime {
        year: time.tm_year + 1900,
        month: time.tm_mon + 1,
        day: time.tm_mday,
        hour: time.tm_hour,
        minute: time.tm_min,
        second: time.tm_sec,
        offset_minutes: (time.tm_gmtoff / 60) as i32,
    }
}

#[cfg(windows)]
pub(super) fn now() -> LocalTime {
    const DAY: i32 = 24 * 3600;
    const WEEK: i32 = 7 * DAY;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        // A SYSTEMTIME is eight words, and these write nothing else.
        safe fn GetLocalTime(time: &mut [u16; 8]);
        safe fn GetSystemTime(time: &mut [u16; 8]);
    }

    let [mut local, mut universal] = [[0; 8]; 2];
    GetLocalTime(&mut local);
    GetSystemTime(&mut universal);
    let into_week = |time: [u16; 8]| {
        let [_, _, weekday, _, hour, minute, second, _] = time.map(i32::from);
        weekday * DAY + hour * 3600 + minute * 60 + second
    };
    let offset = (into_week(local) - into_week(universal) + WEEK / 2).rem_euclid(WEEK) - WEEK / 2;
    let [year, month, _, day, hour, minute, second, _] = local.map(i32::from);
    // Rounded, since the two were read a moment apart.
    let offset_minutes = (offset + 30).div_euclid(60);
    LocalTime { year, month, day, hour, minute, second, offset_minutes }
}
