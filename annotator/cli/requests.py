"""A command's options, made from the request model of its action."""

import inspect
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

import typer
from pydantic.fields import FieldInfo

from calibration.request import Request, parse_pairs

_KEYWORD = inspect.Parameter.KEYWORD_ONLY


def _parameter(model: type[Request], name: str, field: FieldInfo) -> inspect.Parameter:
    flag, spelt = model.flags()[name], model.spelt(name)
    kind, default, about = field.annotation, field.default, flag.help
    if get_origin(kind) in (tuple, Mapping):
        kind, default, about = list[str] | None, None, f"{about} Repeatable."
    elif Path in get_args(kind):  # on a page and in Python, it may also be a source in memory
        kind = Path if field.is_required() else Path | None
    names = filter(None, (spelt, flag.short))
    option = (
        typer.Option(*names, metavar=flag.metavar, help=about)
        if spelt
        else typer.Argument(metavar=flag.metavar, help=about)
    )
    default = inspect.Parameter.empty if field.is_required() else default
    return inspect.Parameter(name, _KEYWORD, default=default, annotation=Annotated[kind, option])


def is_given(context: typer.Context, name: str) -> bool:
    """Whether a parameter's value is the user's, and not its default."""
    source = context.get_parameter_source(name)
    return source is not None and source.name != "DEFAULT"


def _request(model: type[Request], context: typer.Context, values: Mapping[str, Any]) -> Request:
    given = {name: value for name, value in values.items() if is_given(context, name)}
    for name in given:
        if get_origin(model.model_fields[name].annotation) is Mapping:
            given[name] = parse_pairs(model.spelt(name), given[name], model.flags()[name])
    return model.of(**given)


def takes(model: type[Request]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the model's flags, in place of its first parameter, which gets the request."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_flags(context: typer.Context, **values: Any) -> None:
            command(_request(model, context, {name: values.pop(name) for name in model.flags()}), **values)

        _, *own = inspect.signature(command).parameters.values()
        parameters = [
            inspect.Parameter("context", _KEYWORD, annotation=typer.Context),
            *(_parameter(model, name, model.model_fields[name]) for name in model.flags()),
            *(each.replace(kind=_KEYWORD) for each in own),
        ]
        with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_flags.__annotations__ = {each.name: each.annotation for each in parameters}
        return with_flags

    return decorate
