# make test-released: what users built on the released commit, against today's library and crate.

RELEASED := 143609b

.PHONY: test-released

test-released: stage-install
	tests/install/released.sh $(RELEASED) $(LIBRARY) $(STAGED)/tablectl
