"""The import rules that import-linter has no contract for."""

import ast
import graphlib
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]
LAYERS = ("engine", "protocol", "lab", "gui_adapters", "cli")
MODULES = {
    ".".join(("crownhead", *path.relative_to(ROOT).with_suffix("").parts)).removesuffix(".__init__"): path
    for layer in LAYERS
    for path in (ROOT / layer).rglob("*.py")
}


def is_package(module):
    return MODULES[module].name == "__init__.py"


def imported_by(module):
    """Our modules that it imports anywhere, for types alone too."""
    package = module if is_package(module) else module.rpartition(".")[0]
    found = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {each.name for each in node.names}
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            found |= {name if (name := f"{source}.{each.name}") in MODULES else source for each in node.names}
    return found & MODULES.keys()


IMPORTS = {module: imported_by(module) for module in MODULES}


def test_there_is_no_import_circle():
    assert "crownhead.engine.rules.position" in IMPORTS["crownhead.engine.rules.game"]
    graphlib.TopologicalSorter(IMPORTS).prepare()


def test_another_layer_uses_a_package_through_its_init():
    def is_inner(module):
        return not is_package(module) and module.count(".") > 2

    assert is_inner("crownhead.engine.rules.game")
    assert [
        f"{module} imports {used}"
        for module, imports in IMPORTS.items()
        for used in imports
        if module.split(".")[1] != used.split(".")[1] and is_inner(used)
    ] == []
