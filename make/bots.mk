# The 斗地主 bots' matches and tuning. RLCard goes into a virtual environment under the target folder.

RLCARD := $(CARGO_TARGET_DIR)/rlcard
DOUDIZHU_ALONE := --profile $(PROFILE) --target-dir "$(CARGO_TARGET_DIR)" --no-default-features --features doudizhu

.PHONY: bench-doudizhu-bots bench-rlcard tune-doudizhu

$(RLCARD)/installed:
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet rlcard==1.2.0
	touch $@

bench-rlcard: $(RLCARD)/installed $(LIBRARY)
	$(RLCARD)/bin/python -B benches/doudizhu_rlcard.py $(LIBRARY) normal hard $(if $(DEALS),--deals $(DEALS))

bench-doudizhu-bots:
	$(CARGO) bench $(DOUDIZHU_ALONE) --bench doudizhu_bots -- $(DEALS)

tune-doudizhu:
	$(CARGO) test --profile $(PROFILE) --target-dir "$(CARGO_TARGET_DIR)" --lib doudizhu::bot::tuning -- --ignored --nocapture
