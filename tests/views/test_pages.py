"""The viewer and the playground, in a real browser."""

import pytest
from samples import chains

import anaphora
from anaphora import Document, Entity, Mention, Resolution

TEXT = "John said that Bill thanked him.\n\nSue bought a van. Her brother loves it, and he drives it."
HOSTILE = '<script>window.hit=1</script> Sue left </textarea><img src=x onerror="window.hit=1"> \x1b[31m. She ran &amp; hid.'


@pytest.fixture
def page(browser):
    """Fails a test whose page throws, breaks its own policy or asks another host for anything."""
    page, faults = browser.new_page(), []

    def check_message(message):
        if "Content Security" in message.text:
            faults.append(message.text)

    def check_request(request):
        if not request.url.startswith(("file:", "http://127.0.0.1:")):
            faults.append(request.url)

    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", check_message)
    page.on("request", check_request)
    yield page
    page.close()
    assert not faults


def view(page, tmp_path, html):
    (tmp_path / "page.html").write_text(html, encoding="utf-8")
    page.goto((tmp_path / "page.html").as_uri())


def test_pointing_at_a_pronoun_shows_its_antecedent_and_reasons(page, tmp_path):
    view(page, tmp_path, anaphora.resolve(TEXT, "lrc").to_html())
    page.get_by_text("him", exact=True).hover()
    assert page.locator(".antecedent").inner_text() == "John"
    view(page, tmp_path, anaphora.resolve(TEXT).to_html())
    page.get_by_text("him", exact=True).hover()
    said = page.locator("output").inner_text()
    assert "“him” → “John”" in said
    assert "Probability" in said and "Not “Bill”: binding" in said
    assert page.locator(".text span span").all_inner_texts() == ["Her"]


def test_the_cast_filters_the_text_and_the_keyboard_does_it_all(page, tmp_path):
    view(page, tmp_path, anaphora.resolve(TEXT).to_html())
    page.get_by_role("button", name="a van").click()
    assert [passage[:3] for passage in page.locator(".text p:visible").all_inner_texts()] == ["Sue"]
    page.keyboard.press("Escape")
    page.locator(".text").focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert page.locator(".current").inner_text() == "him"
    assert page.locator(".text p:visible").all_inner_texts() == ["John said that Bill thanked him."]


def test_on_a_phone_in_the_dark_nothing_overflows(page, tmp_path):
    page.set_viewport_size({"width": 360, "height": 640})
    page.emulate_media(color_scheme="dark")
    view(page, tmp_path, anaphora.resolve(TEXT + " " + "x" * 300).to_html())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(22, 24, 28)"


def test_markup_in_a_text_or_an_id_stays_text(page, tmp_path, command):
    (tmp_path / "<img src=x>.txt").write_text(HOSTILE)
    (tmp_path / "b.txt").write_text(TEXT)
    assert command("resolve", "<img src=x>.txt", "b.txt", "-o", "out.html").returncode == 0
    page.goto((tmp_path / "out.html").as_uri())
    assert page.locator("h2").all_inner_texts() == ["<img src=x>.txt", "b.txt"]
    assert page.locator(".text").first.text_content() == HOSTILE.replace("\x1b", "\ufffd")
    assert page.locator("img, body script").count() == 0 and page.evaluate("window.hit") is None


def test_crossing_mentions_keep_the_text_whole(page, tmp_path):
    mentions = Mention(0, 3, "a b"), Mention(2, 5, "b c")
    result = Resolution(
        Document("a b c d"), tuple(Entity(i, "", None, (mention,)) for i, mention in enumerate(mentions))
    )
    view(page, tmp_path, result.to_html())
    assert page.locator(".text").text_content() == "a b c d"
    assert "".join(page.locator('.text [data-e="1"]').all_text_contents()) == chains(result)[1][0]


def test_a_notebook_gets_a_working_frame(page, tmp_path):
    view(page, tmp_path, "<meta charset=utf-8>" + anaphora.resolve(TEXT)._repr_html_())
    frame = page.frame_locator("iframe")
    frame.get_by_text("him", exact=True).hover()
    assert frame.locator(".antecedent").inner_text() == "John"


def test_the_playground(page, server):
    page.goto(server[0])
    page.get_by_role("button", name="Shop").click()
    page.locator("#answer").wait_for()
    assert "ended up buying one" in page.locator("#rewritten").inner_text()
    assert "they disagree" in page.locator(".differs").first.inner_text()
    assert page.locator(".tree .pronoun, .tree .proposal").count() == 2
    page.select_option("#walk", "centering")
    page.click("#next")
    assert "retain" in page.locator("#frame").inner_text()
    page.select_option("#walk", "salience")
    assert "310" in page.locator("#frame").inner_text()

    page.fill("#text", HOSTILE)
    page.get_by_role("button", name="Resolve").click()
    page.locator("#rewritten", has_text="<script>").wait_for()
    assert page.locator("img, main script").count() == 0 and page.evaluate("window.hit") is None
    page.fill("#text", "a" * 5001)
    page.get_by_role("button", name="Resolve").click()
    page.locator("#error", has_text="5000").wait_for()
    page.get_by_role("link", name="the API").click()
    page.get_by_role("heading", name="POST /rewrite").wait_for()
