"""With `pytest --kenzan`, each step of each source is a test. Without it, nothing but this file is imported."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("kenzan")
    group.addoption("--kenzan", action="store_true", help="check each step of the Markdown files as a test")
    group.addoption("--kenzan-strict", action="store_true", help="the same, and an unchecked step fails unless marked")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("kenzan") or config.getoption("kenzan_strict"):
        config.pluginmanager.import_plugin("kenzan.check.collection")
