# CMake does the building; this file holds the short commands.
DATA ?= ../shared/data
REFEREE ?= ../shared/referee
TOPICSMITH := build/bin/topicsmith

.PHONY: all deps demo test sanitize lint format bench bench-quality clean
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
	$(TOPICSMITH) build build/foldoc.jsonl -o build/demo --topics 25
	$(TOPICSMITH) topics build/demo
	$(TOPICSMITH) search build/demo --file examples/query.txt -k 5

test: all
	@scripts/install-packages test
	cmake --build --preset release
	ctest --preset release --verbose

sanitize: deps
	@scripts/install-packages test
	cmake --preset sanitize
	cmake --build --preset sanitize --target topicsmith topicsmith_tests
	ctest --preset sanitize --exclude-regex package

lint: build/build.ninja
	scripts/lint

format:
	scripts/lint --fix

bench: all
	@scripts/install-packages bench
	@scripts/python-environment build/peers bench/requirements.txt
	cmake --build --preset release --target topicsmith_pass_bench
	build/peers/bin/python bench/speed.py --bin build/bin --corpus $(DATA)/20ng.jsonl.gz

clean:
	rm -rf build node_modules
