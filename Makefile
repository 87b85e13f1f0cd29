PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint wheel

demo: .venv/.product
	$(BIN)/wsigraph demo

test: .venv/.test
	$(BIN)/pytest -n 2 --dist loadgroup --no-loadscope-reorder

lint: .venv/.lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Install a wheel in a clean environment outside the checkout, and run the demo with it.
wheel: $(BIN)/uv
	$(BIN)/python scripts/check_wheel.py

# Half of the bytecode would be that of the libraries' own tests, which nobody runs. A few of their
# other files are for another Python, and do not compile.
.venv/.%: pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --no-compile-bytecode --python $(BIN)/python --editable '.$(if $(filter product,$*),,[$*])'
	$(BIN)/python -W ignore -m compileall -qq -j0 -x '/tests?/' .venv/lib wsigraph loaders cypher || true
	touch $@

# python3 may be too old or too new, so uv finds or fetches one that pyproject.toml allows.
$(BIN)/uv:
	$(PYTHON) -m venv --clear .bootstrap
	.bootstrap/bin/python -m pip install --quiet uv
	.bootstrap/bin/uv venv --clear $(if $(filter-out python3,$(PYTHON)),--python $(PYTHON)) .venv
	.bootstrap/bin/uv pip install --quiet --no-compile-bytecode --python .venv pip uv
	rm -r .bootstrap
