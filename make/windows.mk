# Windows builds, made on Linux. docs/installing.md says what they need.
#
# RUST_SRC=DIR       the `library` folder of Rust's source, if rustup does not have it
# WINDOWS_DLLS=DIR   take DIR/x86/tablesink.dll and DIR/x64/tablesink.dll instead of building them

WINDOWS := build/windows
ARCHES := x86 x64

CPU_x86 := i686
CPU_x64 := x86_64
DLLTOOL_MACHINE_x86 := i386
DLLTOOL_MACHINE_x64 := i386:x86-64

# $(call need,PROGRAM,DEBIAN PACKAGE) stops a recipe with a clear message.
need = $(if $(shell command -v $(1)),,$(error $(1) is missing. On Debian: apt-get install $(2)))

# A failed recipe must not leave a file that looks finished.
.DELETE_ON_ERROR:

# ---- Rust for Windows ----

RUST_SRC ?= $(firstword $(wildcard $(addsuffix /lib/rustlib/src/rust/library, \
	$(shell rustc --print sysroot) $(CARGO_TARGET_DIR)/rust-src)))

# Only the win7 targets reach back to Server 2008 R2, and they come without a built standard library.
windows_target = $(CPU_$(1))-win7-windows-gnu
windows_sysroot = $(CARGO_TARGET_DIR)/windows-std/$(word 2,$(shell rustc --version))-$(1)
need_mingw = $(call need,$(CPU_$(1))-w64-mingw32-gcc,g++-mingw-w64-$(subst _,-,$(CPU_$(1))))

