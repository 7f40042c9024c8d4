"""Holds every release to the names, flags and JSON fields that the earlier ones had."""

import dataclasses
import enum
import inspect
import json
import re
from importlib import import_module

import click
import pytest

from outfox import InputError, hangman
from outfox.exercises import catalogue
from tests.commands import ROOT, all_commands, outfox
from tests.robot.programs import NO_BOULDERS, source

PINNED = [
    line
    for line in (ROOT / "tests/public-surface.txt").read_text().splitlines()
    if line and not line.startswith("#")
]
MODULES = ["", ".house", ".house.classic", ".robot", ".hangman", ".hangman.guessers"]
ASSIGNMENT = """build_house print_house check_north check_east check_south check_west
get_treasure is_door get_key can_unlock main"""
JSON_COMMANDS = {
    "house solve": ["parlour"],
    "robot run": ["robot.py", "--level", 1],
    "robot prove": ["robot.py", "--tiles", 3],
    "hangman solve": ["--length", 16],
    "check": ["hangman", "robot.py"],
}


def python_lines():
    for module in (import_module(f"outfox{name}") for name in MODULES):
        for name in sorted(exported_names(module)):
            yield from described(f"{module.__name__}.{name}", getattr(module, name))


def exported_names(module):
    if module.__name__ == "outfox.house.classic":
        return ASSIGNMENT.split()  # its other functions are only there to be read
    if module.__name__ == "outfox.robot":  # whose __all__ is just what a learner's file gets
        return [name for name, value in vars(module).items() if name[0] != "_" and callable(value)]
    return module.__all__


def described(name, value):
    if inspect.isfunction(value):
        yield name + signature(value)
    elif isinstance(value, enum.EnumMeta):
        yield from (f"{name}.{member.name} = {member.value}" for member in value)
    elif inspect.isclass(value):
        made_by_users = value.__name__ in ("InputError", "Level")
        yield name + (signature(value.__init__) if made_by_users else "")
        fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
        members = {*vars(value), *inspect.get_annotations(value), *(f.name for f in fields)}
        for member in sorted(member for member in members if not member.startswith("_")):
            yield from described(f"{name}.{member}", vars(value).get(member))
    else:
        yield name


def signature(function):
    parameters = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    return str(inspect.Signature(parameters))


def command_lines():
    for path, command in all_commands():
        context = click.Context(command)
        arguments = [p for p in command.params if isinstance(p, click.Argument)]
        usage = [piece for p in arguments for piece in p.get_usage_pieces(context)]
        yield " ".join(["$ outfox", *path.split(), *usage])
        for option in command.params:
            if isinstance(option, click.Option):
                value = [] if option.is_flag else ["VALUE"]
                yield " ".join(["$ outfox", *path.split(), *option.opts, *value])


def json_lines():
    for command, arguments in JSON_COMMANDS.items():
        answer = json.loads(outfox(*command.split(), *arguments, "--json").stdout)
        yield from (f"json {command}: {field}" for field in dict.fromkeys(field_paths(answer)))


def check_lines():
    """The released checks, and their points. A new lesson or exercise changes none of them."""
    for exercise in map(catalogue.built_in, catalogue.IDS):
        prefix = f"exercise {exercise.id}: "
        if released := [each for each in exercise.marked if prefix + each.id in PINNED]:
            yield f"{prefix}{sum(each.points for each in released)} points"
        yield from (prefix + each.id for each in exercise.criteria if prefix + each.id in PINNED)


def field_paths(value, prefix=""):
    if isinstance(value, list):
        for item in value:
            yield from field_paths(item, prefix)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield prefix + name
            yield from field_paths(item, f"{prefix}{name}.")


@pytest.mark.parametrize(
    ("prefix", "lines"),
    [
        ("outfox", python_lines),
        ("$", command_lines),
        ("json", json_lines),
        ("exercise", check_lines),
    ],
)
def test_the_public_surface_is_the_pinned_one(folder, prefix, lines):
    (folder / "robot.py").write_text(source(NO_BOULDERS))
    assert set(lines()) == {line for line in PINNED if line.startswith(prefix)}


def test_attributes_that_only_an_instance_shows_are_kept():
    error, words = InputError("cause", "file", 1, 2), hangman.load_words()
    assert (error.cause, error.file, error.line, error.column) == ("cause", "file", 1, 2)
    assert (words.name, words.warnings, 5 in words.lengths) == ("the built-in list", (), True)


def test_the_reference_lists_every_pinned_name():
    listed = set(re.findall(r"[\w-]+", (ROOT / "docs/reference.md").read_text("utf-8")))
    names = {
        name
        for line in PINNED
        if not line.startswith("exercise")
        for name in re.findall(r"[\w-]+", line.partition(" = ")[0])
    }
    assert names - listed - {"VALUE", "json"} == set()
