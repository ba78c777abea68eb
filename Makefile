PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# Without bytecode, every worker and every server that a test starts would compile anew.
PYTEST := env -u PYTHONDONTWRITEBYTECODE $(BIN)/pytest -n auto --dist worksteal
BIOME_VERSION := 2.6.12
BIOME := $(VENV)/biome-$(BIOME_VERSION)/node_modules/.bin/biome
# The last major version that runs on Debian 12's Node.js.
OIDC_PROVIDER_VERSION := 8.8.1
OIDC_PROVIDER := $(VENV)/oidc-provider/installed-$(OIDC_PROVIDER_VERSION)
# A browser test spends much of its time waiting for the page, so there are more workers than cores.
BROWSER_TESTS := $(PYTEST) -n $$(($$(getconf _NPROCESSORS_ONLN) + 2)) tests/browser
CATALOGUES := $(wildcard casino/locale/*/LC_MESSAGES/django.po)
TRANSLATIONS := $(CATALOGUES:.po=.mo)
# Tools that load the settings would otherwise open the real data folder.
SCRATCH_DATA := CUTCARD_DATA=$(VENV)/scratch-data
VOICE_MODEL := CUTCARD_VOICE_MODEL=$(VENV)/voice-model

.PHONY: run voice test test-long test-engines test-postgres test-nginx soak lint messages
.PHONY: bench bench-quick bench-odds bench-drills bench-school bench-lock bench-backup bench-voice
.PHONY: install-release
.DELETE_ON_ERROR:

run: $(VENV)/installed $(TRANSLATIONS)
	$(BIN)/cutcard serve $(ARGS)

# The speech models, for the tests and the benchmark. Without it they are skipped.
voice: $(VENV)/installed-dev
	$(SCRATCH_DATA) $(VOICE_MODEL) $(BIN)/cutcard fetch-voice

# Two processes, because Playwright's event loop breaks the asyncio tests that follow it.
test: $(VENV)/installed-dev $(TRANSLATIONS) $(OIDC_PROVIDER)
	$(PYTEST) -m 'not long and not slow'
	$(BROWSER_TESTS) -m 'not long and not slow'

test-long: $(VENV)/installed-dev $(TRANSLATIONS) $(OIDC_PROVIDER)
	$(PYTEST) -m 'long or slow'
	$(BROWSER_TESTS) -m 'long or slow'

test-engines: $(VENV)/installed-dev $(TRANSLATIONS)
	$(PYTEST) tests/browser/engines

test-postgres: $(VENV)/installed-dev $(TRANSLATIONS) $(OIDC_PROVIDER)
	$(BIN)/python -m tests.services $(PYTEST) -m 'not long and not pure'
	$(BIN)/python -m tests.services $(BROWSER_TESTS) -m 'not long'

test-nginx: $(VENV)/installed-dev $(TRANSLATIONS)
	$(BIN)/python -m tests.check_nginx

soak: $(VENV)/installed-dev $(TRANSLATIONS)
	$(BIN)/python -m tests.faults.soak --kills 200 $(ARGS)

lint: $(VENV)/installed-dev $(BIOME)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(SCRATCH_DATA) $(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) lint --error-on-warnings

bench: $(VENV)/installed-dev $(TRANSLATIONS)
	$(BIN)/python -m tests.benchmarks.speed $(ARGS)

# Installing takes as long as measuring, so this code and the release are installed at once.
bench-quick: | $(BIN)/pip
	@$(MAKE) --silent --jobs 2 $(VENV)/installed-bench $(TRANSLATIONS) \
		$(if $(filter --noise,$(ARGS)),,install-release)
	$(BIN)/python -m tests.benchmarks.speed --quick $(ARGS)

install-release: | $(BIN)/pip
	$(BIN)/python -m tests.benchmarks.checkouts

bench-odds: $(VENV)/installed
	$(BIN)/python -m tests.benchmarks.odds $(ARGS)

bench-drills: $(VENV)/installed-dev $(TRANSLATIONS)
	$(BIN)/python -m tests.benchmarks.drills $(ARGS)

bench-school: $(VENV)/installed-dev $(TRANSLATIONS)
	$(BIN)/python -m tests.benchmarks.staff $(ARGS)
	$(BIN)/python -m tests.services $(BIN)/python -m tests.benchmarks.staff $(ARGS)
	$(BIN)/python -m tests.benchmarks.class_view $(ARGS)
	$(BIN)/python -m tests.services $(BIN)/python -m tests.benchmarks.class_view $(ARGS)
	$(BIN)/python -m tests.benchmarks.school $(ARGS)

bench-lock: $(VENV)/installed-dev $(TRANSLATIONS)
	$(BIN)/python -m tests.benchmarks.write_lock

bench-backup: $(VENV)/installed-dev $(TRANSLATIONS)
	$(BIN)/python -m tests.benchmarks.backup $(ARGS)

bench-voice: voice
	OPENBLAS_NUM_THREADS=1 $(VOICE_MODEL) $(BIN)/python -m tests.benchmarks.voice $(ARGS)

# The creation date goes, so that a catalogue changes only when its strings do.
messages: $(VENV)/installed
	$(SCRATCH_DATA) $(BIN)/python manage.py makemessages --all --add-location file --no-obsolete \
		--no-wrap --ignore tests --ignore dist --ignore docs --ignore $(notdir $(VENV))
	sed -i.bak '/^"POT-Creation-Date:/d' $(CATALOGUES)
	rm $(CATALOGUES:=.bak)

%.mo: %.po | $(VENV)/installed
	$(BIN)/python -c 'import polib; polib.pofile("$<").save_as_mofile("$@")'

$(VENV)/installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Cutcard into $(VENV)"
	$(INSTALL) --editable . polib
	@touch $@

$(VENV)/installed-bench: $(VENV)/installed
	@echo "Installing the tools for the quick benchmark into $(VENV)"
	$(INSTALL) --editable '.[bench]'
	@touch $@

$(VENV)/installed-dev: $(VENV)/installed
	@echo "Installing the tools for tests and lint into $(VENV)"
	$(INSTALL) --editable '.[dev]'
	@touch $@

$(BIOME): | $(BIN)/pip
	@command -v npm >/dev/null || { echo "Linting the scripts needs Node.js and npm." >&2; exit 1; }
	npm install --prefix $(VENV)/biome-$(BIOME_VERSION) --no-save --no-audit --no-fund \
		--ignore-scripts @biomejs/biome@$(BIOME_VERSION)

$(OIDC_PROVIDER): | $(BIN)/pip
	@command -v npm >/dev/null || { echo "Testing company sign-in needs Node.js and npm." >&2; exit 1; }
	npm install --prefix $(@D) --no-save --no-audit --no-fund \
		--ignore-scripts oidc-provider@$(OIDC_PROVIDER_VERSION)
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Cutcard needs Python 3.11 or later, and '$(PYTHON)' is older or missing." >&2; \
		echo "Name another, as in: make $(MAKECMDGOALS) PYTHON=python3.12" >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)
