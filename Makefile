# CMake does the building; this file holds the short commands.
# The benchmarks' public corpora; docs/benchmark-data.md says how to get them.
DATA ?= $(error Give DATA=FOLDER, with the public corpora that docs/benchmark-data.md lists)
FUZZ_TARGETS ?= tokens counts tables sheets json records bigartm prose documents npy weights tokenizers query
FUZZ_SECONDS ?= 600
SUITES ?= .
TOPICSMITH := build/bin/topicsmith

.PHONY: all deps demo wheel portable-wheels installed-wheel test test-python test-install test-arm64 faults sanitize sanitize-build sanitize-threads fuzz lint format reference bench bench-import bench-pdf bench-sheets bench-label bench-bigartm bench-search bench-search-speed bench-living \
  bench-search-subject bench-measures bench-count bench-itar bench-cluster bench-profiles bench-workbench bench-layout bench-online bench-quality \
  bench-short bench-languages bench-names bench-retraining bench-vectors bench-encoder bench-review bench-changes bench-effects bench-corrections bench-many-topics bench-scale bench-gibbs bench-operations clean
.NOTPARALLEL:

all: build/build.ninja
	@cmake --build --preset release --target topicsmith

deps:
	@scripts/install-packages build

build/build.ninja: CMakePresets.json | deps
	cmake --preset release

demo: all
	@scripts/install-packages demo
	python3 examples/foldoc_to_jsonl.py > build/foldoc.jsonl
	rm -rf build/demo
	$(TOPICSMITH) build build/foldoc.jsonl -o build/demo --topics 8,50
	$(TOPICSMITH) topics build/demo --documents 0
	$(TOPICSMITH) search build/demo --file examples/query.txt -k 5
	@printf '\nTo explore it in a browser, run this and open the address that it prints:\n    $(TOPICSMITH) serve build/demo\n'

test: all
	@scripts/install-packages test
	cmake --build --preset release
	ctest --preset release --verbose
	@$(MAKE) --no-print-directory test-python

wheel: all
	scripts/build-wheel

portable-wheels:
	scripts/build-portable-wheels

