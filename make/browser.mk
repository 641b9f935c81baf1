# make serve, and the page's lint and tests. Only those need Node.js, `chromium`, `firefox-esr` and `python3`.

.PHONY: test-browser

BROWSER_TESTS := tablectl/browser-tests
DEBUG_OUTPUT := $(abspath $(CARGO_TARGET_DIR))/debug

$(BROWSER_TESTS)/node_modules: $(BROWSER_TESTS)/package-lock.json
	cd $(@D) && npm ci --no-audit --no-fund
	@touch $@

# With the features of `cargo test`, so that its build serves.
test-browser: $(BROWSER_TESTS)/node_modules
	cd $(BROWSER_TESTS) && npm run lint
	$(CARGO) build --workspace --features tablesink/headers --target-dir "$(CARGO_TARGET_DIR)"
	$(CARGO) build --manifest-path examples/highcard/Cargo.toml --target-dir "$(CARGO_TARGET_DIR)/studio"
	cd $(BROWSER_TESTS) && TABLECTL="$(DEBUG_OUTPUT)/tablectl" \
		HIGHCARD="$(abspath $(CARGO_TARGET_DIR))/studio/debug/libhighcard.so" npm test

.PHONY: serve

serve:
	$(CARGO) build --profile $(PROFILE) --workspace --target-dir "$(CARGO_TARGET_DIR)"
	"$(CARGO_OUTPUT)/tablectl" serve $(ARGS)
