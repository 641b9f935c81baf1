//! A room's files, read as the room itself reads them.

use super::room::options_of;
use super::{Failure, Module, Result, Room, Terms, Underlay, call, size, terminated, whole};
use std::ffi::CString;
use std::path::{Path, PathBuf};
use tablesink::ffi::*;

pub struct Files {
    api: &'static TsApi,
    functions: TsFilesExtension,
    handle: *mut TsFiles,
    /// The rules file, or a misnamed file that keeps the room shut.
    pub rules_path: Option<PathBuf>,
}

impl Files {
    /// Looks at them once. `stem` is the module's path without its extension.
    pub fn look(Module { api, .. }: Module, stem: &Path, room: u32, scale: u32) -> Result<Self> {
        // SAFETY: the name is terminated, and stands for this struct.
        let functions: Option<TsFilesExtension> =
            unsafe { whole((api.GetExtension)(c"tablesink.files/1".as_ptr()).cast()) };
        let functions = functions.ok_or_else(|| Failure::lacks("tablesink.files/1"))?;
        let stem = CString::new(stem.as_os_str().as_encoded_bytes())
            .map_err(|cause| Failure::new(TS_ERR_ARGUMENT, cause.to_string()))?;
        let mut handle = std::ptr::null_mut();
        // SAFETY: the stem is terminated, and `handle` is live.
        call(|error| unsafe {
            (functions.CreateFiles)(stem.as_ptr(), room, scale, &mut handle, error)
        })?;
        let mut files = Self { api, functions, handle, rules_path: None };
        let (size, path) = (size::<TsFilesState>(), [0; 1004]);
        let mut state =
            TsFilesState { size, rules_source: 0, fingerprint: 0, is_recording: 0, path };
        // SAFETY: the handle is live, and the state has its size.
        call(|error| unsafe { (functions.LookAtFiles)(handle, &mut state, error) })?;
        files.rules_path =
            Some(terminated(&state.path)).filter(|it| !it.is_empty()).map(Into::into);
        Ok(files)
    }

    pub fn open_room(&self, underlay: &Underlay) -> Result<Room> {
        let (options, mut handle) =
            (underlay.lend(options_of(Terms::default())), std::ptr::null_mut());
        // SAFETY: the files are live, and the options point into `underlay`.
        call(|error| unsafe {
            (self.functions.OpenRoomFromFiles)(self.handle, &options, &mut handle, error)
        })?;
        Ok(Room { api: self.api, handle })
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        // SAFETY: the handle is ours.
        unsafe { (self.functions.ReleaseFiles)(self.handle) }
    }
}
