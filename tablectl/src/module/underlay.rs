//! What a room's rules file is laid over: a frame's settings, a module's own rules, and a layout file.

use serde_json::Value;
use tablesink::ffi::TsRoomOptions;
use tablesink::room::FrameSettings;

#[derive(Default)]
pub struct Underlay {
    /// Terminated, as is the layout's name.
    base: Option<String>,
    layout: Option<(String, Vec<u8>)>,
    frame: Option<FrameSettings>,
}

impl Underlay {
    /// `name` is what its faults call it.
    pub fn with_layout(self, name: &str, bytes: Vec<u8>) -> Self {
        Self { layout: Some((format!("{name}\0"), bytes)), ..self }
    }

    pub fn with_base(self, rules: &Value) -> Self {
        Self { base: Some(format!("{rules}\0")), ..self }
    }

    /// These take the place of a room's terms.
    pub fn with_frame(self, frame: FrameSettings) -> Self {
        let base = frame.base_rules.as_ref().map(|rules| format!("{rules}\0")).or(self.base);
        Self { base, frame: Some(frame), ..self }
    }

    pub fn has_layout(&self) -> bool {
        self.layout.is_some()
    }

    /// The result points into this.
    pub(super) fn lend(&self, mut options: TsRoomOptions) -> TsRoomOptions {
        if let Some(frame) = &self.frame {
            options = TsRoomOptions {
                kind: frame.kind,
                flags: frame.flags,
                cell_score: frame.cell_score,
                score_limit: frame.score_limit,
                revenue_min_win: frame.revenue_min_win,
                revenue_per_mille: frame.revenue_per_mille,
                custom_rule: frame.custom_rule.as_ptr(),
                custom_rule_length: frame.custom_rule.len().try_into().unwrap_or(u32::MAX),
                layout_scale: frame.scale,
                ..options
            };
        }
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
