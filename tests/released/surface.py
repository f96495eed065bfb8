"""Today's public surface, in the form that surface.json records."""

import dataclasses
import inspect
import json
import re

import typer.main

import calibration
import judgeproof
from annotator.cli import app
from tests.released.fixtures import FIRST, copy_of
from tests.support.app import run


def plain(default):
    """A default as JSON holds it."""
    return json.loads(json.dumps(default, default=str))


def commands():
    group = typer.main.get_command(app)
    found = {"judgeproof": _command(group)}
    for name, command in group.commands.items():
        found[name] = _command(command)
    return found


def _command(command):
    arguments, flags = [], {}
    for parameter in command.params:
        about = {
            "required": parameter.required,
            "default": plain(parameter.default),
            "values": parameter.nargs,
            "repeatable": parameter.multiple,
            "variable": parameter.envvar,
            "choices": dict.fromkeys(_choices(command, parameter), True),
        }
        if parameter.param_type_name == "argument":
            arguments.append(about)
            continue
        for flag in parameter.opts + parameter.secondary_opts:
            flags[flag] = about | {"switch": parameter.is_flag}
    return {"arguments": arguments, "flags": flags}


def _choices(command, parameter):
    """As the help lists them."""
    record = parameter.get_help_record(typer.Context(command))
    listed = re.search(r"<(\S+\|\S+)>", record[0]) if record else None
    return listed.group(1).split("|") if listed else []


def python_names():
    found = {}
    public = {name: getattr(calibration, name) for name in calibration.__all__}
    public |= {f"judgeproof.{name}": getattr(judgeproof, name) for name in judgeproof.__all__}
    for name, value in public.items():
        if inspect.isclass(value):
            found |= _members(name, value)
        else:
            found[name] = _parameters(value)
    return found


def _members(name, kind):
    """An attribute has None in place of parameters."""
    found = {name: None}
    if dataclasses.is_dataclass(kind):
        found[name] = _parameters(kind)
        for field in dataclasses.fields(kind):
            found[f"{name}.{field.name}"] = None
    for member in dir(kind):
        if not member.startswith("_") and not hasattr(Exception, member):
            value = getattr(kind, member)
            found[f"{name}.{member}"] = _parameters(value) if callable(value) else None
    return found


def _parameters(function):
    found = {}
    for at, parameter in enumerate(inspect.signature(function).parameters.values()):
        about = {"required": parameter.default is parameter.empty}
        if not about["required"]:
            about["default"] = plain(parameter.default)
        if parameter.kind is not parameter.KEYWORD_ONLY:
            about["position"] = at
        found[parameter.name] = about
    return found


def json_keys(folder, release):
    study, written = copy_of("study", folder, release), folder / "written.json"
    thresholds = ("--thresholds", release / "gate/thresholds.json")
    run("thresholds", study, "--judge", "ragas/faithfulness", "-o", written)
    texts = {
        "thresholds": written.read_text(encoding="utf-8"),
        "report": run("report", study, "--json").out,
        "retrieval": run("retrieval", study, "--json").out,
        "golden": run("golden", study, "--json").out,
        "history": run("history", "--json", "--db", copy_of("study.db", folder, release)).out,
        "gate": run("gate", release / "gate/failing.csv", *thresholds, "--json", code=1).out,
        "monitor": run("monitor", FIRST / "traces.csv", *thresholds, "--json", code=None).out,
    }
    return {name: sorted(_paths(json.loads(text), "")) for name, text in texts.items()}


def _paths(tree, path):
    found = set()
    if isinstance(tree, list):
        for inner in tree:
            found |= _paths(inner, f"{path}[]")
    elif isinstance(tree, dict):
        for key, inner in tree.items():
            # An estimate has a reason only while a figure is missing.
            if key == "reason" and "value" in tree:
                continue
            found.add(f"{path}.{key}")
            found |= _paths(inner, f"{path}.{key}")
    return found
