# make dist: three archives in dist/, each beside its unpacked tree, and their checksums.
#
# SKIP_X64_ARCHIVE=1   leave out the one for 64-bit Windows

DIST := dist/tablesink-$(VERSION)
LINUX_DIST := $(DIST)-linux-$(shell uname -m)
DIST_ARCHES := $(if $(SKIP_X64_ARCHIVE),x86,$(ARCHES))
ARCHIVES := $(DIST_ARCHES:%=$(DIST)-windows-%.zip) $(LINUX_DIST).tar.gz
CRATE := build/package/tablesink-$(VERSION).crate

# Packaging gives a manifest that needs no workspace.
$(CRATE): FORCE
	$(CARGO) package --quiet --locked --package tablesink --allow-dirty --no-verify --target-dir build

# The whole manual, so that its links hold, and the crate, which a studio's game is built on.
define start_tree
	rm -rf $(1) $(1).zip $(1).tar.gz
	mkdir -p $(1)
	cp -R README.md README.zh-CN.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT docs include examples modules presets schemas $(1)
	rm -rf $(addprefix $(1)/examples/*/,target Cargo.lock __pycache__)
	tar -xzf $(CRATE) -C $(1) --touch --strip-components=1 $(addprefix tablesink-$(VERSION)/,Cargo.toml build.rs src)
endef

define start_windows_tree
	$(call need,zip,zip)
	$(call start_tree,$(DIST)-windows-$(1))
	$(call gather_licenses,$(DIST)-windows-$(1)/licenses,$(windows_target))
	mkdir $(DIST)-windows-$(1)/bin $(DIST)-windows-$(1)/lib
	cp $(windows_programs) $(DIST)-windows-$(1)/bin
	cp $(addprefix $(WINDOWS)/$(1)/tablesink.,lib def) $(WINDOWS)/$(1)/libtablesink.dll.a $(DIST)-windows-$(1)/lib
endef

add_checksums = cd $(1) && find . -type f ! -name SHA256SUMS -printf '%P\0' | LC_ALL=C sort -z | xargs -0 sha256sum > SHA256SUMS

define zip_tree
	$(add_checksums)
	cd dist && zip -qrX $(notdir $(1)).zip $(notdir $(1))
endef

.PHONY: dist dist-windows-x86 dist-windows-x64 dist-linux can-dist-linux test-dist

dist: dist-linux $(DIST_ARCHES:%=dist-windows-%)
	cd dist && sha256sum $(notdir $(ARCHIVES)) > SHA256SUMS
	@ls -l $(ARCHIVES)

dist-windows-x86: windows windows-tool-x86 $(CRATE)
	$(call start_windows_tree,x86)
	$(call add_ready_modules,$(DIST)-windows-x86/ready,$(call windows_programs,x86))
	$(call zip_tree,$(DIST)-windows-x86)

dist-windows-x64: windows windows-tool-x64 $(CRATE)
	$(call start_windows_tree,x64)
	$(call zip_tree,$(DIST)-windows-x64)

can-dist-linux:
	$(if $(filter release,$(PROFILE)),,$(error An archive holds a release build, not PROFILE=$(PROFILE)))
	$(if $(OLD_GLIBC),,$(error The Linux archive is linked against glibc 2.17. docs/installing.md says how to get it))

dist-linux: can-dist-linux stage-install $(CRATE)
	modules/checks/glibc.sh $(STAGED)/$(SONAME) $(STAGED)/tablectl
	$(call start_tree,$(LINUX_DIST))
	$(call install_into,$(LINUX_DIST))
	ln -s share/doc/tablesink/licenses $(LINUX_DIST)
	$(call add_checksums,$(LINUX_DIST))
	tar -C dist --owner=0 --group=0 -czf $(LINUX_DIST).tar.gz $(notdir $(LINUX_DIST))

test-dist: dist
	MAKE="$(MAKE)" tests/install/linux_archive.sh $(LINUX_DIST).tar.gz "$(OLD_SYSROOT)" "$(OLD_PREFIX)/lib"
	$(call need,wine,wine)$(foreach arch,$(DIST_ARCHES), \
		tests/install/windows_archive.sh $(DIST)-windows-$(arch).zip $(CPU_$(arch)) &&) true
