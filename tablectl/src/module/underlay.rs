//! What a room's rules file is laid over: a module's own rules, and a layout file.

use serde_json::Value;
use tablesink::ffi::TsRoomOptions;

#[derive(Default)]
pub struct Underlay {
    /// Terminated, as is the layout's name.
    base: Option<String>,
    layout: Option<(String, Vec<u8>)>,
}

impl Underlay {
    /// `name` is what its faults call it.
    pub fn with_layout(self, name: &str, bytes: Vec<u8>) -> Self {
        Self { layout: Some((format!("{name}\0"), bytes)), ..self }
    }

    pub fn with_base(self, rules: &Value) -> Self {
        Self { base: Some(format!("{rules}\0")), ..self }
    }

    pub fn has_layout(&self) -> bool {
        self.layout.is_some()
    }

    /// The result points into this.
    pub(super) fn lend(&self, mut options: TsRoomOptions) -> TsRoomOptions {
        if let Some(base) = &self.base {
            options.base_rules = base.as_ptr().cast();
        }
        if let Some((name, bytes)) = &self.layout {
            (options.layout_name, options.layout) = (name.as_ptr().cast(), bytes.as_ptr().cast());
            options.layout_length = bytes.len().try_into().unwrap_or(u32::MAX);
        }
        options
    }
}
