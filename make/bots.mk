# The 斗地主 bots' matches and tuning.

DOUDIZHU_ALONE := --profile $(PROFILE) --target-dir "$(CARGO_TARGET_DIR)" --no-default-features --features doudizhu

.PHONY: bench-doudizhu-bots bench-rlcard tune-doudizhu

bench-rlcard: $(PEERS)/installed $(LIBRARY)
	"$(PEERS)/bin/python" -B benches/doudizhu_rlcard.py $(LIBRARY) normal hard $(if $(DEALS),--deals $(DEALS))

bench-doudizhu-bots:
	$(CARGO) bench $(DOUDIZHU_ALONE) --bench doudizhu_bots -- $(DEALS)

tune-doudizhu:
	$(CARGO) test --profile $(PROFILE) --target-dir "$(CARGO_TARGET_DIR)" --lib doudizhu::bot::tuning -- --ignored --nocapture
