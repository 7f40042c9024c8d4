# The quick part of .ci/run. To have it run at each commit: pipx run pre-commit install
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --fix --force-exclude
        language: python
        additional_dependencies: [ruff]
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: ruff format --force-exclude
        language: python
        additional_dependencies: [ruff]
        types: [python]
      - id: javascript
        name: ESLint and tsc
        entry: bash .ci/javascript
        language: system
        types: [javascript]
        pass_filenames: false
