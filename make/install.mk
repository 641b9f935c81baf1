# make install PREFIX=DIR, and the tests that use the result from outside the checkout.
#
# OLD_GLIBC=DIR   link against the glibc 2.17 in DIR, not this system's. See docs/installing.md

PREFIX ?= /usr/local
STAGED := build/install
# It follows TS_API_VERSION, which additions do not change.
SONAME := libtablesink.so.1
SYSTEM_LIBRARIES := -lutil -lrt -lpthread -lm -ldl
fill_in = sed 's/@VERSION@/$(VERSION)/; s/@SONAME@/$(SONAME)/; s/@SYSTEM_LIBRARIES@/$(SYSTEM_LIBRARIES)/' \
	make/package/$(1).in > $(STAGED)/$(1)

OLD_GLIBC ?= $(wildcard $(CARGO_TARGET_DIR)/glibc-2.17)
ifneq ($(OLD_GLIBC),)
OLD_PREFIX := $(shell realpath "$(OLD_GLIBC)")
OLD_SYSROOT := $(OLD_PREFIX)/$(shell uname -m)-conda-linux-gnu/sysroot
compile_for_old_glibc = CC_SHELL_ESCAPED_FLAGS=1 HOST_CFLAGS="'--sysroot=$(OLD_SYSROOT)'"
# $(call link_for_old_glibc,BEFORE EACH FLAG). --sysroot alone would leave this system's files first in the search.
link_for_old_glibc = $(1)--sysroot="$(OLD_SYSROOT)" $(1)-B"$(OLD_SYSROOT)/usr/lib64" $(1)-L"$(OLD_PREFIX)/lib"
endif

# A package holds one crate, so there tablectl's is unpacked beside it and pointed at this one.
PACKAGED_TOOL := ../tablectl-$(VERSION)
ifneq ($(wildcard tablectl/Cargo.toml),)
TOOL_PACKAGE = --package tablectl
else
TOOL_PACKAGE = $(if $(wildcard $(PACKAGED_TOOL)/Cargo.toml),, \
	$(error $(PACKAGED_TOOL) is missing. Unpack tablectl-$(VERSION).crate beside this folder)) \
	--manifest-path $(PACKAGED_TOOL)/Cargo.toml --config 'patch.crates-io.tablesink.path="$(CURDIR)"' \
	--config 'profile.tool.inherits="release"'
endif

# $(call gather_licenses,FOLDER,TARGET)
gather_licenses = CARGO="$(CARGO)" make/licenses.sh $(1) $(2) $(TOOL_PACKAGE)

.PHONY: stage-install install test-install test-sources

# The library with a SONAME is linked from the static one. Cargo would compile it all again for
# that, and over the checkout's own.
stage-install: $(LIBRARY)
	mkdir -p $(STAGED)
	cp "$(CARGO_OUTPUT)/libtablesink.a" $(STAGED)
	$(CC) -shared -o $(STAGED)/$(SONAME) $(call link_for_old_glibc,) $(LDFLAGS) \
		-Wl,-soname,$(SONAME),--version-script=make/package/exports.map,--gc-sections,--strip-debug \
		-Wl,-z,defs,-z,relro,-z,now,-z,noexecstack \
		-Wl,--whole-archive $(STAGED)/libtablesink.a -Wl,--no-whole-archive,--as-needed $(SYSTEM_LIBRARIES)
	$(compile_for_old_glibc) $(CARGO) rustc --profile tool $(TOOL_PACKAGE) --bin tablectl \
		--target-dir "$(CARGO_TARGET_DIR)" -- $(call link_for_old_glibc,-Clink-arg=)
	cp "$(CARGO_TARGET_DIR)/tool/tablectl" $(STAGED)
	$(call gather_licenses,$(STAGED)/licenses,$(shell rustc --print host-tuple))
	$(call fill_in,tablesink.pc)
	$(call fill_in,tablesinkConfig.cmake)
	$(call fill_in,tablesinkConfigVersion.cmake)

define install_into
	install -D -t "$(1)/bin" $(STAGED)/tablectl
	install -D -t "$(1)/lib" $(STAGED)/$(SONAME)
	ln -sf $(SONAME) "$(1)/lib/libtablesink.so"
	install -D -m 644 -t "$(1)/lib" $(STAGED)/libtablesink.a
	install -D -m 644 -t "$(1)/lib/pkgconfig" $(STAGED)/tablesink.pc
	install -D -m 644 -t "$(1)/lib/cmake/tablesink" $(STAGED)/*.cmake
	install -D -m 644 -t "$(1)/include" include/*.h include/*.hpp
	install -D -m 644 -t "$(1)/include/tablesink_adapter" include/tablesink_adapter/*
	install -D -m 644 -t "$(1)/share/tablesink/presets" presets/*
	install -D -m 644 -t "$(1)/share/tablesink/schemas" schemas/*
	install -D -m 644 -t "$(1)/share/doc/tablesink" LICENSE-APACHE LICENSE-MIT
	cp -R $(STAGED)/licenses "$(1)/share/doc/tablesink"
endef

install: stage-install
	$(call install_into,$(DESTDIR)$(PREFIX))

test-install:
	MAKE="$(MAKE)" tests/install/check.sh

test-sources:
	MAKE="$(MAKE)" CARGO="$(CARGO)" tests/install/sources.sh $(VERSION)
