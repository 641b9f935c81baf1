# Windows builds, made on Linux. docs/windows.md says what they need.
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

# ---- tablesink.dll and its import libraries ----

RUST_SRC ?= $(firstword $(wildcard $(addsuffix /lib/rustlib/src/rust/library, \
	$(shell rustc --print sysroot) $(CARGO_TARGET_DIR)/rust-src)))
WINDOWS_LIBRARIES := $(foreach arch,$(ARCHES), \
	$(addprefix $(WINDOWS)/$(arch)/,tablesink.dll tablesink.lib libtablesink.dll.a))

windows_target = $(CPU_$(1))-win7-windows-gnu
# $(call windows_cargo,ARCH,COMMAND,FOLDER). RUSTC_BOOTSTRAP changes the build scripts' results, so
# this and the Linux build would undo each other in one folder. Only the win7 targets reach back to
# Server 2008 R2, and they come without a built standard library.
windows_cargo = $(call need,$(CPU_$(1))-w64-mingw32-gcc,g++-mingw-w64-$(subst _,-,$(CPU_$(1)))) \
	$(if $(RUST_SRC),,$(error Rust's source is missing. Run `rustup component add rust-src`, or set RUST_SRC)) \
	RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT="$(abspath $(RUST_SRC))" $(CARGO) $(2) --release \
	-Zbuild-std=std,panic_unwind --target $(windows_target) --target-dir "$(CARGO_TARGET_DIR)/$(3)"

ifdef WINDOWS_DLLS
built_dll = $(WINDOWS_DLLS)/$(1)/tablesink.dll
else
built_dll = $(CARGO_TARGET_DIR)/windows/$(windows_target)/release/tablesink.dll
build_dll = $(call windows_cargo,$(1),rustc --lib --crate-type cdylib,windows)
endif

$(ARCHES:%=$(WINDOWS)/%/tablesink.dll): $(WINDOWS)/%/tablesink.dll: FORCE
	$(call build_dll,$*)
	@mkdir -p $(@D)
	@cmp -s "$(call built_dll,$*)" $@ || cp "$(call built_dll,$*)" $@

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

.PHONY: windows-tool

# In a folder of its own, since its build also leaves a tablesink.dll, which exports nothing.
windows-tool: $(WINDOWS)/$(TOOL_ARCH)/tablesink.dll
	TARGET_CC=$(CPU_$(TOOL_ARCH))-w64-mingw32-gcc TARGET_AR=$(CPU_$(TOOL_ARCH))-w64-mingw32-ar CARGO_PROFILE_RELEASE_LTO=off \
		$(call windows_cargo,$(TOOL_ARCH),build --package tablectl,windows-tool)
	cp "$(CARGO_TARGET_DIR)/windows-tool/$(call windows_target,$(TOOL_ARCH))/release/tablectl.exe" $(<D)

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
