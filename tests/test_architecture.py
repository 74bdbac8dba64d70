import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
ABOVE_THE_RUNNER = ("discord", "bot.ui", "bot.app", "cogs", "simcord")


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    ("pattern", "banned"),
    [
        ("bot/rules/*.py", (*ABOVE_THE_RUNNER, "bot.runner", "db", "sqlite3", "time", "asyncio")),
        ("db/*.py", (*ABOVE_THE_RUNNER, "bot.runner")),
        ("bot/runner/*.py", ABOVE_THE_RUNNER),
        ("bot/ui/*.py", ("cogs", "simcord")),
        ("cogs/**/[a-z]*.py", ("cogs", "simcord", "sqlite3")),
    ],
)
def test_imports_run_one_way(pattern, banned):
    found = [(path.name, name) for path in ROOT.glob(pattern) for name in imports(path)]
    assert found
    assert not [(path, name) for path, name in found if f"{name}.".startswith(tuple(f"{b}." for b in banned))]
