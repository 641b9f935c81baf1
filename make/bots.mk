# The matches of the 斗地主 and 红中麻将 bots, and the tuning of the first.

DOUDIZHU_ALONE := --profile $(PROFILE) --target-dir "$(CARGO_TARGET_DIR)" --no-default-features --features doudizhu

.PHONY: bench-doudizhu-bots bench-hongzhong-bots bench-rlcard tune-doudizhu

bench-rlcard: $(PEERS)/installed $(LIBRARY)
	"$(PEERS)/bin/python" -B benches/doudizhu_rlcard.py $(LIBRARY) normal hard $(if $(DEALS),--deals $(DEALS))

bench-doudizhu-bots:
	$(CARGO) bench $(DOUDIZHU_ALONE) --bench doudizhu_bots -- $(DEALS)

bench-hongzhong-bots:
	$(CARGO) bench $(DOUDIZHU_ALONE:doudizhu=hongzhong) --bench hongzhong_bots -- $(DEALS)

tune-doudizhu:
	$(CARGO) test --profile $(PROFILE) --target-dir "$(CARGO_TARGET_DIR)" --lib doudizhu::bot::tuning -- --ignored --nocapture
