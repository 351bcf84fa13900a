from random import Random

import pytest
from toys import marked

from anaphora.formats.marked import read_marked
from anaphora.grammar.gender import word_gender
from anaphora.training.data.pronouns import with_other_pronouns
from anaphora.training.data.variation import swapped, twinned


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        (
            "[The king]1 gave [his]1 ring to [Mrs. Oakes]2 and thanked [her]2.",
            "The queen gave her ring to Mr. Oakes and thanked him .",
        ),
        (
            "[My aunt]1 lost [her]1 way, and I gave [her]1 a map.",
            "My uncle lost his way , and I gave him a map .",
        ),
        ("[Zxqwen]1 left, and [he]1 took it.", None),
        ("[The abbot]1 left, and [he]1 took it.", None),
    ],
)
def test_genders_are_swapped_everywhere_or_not_at_all(passage, expected):
    texts = swapped(marked(next(read_marked(passage, "test"))), Random(0))
    assert (texts and " ".join(texts)) == expected


def test_a_swapped_name_has_the_other_gender():
    example = marked(next(read_marked("[Aunt Susan]1 left. [Susan]1 said that [she]1 would.", "test")))
    title, name, _, _, again, _, _, pronoun, *_ = swapped(example, Random(0))
    assert (title, word_gender(name), again, pronoun) == ("Uncle", "masculine", name, "he")


def test_only_a_passage_whose_pronouns_alone_show_gender_has_a_twin():
    passages = "[The clerk]1 said that [he]1 was ill.\n[The man]1 said that [he]1 was ill.\n[It]1 fell on [its]1 side."
    clerk, man, thing = (twinned(marked(key), Random(0)).twin for key in read_marked(passages, "test"))
    assert (clerk.words.texts[4], man, thing) == ("she", None, None)


@pytest.mark.parametrize(
    ("passage", "paradigm", "expected"),
    [
        (
            "[Sue]1 left. [She]1 has a van and drives it to [her]1 shop.",
            "they",
            "Sue left . They have a van and drive it to their shop .",
        ),
        (
            "[Tom]1 fell. [He]1 was hurt, so I helped [him]1.",
            "xe",
            "Tom fell . Xe was hurt , so I helped xem .",
        ),
        ("[Tom]1 blamed [himself]1 for [his]1 loss.", "ey", "Tom blamed emself for eir loss ."),
        ("[Tom]1 said that [he]1 was ill.", "she", "Tom said that she was ill ."),
        (
            "[Tom]1 said that [he]1 met [Ann]2 and thanked [her]2.",
            "she",
            "Tom said that he met Ann and thanked her .",
        ),
        ("[Mr. Ito]1 said that [he]1 was ill.", "they", "Mr. Ito said that he was ill ."),
        ("[The clerk]1 said that [he]1 was ill.", "they", "The clerk said that he was ill ."),
    ],
)
def test_a_named_person_gets_other_pronouns_where_the_text_stays_clear(passage, paradigm, expected):
    [key] = read_marked(passage, "test")
    example = marked(key)
    assert " ".join(with_other_pronouns(example, Random(0), paradigm).words.texts) == expected
