//! Loading, the entry, and unloading.

use super::fenced::Fenced;
use super::{Reply, trace};
use crate::module::Module;
use anyhow::{Context, Result, anyhow, ensure};
use libloading::Library;
use serde_json::Value;
use std::path::Path;
use std::ptr::null_mut;
use tablesink::ffi::*;

const MAX_DESCRIPTION_BYTES: u32 = 16 << 20;

/// Loads the module, runs `body`, and unloads it. `body` must keep nothing of the module.
pub fn while_loaded<R>(path: &Path, body: impl FnOnce(Module) -> Result<R>) -> Result<R> {
    // SAFETY: running the named library is the user's request.
    let library = trace::within("the library's start-up code", || unsafe { Library::new(path) })
        .context("the library does not load")?;
    // SAFETY: the library stays loaded until `body` has returned.
    let result = body(unsafe { entry(&library) }?)?;
    trace::within("the library's unloading code", || library.close())?;
    Ok(result)
}

/// # Safety
/// The result is not used once the library is closed.
unsafe fn entry(library: &Library) -> Result<Module> {
    // SAFETY: a library that exports TsGetApi promises its type, and a table that starts with its
    // size and version. The rest is read only if it is there, and as numbers until none is null.
    unsafe {
        let get_api = library
            .get::<unsafe extern "C" fn(u32) -> *const TsApi>(b"TsGetApi")
            .map_err(|_| anyhow!("the library does not export TsGetApi"))?;
        let [api, unknown] = [TS_API_VERSION, u32::MAX]
            .map(|version| trace::within("TsGetApi", || get_api(version)));
        ensure!(!api.is_null(), "TsGetApi returned null for version {TS_API_VERSION}");
        ensure!(unknown.is_null(), "TsGetApi did not return null for a version it cannot know");
        let [stated, version] = api.cast::<[u32; 2]>().read();
        let least = TsApi::LEAST_SIZE as u32;
        ensure!(stated >= least, "TsApi.size is {stated}; it must be at least {least}");
        ensure!(version == TS_API_VERSION, "TsApi.version is {version}, not {TS_API_VERSION}");
        let first = std::mem::offset_of!(TsApi, GetExtension);
        let functions = api.byte_add(first).cast::<usize>();
        for index in 0..(TsApi::LEAST_SIZE - first) / size_of::<usize>() {
            ensure!(functions.add(index).read() != 0, "function {} of TsApi is null", index + 1);
        }
        let api = TsApi::read_from(api).map_err(|size| anyhow!("TsApi.size became {size}"))?;
        Ok(Module { api: Box::leak(Box::new(api)), shuffle: None })
    }
}

/// Tries the functions that need no room, and returns the module's description.
pub fn inspect(Module { api, .. }: Module) -> Result<Value> {
    for status in (TS_ERR_RANDOM..=TS_PENDING).chain([i32::MIN, i32::MAX]) {
        // SAFETY: it takes any status.
        let text = trace::within("GetStatusText", || unsafe { (api.GetStatusText)(status) });
        ensure!(!text.is_null(), "GetStatusText returned null for {status}");
    }
    let name = c"tablectl.no-such-extension/1";
    // SAFETY: the name is terminated.
    let extension = trace::within("GetExtension", || unsafe { (api.GetExtension)(name.as_ptr()) });
    ensure!(extension.is_null(), "GetExtension did not return null for an unknown name");

    let describe = |capacity: u32, needed: *mut u32| {
        let buffer = Fenced::new(&vec![b'?'; capacity as usize]);
        // SAFETY: the buffer has that capacity, and `needed` is null or live.
        let reply = Reply::of("DescribeModule", |error| unsafe {
            (api.DescribeModule)(buffer.start(), capacity, needed, error)
        });
        (reply, buffer.to_vec())
    };
    let mut needed = 0;
    trace::trying("a buffer of 1 byte", || {
        describe(1, &mut needed).0.among(&[TS_ERR_BUFFER])?;
        ensure!((2..=MAX_DESCRIPTION_BYTES).contains(&needed), "*needed was set to {needed}");
        Ok(())
    })?;
    trace::trying("a buffer with no room for the terminator", || {
        Ok(describe(needed - 1, null_mut()).0.among(&[TS_ERR_BUFFER])?)
    })?;
    trace::trying("a buffer of the size that was asked for", || {
        let (reply, text) = describe(needed, null_mut());
        reply.ok()?;
        let text = text.strip_suffix(b"\0").context("the description is not terminated")?;
        serde_json::from_slice(text).context("the description is not JSON")
    })
}
