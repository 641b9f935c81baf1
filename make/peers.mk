# The rules without a table, under criterion, and beside the peers that PyPI has.

BENCH_TARGET := $(abspath $(CARGO_TARGET_DIR))
PEERS := $(BENCH_TARGET)/peers

.PHONY: bench-logic bench-peers

bench-logic:
	CRITERION_HOME="$(BENCH_TARGET)/criterion" $(CARGO) bench --locked \
		--manifest-path benches/logic/Cargo.toml --target-dir "$(BENCH_TARGET)"

$(PEERS)/installed: make/peers.mk
	python3 -m venv "$(PEERS)"
	"$(PEERS)/bin/pip" install --quiet --no-compile open-spiel==2.0.2 rlcard==1.2.0
	touch "$@"

bench-peers: $(PEERS)/installed bench-logic
	"$(PEERS)/bin/python" -B benches/peers.py "$(BENCH_TARGET)/criterion"
