# The stand-in frames of examples/cpp: for the demo, and under Wine with MSVC's layout.

FRAME_SOURCES := $(CPP_HEADERS) $(wildcard examples/cpp/*.hpp examples/cpp/frame/*.hpp)
VIRTUAL_CLOCK := -include examples/cpp/frame/virtual_clock.hpp
CXXFLAGS ?= -O1 -g
COMPILE_CXX = mkdir -p $(@D) && $(CXX) -std=c++98 -Wall -Wextra -Werror -pthread -Iinclude $(CXXFLAGS) -o $@ $< $(LDFLAGS) -ldl

demo: build/host build/doudizhu.so

build/host: examples/cpp/host.cpp $(FRAME_SOURCES)
	$(COMPILE_CXX)

build/doudizhu.so: examples/cpp/doudizhu.cpp $(FRAME_SOURCES) | $(LIBRARY)
	$(COMPILE_CXX) -shared -fPIC $(VIRTUAL_CLOCK)

# ---- make test-swaps, and the benchmarks of a large room ----

SWAPS ?= 1000
SWAP_TABLES ?= 1000
SWAP_SOURCES := $(FRAME_SOURCES) $(wildcard tests/frames/*.hpp)

build/swaps/Module.so: tests/frames/module.cpp $(SWAP_SOURCES)
	$(COMPILE_CXX) -O2 -shared -fPIC $(VIRTUAL_CLOCK)

build/swaps/soak: tests/frames/soak.cpp $(SWAP_SOURCES)
	$(COMPILE_CXX) -O2

build/swaps/hold: benches/swap.cpp $(SWAP_SOURCES)
	$(COMPILE_CXX) -O2

build/swaps/crowd: benches/crowd.cpp $(SWAP_SOURCES)
	$(COMPILE_CXX) -O2

build/swaps/libtablesink.so: $(LIBRARY)
	mkdir -p $(@D) && cp $< $@

.PHONY: test-swaps bench-swaps bench-crowd

test-swaps: $(addprefix build/swaps/,soak Module.so libtablesink.so)
	cd build/swaps && ./soak $(SWAPS) $(SWAP_TABLES)

bench-swaps: $(addprefix build/swaps/,hold Module.so libtablesink.so)
	cd build/swaps && ./hold

bench-crowd: $(addprefix build/swaps/,crowd Module.so libtablesink.so)
	cd build/swaps && ./crowd robots $(ARGS) && ./crowd autoplay $(ARGS)

# ---- make test-windows ----

# Each server is ARCH-FORK-TEXT. In 32 bits, WH66 is cdecl and the others are thiscall.
WINE_SERVERS ?= x86-WH66-ansi x86-WH66-utf16 x86-WH6603-ansi x86-FISH-utf16 x86-PTHILL-utf16 x86-MARROW-ansi \
	x64-WH66-ansi x64-MARROW-utf16
SERVERS := $(WINDOWS)/servers
SERVER_FILES := quirks.exe soak.exe host.exe Module.dll stock.dll any.dll

$(SERVERS)/version.res: examples/cpp/version.rc
	$(call need,llvm-rc,llvm)mkdir -p $(@D) && llvm-rc -no-preprocess -fo $@ $<

# FOLDER, ARCH, FLAGS
define server_rules
$(1)/quirks.obj: tests/frames/main.cpp $(wildcard tests/frames/*.hpp)
$(1)/soak.obj: tests/frames/soak.cpp $(wildcard tests/frames/*.hpp)
$(1)/ready.obj: tests/frames/ready.cpp tests/frames/builds.hpp
$(1)/proof.obj: tests/frames/proof.cpp tests/frames/testing.hpp
$(1)/host.obj: examples/cpp/host.cpp
$(1)/Module.obj: tests/frames/module.cpp tests/frames/settings.hpp
$(1)/stock.obj: examples/cpp/doudizhu.cpp
$(1)/any.obj: tests/frames/any_chairs.cpp

$(1)/quirks.obj $(1)/soak.obj $(1)/ready.obj $(1)/proof.obj $(1)/host.obj: $(FRAME_SOURCES)
	$$(call msvc_compile,$(2)) $(3) -O0 -c -o $$@ $$(filter %.cpp,$$^)

$(1)/Module.obj $(1)/stock.obj $(1)/any.obj: $(FRAME_SOURCES)
	$$(call msvc_compile,$(2)) $(3) $(VIRTUAL_CLOCK) $$(if $$(filter any.obj,$$(@F)),-O0) -c -o $$@ $$(filter %.cpp,$$^)

$(1)/%.exe: $(1)/%.obj $(call msvc_program_runtime,$(2))
	$$(call msvc_link_exe,$(2)) $$<

$(1)/%.dll: $(1)/%.obj $(SERVERS)/version.res $(call msvc_runtime,$(2))
	$$(call msvc_link_dll,$(2)) /implib:$$(@:.dll=.lib) $$< $(SERVERS)/version.res
endef
server_part = $(word $(1),$(subst -, ,$(server)))
$(foreach server,$(WINE_SERVERS),$(eval $(call server_rules,$(SERVERS)/$(server),$(call server_part,1), \
	-DTABLESINK_FORK_$(call server_part,2) $(if $(filter utf16,$(call server_part,3)),-D_UNICODE))))

# The frames that the ready modules are for, in folders named as theirs.
$(foreach frame,$(READY_FRAMES),$(eval $(call server_rules,$(SERVERS)/$(frame),x86,$(READY_FLAGS_$(frame)))))
READY_SERVERS := $(foreach frame,$(READY_FRAMES),$(addprefix $(SERVERS)/$(frame)/,host.exe ready.exe proof.exe))

$(SERVERS)/other_library-%.dll: tests/frames/other_library.cpp
	$(call msvc_compile,$*) -c -o $(@:.dll=.obj) $<
	$(call msvc_link,$*) /dll /noentry /export:TsGetApi $(@:.dll=.obj)

COMPILE_MINGW = $(call need,$(CPU_$*)-w64-mingw32-gcc,g++-mingw-w64)mkdir -p $(@D) && $(CPU_$*)-w64-mingw32-gcc \
	-std=c99 -pedantic -Wall -Wextra -Werror -Iinclude -o $@ $(filter %.c,$^)
LOADER := $(filter %/module.c %/terminal.c %.h,$(FRAME)) $(HEADERS)

$(SERVERS)/frame-%.exe: $(FRAME) $(HEADERS)
	$(COMPILE_MINGW)

$(SERVERS)/crossing-%.exe: tests/frames/crossing.c $(LOADER)
	$(COMPILE_MINGW)

$(SERVERS)/crossing $(SERVERS)/games: $(SERVERS)/%: tests/frames/%.c $(LOADER)
	$(COMPILE) -ldl

.PHONY: test-windows

test-windows: $(foreach server,$(WINE_SERVERS),$(addprefix $(SERVERS)/$(server)/,$(SERVER_FILES))) $(READY_DLLS) \
		$(READY_SERVERS) $(SERVERS)/games $(SERVERS)/crossing $(SERVERS)/crossing-x86.exe $(LIBRARY) \
		$(foreach arch,$(ARCHES),$(WINDOWS)/$(arch)/tablesink.dll $(SERVERS)/other_library-$(arch).dll $(SERVERS)/frame-$(arch).exe)
	$(call need,wine,wine)tests/frames/wine.sh $(WINDOWS) "$(WINE_SERVERS)" "$(READY_MODULES)" $(LIBRARY) "$(READY_FRAMES)"
