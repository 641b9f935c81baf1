# make demo      build the library and the C hosts, and watch bots play
# make play      play against bots at the terminal; ARGS="--gold" passes options to tablectl play
# make serve     play in a browser; ARGS="--port 9000" passes options
# make memcheck  run the C hosts under valgrind; CHECKER=asan uses AddressSanitizer instead
# make bench     time per message and listing, bytes per table; ARGS="taizhou json" picks one room
# make windows   build tablesink.dll, its import libraries and the ready modules
# make windows-tool  build tablectl.exe beside the DLL; TOOL_ARCH=x64 for 64 bits
# make dist      pack the Windows and Linux archives into dist/
# make test-dist    unpack them, run their programs and build their examples
# make install PREFIX=DIR  install the libraries, headers, tablectl and presets
# make test-install  install into a scratch folder, then link, play and follow the tutorial
# make test-sources  the same from the packaged crates, and from a git clone
# make test-released  the released hosts, adapter, presets, files and tutorial on this library
# make test-windows  play the C++ and C frames under Wine, in 32 and 64 bits
# make test-swaps   swap rules and library 1,000 times under 1,000 busy tables
# make test-browser  lint the page of tablectl serve, and play it in Chromium
# make test-paodekuai  lint and test examples/paodekuai, and run tablectl check on it
# make bench-peers  the part of make bench that times the rules beside OpenSpiel and RLCard
# make bench-verify  rounds a second and memory of tablectl verify
# make bench-cheats  whether tablectl report finds pairs planted among 2,000 simulated users
# make bench-scale  100,000 tables against 10,000, and two threads against one
# make bench-swaps  how long a swap holds the frame's thread
# make bench-rlcard  the 斗地主 bots against RLCard's rule agent; DEALS=200 is quicker
# make bench-doudizhu-bots  the same against each other, with their bidding and time
# make train-doudizhu train them further by self-play
# make gomoku-match  play the 五子棋 levels against each other, or hard against ENGINE=PATH
# make gomoku-train  learn the 五子棋 weights by self-play
# make bench-crowd  how long a person waits among 1,000 tables of hard bots
# make bench-serve  reply time and memory of tablectl serve, with 3,000 players
# make soak      play 10 million rounds at 10,000 tables, with all that goes wrong at them
# make fuzz      run each fuzz target for FUZZ_SECONDS; -j runs several at once
# make clean     remove build/, dist/ and this profile's library
#
# PROFILE=dev skips the slow release build. CC, CFLAGS, LDFLAGS and CARGO_TARGET_DIR are honoured.

PROFILE ?= release
CARGO ?= cargo
CARGO_TARGET_DIR ?= target
CFLAGS ?= -O2 -g
CHECKER ?= $(if $(shell command -v valgrind),valgrind,asan)

