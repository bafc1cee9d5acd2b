import io
import tarfile

from benchmarks.papers.corpora import import_cmer, import_onestop


def archive(path, files):
    with tarfile.open(path, "w:gz") as tar:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return path


def test_onestop_tables_in_both_encodings(tmp_path):
    table = 'Elementary,Intermediate,Advanced\r\n"It’s\nhot.",Warm – very.,“Torrid.”\r\n,Yes.,\r\n'
    files = {
        f"tables/{encoding}.csv": table.encode(encoding) for encoding in ("cp1252", "mac_roman")
    }
    rows = list(import_onestop(archive(tmp_path / "a.tar.gz", files)))
    assert [row["text"] for row in rows] == ["It’s hot.", "Warm – very.\n\nYes.", "“Torrid.”"] * 2
    assert (rows[1]["id"], rows[1]["group"]) == ("cp1252/intermediate", "cp1252")


def test_cmer_folders(tmp_path):
    rows = import_cmer(archive(tmp_path / "a.tar.gz", {"test/11/7_雨.txt": "下雨了。\n".encode()}))
    assert list(rows) == [{"id": "11/7", "level": 11, "split": "test", "text": "下雨了。"}]
