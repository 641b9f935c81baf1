# make dist: three archives in dist/, each beside its unpacked tree.

VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml | head -n 1)
DIST := dist/tablesink-$(VERSION)
LINUX_DIST := $(DIST)-linux-$(shell uname -m)
NOTICES := build/licenses

# The whole manual, so that its links hold.
define start_tree
	rm -rf $(1) $(1).zip $(1).tar.gz
	mkdir -p $(1)/lib
	cp -R README.md README.zh-CN.md LICENSE-APACHE LICENSE-MIT docs include examples modules presets schemas $(NOTICES) $(1)
	rm -rf $(1)/examples/*/target
endef

define start_windows_tree
	$(call need,zip,zip)
	$(call start_tree,$(DIST)-windows-$(1))
	mkdir $(DIST)-windows-$(1)/bin
	cp $(WINDOWS)/$(1)/tablesink.dll $(DIST)-windows-$(1)/bin
	cp $(addprefix $(WINDOWS)/$(1)/tablesink.,lib def) $(WINDOWS)/$(1)/libtablesink.dll.a $(DIST)-windows-$(1)/lib
endef

zip_tree = cd dist && zip -qrX $(notdir $(1)).zip $(notdir $(1))

.PHONY: dist dist-windows-x86 dist-windows-x64 dist-linux

dist: dist-windows-x86 dist-windows-x64 dist-linux
	@ls -l $(DIST)-*.zip $(DIST)-*.tar.gz

dist-windows-x86: windows $(NOTICES)
	$(call start_windows_tree,x86)
	$(call add_ready_modules,$(DIST)-windows-x86/ready,$(WINDOWS)/x86/tablesink.dll)
	$(call zip_tree,$(DIST)-windows-x86)

dist-windows-x64: windows $(NOTICES)
	$(call start_windows_tree,x64)
	$(call zip_tree,$(DIST)-windows-x64)

dist-linux: $(LIBRARY) $(NOTICES)
	$(if $(filter release,$(PROFILE)),,$(error An archive holds a release build, not PROFILE=$(PROFILE)))
	$(call start_tree,$(LINUX_DIST))
	cp $(LIBRARY) $(LINUX_DIST)/lib
	tar -C dist --owner=0 --group=0 -czf $(LINUX_DIST).tar.gz $(notdir $(LINUX_DIST))

$(NOTICES): FORCE
	CARGO="$(CARGO)" make/licenses.sh $@
