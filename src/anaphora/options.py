"""Check an algorithm's options against its fields, and read them from a command line's text."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec

from anaphora.core.errors import AnaphoraError

Configured = TypeVar("Configured")


def configured(kind: type[Configured], owner: str, options: Mapping[str, Any]) -> Configured:
    """An instance of a dataclass. A value may also be given as text, such as `"4"` or `"false"`."""
    types = {field.name: field.type for field in fields(kind) if field.init}  # type: ignore[arg-type]
    values = dict(options)
    for name, value in options.items():
        if name not in types:
            raise AnaphoraError(f"{owner} has no option {name!r}: choose from {', '.join(types)}")
        if name not in ("model", "selection", "known"):  # these take paths too, and are checked when opened
            values[name] = _converted(name, value, types[name])
    return kind(**values)


def parse_options(listed: str) -> dict[str, Any]:
    """`window=4,weights.subject=90,prepositions=to+for`"""
    options: dict[str, Any] = {}
    for pair in filter(None, listed.split(",")):
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise AnaphoraError(f"an option is written NAME=VALUE, not {pair!r}")
        name, _, key = name.partition(".")
        name = name.replace("-", "_")
        given = {"true": True, "false": False, "none": None}.get(value.lower(), value)
        if not key:
            options[name] = given
        elif isinstance(options.setdefault(name, {}), dict):
            options[name][key] = given
        else:
            raise AnaphoraError(f"{name} is given both a value and the key {key!r}: keep one of them")
    return options


def _converted(name: str, value: Any, type: Any) -> Any:
    if isinstance(value, str) and get_origin(type) is tuple:
        value = value.split("+")
    try:
        return msgspec.convert(value, type, strict=False)
    except msgspec.ValidationError as error:
        choices = _choices(type)
        has_known_keys = isinstance(value, dict) and value.keys() <= set(choices)
        way_out = str(error).lower()
        if choices and not has_known_keys:
            way_out = f"choose from {', '.join(choices)}"
        raise AnaphoraError(f"{name} cannot be {value!r}: {way_out}") from None


def _choices(type: Any) -> tuple[str, ...]:
    """The values of a `Literal`, which may be optional, or the type of a dict's keys."""
    for part in (type, *get_args(type)):
        if get_origin(part) is Literal:
            return get_args(part)
    return ()
