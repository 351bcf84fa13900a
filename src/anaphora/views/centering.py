"""A text's centers and transitions, for people to read."""

from collections.abc import Iterator

from anaphora.centering.coherence import Center, Coherence
from anaphora.views.accounts.centers import CENTERING_TERMS
from anaphora.views.explanations import terms_text
from anaphora.views.safety import one_line
from anaphora.views.tables import Table, as_text


def centering_text(coherence: Coherence) -> str:
    shares = [[name.capitalize(), f"{share:.1%}"] for name, share in coherence.shares.items()]
    table = as_text([Table([["Transitions", "Share"], *shares])])
    return f"{''.join(_utterances(coherence))}{table}\n{terms_text(CENTERING_TERMS)}"


def _utterances(coherence: Coherence) -> Iterator[str]:
    for number, utterance in enumerate(coherence.utterances, 1):
        notes: list[str] = [utterance.transition or "start of a segment"]
        if utterance.cheap:
            notes.append("cheap")
        if utterance.breaks_rule1:
            notes.append("breaks Rule 1")
        yield f"{number}. {one_line(utterance.text)}\n"
        yield f"   Cf: {', '.join(map(_name, utterance.cf)) or 'none'}\n"
        yield f"   Cp: {_name(utterance.cp)}\n"
        yield f"   Cb: {_name(utterance.cb)} ({', '.join(notes)})\n\n"


def _name(center: Center | None) -> str:
    return one_line(center.name) if center else "none"
