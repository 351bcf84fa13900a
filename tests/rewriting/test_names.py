"""A name is a whole, clean phrase, and short where a writer would make it so."""

import pytest

import anaphora


def last_edit(text):
    return anaphora.resolve(text).edits(threshold=0)[-1].replacement


@pytest.mark.parametrize(
    ("text", "name"),
    [
        # Offices, honours and list letters
        ("Secretary of Defense Robert Gates arrived. He spoke.", "Robert Gates"),
        ("Minister of Health Zweli Mkhize arrived. He spoke.", "Zweli Mkhize"),
        ("The Duke of York arrived. He spoke.", "The Duke of York"),
        ("The British Minister arrived. He spoke.", "The British Minister"),
        ("The Minister for Transport arrived. She spoke.", "The Minister"),
        ("The North Koreans attacked. They failed.", "The North Koreans"),
        ("Ada Okafor MBE arrived. She spoke.", "Ada Okafor"),
        ("Henry VIII arrived. He spoke.", "Henry VIII"),
        ("The terms follow.\n\nB. UTK shall pay all of its staff.", "UTK's"),
        (
            "The Designated Admin must sign. The Designated Admin must give his address.",
            "the Designated Admin's",
        ),
        # Cuts
        ("The queen and her husband arrived. They waved.", "The queen and her husband"),
        ("The method of in-place sorting is old. It saves memory.", "The method of in-place sorting"),
        ("We saw 30 children less than two years old. They were ill.", "The 30 children"),
        ("My mother-in-law called. She was glad.", "My mother-in-law"),
        ("I sold your uh guitar. It was old.", "Your guitar"),
        ("Attach the following notices. They are short.", "The notices"),
        ("The only groups to object were students. They lost.", "The groups"),
        ("The mill was sold to Mr and Mrs Berg. They repaired the roof.", "Mr and Mrs Berg"),
        ("The Court of Appeals gave its judgment.", "the Court of Appeals'"),
        # Headings
        ("The fees follow.\n\n4.2 Norvex must pay its staff.", "Norvex's"),
        ("The fees follow.\n\nC.     Norvex must pay its staff.", "Norvex's"),
        ("2.5 GHz chips are fast, and they are cheap.", "2.5 GHz chips"),
        ("8.1 INDEMNITY Distributor shall defend its customers.", "Distributor's"),
        ("Installation\nCargo is a tool. It builds code.", "Cargo"),
        ("Dr.\nIto came in late. She sat down.", "Dr. Ito"),
        ("<p>Helen\nOsei came in late. She sat down.</p>", "Helen Osei"),
        ("Overview The system is new, and it is fast.", "the system"),
        ("THIS AGREEMENT is made today, and its terms follow. This Agreement ends.", "this Agreement's"),
        # Slips of speech
        ("I had an, um, skin biopsy. It was clear.", "The skin biopsy"),
        ("We opened the, uh, I guess second factory. It is big.", "The second factory"),
        ("We put the uh the remote control down and charged it.", "the remote control"),
        ("We saw the the volume button. It is big.", "The volume button"),
        ("We built a Tur- turboprop aircraft. It is big.", "The turboprop aircraft"),
        # Determiners
        ("Tenants who pay late are fined, and they are warned.", "those tenants"),
        ("If conditions are imposed on you, they do not excuse you.", "those conditions"),
        ("All the parts arrived. They were small.", "The parts"),
        ("Most tenants left. They were angry.", "Those tenants"),
        ("More than 50 workers said that they were ill.", "those workers"),
        ("A neighbour's dog barked. It was hungry.", "The neighbour's dog"),
        # Capitals
        ("Tenant shall pay the rent. Tenant must insure its goods.", "Tenant's"),
        ("Water is scarce. We must save it.", "water"),
        (
            "We hold Confidential Information. Confidential Information is secret, and we guard it.",
            "Confidential Information",
        ),
    ],
)
def test_the_name(text, name):
    assert last_edit(text) == name


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Councillor James Okafor spoke. He said he was glad.", ["Councillor James Okafor", "Okafor"]),
        ("Mrs. Helen Osei said that she was glad.", ["Mrs. Osei"]),
        ("Sir Walter Scott said that he was glad.", ["Sir Walter Scott"]),
        ("Pieter van der Berg said that he was glad.", ["van der Berg"]),
        ("Parvin Amir-Gholi said that she was glad.", ["Parvin Amir-Gholi"]),
        ("Helen Lloyd-Webber said that she was glad.", ["Lloyd-Webber"]),
        ("Anna Berg met Tom Berg, and she smiled.", ["Anna Berg"]),
        ("The big limited liability company said that it was solvent.", ["the limited liability company"]),
        ("Pak Kyo Sam said that he was ready.", ["Pak Kyo Sam"]),
        ("The North Koreans said that they were ready.", ["the North Koreans"]),
        ("The tired old truck driver said that he was glad.", ["the truck driver"]),
    ],
)
def test_a_name_that_was_just_given_is_shortened(text, names):
    assert [edit.replacement for edit in anaphora.resolve(text).edits(threshold=0)] == names


def test_no_possessive_ending_goes_on_the_wrong_noun():
    text = "The leader of the strikers spoke. His voice was hoarse."
    assert anaphora.resolve(text).rewrite(threshold=0) == text
