# `envs/run pre-commit install` turns these on. They are the versions that envs/lint.txt pins.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: envs/run ruff check --fix --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: envs/run ruff format --force-exclude
        language: system
        types: [python]
      - id: snakefmt
        name: snakefmt
        entry: envs/run snakefmt
        language: system
        files: ^Snakefile$|\.smk$
      - id: mypy
        name: mypy
        entry: envs/run mypy
        language: system
        types: [python]
        exclude: ^(tests|examples)/
        pass_filenames: false
