# make bench-scale: 10,000 tables against 100,000, and two threads against one.

build/messages: benches/script.h

build/scale: benches/scale.c benches/script.h $(HEADERS) | $(LIBRARY)
	$(COMPILE) -Lbuild -ltablesink -pthread

.PHONY: bench-scale

bench-scale: build/scale
	build/scale threads
	for tables in 10000 100000; do \
		build/scale $$tables && \
		valgrind --tool=callgrind --toggle-collect=send_halves --callgrind-out-file=/dev/null \
			build/scale $$tables sample 2>&1 | sed -n 's/.*Collected : /  instructions at 1,000 of them: /p'; \
	done
