# make bench-serve: 3,000 players on a server of its own. ARGS="--tables 100 --seconds 120" changes the load.

.PHONY: bench-serve

# Each player is an open file on both sides, and many shells start with a limit of 1,024.
bench-serve: $(LIBRARY)
	ulimit -n "$$(ulimit -H -n)" && \
		$(CARGO) bench --package tablectl --bench serve --target-dir "$(CARGO_TARGET_DIR)" -- \
		--module "$(abspath $(LIBRARY))" $(ARGS)