installed-wheel: wheel
	@scripts/python-environment build/python-tests tests/python/requirements.txt
	build/python-tests/bin/pip install --quiet --disable-pip-version-check --force-reinstall --no-deps build/wheel/*.whl

test-python: installed-wheel
	@scripts/install-packages test
	PYTHONDONTWRITEBYTECODE=1 build/python-tests/bin/pytest -q tests/python
	PYTHONDONTWRITEBYTECODE=1 build/python-tests/bin/pytest -q -n 2 tests/browser

# The portable wheels on each Python, and the last commit built from nothing, as a user's pip would.
test-install: installed-wheel portable-wheels
	TOPICSMITH_INSTALLS=all build/python-tests/bin/pytest -q tests/python/test_installing.py

test-arm64:
	scripts/test-arm64

faults: all
	@scripts/install-packages test
	TOPICSMITH_FAULTS=full PYTHONDONTWRITEBYTECODE=1 pytest-3 -q -rsP tests/cli/test_faults.py tests/cli/test_upload_faults.py

sanitize: sanitize-build
	@scripts/install-packages test
	ctest --preset sanitize --exclude-regex package --tests-regex '$(SUITES)'

sanitize-build: deps
	cmake --preset sanitize
	cmake --build --preset sanitize --target topicsmith topicsmith_tests

sanitize-threads: export TSAN_OPTIONS = halt_on_error=1 suppressions="$(CURDIR)/tests/thread-suppressions.txt"
sanitize-threads: deps
	@scripts/install-packages test
	cmake --preset threads
	cmake --build --preset threads --target topicsmith topicsmith_tests
	ctest --test-dir build/threads --output-on-failure --tests-regex library
	TOPICSMITH_BUILD="$(CURDIR)/build/threads" PYTHONDONTWRITEBYTECODE=1 pytest-3 -q tests/cli/test_server*.py

fuzz: deps
	@scripts/install-packages fuzz
	cmake --preset fuzz
	cmake --build build/fuzz --target topicsmith_fuzz
	for target in $(FUZZ_TARGETS); do \
	  build/fuzz/bin/topicsmith_fuzz --target=$$target build/fuzz/corpus-$$target -max_total_time=$(FUZZ_SECONDS) \
	    -timeout=10 -rss_limit_mb=1024 -artifact_prefix=build/fuzz/ || exit; \
	done

lint: all build/python/build.ninja
	scripts/lint

build/python/build.ninja:
	@$(MAKE) --no-print-directory wheel

reference: all
	$(TOPICSMITH) --describe | python3 -B scripts/generate/generate.py --reference docs/reference.md

format:
	scripts/lint --fix

# A script may use again what it finds in its folder, so those are emptied: figures must be of the code just built.
bench: all
	@scripts/install-packages bench
	@scripts/python-environment build/peers bench/requirements.txt
	cmake --build --preset release --target topicsmith_pass_bench topicsmith_fma_peak
	build/peers/bin/python bench/speed.py --bin build/bin --corpus $(DATA)/20ng.jsonl.gz

bench-many-topics: all
	@scripts/python-environment build/peers bench/requirements.txt
	cmake --build --preset release --target topicsmith_pass_bench
	build/peers/bin/python bench/many_topics.py --bin build/bin $(DATA)/20ng.jsonl.gz $(DATA)/reuters21578.jsonl.gz \
	  $(DATA)/ru_rt.jsonl.gz

bench-scale: all
	@scripts/install-packages bench
	@scripts/python-environment build/peers bench/requirements.txt
	build/peers/bin/python bench/scale.py --binary $(TOPICSMITH) --work build/scale $(OPTIONS)

bench-operations: installed-wheel
	@scripts/install-packages bench
	build/python-tests/bin/python bench/operations.py --binary $(TOPICSMITH) --work build/operations $(OPTIONS)

bench-gibbs: all
	@scripts/install-packages bench
	@scripts/python-environment build/peers bench/requirements-quality.txt
	build/peers/bin/python bench/gibbs.py --binary $(TOPICSMITH) --data $(DATA) --work build/gibbs $(OPTIONS)

bench-import: all
	@scripts/install-packages bench
	@scripts/python-environment build/peers bench/requirements.txt
	build/peers/bin/python bench/importing.py --binary $(TOPICSMITH) english=$(DATA)/20ng.jsonl.gz \
	  english=$(DATA)/irled/docs.jsonl.gz russian=$(DATA)/ru_rt.jsonl.gz

bench-sheets: all
	@scripts/install-packages bench
	@scripts/python-environment build/peers bench/requirements.txt
	build/peers/bin/python bench/sheets.py --binary $(TOPICSMITH)

bench-label: all
	@scripts/install-packages bench
	@scripts/python-environment build/peers bench/requirements.txt
	build/peers/bin/python bench/label.py --binary $(TOPICSMITH)

PDFS ?= $(addprefix $(DATA)/office/,multicolumn.pdf pdflatex-4-pages.pdf issue-67-example.pdf testPDFVarious.pdf)
bench-pdf: all
	python3 bench/pdf_import.py --binary $(TOPICSMITH) $(PDFS)

bench-bigartm: all
	@scripts/python-environment build/peers bench/requirements.txt
	build/peers/bin/python bench/bigartm_exchange.py --binary $(TOPICSMITH) --tokens $(DATA)/formats/vw/lenta_1000.vw.txt.gz \
	  --prose $(DATA)/bbc.jsonl.gz

bench-search: all
	@scripts/python-environment build/search-peers bench/requirements-search.txt
	rm -rf build/search-encoder
	build/search-peers/bin/python bench/search_quality.py --binary $(TOPICSMITH) --data $(DATA) \
	  --work build/search-quality
	build/search-peers/bin/python bench/search_encoder.py --binary $(TOPICSMITH) --data $(DATA) \
	  --work build/search-encoder

bench-search-subject: all
	rm -rf build/search-subject
	python3 bench/search_subject.py --binary $(TOPICSMITH) --data $(DATA) --work build/search-subject $(OPTIONS)

bench-search-speed: all
	@scripts/install-packages bench
	@scripts/python-environment build/search-peers bench/requirements-search.txt
	cmake --build --preset release --target topicsmith_search_bench topicsmith_typed_bench
	rm -rf build/search-speed build/search-vectors
	build/search-peers/bin/python bench/search_speed.py --bin build/bin --work build/search-speed
	build/search-peers/bin/python bench/search_typed.py --bin build/bin --work build/search-speed
	build/search-peers/bin/python bench/search_vectors.py --bin build/bin --data $(DATA) --work build/search-vectors

bench-living: all
	@scripts/python-environment build/search-peers bench/requirements-search.txt
	build/search-peers/bin/python bench/living.py --binary $(TOPICSMITH) --work build/living $(OPTIONS)

bench-measures: all
	@scripts/python-environment build/measure-peers bench/requirements-measures.txt
	build/measure-peers/bin/python bench/coherence.py --binary $(TOPICSMITH) --corpus $(DATA)/20ng.jsonl.gz \
	  --small-corpus $(DATA)/postnauka.jsonl.gz
	build/measure-peers/bin/python bench/segmentation.py --binary $(TOPICSMITH) $(DATA)/postnauka.jsonl.gz $(DATA)/20ng.jsonl.gz
	build/measure-peers/bin/python bench/recipes.py --binary $(TOPICSMITH) --data $(DATA)

bench-count: all
	@scripts/python-environment build/measure-peers bench/requirements-measures.txt
	rm -rf build/topic-count
	build/measure-peers/bin/python bench/topic_count.py --binary $(TOPICSMITH) --work build/topic-count --data $(DATA) $(OPTIONS)

bench-itar: all
	@scripts/python-environment build/peers bench/requirements-quality.txt
	build/peers/bin/python bench/itar.py --binary $(TOPICSMITH) --data $(DATA) --work build/itar $(OPTIONS)

bench-cluster: installed-wheel
	build/python-tests/bin/python bench/cluster.py $(DATA)/20ng.jsonl.gz

bench-profiles: all
	@scripts/install-packages bench
	@scripts/python-environment build/profile-peers bench/requirements-profiles.txt
	build/profile-peers/bin/python bench/profiles.py --binary $(TOPICSMITH) --data $(DATA)/transactions

bench-workbench: all
	@scripts/install-packages test
	@scripts/python-environment build/workbench-bench bench/requirements-workbench.txt
	build/workbench-bench/bin/python bench/workbench.py --binary $(TOPICSMITH) --work build/workbench --improve \
	  $(if $(WORKSPACE),--workspace $(WORKSPACE))
	python3 bench/upload.py --binary $(TOPICSMITH) --work build/workbench

bench-layout: all
	@scripts/install-packages bench
	@scripts/python-environment build/layout-peers bench/requirements-layout.txt
	cmake --build --preset release --target topicsmith_layout_bench
	build/layout-peers/bin/python bench/layout.py --bin build/bin --data $(DATA) --work build/layout $(OPTIONS)

bench-online: all
	@scripts/python-environment build/peers bench/requirements.txt
	build/peers/bin/python bench/online.py --binary $(TOPICSMITH) $(DATA)/20ng.jsonl.gz $(DATA)/reuters21578.jsonl.gz \
	  $(DATA)/irled/docs.jsonl.gz

bench-short: all
	@scripts/python-environment build/peers bench/requirements-quality.txt
	build/peers/bin/python bench/short_texts.py --binary $(TOPICSMITH) --data $(DATA)/short \
	  --work build/short $(OPTIONS)

bench-languages bench-names bench-retraining: bench-%: all
	@scripts/python-environment build/peers bench/requirements.txt
	build/peers/bin/python bench/$*.py --binary $(TOPICSMITH) --data $(DATA)

bench-encoder: all
	@scripts/python-environment build/encoder-peers bench/requirements-encoder.txt
	cmake --build --preset release --target topicsmith_encoder_bench
	build/encoder-peers/bin/python bench/encoder.py --bin build/bin --data $(DATA) --work build/encoder $(OPTIONS)

bench-vectors: all
	@scripts/install-packages bench
	@scripts/python-environment build/peers bench/requirements-quality.txt
	build/peers/bin/python bench/vector_topics.py --binary $(TOPICSMITH) --data $(DATA) \
	  --work build/vector-topics $(OPTIONS)

bench-changes: all
	@scripts/python-environment build/peers bench/requirements.txt
	rm -rf build/changes
	build/peers/bin/python bench/changes.py --binary $(TOPICSMITH) --data $(DATA) --work build/changes $(OPTIONS)

bench-effects: all
	@scripts/python-environment build/effect-peers bench/requirements-effects.txt
	build/effect-peers/bin/python bench/effects.py --binary $(TOPICSMITH) --work build/effects $(OPTIONS)

bench-review: all
	@scripts/python-environment build/peers bench/requirements-quality.txt
	build/peers/bin/python bench/review.py --binary $(TOPICSMITH) --data $(DATA) --work build/review

bench-corrections: all
	@scripts/python-environment build/peers bench/requirements-quality.txt
	build/peers/bin/python bench/corrections.py --binary $(TOPICSMITH) --data $(DATA) --work build/corrections $(OPTIONS)

# MALLET comes from conda-forge, so this needs micromamba.
bench-quality: all
	@scripts/python-environment build/peers bench/requirements-quality.txt
	test -x build/mallet/bin/mallet || micromamba create -y -p "$(CURDIR)/build/mallet" -c conda-forge mallet=2.0.8
	PATH="$(CURDIR)/build/mallet/bin:$$PATH" build/peers/bin/python bench/quality.py --binary $(TOPICSMITH) \
	  --data $(DATA) --work build/quality $(OPTIONS)

clean:
	rm -rf build node_modules
