"""What a request may say. None can name a file or a model."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Self

import msgspec
from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from anaphora.core.errors import AnaphoraError
from anaphora.core.schemes import Scheme
from anaphora.integrations.server.limits import LARGEST_BATCH, LONGEST_PLAYED
from anaphora.resolvers import ALGORITHMS, Resolver, load_with
from anaphora.resolvers.base import Device, Model
from anaphora.rewriting.edits import THRESHOLD, Style

EXAMPLE = "Sue bought a van. She loves it."
DEEPEST_OPTION = 4  # tables and lists inside each other: `selection` has three


def _with_examples(*others: dict[str, Any]) -> ConfigDict:
    """Each is a whole request. The first is the plainest, and `/docs` shows its answer."""
    return ConfigDict(extra="forbid", json_schema_extra={"examples": [{"text": EXAMPLE}, *others]})


class Texts(BaseModel):
    model_config = _with_examples(
        {"texts": [EXAMPLE, "Tom left. He was late."], "singletons": True},
        {"text": EXAMPLE, "algorithm": "hobbs", "options": {"window": 2}},
        {"text": "I met Sue.", "author": "Tom Lee", "known": [{"id": "s1", "name": "Sue"}]},
    )

    text: str | None = Field(None, description="One text.")
    texts: list[str] | None = Field(
        None, max_length=LARGEST_BATCH, description="Several texts, each of which is read by itself."
    )
    algorithm: str = Field(
        "neural",
        description="`neural` is the most accurate. The others are the classical algorithms.",
        json_schema_extra={"enum": [*ALGORITHMS]},
    )
    scheme: Scheme | None = Field(
        None, description="Follow that corpus's idea of a mention, in order to be scored on it."
    )
    singletons: bool = Field(False, description="Keep entities that have only one mention.")
    options: dict[str, Any] = Field(
        {}, description="Settings of the classical algorithm that `algorithm` names. `neural` has none."
    )
    title: str | None = Field(
        None, description="The title of each text. It may name what an opening pronoun stands for."
    )
    author: str | None = Field(
        None, description="Who wrote each text, and so who its `I` is, or for a firm its `we`."
    )
    known: list[dict[str, Any]] = Field(
        [],
        description="Entities that you know, each with a `name` and any of `id`, `aliases`, `type` and"
        " `pronouns`.",
    )

    @model_validator(mode="after")
    def _has_text(self) -> Self:
        if (self.text is None) == (self.texts is None):
            raise ValueError("give either text or texts")
        return self

    @field_validator("options")
    @classmethod
    def _is_shallow(cls, options: dict[str, Any]) -> dict[str, Any]:
        if _is_deeper(options, DEEPEST_OPTION + 1):
            raise ValueError("no option is nested so deeply")
        return options

    def all_texts(self) -> list[str]:
        if self.text is not None:
            return [self.text]
        return self.texts or []


class Explaining(Texts):
    model_config = _with_examples(
        {"text": EXAMPLE, "algorithm": "lappin-leass", "options": {"weights": {"subject": 90}}}
    )


class Rewriting(Texts):
    model_config = _with_examples(
        {"text": EXAMPLE, "style": "annotate", "threshold": 0.5}, {"text": EXAMPLE, "chunk_size": 25}
    )

    threshold: float | None = Field(THRESHOLD, ge=0, le=1, description="The confidence that a change needs.")
    all_persons: bool = Field(False, description="Replace `I`, `we` and `you` as well.")
    descriptions: bool = Field(False, description="Replace phrases like `the company` by a name.")
    unless_named: bool = Field(False, description="Keep a pronoun whose sentence already names its entity.")
    chunk_size: int | None = Field(None, ge=1, description="Add `chunks` of at most this many characters.")
    style: Style = Field(
        "replace", description="`annotate` keeps each pronoun, and adds the name in brackets."
    )
    keep_quotations: bool = Field(False, description="Change nothing in a quotation.")


class Play(BaseModel):
    text: str = Field(max_length=LONGEST_PLAYED)
    algorithms: list[str] = Field([], max_length=len(ALGORITHMS))

    def all_texts(self) -> list[str]:
        return [self.text]


class Resolvers:
    """The resolvers that requests have asked for. `model` is the server's own choice for `neural`."""

    def __init__(self, model: Model, device: Device) -> None:
        self._model, self._device = model, device
        self._loaded = lru_cache(maxsize=32)(self._load)
        # Models and word tables are opened now and held, so that every worker and request shares them.
        self._held = [self.get("neural"), self.get("hobbs")]
        for resolver in self._held:
            resolver(EXAMPLE).rewrite()

    def get(self, algorithm: str, options: Mapping[str, Any] | None = None) -> Resolver:
        return self._loaded(algorithm, msgspec.json.encode(options or {}, order="sorted"))

    def asked(self, request: Texts) -> Resolver:
        options = request.options
        if barred := options.keys() & {"model", "workers", "processes", "device", "known"}:
            raise AnaphoraError(f"a request cannot set {min(barred)} in options")
        if not isinstance(options.get("selection", False), bool | dict):
            raise AnaphoraError("selection must be true, false or a table")
        resolver = self.get(
            request.algorithm, {"scheme": request.scheme, "singletons": request.singletons, **options}
        )
        return resolver.knowing(request.known) if request.known else resolver

    def _load(self, algorithm: str, options: bytes) -> Resolver:
        model = self._model if algorithm == "neural" else None
        fixed = {"model": model, "workers": 1, "device": self._device}
        return load_with(algorithm, msgspec.json.decode(options) | fixed)


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(part, levels - 1) for part in parts)
