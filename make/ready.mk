# The ready modules, for 32-bit ANSI classic frames.

# STOCK NAME:GAME. Each is built from modules/classic/GAME.cpp, and has its rules in GAME.json.
READY_MODULES := LandServer:doudizhu GoBangServer:gomoku

MODULE_ENTRY := CreateGameServiceManager
stock_name = $(firstword $(subst :, ,$(1)))
game_name = $(lastword $(subst :, ,$(1)))

# Each module is built for frames with 32-bit scores, and for those with 64-bit scores.
READY_FRAMES := classic-6.6 classic-6.6-score64
READY_FLAGS_classic-6.6-score64 := -DTABLESINK_SDK_SCORE64
READY := $(WINDOWS)/x86
READY_DLLS := $(foreach frame,$(READY_FRAMES),$(foreach module,$(READY_MODULES),$(READY)/$(frame)/$(call stock_name,$(module)).DLL))

# FRAME, STOCK NAME, GAME
define ready_module_rules
$(READY)/$(1)/$(2).obj: modules/classic/$(3).cpp $(wildcard modules/classic/*.hpp) $(CPP_HEADERS)
	$$(call msvc_compile,x86) $(READY_FLAGS_$(1)) -c -o $$@ $$<

$(READY)/$(1)/$(2).DLL.version.o: make/package/version.rc.in Cargo.toml
	$$(call version_resource,x86,2,$(3) for $(1))

$(READY)/$(1)/$(2).DLL: $(READY)/$(1)/$(2).obj $(READY)/$(1)/$(2).DLL.version.o $(call msvc_runtime,x86)
	$$(call msvc_link_dll,x86) /implib:$$(@:.DLL=.lib) $$(filter $$(@D)/%,$$^)
endef
$(foreach frame,$(READY_FRAMES),$(foreach module,$(READY_MODULES), \
	$(eval $(call ready_module_rules,$(frame),$(call stock_name,$(module)),$(call game_name,$(module))))))

.PHONY: ready-modules check-layout

check-layout:
	$(call need,clang++,clang)@mkdir -p $(WINDOWS)
	modules/checks/layout.sh $(call msvc_clang,x86) > $(WINDOWS)/classic_layout.txt
	modules/checks/layout.sh $(call msvc_clang,x86) -D_UNICODE > $(WINDOWS)/classic_layout_utf16.txt
	diff modules/checks/classic_layout.txt $(WINDOWS)/classic_layout.txt
	grep -v '^slot \|^number ' $(WINDOWS)/classic_layout_utf16.txt | diff modules/checks/classic_layout_utf16.txt -

ready-modules: $(READY_DLLS) check-layout
	$(foreach dll,$(READY_DLLS),modules/checks/dll.sh $(dll) $(MODULE_ENTRY) $(MODULE_ENTRY) &&) true

# $(call add_ready_modules,FOLDER,FILES): a folder for each module, with FILES and all else that an operator copies.
add_ready_modules = $(foreach frame,$(READY_FRAMES),$(foreach module,$(READY_MODULES), \
	$(call add_ready_module,$(module),$(1)/$(frame)/$(call game_name,$(module)),$(2))))
define add_ready_module
	mkdir -p $(2)
	cp $(READY)/$(frame)/$(stock_name).DLL $(3) $(2)
	sed 's/$$/\r/' modules/classic/$(game_name).json > $(2)/$(stock_name).json

endef
