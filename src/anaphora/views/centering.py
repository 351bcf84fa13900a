"""A text's centers and transitions, for people to read."""

from collections.abc import Iterator

from anaphora.centering.coherence import Coherence
from anaphora.views.safety import one_line
from anaphora.views.tables import Table, as_text


def centering_text(coherence: Coherence) -> str:
    shares = [[name.capitalize(), f"{share:.1%}"] for name, share in coherence.shares.items()]
    return "".join(_utterances(coherence)) + as_text([Table([["Transitions", "Share"], *shares])])


def _utterances(coherence: Coherence) -> Iterator[str]:
    for number, own in enumerate(coherence.utterances, 1):
        notes = [own.transition or "start of a segment", *["cheap"] * own.cheap]
        notes += ["breaks Rule 1"] * own.breaks_rule1
        yield f"{number}. {one_line(own.text)}\n"
        yield f"   Cf: {one_line(', '.join(center.name for center in own.cf)) or 'none'}\n"
        yield f"   Cb: {one_line(own.cb.name) if own.cb else 'none'} ({', '.join(notes)})\n\n"
