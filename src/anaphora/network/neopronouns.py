"""An encoder has hardly met *xe*, *ze* or *ey*. It reads a form of *she*, marked as of either gender."""

from collections.abc import Sequence

_FORMS = {
    "she": "xe ze zie ey",
    "her": "xem xyr xir zir hir em eir",
    "hers": "xyrs xirs zirs hirs eirs",
    "herself": "xemself xyrself zirself hirself emself eirself",
}
_STAND_INS = {form: stand_in for stand_in, forms in _FORMS.items() for form in forms.split()}
_STAND_INS |= {form.capitalize(): stand_in.capitalize() for form, stand_in in _STAND_INS.items()}


def stand_ins(words: Sequence[str]) -> dict[int, str]:
    """What to read in place of each word that is a neopronoun."""
    present = _STAND_INS.keys() & words
    if not present:
        return {}
    if present.isdisjoint(("ey", "Ey", "eir", "Eir")):
        present -= {"em", "Em"}  # alone, it is a dash or a *them*
    if present.isdisjoint(("xe", "xem", "xyr", "xir")) and ("xenon" in words or "Xenon" in words):
        present -= {"Xe"}
    return {i: _STAND_INS[word] for i, word in enumerate(words) if word in present and _is_pronoun(words, i)}


def _is_pronoun(words: Sequence[str], index: int) -> bool:
    """Within a sentence, *Xe* is the gas and *Ze* a name. *Ze* is one before a surname too."""
    if words[index].islower():
        return True
    opens_sentence = index == 0 or words[index - 1][-1] in ".!?:\"“”‘’'("
    following = "".join(words[index + 1 : index + 2])
    is_subject = _STAND_INS[words[index]] == "She"
    return opens_sentence and (following.islower() or not is_subject)
