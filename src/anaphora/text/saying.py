"""The verbs that report speech."""

_VERBS = """say tell ask answer reply add cry exclaim continue remark observe return rejoin retort whisper
    murmur mutter shout call scream yell inquire enquire demand repeat resume begin go declare explain insist
    suggest protest interrupt interpose respond urge plead agree admit announce state write note warn recall
    argue comment conclude sigh laugh snap growl grumble stammer gasp groan sob think speak quoth pursue
    persist ejaculate roar tweet assent assert beg bawl breathe chuckle command concede confess correct
    counter drawl echo entreat expostulate falter hiss implore interject moan mumble muse object order pant
    proceed promise query question reflect remonstrate shriek snarl sneer stutter venture wail whimper
    affirm assure pray"""
_IRREGULAR = {"say": "said", "tell": "told", "begin": "began", "go": "went", "write": "wrote"}
_IRREGULAR |= {"think": "thought", "speak": "spoke", "quoth": "quoth"}
_DOUBLING = ("admit", "snap", "sob", "beg")

SAYING = frozenset(_VERBS.split())


def _past(verb: str) -> str:
    if verb in _DOUBLING:
        return f"{verb}{verb[-1]}ed"
    stem = verb[:-1] + "i" if verb.endswith("y") else verb.removesuffix("e")
    return _IRREGULAR.get(verb, stem + "ed")


# As a tag has them, for text that is not parsed yet
SAID = frozenset(map(_past, SAYING - {"go"})) | {"says", "asks", "replies", "answers", "cries"}
