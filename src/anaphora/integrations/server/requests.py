"""What a request may say. None can name a file or a model."""

from functools import lru_cache
from typing import Any, Self

import msgspec
from pydantic import BaseModel, ConfigDict, Field, model_validator

from anaphora.core.errors import AnaphoraError
from anaphora.core.schemes import Scheme
from anaphora.resolvers import ALGORITHMS, Resolver, load

LARGEST_BATCH = 1000  # texts
LONGEST_PLAYED = 5000  # characters


class Texts(BaseModel):
    model_config = ConfigDict(
        extra="forbid", json_schema_extra={"examples": [{"text": "Sue bought a van. She loves it."}]}
    )

    text: str | None = Field(None, description="One text. The answer is its record.")
    texts: list[str] | None = Field(
        None, max_length=LARGEST_BATCH, description='A batch. The answer is {"results": [...]}, in order.'
    )
    algorithm: str = Field("neural", description=f"One of {', '.join(ALGORITHMS)}.")
    scheme: Scheme | None = Field(None, description="A corpus's idea of a mention.")
    singletons: bool = Field(False, description="Keep entities that have only one mention.")
    options: dict[str, Any] = Field({}, description='The algorithm\'s own, such as {"window": 2}.')

    @model_validator(mode="after")
    def _has_text(self) -> Self:
        if (self.text is None) == (self.texts is None):
            raise ValueError("give either text or texts")
        return self


class Rewriting(Texts):
    threshold: float | None = Field(None, ge=0, le=1, description="The confidence that a change needs.")
    all_persons: bool = Field(False, description="Replace I, we and you as well.")
    descriptions: bool = Field(False, description="Replace phrases like 'the company'.")
    unless_named: bool = Field(False, description="Keep a pronoun whose sentence already names its entity.")


class Play(BaseModel):
    text: str = Field(max_length=LONGEST_PLAYED)
    algorithms: list[str] = Field([], max_length=len(ALGORITHMS))


class Resolvers:
    """The resolvers that requests have asked for. `model` is the server's own choice for `neural`."""

    def __init__(self, model: str | None, device: str) -> None:
        self._model, self._device = model, device
        self._loaded = lru_cache(maxsize=32)(self._load)

    def get(self, algorithm: str, **options: Any) -> Resolver:
        return self._loaded(algorithm, msgspec.json.encode(options, order="sorted"))

    def asked(self, request: Texts) -> Resolver:
        options = request.options
        if barred := options.keys() & {"model", "workers", "device", "algorithm"}:
            raise AnaphoraError(f"a request cannot set {min(barred)}")
        if not isinstance(options.get("selection", False), bool | dict):
            raise AnaphoraError("selection must be true, false or a table")
        return self.get(
            request.algorithm, **{"scheme": request.scheme, "singletons": request.singletons, **options}
        )

    def _load(self, algorithm: str, options: bytes) -> Resolver:
        model = self._model if algorithm == "neural" else None
        return load(algorithm, model=model, workers=1, device=self._device, **msgspec.json.decode(options))