$(ARCHES:%=windows-std-%): windows-std-%:
	$(if $(wildcard $(call windows_sysroot,$*)/lib/rustlib/*/lib),, \
		$(if $(RUST_SRC),,$(error Rust's source is missing. Run `rustup component add rust-src`, or set RUST_SRC)) \
		CARGO="$(CARGO)" make/std.sh $(call windows_target,$*) "$(RUST_SRC)" "$(call windows_sysroot,$*)")

.PHONY: $(ARCHES:%=windows-std-%)

# $(call windows_rustc,ARCH,ARGUMENTS) builds $@, with its version resource, in Cargo's folder.
windows_rustc = $(need_mingw) TARGET_CC=$(CPU_$(1))-w64-mingw32-gcc TARGET_AR=$(CPU_$(1))-w64-mingw32-ar \
	CARGO_ENCODED_RUSTFLAGS="--sysroot=$$(realpath "$(windows_sysroot)")" \
	$(CARGO) rustc $(2) --target $(windows_target) --target-dir "$(CARGO_TARGET_DIR)" -- -C link-arg=$@.version.o

# $(call version_resource,ARCH,FILE TYPE,DESCRIPTION)
version_resource = $(need_mingw)mkdir -p $(@D) && \
	sed 's/@VERSION@/$(VERSION)/; s/@NUMBERS@/$(shell echo $(VERSION) | sed 's/[-+].*//; y/./,/'),0/; \
	s/@FILE@/$(@F:.version.o=)/; s/@TYPE@/$(2)/; s/@DESCRIPTION@/$(3)/' $< | \
	$(CPU_$(1))-w64-mingw32-windres --input-format rc --output $@

$(WINDOWS)/%/tablesink.dll.version.o: make/package/version.rc.in Cargo.toml
	$(call version_resource,$*,2,Card and board game logic)

$(WINDOWS)/%/tablectl.exe.version.o: make/package/version.rc.in Cargo.toml
	$(call version_resource,$*,1,The command-line tool of tablesink)

# ---- tablesink.dll and its import libraries ----

WINDOWS_LIBRARIES := $(foreach arch,$(ARCHES), \
	$(addprefix $(WINDOWS)/$(arch)/,tablesink.dll tablesink.lib libtablesink.dll.a))

ifdef WINDOWS_DLLS
$(ARCHES:%=$(WINDOWS)/%/tablesink.dll): $(WINDOWS)/%: FORCE
	$(call copy_changed,$(WINDOWS_DLLS)/$*)
else
$(ARCHES:%=$(WINDOWS)/%/tablesink.dll): $(WINDOWS)/%/tablesink.dll: $(WINDOWS)/%/tablesink.dll.version.o windows-std-%
	$(call windows_rustc,$*,--release --lib --crate-type cdylib)
	$(call copy_changed,$(CARGO_TARGET_DIR)/$(call windows_target,$*)/release/$(@F))
endif

$(ARCHES:%=$(WINDOWS)/%/tablesink.def): %.def: %.dll
	$(call need,llvm-readobj,llvm)
	{ echo 'LIBRARY tablesink.dll'; echo EXPORTS; llvm-readobj --coff-exports $< | sed -n 's/^ *Name: //p'; } > $@

$(WINDOWS)/%/tablesink.lib: $(WINDOWS)/%/tablesink.def
	llvm-dlltool -m $(DLLTOOL_MACHINE_$*) -d $< -l $@

$(WINDOWS)/%/libtablesink.dll.a: $(WINDOWS)/%/tablesink.def
	$(call need,$(CPU_$*)-w64-mingw32-dlltool,binutils-mingw-w64)
	cd $(@D) && $(CPU_$*)-w64-mingw32-dlltool -d $(<F) -l $(@F)

# ---- tablectl.exe ----

TOOL_ARCH ?= x86

# Optimising the web server and SQLite would take longer than all the rest, and only `serve` would gain.
$(ARCHES:%=$(WINDOWS)/%/tablectl.exe): $(WINDOWS)/%/tablectl.exe: $(WINDOWS)/%/tablectl.exe.version.o windows-std-%
	$(call windows_rustc,$*,--profile tool --config profile.tool.opt-level=0 --package tablectl --bin tablectl)
	$(call copy_changed,$(CARGO_TARGET_DIR)/$(call windows_target,$*)/tool/$(@F))

windows_programs = $(addprefix $(WINDOWS)/$(1)/,tablesink.dll tablectl.exe)

.PHONY: windows-tool $(ARCHES:%=windows-tool-%)

windows-tool: windows-tool-$(TOOL_ARCH)

$(ARCHES:%=windows-tool-%): windows-tool-%: $(call windows_programs,%)
	modules/checks/imports.sh $(WINDOWS)/$*/tablectl.exe

# ---- C++98 with MSVC's layout ----
#
# In a recipe, where ARCH is x86 or x64:
#   $(call msvc_compile,ARCH) -c -o $@ $<
#   $(call msvc_link_dll,ARCH) OBJECTS    writes $@; depend on $(call msvc_runtime,ARCH)
#   $(call msvc_link_exe,ARCH) OBJECTS    writes $@; depend on $(call msvc_program_runtime,ARCH)

CPP_HEADERS := $(wildcard include/*.h include/*.hpp include/tablesink_adapter/*.hpp modules/sdk/*.hpp)
MSVC_CXXFLAGS ?= -O2

# Version 18 of MSVC is the last whose code needs nothing that msvcrt.dll lacks.
msvc_clang = clang++ --target=$(CPU_$(1))-pc-windows-msvc \
	-fms-compatibility-version=18 -std=c++98 -fno-rtti -fexceptions -fno-threadsafe-statics \
	-fno-delayed-template-parsing -Wall -Wextra -Werror -DTABLESINK_NO_WINDOWS_H -Iinclude -Imodules \
	$(MSVC_CXXFLAGS)
msvc_compile = $(call need,clang++,clang)mkdir -p $(@D) && $(msvc_clang)

msvc_runtime = $(addprefix $(WINDOWS)/$(1)/runtime/,support.obj kernel32.lib msvcrt.lib ntdll.lib)
msvc_program_runtime = $(WINDOWS)/$(1)/runtime/start.obj $(call msvc_runtime,$(1))

# 6.01 is Server 2008 R2. With /safeseh and no load configuration, lld would turn exceptions off.
msvc_link = $(call need,lld-link,lld)mkdir -p $(@D) && lld-link /nodefaultlib /machine:$(1) /safeseh:no /brepro \
	/out:$@
msvc_link_dll = $(msvc_link) /dll /noentry /subsystem:windows,6.01 /implib:$(WINDOWS)/$(1)/runtime/$(@F).lib \
	$(msvc_runtime)
msvc_link_exe = $(msvc_link) /entry:mainCRTStartup /subsystem:console,6.01 $(msvc_program_runtime)

DEF_FILTER_x86 := /; x64$$/d
DEF_FILTER_x64 := /; x86$$/d; s/@[0-9][0-9]*$$//

define runtime_rules
$(WINDOWS)/$(1)/runtime/%.obj: modules/runtime/%.cpp
	$$(call msvc_compile,$(1)) -c -o $$@ $$<

$(WINDOWS)/$(1)/runtime/%.lib: modules/runtime/%.def
	$$(call need,llvm-dlltool,llvm)@mkdir -p $$(@D)
	sed '$$(DEF_FILTER_$(1))' $$< > $$(@:.lib=.def)
	llvm-dlltool -m $(DLLTOOL_MACHINE_$(1)) -k -d $$(@:.lib=.def) -l $$@

.SECONDARY: $(call msvc_program_runtime,$(1))
endef
$(foreach arch,$(ARCHES),$(eval $(call runtime_rules,$(arch))))

# ---- Checks ----

.PHONY: windows

windows: $(WINDOWS_LIBRARIES) ready-modules
	$(foreach arch,$(ARCHES),modules/checks/dll.sh $(WINDOWS)/$(arch)/tablesink.dll 'Ts.*' TsGetApi &&) true