CARGO_OUTPUT := $(CARGO_TARGET_DIR)/$(if $(filter dev,$(PROFILE)),debug,$(PROFILE))
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -n 1)
LIBRARY := build/libtablesink.so
HEADERS := $(wildcard include/*.h)
FRAME := $(wildcard examples/c/frame/*.[ch])
COMPILE = mkdir -p $(@D) && $(CC) -std=c99 -pedantic -Wall -Wextra -Werror -Iinclude $(CFLAGS) \
	$(SANITIZE) -o $@ $(filter %.c,$^) $(LDFLAGS) -Wl,-rpath,'$$ORIGIN'
# $(call copy_changed,FILE) keeps the time of an unchanged $@, and never writes into one that is loaded.
copy_changed = @mkdir -p $(@D) && { cmp -s "$(1)" $@ || { rm -f $@ && cp "$(1)" $@; }; }

.PHONY: all demo play memcheck bench bench-verify bench-cheats clean FORCE

all: build/minimal build/logic build/frame build/durable

# Cargo skips LTO for a crate that is also an rlib, so leave that out. `make install` takes the static library.
$(LIBRARY): FORCE
	$(CARGO) rustc --profile $(PROFILE) --lib --crate-type cdylib,staticlib --target-dir "$(CARGO_TARGET_DIR)"
	$(call copy_changed,$(CARGO_OUTPUT)/$(@F))

build/minimal build/minimal-asan: examples/c/minimal.c $(HEADERS) | $(LIBRARY)
	$(COMPILE) -Lbuild -ltablesink

build/frame build/frame-asan: $(FRAME) $(HEADERS) | $(LIBRARY)
	$(COMPILE) -ldl

build/logic build/logic-asan: examples/c/logic.c $(HEADERS) | $(LIBRARY)
	$(COMPILE) -Lbuild -ltablesink

build/durable: examples/c/durable.c $(HEADERS) | $(LIBRARY)
	$(COMPILE) -Lbuild -ltablesink

build/messages build/plays: build/%: benches/%.c $(HEADERS) | $(LIBRARY)
	$(COMPILE) -Lbuild -ltablesink

build/%-asan: SANITIZE := -fsanitize=address,undefined -fno-sanitize-recover=all

demo: all
	build/minimal
	build/logic
	build/frame --auto --rounds 3 --gold --revenue 50 $(ARGS)
	games=$$(build/frame --games) && for game in $$games; do \
		build/frame --auto --rounds 1 --game $$game --level easy || exit; \
	done
	build/host build/doudizhu.so

play:
	$(CARGO) build --profile $(PROFILE) --workspace --target-dir "$(CARGO_TARGET_DIR)"
	@"$(CARGO_OUTPUT)/tablectl" play $(ARGS)

ifeq ($(CHECKER),valgrind)
CHECKED = valgrind --quiet --error-exitcode=1 --leak-check=full --show-leak-kinds=all \
	--errors-for-leak-kinds=all build/$(1)
memcheck: build/minimal build/logic build/frame
else ifeq ($(CHECKER),asan)
CHECKED = ASAN_OPTIONS=detect_leaks=1 build/$(1)-asan
memcheck: build/minimal-asan build/logic-asan build/frame-asan
else
$(error CHECKER is valgrind or asan, not "$(CHECKER)")
endif

memcheck:
	$(call CHECKED,minimal) > build/memcheck.log
	$(call CHECKED,logic) >> build/memcheck.log
	$(call CHECKED,frame) --library $(LIBRARY) --reload 100 --gold --revenue 50 >> build/memcheck.log
	$(call CHECKED,frame) --library $(LIBRARY) --auto --rounds 1 --game gomoku --level easy >> build/memcheck.log
	printf 'h\n1\nq\n' | $(call CHECKED,frame) --library $(LIBRARY) >> build/memcheck.log
	@echo "Clean under $(CHECKER)."

# The frame's calls must stay virtual, as they are across modules.
build/adapter: benches/adapter.cpp $(HEADERS) $(wildcard include/*.hpp include/*/*.hpp modules/sdk/*.hpp) | $(LIBRARY)
	$(CXX) -Wall -Wextra -Werror -pthread -Iinclude -O2 $(if $(findstring clang,$(shell $(CXX) --version)),,-fno-devirtualize) \
		-o $@ $< $(LDFLAGS) -ldl

bench: build/messages build/plays build/adapter
	build/messages $(ARGS)
	$(if $(ARGS),,build/messages '{"game": "gomoku", "rule": "renju"}')
	$(if $(filter-out doudizhu,$(firstword $(ARGS))),,build/plays && build/adapter)
	$(if $(ARGS),,$(MAKE) bench-peers)
	$(if $(ARGS),,$(MAKE) bench-doudizhu-bots bench-rlcard)

build/verify: benches/verify.c
	$(COMPILE)

# The library is the shipped one, with LTO.
bench-verify: build/verify $(LIBRARY)
	$(CARGO) build --profile $(PROFILE) --package tablectl --target-dir "$(CARGO_TARGET_DIR)"
	build/verify "$(CARGO_OUTPUT)/tablectl" $(LIBRARY) build/verify.jsonl

bench-cheats: $(LIBRARY)
	$(CARGO) build --profile $(PROFILE) --package tablectl --target-dir "$(CARGO_TARGET_DIR)"
	rm -rf build/cheats
	$(CARGO) bench --bench cheats --target-dir "$(CARGO_TARGET_DIR)" -- build/cheats "$(CARGO_OUTPUT)/tablectl" $(LIBRARY) $(ARGS)

clean:
	rm -rf build dist
	$(CARGO) clean --package tablesink --profile $(PROFILE) --target-dir "$(CARGO_TARGET_DIR)"

include make/windows.mk
include make/ready.mk
include make/dist.mk
include make/install.mk
include make/released.mk
include make/test-frames.mk
include make/peers.mk
include make/bots.mk
include make/scale.mk
include make/soak.mk
include make/fuzz.mk
include make/gomoku.mk
include make/serve.mk
include make/browser.mk
include make/examples.mk
