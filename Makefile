# Every target installs what it needs first. If uv isn't on PATH, it is kept in .tools/.
PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
BIN := .venv/bin
SYNC := $(UV) sync --frozen --inexact --quiet --no-default-groups
NODE_INSTALLED := node_modules/.installed
# Every test in these is slow, and imports what `make test` doesn't install.
ALL_SLOW := tests/browser tests/deploy

.PHONY: run install bench chaos loadtest test test-slow lint lint-web client-types format

run: | $(UV) ## Start Redis and the server; flags go in ARGS
	@$(SYNC)
	@exec $(BIN)/gamenight serve $(ARGS)

install: | $(UV) ## All that the tests and linters need
	$(SYNC) --group dev

# The engines are installed only where they have wheels; without them their cross-checks skip.
test: | $(UV)
	$(SYNC) --group test
	@if $(SYNC) --only-group engines --no-build --dry-run; then $(SYNC) --group engines; \
	else echo "Going on without the compiled mahjong engines."; fi
	$(BIN)/pytest -q -n 2 -m "not slow" $(addprefix --ignore ,$(ALL_SLOW)) $(ARGS)

test-slow: $(NODE_INSTALLED) | $(UV)
	$(SYNC) --group slow --extra solvers
	$(BIN)/pytest -q -n 2 --dist loadfile -m slow $(ARGS)

loadtest: | $(UV) ## 30 s of locust against a server of its own; locust's flags go in ARGS
	$(SYNC) --extra loadtest
	$(BIN)/gamenight loadtest --config loadtest/short.conf --html reports/loadtest.html $(ARGS)

bench: | $(UV) ## CPU and memory beside other servers; parts go in ARGS
	$(SYNC) --group bench
	$(BIN)/python -m loadtest.bench $(ARGS)

chaos: | $(UV) ## 100,000 moves under faults, then a check of all that clients saw
	$(SYNC) --group test
	$(BIN)/python -m tests.chaos $(ARGS)

lint: | $(UV)
	$(SYNC) --group lint --extra loadtest
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-web: $(NODE_INSTALLED) ## Check the page's types and style, and that Safari 16.4 can run it; needs Node.js
	node_modules/.bin/tsc --noEmit
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/eslint server/gamenight_server/web games/gamenight_games/*/board protocol/javascript/src

# `npm pack` runs this in protocol/javascript. It also checks the client against the API's schemas.
client-types: protocol/javascript/$(NODE_INSTALLED) | $(UV)
	$(SYNC)
	cd protocol/javascript && rm -rf dist && mkdir dist \
	&& $(CURDIR)/$(BIN)/python -m gamenight_server.reference >dist/openapi.json \
	&& node_modules/.bin/openapi-typescript dist/openapi.json -o dist/schema.d.ts \
	&& node_modules/.bin/tsc

format: | $(UV)
	$(SYNC) --group lint
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

$(NODE_INSTALLED): package.json package-lock.json
	npm ci --no-audit --no-fund
	@touch $@

protocol/javascript/$(NODE_INSTALLED): protocol/javascript/package-lock.json
	cd protocol/javascript && npm ci --no-audit --no-fund --no-dry-run --include=dev
	@touch $@

.tools/bin/uv:
	$(PYTHON) scripts/install_uv.py .tools
