"""The page at `/docs`, which is made from the OpenAPI description and the server's own answers."""

import json
import shlex
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any, NamedTuple

import msgspec

from anaphora.integrations.server.requests import Resolvers
from anaphora.resolvers import ALGORITHMS, Resolver
from anaphora.views.templates import rendered

WIDTH = 100  # characters, up to which an object or a list stays on one line

Schema = Mapping[str, Any]

_SELECTION = {"anyOf": [{"type": "boolean"}, {"type": "object"}]}  # a request cannot name a file


class Property(NamedTuple):
    """A field of a request or an answer. `schema` names the one that its type refers to."""

    name: str
    type: str
    schema: str | None
    range: str
    default: str
    is_required: bool
    meaning: str


class Call(NamedTuple):
    command: str
    answer: str


def page(openapi: Schema, address: str, answers: Mapping[str, bytes], resolvers: Resolvers) -> str:
    """`answers` has, for each path, the answer to its first example."""
    schemas = openapi["components"]["schemas"]
    endpoints = []
    for path, methods in openapi["paths"].items():
        for method, operation in methods.items():
            request = _named(operation["requestBody"])[0] if "requestBody" in operation else None
            examples = schemas[request]["examples"] if request else [None]
            first, *others = (_curl(address.rstrip("/") + path, example) for example in examples)
            refusals = dict(operation["responses"])
            endpoints.append(
                {
                    "title": f"{method.upper()} {path}",
                    "anchor": path.lstrip("/"),
                    "description": operation["description"],
                    "call": Call(first, _laid_out(json.loads(answers[path]))),
                    "more_calls": others,
                    "request": request,
                    "answers": _named(refusals.pop("200")),
                    "refusals": refusals,
                }
            )
    return rendered(
        "reference.html",
        endpoints=endpoints,
        schemas=schemas,
        properties={name: list(_properties(schema)) for name, schema in schemas.items()},
        options={algorithm: list(_options(resolvers.get(algorithm))) for algorithm in ALGORITHMS},
    )


def _curl(url: str, body: object) -> str:
    if body is None:
        return f"curl {shlex.quote(url)}"
    data = shlex.quote(json.dumps(body))
    return f"curl {shlex.quote(url)} -H 'Content-Type: application/json' \\\n  -d {data}"


def _laid_out(value: Any, margin: str = "") -> str:
    """JSON in which only what is long is spread over lines."""
    line = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict | list) or len(margin + line) <= WIDTH:
        return line
    inner = margin + "  "
    if isinstance(value, list):
        parts = [inner + _laid_out(part, inner) for part in value]
    else:
        parts = [f"{inner}{json.dumps(name)}: {_laid_out(part, inner)}" for name, part in value.items()]
    return f"{line[0]}\n" + ",\n".join(parts) + f"\n{margin}{line[-1]}"


def _named(body: Schema) -> list[str]:
    """The schemas that a request's or an answer's body may follow."""
    schema = body["content"]["application/json"]["schema"]
    return [name for choice in schema.get("anyOf", [schema]) if (name := _referred(choice))]


def _referred(schema: Schema) -> str | None:
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    parts = [*schema.get("anyOf", []), *filter(None, [schema.get("items")])]
    return next(filter(None, map(_referred, parts)), None)


def _properties(schema: Schema) -> Iterator[Property]:
    for name, field in schema["properties"].items():
        yield _property(name, field, is_required=name in schema.get("required", ()))


def _options(resolver: Resolver) -> Iterator[Property]:
    shared = {field.name for field in fields(Resolver)}
    for field in fields(resolver):
        if field.init and field.name not in shared:
            schema = _SELECTION if field.name == "selection" else msgspec.json.schema(field.type)
            yield _property(field.name, {**schema, "default": getattr(resolver, field.name)})


def _property(name: str, field: Schema, is_required: bool = False) -> Property:
    default = json.dumps(field.get("default"))
    meaning = field.get("description", "")
    return Property(name, _type(field), _referred(field), _range(field), default, is_required, meaning)


def _type(schema: Schema) -> str:
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if "prefixItems" in schema:
        return "[start, end]"
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    return _referred(schema) or str(schema.get("type", "string" if "enum" in schema else "any"))


def _range(schema: Schema) -> str:
    if "enum" in schema:
        return ", ".join(map(json.dumps, schema["enum"]))
    if "anyOf" in schema:
        return "; ".join(filter(None, map(_range, schema["anyOf"])))
    if "propertyNames" in schema:
        return f"keys {_range(schema['propertyNames'])}"
    if "maxItems" in schema and "prefixItems" not in schema:
        return f"up to {schema['maxItems']:,}"
    if "maximum" in schema:
        return f"{schema['minimum']:g} to {schema['maximum']:g}"
    return f"{schema['minimum']:g} or more" if "minimum" in schema else ""
