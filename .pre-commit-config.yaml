# The checks of .ci/run, with the project's own locked tools. The tests run before a push.
default_install_hook_types: [pre-commit, pre-push]
default_stages: [pre-commit]
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: python3 run.py ruff check
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: python3 run.py ruff format
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: python3 run.py mypy
        language: system
        types: [python]
        pass_filenames: false
      - id: lint-imports
        name: lint-imports
        entry: python3 run.py lint-imports
        language: system
        types: [python]
        pass_filenames: false
      - id: pytest
        name: pytest
        entry: python3 run.py pytest
        language: system
        pass_filenames: false
        always_run: true
        stages: [pre-push]
