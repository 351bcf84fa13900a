"""The shape of each answer, for `/docs` and `/openapi.json`. The tests hold real answers against it."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from anaphora.core.document import Form, Span

Start = Annotated[int, Field(description="Where it starts in the text.")]
End = Annotated[int, Field(description="Where it ends, just after its last character.")]
Known = Annotated[str | None, Field(description="The id that `known` gave it.")]
Type = Annotated[str | None, Field(description="Such as `person`, `organization` or `place`.")]


class _Schema(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Mention(_Schema):
    """A phrase that refers to something."""

    start: Start
    end: End
    head: Span | None = Field(description="The start and end of its head word.")
    text: str = Field(description="Its words.")
    form: Form | None = Field(description="What kind of phrase it is.")


class Entity(_Schema):
    """Someone or something, with every mention of it."""

    id: int = Field(description="Its number in this text.")
    name: str = Field(description="Its commonest name, or else a description.")
    type: Type
    aliases: list[str] = Field(description="Its names, commonest first.")
    pronouns: dict[str, int] = Field(description="How often it is each pronoun. `his` counts for `he`.")
    count: int = Field(description="The number of its mentions.")
    mentions: list[Mention] = Field(description="In the order of the text.")
    known: Known = None


class Link(_Schema):
    """A mention, and the one that it points to."""

    anaphor: Span = Field(description="The start and end of the mention that points.")
    antecedents: list[Span] = Field(description="One, or several where `they` stands for more than one.")
    probability: float | None = Field(description="That the link is right. Rules give none.")


class Quotation(_Schema):
    """Quoted speech, with its quotation marks."""

    start: Start
    end: End
    speaker: str | None = Field(description="The speaker's name, if it is known.")
    mention: Span | None = Field(description="The mention that tells who speaks.")
    entity: int | None = Field(description="The speaker's id, unless they are mentioned only once.")
    addressee: int | None = Field(None, description="The id of whoever is spoken to.")


class Edit(_Schema):
    """A change that rewriting made."""

    start: Start
    end: End
    new_start: int = Field(description="Where the replacement starts in the rewritten text.")
    new_end: int = Field(description="Where it ends there.")
    original: str = Field(description="The words that were there.")
    replacement: str = Field(description="The words that took their place.")
    confidence: float | None = Field(description="That the change is right. Rules give none.")
    sources: list[Span] = Field(description="The mentions whose words were taken.")


class ChunkEntity(_Schema):
    """An entity that a chunk mentions."""

    id: int = Field(description="Its id among the text's entities.")
    name: str = Field(description="Its name there.")
    type: Type
    known: Known = None


class Chunk(_Schema):
    """A piece of the text, rewritten so that it stands alone."""

    text: str = Field(description="Its rewritten words.")
    start: Start
    end: End
    entities: list[ChunkEntity] = Field(description="Those that it likely mentions.")
    edits: list[Edit] = Field(description="Their new offsets count in the chunk's own text.")


class Result(_Schema):
    """What was found in one text."""

    version: int = Field(description="Of this format. It is 1.")
    id: None = Field(description="Only a document from a file has one.")
    text: str = Field(description="The text that was sent.")
    entities: list[Entity] = Field(description="In the order of their first mentions.")
    links: list[Link] = Field(description="Both ends of each are mentions in `entities`.")
    quotations: list[Quotation] = Field(description="In the order of the text.")


class Rewritten(Result):
    """A result, with the text rewritten."""

    rewritten: str = Field(description="The text with names in place of pronouns.")
    edits: list[Edit] = Field(description="Each change, in the order of the text.")
    chunks: list[Chunk] = Field([], description="There if `chunk_size` was given.")


class Phrase(_Schema):
    """A mention in an explanation."""

    start: Start
    end: End
    text: str = Field(description="Its words.")


class Move(_Schema):
    """A part of Hobbs's walk."""

    step: int = Field(description="Hobbs's number for it.")
    sentence: int = Field(description="An index into `sentences`.")
    text: str = Field(description="What it does, for people to read.")


class Tree(_Schema):
    """A sentence's phrase tree."""

    sentence: int = Field(description="An index into `sentences`.")
    tree: str = Field(description="In the brackets of the Penn Treebank, with each NP and S numbered.")


class Step(_Schema):
    """A decision, or a table of the algorithm's state."""

    kind: str = Field(description="`anaphor` for a decision, or the table's name, such as `salience`.")
    sentence: int = Field(description="An index into `sentences`.")
    mention: Phrase | None = Field(description="The pronoun that is decided.")
    antecedents: list[Phrase] = Field(description="What was chosen for it.")
    reason: str | None = Field(description="Why nothing was chosen, or the rule that chose.")
    pattern: str | None = Field(description="The construction in which an `it` refers to nothing.")
    probability: float | None = Field(description="That the choice is right. Rules give none.")
    title: str = Field(description="The outcome, for people to read.")
    why: str = Field(description="The reason, with the rivals' figures.")
    rewriting: str = Field(description="What a rewrite does with the pronoun, and why.")
    rows: list[dict[str, Any]] = Field(description="The candidates. Each algorithm has its own columns.")
    walk: list[Move] = Field(description="For `hobbs`, the steps that it took through the trees.")


class Explanation(_Schema):
    """The steps that an algorithm took on one text."""

    algorithm: str = Field(description="Its name.")
    method: list[str] = Field(description="Paragraphs on how it works.")
    terms: dict[str, str] = Field(description="What its terms mean.")
    sentences: list[str] = Field(description="The text's sentences.")
    trees: list[Tree] = Field(description="For `hobbs`, the trees that it walked.")
    steps: list[Step] = Field(description="In the order in which they were taken.")


class Results(_Schema):
    """The answer to `texts`."""

    results: list[Result] = Field(description="One for each text, in order.")


class RewrittenResults(_Schema):
    """The answer to `texts`."""

    results: list[Rewritten] = Field(description="One for each text, in order.")


class Explanations(_Schema):
    """The answer to `texts`."""

    results: list[Explanation] = Field(description="One for each text, in order.")


class Health(_Schema):
    """A sign of life."""

    status: str = Field(description="Always `ok`.")
    version: str = Field(description="The release of anaphora that is running.")


class Refusal(_Schema):
    """The answer with any status but 200."""

    detail: str = Field(description="The cause, on one line.")
