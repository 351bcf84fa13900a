"""A text's centers and transitions, for people to read."""

from collections.abc import Iterator

from anaphora.centering.coherence import Coherence
from anaphora.views.safety import one_line
from anaphora.views.tables import Table, as_text


def centering_text(coherence: Coherence) -> str:
    shares = [[name.capitalize(), f"{share:.1%}"] for name, share in coherence.shares.items()]
    return "".join(_utterances(coherence)) + as_text([Table([["Transitions", "Share"], *shares])])


def _utterances(coherence: Coherence) -> Iterator[str]:
    for number, utterance in enumerate(coherence.utterances, 1):
        notes: list[str] = [utterance.transition or "start of a segment"]
        if utterance.cheap:
            notes.append("cheap")
        if utterance.breaks_rule1:
            notes.append("breaks Rule 1")
        cf = one_line(", ".join(center.name for center in utterance.cf)) or "none"
        cb = one_line(utterance.cb.name) if utterance.cb else "none"
        yield f"{number}. {one_line(utterance.text)}\n"
        yield f"   Cf: {cf}\n"
        yield f"   Cb: {cb} ({', '.join(notes)})\n\n"
