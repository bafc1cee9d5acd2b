import csv
import datetime
import io
import json
import zipfile

import pyarrow.parquet as pq
from hypothesis import given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from readlevel.output.writers import write_rows

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", " =1", "{=A1}", "<r>=1</r>"]


def written(rows, format):
    stream = io.BytesIO()
    write_rows(rows, format, stream)
    return io.BytesIO(stream.getvalue())


def test_csv_keeps_formulas_as_text_and_numbers_as_numbers():
    rows = [{"cell": cell} for cell in [*FORMULAS[:5], -1.5, "-1.5", "-"]]
    cells = [row["cell"] for row in csv.DictReader(io.TextIOWrapper(written(rows, "csv")))]
    assert cells == [*("'" + formula for formula in FORMULAS[:5]), "-1.5", "-1.5", "-"]


def test_xlsx_keeps_formulas_and_long_ids_as_text():
    cells = [*FORMULAS, 12345678901234567890, 2.5, datetime.date(2020, 1, 2)]
    book = written([{"cell": cell} for cell in cells], "xlsx")
    assert b"<f>" not in zipfile.ZipFile(book).read("xl/worksheets/sheet1.xml")
    book.seek(0)
    found = [
        cell
        for (cell,) in CalamineWorkbook.from_filelike(book).get_sheet_by_index(0).to_python()[1:]
    ]
    assert [c.rstrip() for c in found[:-2]] == [*FORMULAS, "12345678901234567890"]
    assert found[-2:] == cells[-2:]


def test_a_column_that_appears_or_changes_type_late_is_kept():
    rows = [{"a": 1, "b": 1, "c": [1]}] * 1200 + [{"a": 0.5, "b": "x", "c": [], "d": True}]
    found = pq.read_table(written(rows, "parquet")).to_pylist()
    assert (found[0], found[-1]) == ({"a": 1.0, "b": "1", "c": [1], "d": None}, rows[-1])


def test_the_terminal_gets_no_control_characters():
    assert b"\x1b" not in written([{"id": "a\x1b[31mb"}], "table").getvalue()


cells = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=4)
    | st.dates(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("xy"), inner),
    max_leaves=3,
)


@given(st.lists(st.fixed_dictionaries({"id": st.just("x"), "cell": cells}), min_size=1, max_size=4))
def test_every_format_takes_any_cell(rows):
    assert pq.read_table(written(rows, "parquet")).num_rows == len(rows)
    assert len(json.load(written(rows, "json"))) == len(rows)
    assert (
        len(list(csv.reader(io.TextIOWrapper(written(rows, "csv"), "utf-8", newline=""))))
        == len(rows) + 1
    )
    assert (
        CalamineWorkbook.from_filelike(written(rows, "xlsx")).get_sheet_by_index(0).height
        == len(rows) + 1
    )
