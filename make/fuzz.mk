# It needs cargo-fuzz: cargo install cargo-fuzz --locked

FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard fuzz/targets/*.rs)))
FUZZ_SANITIZER ?= none

# Stable Rust ships the sanitizers, but keeps their flag behind RUSTC_BOOTSTRAP.
FUZZ = $(if $(filter none,$(FUZZ_SANITIZER)),,RUSTC_BOOTSTRAP=1) $(CARGO) fuzz

.PHONY: fuzz $(FUZZ_TARGETS:%=fuzz-%)

fuzz: $(FUZZ_TARGETS:%=fuzz-%)

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%:
	$(FUZZ) run --sanitizer $(FUZZ_SANITIZER) $* -- \
		-max_total_time=$(FUZZ_SECONDS) -timeout=120 -print_final_stats=1
