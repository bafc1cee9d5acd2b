import io
import pickle
import subprocess
import sys
from itertools import islice
from pathlib import Path

import pytest

from readlevel.readers import Columns, Pending, find_inputs, input_files


def read_all(paths, columns=None, **options):
    found = find_inputs(paths, columns or Columns(), **options)
    return [pickle.loads(pickle.dumps(i)).read() if isinstance(i, Pending) else i for i in found]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = "Unit10.txt unit2.TXT more/a.md old.doc cover.png .git/a.txt ~$draft.docx"
    for path in map(Path("set").joinpath, names.split()):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("The cat sat.")
    Path("set/rows.csv").write_text("text\nOne.\nTwo.\n")


def test_a_folder_is_read_in_natural_order(folder):
    Path("set/more/loop").symlink_to("..")
    documents = read_all(["set/"])
    assert [document.id.removeprefix("set/") for document in documents] == [
        *("more/a.md", "old.doc", "rows.csv:2", "rows.csv:3", "unit2.TXT", "Unit10.txt")
    ]
    assert [document.id for document in documents if document.error] == ["set/old.doc"]
    assert len(list(input_files(["set", "-"]))) == 5


def test_skipped_files_are_left_out(folder):
    assert len(read_all(["set"], skip={Path("set/rows.csv").resolve()})) == 4


def test_a_table_in_a_folder_may_lack_the_chosen_column(folder):
    errors = [document.id for document in read_all(["set"], Columns("body")) if document.error]
    assert errors == ["set/old.doc", "set/rows.csv"]


def test_missing_paths_are_errors(folder):
    assert [bool(document.error) for document in read_all(["gone", "gone.csv"])] == [True, True]


@pytest.mark.parametrize("text", ["The cat sat.\n", "{Enter the cat.}", ""])
def test_standard_input_is_plain_text(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert [(document.id, document.text) for document in read_all(["-"])] == [("-", text)]


def test_json_lines_on_standard_input_are_streamed(monkeypatch):
    source = io.BytesIO(b'{"text": "The cat sat."}\n' * 100_000)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(source))
    assert [document.id for document in islice(find_inputs(["-"], Columns()), 2)] == ["-:1", "-:2"]
    assert source.tell() < 200_000


def test_parsers_are_only_imported_when_needed():
    heavy = {"chardet", "lxml", "markdown_it", "pyarrow", "pypdfium2", "python_calamine"}
    code = f"import sys, readlevel.readers; sys.exit(str({heavy} & set(sys.modules)))"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True).stderr.strip() == b"set()"
    )
