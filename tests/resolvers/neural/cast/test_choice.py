"""The choice of a character, on designations that are spelt out."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora.grammar.gender import NOUNS, title_gender
from anaphora.grammar.names import Name
from anaphora.resolvers.neural.cast.choice import Cast, shipped_weights
from anaphora.resolvers.neural.cast.designations import Designation


def named(title, given, family, times, entity=None, **counts):
    name = Name(given, family, station=title if title in ("mrs", "miss") else "")
    sex = title_gender(title) or NOUNS.get(title)
    return Designation("name", name, title, sex, None, entity, list(range(times)), Counter(counts))


def tie(one, kind, other, times, converse=None):
    one.ties[kind][other] += times
    other.ties[converse or kind][one] += times


def are_one(one, other, *rest):
    cast = Cast([one, other, *rest], shipped_weights())
    return cast.of[one] is cast.of[other]


def test_a_son_and_his_father_stay_apart_though_a_full_name_joins_them():
    son = named("", "stephen", "", 150, narrated=130, tagged=30, he=60)
    father = named("mr", "", "dedalus", 60, narrated=58, tagged=40, he=20)
    tie(son, "near", father, 20)
    tie(son, "beside", father, 8)
    tie(son, "converses", father, 8)
    assert not are_one(son, father, named("", "stephen", "dedalus", 4), named("", "simon", "dedalus", 1))


def test_a_title_goes_to_the_sister_who_answers_to_it():
    sisters = [named("", given, "", 200, narrated=170, tagged=80, she=90) for given in ("helen", "ruth")]
    full_names = [named("", sister.name.given, "vane", 2) for sister in sisters]
    for answering, other in (sisters, sisters[::-1]):
        miss = named("miss", "", "vane", 40, called=30, answered=20, narrated=2)
        miss.ties["answered by"][answering] = 17
        miss.ties["near"].update({answering: 20, other: 10})
        assert are_one(miss, answering, other, *full_names)


def test_a_rare_full_title_joins_two_frequent_names():
    name = named("", "", "helsing", 60, narrated=40, he=20)
    title = named("", "", "professor", 30, narrated=25, he=10)
    tie(name, "near", title, 10)
    assert are_one(name, title, named("professor", "", "helsing", 1))
    assert not are_one(name, title)


def test_a_knight_is_not_the_man_whose_given_name_is_seldom_told():
    knight = named("sir", "john", "", 100, narrated=80, he=30)
    suitor = named("", "", "willoughby", 170, narrated=130, he=90)
    full_names = named("sir", "john", "middleton", 6), named("", "john", "willoughby", 2)
    assert not are_one(knight, suitor, *full_names)
    assert are_one(knight, full_names[0], suitor, full_names[1])


def test_like_given_names_of_two_families_stay_apart():
    mary, maria = (named("", given, "", 80, narrated=50, she=30) for given in ("mary", "maria"))
    assert not are_one(mary, maria, named("", "mary", "cole", 8), named("", "maria", "vane", 8))


def test_an_epithet_may_be_anyone_who_answers_to_it():
    name = named("", "", "dawkins", 60, called=40, answered=30, narrated=5)
    for articled in (0, 100):
        epithet = named("", "", "dodger", 100, narrated=90, tagged=40, articled=articled)
        tie(name, "answered by", epithet, 27, "answers to")
        tie(name, "near", epithet, 40)
        assert are_one(name, epithet) == bool(articled)
        name.ties.clear()


def test_a_father_is_the_man_who_has_the_family_name():
    daughter = named("", "margaret", "", 200, narrated=180, she=100)
    parents = [named(title, "", "hale", 50, narrated=45) for title in ("mr", "mrs")]
    neighbour = named("mr", "", "bell", 50, narrated=45)
    father = Designation("kin", Name(), "father", "masculine", daughter, None, list(range(30)))
    for man in (parents[0], neighbour):
        tie(father, "near", man, 10)
    assert are_one(father, parents[0], parents[1], neighbour, daughter, named("", "margaret", "hale", 1))


NAMES = st.tuples(
    st.sampled_from(["", "mr", "mrs", "miss", "aunt"]),
    st.sampled_from(["", "tom", "thomas", "ann"]),
    st.sampled_from(["lee", "cole"]),
    st.integers(1, 50),
    st.sampled_from([None, None, 1, 2]),
)


@settings(max_examples=60)
@given(st.lists(NAMES, min_size=2, max_size=10), st.randoms())
def test_everyone_has_one_character_and_what_was_told_stands(names, random):
    designations = [named(*name) for name in names]
    for kind in ("linked to", "answered by", "beside", "near"):
        one, other = random.sample(designations, 2)
        one.ties[kind][other] = random.randint(1, 80)
    cast = Cast(designations, shipped_weights())
    members = [member for character in set(cast.of.values()) for member in character.designations]
    assert Counter(members) == Counter(designations)
    told = [designation for designation in designations if designation.entity]
    for one in told:
        assert all((cast.of[one] is cast.of[other]) == (one.entity == other.entity) for other in told)
