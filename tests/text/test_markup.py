import pytest
from prose import read, shown

from anaphora import AnaphoraError, Document, resolve

MARKDOWN = [
    ("# A b\n\n- c\n1. *d*\n> e", "A b ¶ c ¶ d ¶ e"),
    ("[a](http://b.org/c) `d e` f_g", "a `d e` f_g"),
    ("[a](<b c> 'd') [e](f(g)h) ![i *j*](k.png) l", "a e l"),
    ("[a][b] [c][] [d] [e][undefined]\n\n[b]: /x\n[c]: /y 'z'\n[d]:\n  /w", "a c d e"),
    ("a\n```py\nb\n```\nc", "a ¶ c"),
    ("a\n\n~~~\nb\n~~~\n\nc", "a ¶ c"),
    ("````\n```\na\n```\n````\nb", "b"),
    ("- a\n\n  ```\n  b\n  ```\n> ```\n> c\n> ```\n", "a"),
    ("> **a\n> b** `c\n> d` e.", "a b `c d` e ."),
    ("---\ntitle: a\n---\nb", "b"),
    ("\ufeff# a\n\n    b(c)\n\nd", "a ¶ d"),
    ("| a | b |\n|---|:-:|\n| c \\| d | `e` |\n| c | |", "a ¶ b ¶ c | d ¶ `e` ¶ c"),
    ("**a**'s ~~b~~ ***c*** un*believ*able 2 * 3", "a 's b c unbelievable 2 * 3"),
    ("E\\*Trade AT&amp;T she&#39;s", "E * Trade AT & T she 's"),
    ("a[^1] {{ b }} {% c %} d\\\ne.\n\n[^1]: f g", "a d e . ¶ f g"),
    ("# a\n!!! note\n    b.\n\n!!! tip\n\n    c *d*.", "a ¶ b . ¶ c d ."),
    ("# a\n- [x] b\n\n> [!NOTE]\n> c", "a ¶ b ¶ c"),
    ("# a <https://b.org/c> https://d.org/_e_/f", "a <https://b.org/c> https://d.org/_e_/f"),
    ('# a <b title="c">d</b> <kbd>e f</kbd> <!-- g --> h', "a d `e f` h"),
    ("# a\n<div>\n<script>\nb\n\nc\n</script>\n</div>\n\nd", "a ¶ d"),
    ("# a\n\n<style> is a tag.\n\n```\nb\n```\nc", "a ¶ is a tag . ¶ c"),
    ("Use a <script> tag.\n\nb\n\n```\n</script>\n```", "Use a tag . ¶ b"),
]
HTML = [
    ('<p class="a">b</p><!-- c --><script>d</script>', "b"),
    ("<!DOCTYPE html><title>a</title><STYLE>b</STYLE><p>c\n\n  d<p>e", "a ¶ c d ¶ e"),
    ('<p\n title="a > b">c <img alt=\'d\'>e <my-card f="g">h</my-card></p>', "c e h"),
    (
        "<p>&ldquo;She&rsquo;s&nbsp;in,&#8221; AT&T &copy2024 &bogus;</p>",
        "“ She ’s in , ” AT & T © 2024 & bogus ;",
    ),
    ("<p>a <code class=b>c <i>&lt;d&gt;</i></code></p><pre><code>e</code></pre>", "a `c <d>`"),
    ("<ul><li>a<li>b</ul><table><tr><td>c<td>d</table>", "a ¶ b ¶ c ¶ d"),
    ("<p><span>S</span>he un<wbr>der&shy;stood <q>a</q></p>", "She understood “ a ”"),
    ('<p>Okafor<sup><a href="#n">[3]</a></sup> has 5 m<sup>2</sup></p>', "Okafor has 5 m2"),
    ("<p>a < b <![if c]> d <svg><text>e</text></svg></p>", "a < b d"),
]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("notation", "text", "words"),
    [("markdown", *case) for case in MARKDOWN] + [("html", *case) for case in HTML],
)
def test_only_prose_is_read_whether_the_notation_is_told_or_guessed(notation, text, words, end):
    text = text.replace("\n", end)
    assert shown(text, notation) == words
    assert shown(text) == words
    assert read(text).prose.notation == notation


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Write to <pre-sales@acme.com> now.", "Write to < pre-sales@acme.com > now ."),
        ("A <style> tag. Sue left.", "A < style > tag . Sue left ."),
        ("If a <b and c> d, go.", "If a < b and c > d , go ."),
        ("\tSection 5(a) binds the tenant(s).", "Section 5 ( a ) binds the tenant ( s ) ."),
        ("    We saw most of the patients, n = 52.", "We saw most of the patients , n = 52 ."),
        ("2 * 3 < 7 > 1", "2 * 3 < 7 > 1"),
        ("a\n\n    b(c)\n\nd", "a ¶ d"),
        ("a\n\n    An indented letter.\n\n~~~\n\nb\n\n~~~\n\nc", "a ¶ An indented letter . ¶ b ¶ c"),
        ("\x1b[32ma\x1b[0m _b_ `c d` e_f", "a b `c d` e_f"),
        ("`Well,' said Al, `no'", "` Well , ' said Al , ` no '"),
        ("• a\n• b\n> c.", "a ¶ b c ."),
        ("The *254 Court {vocalsound} held <inaudible> so.", "The Court held so ."),
    ],
)
def test_plain_text_hides_no_prose(text, words):
    assert shown(text) == words
    assert read(text).prose.notation == "plain"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("    An indented letter.", "An indented letter ."),
        ("~~~\n\nb\n\n~~~\n\nc", "~~~ ¶ b ¶ ~~~ ¶ c"),
        ("`Well,' said Al, `no.'", "` Well , ' said Al , ` no . '"),
        ("If a <b and c> d.", "If a < b and c > d ."),
        ("<!-- b.\n\nc", "< ! -- b . ¶ c"),
    ],
)
def test_a_guess_at_markdown_hides_no_prose_either(text, words):
    assert shown(f"# a\n\n{text}") == f"a ¶ {words}"


def test_a_told_notation_is_followed():
    assert shown("<b>a</b> &amp;", "plain") == "< b > a < / b > & amp ;"
    assert shown("a\n\n    b(c)", "plain") == "a ¶ b ( c )"
    assert shown("a\n\n    An indented letter.", "markdown") == "a"
    assert shown("# a *b*", "html") == "# a * b *"
    assert shown("There are no cues.", "subtitles") == "There are no cues ."


def test_an_unknown_notation_is_refused():
    with pytest.raises(AnaphoraError, match="no notation 'md': choose from plain, markdown"):
        resolve(Document("a", notation="md"))


def test_a_page_that_was_cut_short_keeps_its_prose():
    assert shown("<p>a</p><script>b = c", "html") == "a"
    assert shown("<p>a</p><!-- b", "html") == "a"
    assert shown("<p>a &amp", "html") == "a &"
    assert shown("<p>a <b c d", "html") == "a < b c d"


def test_lists_too_deep_for_the_parser_are_refused():
    def nested(depth):
        return "".join(f"{'  ' * level}- a\n" for level in range(depth)) + "\nb"

    assert shown(nested(49), "markdown").split(" ¶ ") == ["a"] * 49 + ["b"]
    with pytest.raises(AnaphoraError, match="line 50: Markdown may nest lists 49 deep"):
        read(nested(50), "markdown")
