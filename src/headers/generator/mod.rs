//! Generates the C headers from Rust source.
//!
//! Declarations are lowered to plain `repr(C)` Rust, cbindgen writes them as C, and the result is
//! made fit for C89 and C++98 compilers as old as Visual C++ 7.1. Nothing here uses the rest of
//! the crate, because the build script compiles it too.

mod declared;
mod interface;
mod names;
mod render;
mod shape;
mod source;
mod wire;

pub use source::{Error, Source};

use declared::Declared;
use names::Scope;
use render::Renderer;
use source::Result;
use std::path::Path;
use wire::Lowering;

/// A generated file.
pub struct Header {
    /// Such as `tablesink_taizhou.h`.
    pub file_name: String,
    /// Its contents, in ASCII.
    pub text: String,
}

/// Makes headers.
pub struct Generator {
    renderer: Renderer,
}

impl Generator {
    /// `scratch` is an existing folder, such as `OUT_DIR`, in which it may write one file.
    pub fn new(scratch: &Path) -> Self {
        Self { renderer: Renderer::new(scratch) }
    }

    /// `tablesink.h`: the public constants, structs and C functions of these files.
    pub fn interface(&self, sources: &[Source]) -> Result<Header> {
        let declarations = interface::declare(&self.renderer, sources)?;
        Ok(frame(
            "tablesink",
            "The C interface of a tablesink module. Start from TsGetApi, at the end.",
            include_str!("text/prelude.h"),
            &(declarations + include_str!("text/entry.h")),
        ))
    }

    /// `tablesink_table.h`: the messages that all games share.
    pub fn table(&self, messages: &Source) -> Result<Header> {
        let table = Declared::parse(Scope::table(), messages)?;
        let lowered = Lowering::new(&self.renderer, &table, None).run()?;
        Ok(frame(
            "tablesink_table",
            "What every game's table sends and receives on the native wire.",
            "#include \"tablesink.h\"\n\n",
            &(include_str!("text/scalars.h").to_owned() + &lowered.declarations),
        ))
    }

    /// `tablesink_<name>.h`: a game's messages, its scene, and the C functions in `helpers`.
    ///
    /// `messages` declares the enums `Event` and `Action`, the struct `View`, and every type and
    /// length that they use, apart from the types in `table`.
    pub fn game(
        &self,
        name: &str,
        table: &Source,
        messages: &Source,
        helpers: &[Source],
    ) -> Result<Header> {
        let table = Declared::parse(Scope::table(), table)?;
        let scope = Scope::game(name).map_err(|error| error.within(messages.name()))?;
        let game = Declared::parse(scope, messages)?;
        let lowered = Lowering::new(&self.renderer, &game, Some(&table)).run()?;
        let helpers = interface::declare(&self.renderer, helpers)?;
        Ok(frame(
            &format!("tablesink_{name}"),
            &format!("The messages and the scene of {name} on the native wire."),
            "#include \"tablesink_table.h\"\n\n",
            &(lowered.declarations + &helpers + &lowered.short_names),
        ))
    }
}

/// Puts the include guard and C linkage around `body`.
fn frame(stem: &str, summary: &str, includes: &str, body: &str) -> Header {
    let guard = format!("{}_H", stem.to_uppercase());
    let text = format!(
        "/*\n * {summary}\n *\n * Generated from the Rust source: edit that, not this file.\n */\n\n\
         #ifndef {guard}\n#define {guard}\n\n{includes}\
         #ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n{body}\
         #ifdef __cplusplus\n}}\n#endif\n\n#endif /* {guard} */\n"
    );
    // A Windows checkout may have given the included text other line ends.
    Header { file_name: format!("{stem}.h"), text: text.replace('\r', "") }
}
