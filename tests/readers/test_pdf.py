"""PDF layouts beyond those that LibreOffice wrote for the fixtures."""

from concurrent.futures import ThreadPoolExecutor

from readlevel.readers import read_file
from tests.readers.samples import ENGLISH, FIXTURES, pdf, read_one


def test_columns_drawn_a_row_at_a_time_are_read_downwards():
    left = [
        "The fox crossed the field and",
        "slipped under the gate, and",
        "the hens, who had been told",
    ]
    right = [
        "all about foxes by the goose,",
        "flew up into the old pear tree",
        "and stayed there until dark.",
    ]
    page = [
        (x, 200 + 12 * row, column[row])
        for row in range(3)
        for x, column in ((60, left), (320, right))
    ]
    assert read_one("a.pdf", pdf(page)).text == " ".join(left + right)


def test_a_sentence_runs_across_pages_without_their_headers_and_numbers():
    halves = [
        ["The fox crossed the field and came", "to the gate, where he stood, uncom-"],
        ["fortable in the rain, until the far-", "mer had gone in to have his supper."],
    ]
    pages = [
        [(60, 70, "Farm Tales"), (60, 200, first), (60, 212, second), (290, 790, f"- {number} -")]
        for number, (first, second) in enumerate(halves, 1)
    ]
    assert read_one("a.pdf", pdf(*pages)).text == (
        "The fox crossed the field and came to the gate, where he stood, uncom-\n"
        "fortable in the rain, until the far-\nmer had gone in to have his supper."
    )


def test_a_picture_book_keeps_its_refrain():
    lines = ["Is it a cat?", "No, it is not!", "Is it a dog?", "No, it is not!"]
    book = pdf(*([(60, 780, line)] for line in lines))
    assert read_one("a.pdf", book).text.split() == " ".join(lines).split()


def test_contents_and_tables_are_left_out():
    page = [(60, 200, "The Fox . . . . . . . 3"), (60, 240, "We counted the animals on the farm.")]
    for y, (animal, count) in ((280, ("Hens", "12")), (292, ("Geese", "3"))):
        page += [(60, y, animal), (200, y, count)]
    assert read_one("a.pdf", pdf(page)).text == "We counted the animals on the farm."


def test_a_scan_is_refused_even_with_page_numbers():
    for scan in (pdf([], []), pdf([(290, 800, "1")], [(290, 800, "2")])):
        assert "OCR" in read_one("a.pdf", scan).refusal


def test_threads_can_read_at_once():
    with ThreadPoolExecutor(4) as pool:
        documents = pool.map(read_file, [FIXTURES / "english.pdf"] * 12)
    assert {document.text for document in documents} == {ENGLISH}
