import pytest

VAN = "Sue bought a van. She loves it."
HOSTILE = (
    '<script>window.hit=1</script> Sue left </textarea><img src=x onerror="window.hit=1">. She ran &amp; hid.'
)


@pytest.fixture
def page(page, server):
    page.goto(server[0])
    yield page
    page.evaluate("sessionStorage.clear()")


def send(page, text):
    page.fill("#text", text)
    page.get_by_role("button", name="Resolve").click()


def answered(page):
    page.locator('#answer[aria-busy="false"]').wait_for()


def resolve(page, text):
    send(page, text)
    answered(page)


def test_the_comparison_shows_each_choice_in_full_on_a_phone_and_leads_to_its_reason(page, phone):
    resolve(page, "Apple Inc. hired a designer. The company said it was pleased.")
    assert page.inner_text("#verdict") == "They agree on every pronoun."
    resolve(page, "John met Mary at noon. They had lunch.")
    assert page.locator(".differs dt").first.inner_text() == "John + Mary"
    page.get_by_label("mention-pair", exact=True).check()
    page.locator(".compared button", has_text="mention-pair").wait_for()
    edges = page.locator(".compared :is(dt, button)").evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().right)"
    )
    assert len(edges) > 6 and max(edges) <= 390 and phone()
    page.locator(".compared button", has_text="neural").click()
    assert page.inner_text("#frame .answer") == "They → John + Mary"


def test_a_rewrite_is_marked_and_copied_and_tells_what_stays(page):
    resolve(page, f"{VAN} It is raining.")
    marks = page.locator("#rewritten mark").evaluate_all(
        "all => all.map(mark => [mark.dataset.was, mark.textContent])"
    )
    assert marks == [["She", "Sue"], ["it", "the van"]]
    page.get_by_text("Why 1 pronoun stays").click()
    assert "refers to nothing" in page.inner_text("#stayed")
    page.get_by_role("button", name="Copy").click()
    page.get_by_text("Copied.").wait_for()
    page.fill("#text", "")
    page.press("#text", "ControlOrMeta+v")
    assert page.input_value("#text") == "Sue bought a van. Sue loves the van. It is raining."


def test_it_shows_that_it_is_working(page):
    held = []
    page.route("**/playground", lambda route: held.append(route))
    send(page, VAN)
    while not held:
        page.wait_for_timeout(10)
    assert page.inner_text("#status") == "Working…"
    held[0].continue_()
    answered(page)
    assert page.inner_text("#status") == ""


def test_it_states_its_limit_and_never_loses_what_was_typed(page):
    assert page.inner_text("#length").endswith("of 5,000 characters")
    typed = "🙂" + "a" * 5002
    send(page, typed)
    assert "takes 5,000 characters, and this text has 3 more" in page.inner_text("#error")
    assert page.inner_text("#length") == "5,003 of 5,000 characters"
    page.get_by_role("button", name="Shop").click()
    answered(page)
    page.fill("#text", "Tom ran.")
    page.get_by_role("link", name="the API").click()
    page.get_by_role("link", name="the playground").click()
    page.get_by_text("8 of 5,000").wait_for()
    page.locator("#drafts button").click()
    assert page.input_value("#text") == typed
    page.get_by_role("button", name="Tom ran.").click()
    assert page.input_value("#text") == "Tom ran."


def test_failures_are_told_in_plain_words(page):
    send(page, " ")
    assert page.inner_text("#error").startswith("Type some English")
    for failure, words in [
        (lambda route: route.abort(), "cannot be reached"),
        (lambda route: route.fulfill(status=503, json={"detail": "busy"}), "The server is busy"),
        (lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), "Something went wrong"),
    ]:
        page.route("**/playground", failure, times=1)
        send(page, VAN)
        page.locator("#error", has_text=words).wait_for()
        assert page.input_value("#text") == VAN and page.inner_text("#status") == ""
    resolve(page, HOSTILE)
    assert page.inner_text("#error") == ""
    assert page.locator("img, main script").count() == 0 and page.evaluate("window.hit") is None


def test_the_controls_stay_under_the_mouse_from_step_to_step(page):
    resolve(page, "John saw a beautiful Integra at the dealership. He showed it to Bob. It rained. He left.")
    assert page.locator("#frame svg").count() == 2
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    button = page.locator("#next")
    button.hover()
    place = button.bounding_box()
    for number in (2, 3, 4, 4):
        page.mouse.down()
        page.mouse.up()
        assert page.inner_text("#place") == f"{number} of 4"
        assert button.bounding_box() == pytest.approx(place, abs=1)
    page.select_option("#walk", "lappin-leass")
    assert "Lappin" in page.inner_text("#method")
    page.select_option("#walk", "s-list")
    page.locator("#method", has_text="Strube").wait_for()


@pytest.mark.parametrize("tab", ["chromium"], indirect=True)
def test_axe_finds_no_serious_fault(page, faults, phone):
    resolve(page, "John met Mary. They ate. “Go,” he told her.")
    assert faults("dark") == []
    page.set_viewport_size({"width": 1280, "height": 800})
    assert faults() == []


@pytest.mark.parametrize("tab", ["chromium"], indirect=True)
def test_the_reference_fits_a_phone_and_has_no_serious_fault(page, faults, phone):
    page.get_by_role("link", name="the API").click()
    page.get_by_role("heading", name="POST /rewrite").wait_for()
    threshold = page.locator(
        "#rewrite .fields div", has_text="The confidence that a change needs"
    ).inner_text()
    assert "0 to 1" in threshold and "Default: 0." in threshold
    assert phone() and faults() == []
