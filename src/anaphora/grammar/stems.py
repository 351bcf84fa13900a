"""The dictionary forms that an inflected word may have, for looking it up in a list."""

from functools import lru_cache

_IRREGULAR = {
    form: forms.split()[0]
    for forms in [
        "be am is are was were been 's 're 'm",
        "have has had 've",
        "do does did done",
        "say said",
        "make made\n    ",
        "find found",
        "think thought",
        "know knew known",
        "mean meant",
        "eat ate eaten",
        "drink drank drunk",
        "drive drove driven\n    ",
        "ride rode ridden",
        "wear wore worn",
        "write wrote written",
        "speak spoke spoken",
        "throw threw thrown",
        "buy bought\n    ",
        "sell sold",
        "bring brought",
        "take took taken",
        "break broke broken",
        "spill spilt",
        "build built",
        "tell told",
        "go went gone\n    ",
        "come came",
        "become became",
        "begin began begun",
        "sing sang sung",
        "run ran",
        "fall fell fallen",
        "feel felt",
        "see saw seen\n    ",
        "hear heard",
        "get got gotten",
        "give gave given",
        "sleep slept",
        "good better best",
        "man men",
        "woman women",
        "child children\n    ",
        "person people",
    ]
    for form in forms.split()[1:]
}
_ENDINGS = ("ies", "ied", "ier", "iest"), ("s", "es", "ed", "ing", "er", "est")


@lru_cache(maxsize=1 << 14)
def stems(word: str) -> tuple[str, ...]:
    """The word first, then its possible stems. Some are no words, which is harmless in a look-up."""
    forms = [word]
    if irregular := _IRREGULAR.get(word.replace("’", "'")):
        return word, irregular
    forms += [word.removesuffix(ending) + "y" for ending in _ENDINGS[0] if word.endswith(ending)]
    for ending in _ENDINGS[1]:
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 1:
            forms += [stem] if ending == "s" else [stem + "e", stem]
            forms += [stem[:-1]] if stem[-1] == stem[-2] and ending != "s" else []
    return tuple(forms)
