"""The dictionary forms that an inflected word may have, for looking it up in a list."""

from functools import lru_cache

_FORMS = """
    be am is are was were been 's 're 'm|have has had 've|do does did done|say said|make made
    |find found|think thought|know knew known|mean meant|eat ate eaten|drink drank drunk
    |drive drove driven|ride rode ridden|wear wore worn|write wrote written|speak spoke spoken
    |throw threw thrown|buy bought|sell sold|bring brought|take took taken|break broke broken
    |spill spilt|build built|tell told|go went gone|come came|become became|begin began begun
    |sing sang sung|run ran|fall fell fallen|feel felt|see saw seen|hear heard|get got gotten
    |give gave given|sleep slept|good better best|man men|woman women|child children|person people
"""
_IRREGULAR = {form: base for base, *forms in map(str.split, _FORMS.split("|")) for form in forms}
_ENDINGS_FOR_Y = ("ies", "ied", "ier", "iest")
_ENDINGS = ("s", "es", "ed", "ing", "er", "est")


@lru_cache(maxsize=1 << 14)
def stems(word: str) -> tuple[str, ...]:
    """The word first, then its possible stems. Some are no words, which is harmless in a look-up."""
    if irregular := _IRREGULAR.get(word.replace("’", "'")):
        return word, irregular
    forms = [word]
    forms += [word.removesuffix(ending) + "y" for ending in _ENDINGS_FOR_Y if word.endswith(ending)]
    for ending in _ENDINGS:
        stem = word.removesuffix(ending)
        if stem == word or len(stem) < 2:
            continue
        if ending == "s":
            forms.append(stem)
            continue
        forms += [stem + "e", stem]
        if stem[-1] == stem[-2]:  # stopped
            forms.append(stem[:-1])
    return tuple(forms)
