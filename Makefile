BIN := node_modules/.bin
INSTALLED := node_modules/.package-lock.json

.PHONY: build test lint typecheck format coverage serve-http bench fuzz load conformance check-package clean

build: $(INSTALLED)
	@npm run --silent build

$(INSTALLED): package-lock.json
	npm ci --ignore-scripts

serve-http: build
	@exec node bin/moonbitmark-mcp --http $(ARGS)

# make test ONLY=docx runs the files whose path holds that word.
test: build
	@node test/run.js $(ONLY)

lint: build
	$(BIN)/oxlint --type-aware --deny-warnings . bin/*
	$(BIN)/oxfmt --check .

typecheck: build
	$(BIN)/tsc --noEmit --incremental false --tsBuildInfoFile null

format: $(INSTALLED)
	$(BIN)/oxfmt .

coverage: build
	$(BIN)/c8 node test/run.js $(ONLY)

# make bench ARGS="interfaces --only docx": see docs/performance.md.
bench: build test/bench/$(INSTALLED)
	@node test/bench/run.js $(ARGS)

# The peers are pinned in package.json. A lock file would hold only the native packages of the system that made it.
test/bench/$(INSTALLED): test/bench/package.json
	cd test/bench && npm install --no-package-lock --ignore-scripts

fuzz: build
	@node test/fuzz/run.js $(ARGS)

load: build
	@node test/load/run.js $(ARGS)

# The protocol's official suite, which needs Node 22 or later.
conformance: build
	@node test/conformance/official.js

# Installs the packed tarball in a scratch folder, and uses it from there.
check-package: build
	@node test/package/check.js

clean:
	rm -rf dist coverage lib/generated
