"""The public surface as plain data, and what a later one breaks of it.

It goes only through the packages' `__all__`, the `crownhead` command and the Hub protocol, so inner
modules may move. To record a release, run this file with that release's `python -P`: it prints the JSON.
"""

import ast
import dataclasses
import enum
import importlib
import inspect
import json
import re
import shlex
import subprocess
import sys
import textwrap

import click

PACKAGES = ("crownhead.engine", "crownhead.protocol")
SPECIAL = "bool call contains enter eq exit ge getitem gt hash iter le len lt neg next repr str"
WORDS = "-1 0 0.5 1 1000000 american english international normal standard russian brazilian turkish"
"""Tried on each flag, beside its choices and bounds."""
TUNING_VALUES = (0, 1, 90, 1000)


def library():
    packages = [importlib.import_module(name) for name in PACKAGES]
    public = {
        f"{package.__name__}.{name}": getattr(package, name)
        for package in packages
        for name in package.__all__
    }
    classes = [each for each in public.values() if inspect.isclass(each)]
    return {
        name: describe_class(each, classes) if inspect.isclass(each) else describe_member(each)
        for name, each in public.items()
    }


def is_ours(cls):
    return cls.__module__.startswith("crownhead")


def describe_class(cls, public):
    members = {}
    for owner in filter(is_ours, reversed(cls.__mro__)):
        members |= {name: {"kind": "attribute", "writable": True} for name in assigned_attributes(owner)}
        members |= {name: describe_member(each) for name, each in vars(owner).items() if each is not None}
    if dataclasses.is_dataclass(cls):
        writable = {} if cls.__dataclass_params__.frozen else {"writable": True}
        members |= {field.name: {"kind": "attribute", **writable} for field in dataclasses.fields(cls)}
    special = [f"__{name}__" for name in SPECIAL.split()]
    inherited = {name: each for owner in reversed(cls.__mro__[:-1]) for name, each in vars(owner).items()}
    description = {
        "bases": [base.__name__ for base in cls.__mro__[1:] if base in public or not is_ours(base)],
        "members": {name: members[name] for name in sorted(members) if not name.startswith("_")},
        "special": [name for name in special if inherited.get(name)],
    }
    if cls.__hash__:
        description["hashable"] = True
    if issubclass(cls, enum.Enum):
        description["values"] = {name: repr(each.value) for name, each in cls.__members__.items()}
    elif issubclass(cls, tuple):
        description["unpacks to"] = " ".join(cls._fields)
        description["arguments"] = arguments(cls)
    elif inspect.isfunction(cls.__init__):
        description["arguments"] = arguments(cls)
    return description


def assigned_attributes(cls):
    nodes = ast.walk(ast.parse(textwrap.dedent(inspect.getsource(cls))))
    stores = (node for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store))
    return [node.attr for node in stores if getattr(node.value, "id", None) == "self"]


def describe_member(member):
    if isinstance(member, classmethod | staticmethod):
        bound = isinstance(member, classmethod)
        return {"kind": "class method", "arguments": arguments(member.__func__, skip=bound)}
    if inspect.isfunction(inspect.unwrap(member)):
        bound = next(iter(inspect.signature(member).parameters), None) == "self"
        return {"kind": "function", "arguments": arguments(member, skip=bound)}
    if inspect.ismemberdescriptor(member) or (isinstance(member, property) and member.fset):
        return {"kind": "attribute", "writable": True}
    return {"kind": "attribute"}


def arguments(function, skip=False):
    described = {}
    for place, each in enumerate(list(inspect.signature(function).parameters.values())[skip:]):
        name = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, each.name)
        described[name] = entry = {}
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            entry["position"] = place
        if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD):
            entry["by keyword"] = True
        if each.default is not each.empty:
            entry["default"] = shown(each.default)
        elif entry:
            entry["required"] = True
    return described


def shown(value):
    """A default, in words that last when its class moves or gains a field."""
    if isinstance(value, enum.Enum):
        return repr(value.value)
    if dataclasses.is_dataclass(value):
        if hasattr(value, "name"):
            return repr(value.name)
        fields = (field for field in dataclasses.fields(value) if getattr(value, field.name) != field.default)
        return repr({field.name: shown(getattr(value, field.name)) for field in fields})
    return "computed" if callable(value) else repr(value)


