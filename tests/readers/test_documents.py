"""What holds for every format: the same text, no exceptions, and the limits."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from readlevel.readers import read_bytes, read_file
from tests.readers.samples import CHINESE, ENGLISH, FIXTURES, docx, epub, pdf, read_one

TRADITIONAL = "我們的學校在一條小河邊上，門口有兩棵很老的柳樹。"


@pytest.mark.parametrize(("name", "text"), [("english", ENGLISH), ("chinese", CHINESE)], ids=[0, 1])
def test_every_format_gives_the_same_text_and_sections(name, text):
    blocks = [(block, block[-1].isalpha()) for block in text.split("\n\n")]
    markdown = "\n\n".join("# " * heading + block for block, heading in blocks)
    html = "".join(f"<h2>{b}</h2>" if heading else f"<p>{b}</p>" for b, heading in blocks)
    for document in (
        read_file(FIXTURES / f"{name}.docx"),
        read_file(FIXTURES / f"{name}.pdf"),
        read_one("a.md", markdown),
        read_one("a.html", html),
        read_one("a.epub", epub([html])),
    ):
        assert document.text == text, document.id
        assert [(section.title, section.start) for section in document.sections] == [
            (block, text.index(block)) for block, heading in blocks if heading
        ]


@pytest.mark.parametrize(
    ("text", "encodings"),
    [
        (ENGLISH, "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1252"),
        ("It’s a cat.\r\n", "utf-8 utf-16 utf-16-le cp1252"),
        ("The cat sat. " * 20_000 + "It’s asleep.", "utf-8 cp1252"),
        (CHINESE, "utf-8 utf-16 gb18030"),
        ("铃声又响起来了。", "utf-8 utf-16 gb18030"),
        (TRADITIONAL, "utf-8 big5 gb18030"),
    ],
    ids=range(6),
)
def test_plain_text_is_only_decoded(text, encodings):
    for encoding in encodings.split():
        assert read_one("a.txt", text.encode(encoding)).text == text, encoding


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
        ("a.docx", b"PK\x03\x04 cut short", "damaged"),
        ("a.docx", bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500), "password"),
        ("a.pdf", b"", "damaged"),
        ("a.pdf", (FIXTURES / "locked.pdf").read_bytes(), "password"),
        ("a.odt", b"", "as DOCX"),
        ("a.html", "<div>" * 1_500 + "Deep.", "nesting"),
        ("a.html", "<div>" * 5_000 + "Deep.", "nesting"),
        ("a.md", ">" * 200 + " Deep.", "nesting"),
        ("a.docx", docx("<p>" * 5_000 + "</p>" * 5_000), "nesting"),
    ],
    ids=range(10),
)
def test_unreadable_files_say_why(name, content, reason):
    assert reason in read_one(name, content).error


def test_a_missing_file_is_an_error(tmp_path):
    assert "no such file" in read_file(tmp_path / "gone.txt").error


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("documents.MAX_TEXT_CHARACTERS", "a.txt", "Hello."),
        ("encoding.MAX_UNPACKED_BYTES", "a.txt", "Hello."),
        ("failures.MAX_FILE_BYTES", "a.pdf", pdf([])),
        ("archive.MAX_UNPACKED_BYTES", "a.epub", epub(["Hello."])),
        ("markup.MAX_TAGS", "a.html", "<p>Hello.</p>"),
        ("markdown.MAX_MARKDOWN_LINES", "a.md", "One.\n\nTwo."),
        ("pdf.reader.MAX_PAGES", "a.pdf", pdf([], [])),
    ],
    ids=range(7),
)
def test_limits_are_enforced(monkeypatch, limit, name, content):
    monkeypatch.setattr(f"readlevel.readers.{limit}", 1)
    assert "over the limit of 1 " in read_one(name, content).error


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text(st.characters(categories=["L", "N", "P", "Zs"]), min_size=1))
def test_utf8_is_never_taken_for_another_encoding(text):
    assert read_one("a.txt", f"Title: {text}").text == f"Title: {text}"


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from(["english.pdf", "english.docx"]), st.integers(0, 8_000), st.binary())
def test_damage_never_raises(name, offset, noise):
    data = (FIXTURES / name).read_bytes()
    document = read_one(name, data[:offset] + noise + data[offset + len(noise) :])
    assert document.text or document.error or document.refusal


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.sampled_from(["md", "html", "epub", "csv", "tsv", "json", "jsonl", "csv.gz", "jsonl.zst"]),
    st.binary(),
)
def test_any_bytes_give_a_record(suffix, data):
    assert list(read_bytes(f"a.{suffix}", data))
