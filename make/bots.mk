# The matches of the 斗地主 and 红中麻将 bots, and the training of the first.

DOUDIZHU_ALONE := --profile $(PROFILE) --target-dir "$(CARGO_TARGET_DIR)" --no-default-features --features doudizhu

.PHONY: bench-doudizhu-bots bench-hongzhong-bots bench-rlcard train-doudizhu

bench-rlcard: $(PEERS)/installed $(LIBRARY)
	"$(PEERS)/bin/python" -B benches/doudizhu_rlcard.py $(LIBRARY) normal hard $(if $(DEALS),--deals $(DEALS))

bench-doudizhu-bots:
	$(CARGO) bench $(DOUDIZHU_ALONE) --bench doudizhu_bots -- $(DEALS)

bench-hongzhong-bots:
	$(CARGO) bench $(DOUDIZHU_ALONE:doudizhu=hongzhong) --bench hongzhong_bots -- $(DEALS)

# The habits are those of the bot that the first run leaves, so the second builds it again.
train-doudizhu:
	$(CARGO) test $(DOUDIZHU_ALONE) --lib doudizhu::bot::training::train_the_nets -- --ignored --nocapture
	$(CARGO) test $(DOUDIZHU_ALONE) --lib doudizhu::bot::training::habits -- --ignored