def commands(command=None, name="crownhead", parent=None):
    command = command or importlib.import_module("crownhead.cli").main
    context = click.Context(command, parent, **command.context_settings)
    parameters = command.get_params(context)
    flags = {
        spelling: describe_parameter(each, context)
        for each in parameters
        if isinstance(each, click.Option)
        for spelling in (*each.opts, *each.secondary_opts)
    }
    operands = [describe_parameter(each, context) for each in parameters if isinstance(each, click.Argument)]
    found = {name: {"arguments": flags | {f"operand {n}": each for n, each in enumerate(operands, 1)}}}
    if isinstance(command, click.Group):
        for word in command.list_commands(context):
            found |= commands(command.get_command(context, word), f"{name} {word}", context)
    return found


def describe_parameter(parameter, context):
    info, kind = parameter.to_info_dict(), parameter.type
    entry = {"values": 0 if info.get("is_flag") else parameter.nargs}
    entry |= {name: True for name in ("required", "multiple") if info[name]}
    if info["default"] is not None and info["default"] is not False:
        entry["default"] = shown(info["default"])
    if entry["values"] and info.get("flag_value") is not None:
        entry["value when bare"] = info["flag_value"]
    if isinstance(kind, click.Path):
        entry["accepts"] = [name for name in ("file_okay", "dir_okay", "allow_dash") if getattr(kind, name)]
        entry["accepts"] += [] if kind.exists else ["missing"]
    elif entry["values"]:
        choices = [str(each) for each in getattr(kind, "choices", ())]
        words = dict.fromkeys([*WORDS.split(), *choices, *map(str.upper, choices)])
        entry["accepts"] = [word for word in words if accepts(kind, word)]
        entry |= {end: getattr(kind, end) for end in ("min", "max") if getattr(kind, end, None) is not None}
    if kind is click.STRING:
        entry["accepts"] = "any text"
    return entry


def accepts(kind, word):
    try:
        kind.convert(word, None, None)
    except click.BadParameter:
        return False
    return True


def engine_says(*lines):
    command = [sys.executable, "-P", "-m", "crownhead.cli"]
    text = "".join(f"{line}\n" for line in lines)
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True).stdout


def hub_options():
    options = {}
    for line in engine_says("hub").splitlines():
        if line.startswith("param "):
            pairs = dict(word.split("=", 1) for word in shlex.split(line)[1:])
            pairs |= {end: float(pairs[end]) for end in ("min", "max") if end in pairs}
            pairs |= {"values": pairs["values"].split()} if "values" in pairs else {}
            options[pairs.pop("name")] = pairs
    return options


def tuning(names=None):
    """The values that each constant takes. Given names are tried, so that an unlisted alias counts."""
    if names is None:
        refusal = engine_says("set-param name=tuning value=?")
        names = re.search(r"names from (.*?), not ", refusal)[1].split(", ")
    trials = [(name, value) for name in names for value in TUNING_VALUES]
    # `wait` ends each trial's answers.
    said = engine_says(*(f"set-param name=tuning value={name}:{value}\nhub" for name, value in trials))
    taken = {name: [] for name in names}
    for (name, value), answer in zip(trials, said.split("\nwait\n")[:-1], strict=True):
        taken[name] += [] if "error message=" in answer else [value]
    return taken


def breaks(old, new, path=()):
    """Each way in which `new` fails a user of `old`. Additions are no break, unless they are required."""
    where, last = " > ".join(path), path[-1] if path else None
    if isinstance(old, dict) and isinstance(new, dict):
        is_entry = path[-2:-1] == ("arguments",) or "type" in old
        for key, value in old.items():
            if key in new:
                yield from breaks(value, new[key], (*path, key))
            elif not (is_entry and key in ("required", "min", "max")):
                yield f"{' > '.join((*path, key))} is gone"
        for key in new.keys() - old.keys():
            if is_entry and key in ("required", "min", "max"):
                yield f"{where} has gained the limit {key!r}"
            elif last == "arguments" and new[key].get("required"):
                yield f"{where} > {key} is new and required"
    elif isinstance(old, list) and isinstance(new, list):
        yield from (f"{where} has lost {each!r}" for each in old if each not in new)
    elif new != old and not is_wider(last, old, new):
        yield f"{where} was {old!r} and is now {new!r}"


def is_wider(key, old, new):
    return (
        (key == "min" and new < old) or (key == "max" and new > old) or (key, new) == ("accepts", "any text")
    )


if __name__ == "__main__":
    parts = {"library": library(), "commands": commands(), "hub options": hub_options(), "tuning": tuning()}
    # A line for each name keeps the file short, and easy to search.
    blocks = (
        f'"{part}": {{\n'
        + ",\n".join(f" {json.dumps(k)}: {json.dumps(v)}" for k, v in entries.items())
        + "\n}"
        for part, entries in parts.items()
    )
    print("{\n" + ",\n".join(blocks) + "\n}")
