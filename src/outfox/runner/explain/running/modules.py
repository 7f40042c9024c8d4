"""Imports that fail or are missing, and names that a module does not have."""

import sys
from pathlib import Path

from outfox.runner.explain.mistakes import closest
from outfox.runner.explain.running.scene import Rule, Scene, attributes_of, module_name

MODULES = ["random", "time", "math", "sys", "os", "string", "collections", "itertools", "turtle"]
MODULES += ["datetime", "json", "csv", "tkinter", "pathlib", "statistics", "copy", "re"]
HOMES = {
    name: module
    for module, names in {
        "math": "sqrt pi sin cos tan floor ceil log factorial",
        "random": "randint choice shuffle randrange sample uniform",
        "time": "sleep",
        "collections": "Counter defaultdict deque",
        "pathlib": "Path",
        "string": "ascii_lowercase ascii_uppercase ascii_letters",
        "copy": "deepcopy",
    }.items()
    for name in names.split()
}
POPULAR = ("numpy", "pandas", "pygame", "matplotlib", "requests", "scipy", "colorama", "PIL")


def not_imported(scene: Scene, name: str, is_called: bool) -> str | None:
    if name in scene.vocabulary.commands:
        return (
            f"Python does not know {name} yet, because the import line is missing or wrong. "
            f"Make this the first line of your file: from {scene.vocabulary.module} import *"
        )
    for alias, value in scene.variables.items():
        if module_name(value) == name:
            return f"The {name} module was imported under the name {alias}, so write {alias} here."
        if (
            module_name(value)
            and name in vars(value)
            and (is_called or name in HOMES)
            and name[0] != "_"
        ):
            return f"{name} is in the {module_name(value)} module, so write: {alias}.{name}"
    if name in MODULES and scene.is_before_a_dot(name):
        return f"{name} is a module that has not been imported. At the top, write: import {name}"
    if (
        name in HOMES
        and (is_called or name == "pi" or "_" in name)
        and not closest(name, scene.variables, {})
        and not any(name in function.name for function in scene.functions)
    ):
        return (
            f"{name} is in the {HOMES[name]} module. At the top, write: from {HOMES[name]} "
            f"import {name}"
        )
    return None


def no_module(scene: Scene, name: str) -> str:
    package, _, last = name.rpartition(".")
    ours = scene.vocabulary.module
    if ours and closest(name.partition(".")[0] + "_", ["outfox", "robot"], {}):
        return f"This import does not work. Write it as: from {ours} import *"
    if last == "py":
        return f"An import takes the module's name without .py. Write: import {package}"
    if package and last in attributes_of(sys.modules.get(package)):
        return f"{last} is not a module, but something in one. Write: from {package} import {last}"
    if name in sys.stdlib_module_names or name == "_tkinter":
        return (
            f"The {name.lstrip('_')} module is left out of this Python, so it cannot be used here."
        )
    if name in POPULAR:
        return f"{name} does not come with Python, and it is not installed here."
    if name in HOMES:
        return (
            f"{name} is not a module, but something in one. Write: from {HOMES[name]} import {name}"
        )
    own = (
        [path.stem for path in Path(scene.program.folder).glob("*.py")]
        if scene.program.folder
        else []
    )
    if meant := closest(name, [*MODULES, *own, *POPULAR], {}) or next(
        (m for m in sys.stdlib_module_names if m == name.lower()), None
    ):
        return f"There is no module called {name}. Did you mean {meant}?"
    return (
        f"There is no module called {name}. Check its spelling. A file of your own must be in the "
        "same folder as this one."
    )


def not_in_module(scene: Scene, name: str, module: str) -> str:
    advice = f"There is no {name} in the {module} module."
    if module.startswith("outfox") and scene.vocabulary.module:
        return f"{advice} To get every command, write: from {scene.vocabulary.module} import *"
    if name in attributes_of(getattr(sys.modules.get(module), module, None)):
        return f"{advice} It is inside something of the same name. Write: {module}.{module}.{name}"
    if name in HOMES and HOMES[name] != module:
        return f"{advice} It is in {HOMES[name]}."
    meant = closest(name, attributes_of(sys.modules.get(module)), {})
    return f"{advice} Did you mean {meant}?" if meant else f"{advice} Check its spelling."


RULES: tuple[Rule, ...] = (
    (r"^ModuleNotFoundError: (?:No module named '|import of |The module ')([\w.]+)", no_module),
    (r"^ImportError: cannot import name '(\w+)' from '([\w.]+)'", not_in_module),
    (
        r"^AttributeError: module '(?P<module>[\w.]+)' has no attribute '(?P<name>\w+)'",
        lambda scene, module, name: not_in_module(scene, name, module),
    ),
)
