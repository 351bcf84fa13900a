"""The API's reference page. FastAPI's own would load its scripts from another host."""

import json
from typing import Any

from anaphora.integrations.server.playground import table
from anaphora.views.html import opening, text


def reference_page(openapi: dict[str, Any]) -> str:
    parts = [
        '<main><h1>anaphora API</h1><p>Also as <a href="openapi.json">OpenAPI</a>.'
        ' Try it in <a href="./">the playground</a>.</p>'
    ]
    for path, methods in openapi["paths"].items():
        for method, operation in methods.items():
            parts.append(f"<h2>{method.upper()} {text(path)}</h2><p>{text(operation['description'])}</p>")
            if body := operation.get("requestBody"):
                name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
                schema = openapi["components"]["schemas"][name]
                fields = [
                    [field, _kind(own), own["description"]] for field, own in schema["properties"].items()
                ]
                parts.append(f"<pre>{text(json.dumps(schema['examples'][0]))}</pre>")
                parts.append(f'<div class="wide">{table([["Field", "Type", "Meaning"], *fields])}</div>')
            refusals = (
                f"{code}: {own['description']}"
                for code, own in operation["responses"].items()
                if code != "200"
            )
            parts.append(f"<p>{text(' '.join(refusals))}</p>")
    return opening("anaphora API", "viewer", "playground") + "".join(parts) + "</main>"


def _kind(schema: dict[str, Any]) -> str:
    own = schema.get("anyOf", [schema])[0]
    return " | ".join(own["enum"]) if "enum" in own else str(own["type"])
