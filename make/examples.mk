# examples/paodekuai cannot join the workspace, whose features would give it a second TsGetApi.
# It shares a folder, and so a build of the kit, with the examples/highcard of make test-browser.

.PHONY: test-paodekuai

PAODEKUAI := --manifest-path examples/paodekuai/Cargo.toml
STUDIO_TARGET := $(CARGO_TARGET_DIR)/studio
# Clippy as the crate's compiler, since `cargo clippy` would check every dependency again.
LINTED_CARGO := RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings $(CARGO)

test-paodekuai:
	$(CARGO) fmt $(PAODEKUAI) --check
	$(CARGO) build --workspace --features tablesink/headers --target-dir "$(CARGO_TARGET_DIR)"
	$(LINTED_CARGO) build $(PAODEKUAI) --target-dir "$(STUDIO_TARGET)"
	"$(CARGO_TARGET_DIR)/debug/tablectl" check "$(STUDIO_TARGET)/debug/libpaodekuai.so"
	$(LINTED_CARGO) test $(PAODEKUAI) --target-dir "$(STUDIO_TARGET)"
