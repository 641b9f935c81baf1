# The soak of benches/soak. It measures the heap through glibc.

build/soak: $(wildcard benches/soak/*.[ch]) $(HEADERS) | $(LIBRARY)
	$(COMPILE) -Lbuild -ltablesink

.PHONY: soak

soak: build/soak
	build/soak $(ARGS)
