# make install PREFIX=DIR, and the tests that use the result from outside the checkout.

PREFIX ?= /usr/local
INSTALLED = $(DESTDIR)$(PREFIX)
STAGED := build/install
# It follows TS_API_VERSION, which additions do not change.
SONAME := libtablesink.so.1
fill_in = sed 's/@VERSION@/$(VERSION)/; s/@SONAME@/$(SONAME)/' make/package/$(1).in > $(STAGED)/$(1)

# A package holds one crate, so there tablectl's is unpacked beside it and pointed at this one.
PACKAGED_TOOL := ../tablectl-$(VERSION)
ifneq ($(wildcard tablectl/Cargo.toml),)
TOOL_OUTPUT = $(CARGO_OUTPUT)
else
TOOL_OUTPUT = $(CARGO_TARGET_DIR)/tablectl/$(notdir $(CARGO_OUTPUT))
build_packaged_tool = $(if $(wildcard $(PACKAGED_TOOL)/Cargo.toml),, \
	$(error $(PACKAGED_TOOL) is missing. Unpack tablectl-$(VERSION).crate beside this folder)) \
	$(CARGO) build --profile $(PROFILE) --manifest-path $(PACKAGED_TOOL)/Cargo.toml \
	--config 'patch.crates-io.tablesink.path="$(CURDIR)"' --target-dir "$(CARGO_TARGET_DIR)/tablectl"
endif

.PHONY: stage-install install test-install test-sources

# Both cargo commands write the same file names, so each result is copied before the next.
# The library with the SONAME is then removed, or later builds would take it for their own.
stage-install: $(NOTICES)
	mkdir -p $(STAGED)
	$(build_packaged_tool)
	$(CARGO) build --profile $(PROFILE) --workspace --target-dir "$(CARGO_TARGET_DIR)"
	cp "$(TOOL_OUTPUT)/tablectl" "$(CARGO_OUTPUT)/libtablesink.a" $(STAGED)
	$(CARGO) rustc --profile $(PROFILE) --lib --crate-type cdylib --target-dir "$(CARGO_TARGET_DIR)" \
		-- -C link-arg=-Wl,-soname,$(SONAME)
	cp "$(CARGO_OUTPUT)/libtablesink.so" $(STAGED)/$(SONAME)
	rm -f "$(CARGO_OUTPUT)/libtablesink.so" "$(CARGO_OUTPUT)/deps/libtablesink.so"
	$(call fill_in,tablesink.pc)
	$(call fill_in,tablesinkConfig.cmake)
	$(call fill_in,tablesinkConfigVersion.cmake)

install: stage-install
	install -D -t "$(INSTALLED)/bin" $(STAGED)/tablectl
	install -D -t "$(INSTALLED)/lib" $(STAGED)/$(SONAME)
	ln -sf $(SONAME) "$(INSTALLED)/lib/libtablesink.so"
	install -D -m 644 -t "$(INSTALLED)/lib" $(STAGED)/libtablesink.a
	install -D -m 644 -t "$(INSTALLED)/lib/pkgconfig" $(STAGED)/tablesink.pc
	install -D -m 644 -t "$(INSTALLED)/lib/cmake/tablesink" $(STAGED)/*.cmake
	install -D -m 644 -t "$(INSTALLED)/include" include/*.h include/*.hpp
	install -D -m 644 -t "$(INSTALLED)/include/tablesink_adapter" include/tablesink_adapter/*
	install -D -m 644 -t "$(INSTALLED)/share/tablesink/presets" presets/*
	install -D -m 644 -t "$(INSTALLED)/share/tablesink/schemas" schemas/*
	install -D -m 644 -t "$(INSTALLED)/share/doc/tablesink" LICENSE-APACHE LICENSE-MIT
	cp -R $(NOTICES) "$(INSTALLED)/share/doc/tablesink"

test-install:
	MAKE="$(MAKE)" tests/install/check.sh

test-sources:
	MAKE="$(MAKE)" CARGO="$(CARGO)" tests/install/sources.sh $(VERSION)
