# The page's lint and its tests in Chromium. They need Node.js and `chromium`; serving needs neither.

.PHONY: test-browser

BROWSER_TESTS := tablectl/browser-tests
DEBUG_OUTPUT := $(abspath $(CARGO_TARGET_DIR))/debug

$(BROWSER_TESTS)/node_modules: $(BROWSER_TESTS)/package-lock.json
	cd $(@D) && npm ci --no-audit --no-fund
	@touch $@

test-browser: $(BROWSER_TESTS)/node_modules
	cd $(BROWSER_TESTS) && npm run lint
	$(CARGO) build --workspace --target-dir "$(CARGO_TARGET_DIR)"
	cd $(BROWSER_TESTS) && TABLECTL="$(DEBUG_OUTPUT)/tablectl" npm test
