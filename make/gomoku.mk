# The 五子棋 bot's matches and training. ENGINE is the path of a Piskvork engine.

GOMOKU_ONLY := --no-default-features --features gomoku --target-dir "$(CARGO_TARGET_DIR)"
GOMOKU_MATCH = $(CARGO) bench --profile $(PROFILE) $(GOMOKU_ONLY) --bench gomoku_match --

.PHONY: gomoku-match gomoku-train

gomoku-match:
ifdef ENGINE
	$(GOMOKU_MATCH) hard "$(ENGINE)" $(ARGS)
else
	$(GOMOKU_MATCH) normal easy $(ARGS)
	$(GOMOKU_MATCH) hard normal $(ARGS)
endif

gomoku-train:
	$(CARGO) test --profile $(PROFILE) $(GOMOKU_ONLY) --lib gomoku::bot::training -- --ignored --nocapture
