import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from bot.rules import games

ROOT = Path(__file__).parents[1]
SOURCE = [path for folder in ("bot", "cogs", "db") for path in sorted((ROOT / folder).rglob("*.py"))]

# From the bottom up. A file may import from its own layer and from those before it.
LAYERS = [
    ("bot.rules",),
    ("db",),
    ("bot.transactions",),
    ("bot.host.settings", "bot.scheduler", "bot.worker", "bot.host.daily_backup"),
    ("bot.views", "bot.clock"),
    ("bot.files",),
    ("bot.delivery",),
    ("bot.inbound",),
    ("cogs",),
    ("bot.app", "bot.host.first_contact", "bot.host.maintenance"),
    ("bot.demo",),
    ("bot.host.cli",),
]
LOWEST_TO_USE = {"sqlite3": "db", "asyncio": "db", "time": "db", "discord": "bot.views", "simcord": "bot.demo"}


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imports(path):
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield f"{node.module}.{alias.name}" if f"{node.module}.{alias.name}" in MODULES else node.module


def layer_of(module):
    [layer] = [n for n, names in enumerate(LAYERS) if any(f"{module}.".startswith(f"{name}.") for name in names)]
    return layer


def source_in(folder):
    return [path for path in SOURCE if path.is_relative_to(ROOT / folder)]


MODULES = {name_of(path): path for path in SOURCE if name_of(path) not in ("bot", "bot.host")}


@pytest.mark.parametrize("module", MODULES)
def test_imports_run_one_way(module):
    for imported in imports(MODULES[module]):
        lowest = imported if imported in MODULES else LOWEST_TO_USE.get(imported.split(".")[0], "bot.rules")
        assert layer_of(lowest) <= layer_of(module), imported


def test_no_files_import_each_other_in_a_circle():
    graph = {module: set(imports(path)) & MODULES.keys() for module, path in MODULES.items()}
    assert len(list(TopologicalSorter(graph).static_order())) == len(MODULES)


def test_cogs_do_not_import_each_other():
    for path in source_in("cogs"):
        assert path.name == "__init__.py" or not [name for name in imports(path) if name.startswith("cogs")]


def test_views_neither_wait_nor_query():
    for path in source_in("bot/views"):
        assert not [node for node in nodes(path) if isinstance(node, ast.Await | ast.AsyncFunctionDef)], path
        assert not {"Tx", "Database"} & {node.name for node in nodes(path) if isinstance(node, ast.alias)}, path


def test_only_the_db_folder_holds_sql():
    for path in {*SOURCE} - {*source_in("db")}:
        texts = [node.value for node in nodes(path) if isinstance(node, ast.Constant) and isinstance(node.value, str)]
        assert not [text for text in texts if text.startswith(("SELECT ", "INSERT ", "UPDATE ", "DELETE "))], path


def test_only_the_clock_tells_the_time():
    for path in {*SOURCE} - {ROOT / "bot/clock.py", *source_in("bot/demo")}:
        calls = {ast.unparse(node.func) for node in nodes(path) if isinstance(node, ast.Call)}
        assert not calls & {"time.time", "datetime.now", "discord.utils.utcnow"}, path


def test_transactions_and_the_database_know_no_game_by_name():
    for path in [
        *source_in("bot/transactions"),
        *source_in("db"),
        *source_in("bot/delivery"),
        *source_in("bot/inbound"),
    ]:
        own_to_a_game = path.name == "steals.py"
        assert own_to_a_game or not {f"bot.rules.games.{name}" for name in games.NAMES} & set(imports(path)), path


def test_no_test_imports_another():
    for path in (ROOT / "tests").rglob("*.py"):
        assert not [name for name in imports(path) if ".test_" in name], path


def test_a_type_name_has_one_meaning():
    def types_in(path):
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ClassDef):
                yield node.name
            elif isinstance(node, ast.Assign) and re.fullmatch(r"[A-Z][a-z]\w*", name := ast.unparse(node.targets[0])):
                yield name

    uses = Counter(name for path in SOURCE for name in types_in(path))
    assert [name for name, times in uses.items() if times > 1] == []


def test_only_the_cards_folder_takes_a_sum_apart():
    for path in {*SOURCE} - {*source_in("bot/rules/cards")}:
        parts = [node for node in nodes(path) if isinstance(node, ast.Attribute) and node.attr in ("a", "b", "blank")]
        assert not parts, path
