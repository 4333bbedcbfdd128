BIN := node_modules/.bin
INSTALLED := node_modules/.package-lock.json

.PHONY: build test lint typecheck format coverage serve-http clean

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

clean:
	rm -rf dist coverage lib/generated
