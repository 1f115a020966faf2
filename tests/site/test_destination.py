"""A build replaces only what an earlier one wrote, and a failed one changes nothing."""

import shutil
import zipfile

import pytest

from labeltrace.base.errors import InputError
from labeltrace.site import destination
from labeltrace.site.destination import LIST_NAME, write_site
from tests.teaching.homework_tools import FROZEN, KEY_FILE, run

OLD = {"index.html": b"old", "files/library-1.bin": b"1", "lessons/index.html": b"old"}
NEW = {"index.html": b"new", "files/library-2.bin": b"2"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LIST_NAME)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_new_build_replaces_the_old_and_spares_other_files(tmp_path):
    (tmp_path / "CNAME").write_bytes(b"mine")
    write_site(tmp_path, OLD)
    (tmp_path / "slides.pdf").write_bytes(b"mine")
    write_site(tmp_path, NEW)
    assert contents(tmp_path) == NEW | {"CNAME": b"mine", "slides.pdf": b"mine"}


def test_the_frozen_list_of_files_is_read(tmp_path):
    shutil.copy(FROZEN / "site-1.json", tmp_path / LIST_NAME)
    (tmp_path / "credits.html").write_bytes(b"old")
    write_site(tmp_path, NEW)
    assert contents(tmp_path) == NEW


def test_a_full_disk_leaves_the_earlier_site(tmp_path, monkeypatch):
    write_site(tmp_path, OLD)
    write_whole = destination.write_whole

    def write_all_but_the_index(path, content):
        if path.name == "index.html":
            raise OSError("No space left on device")
        write_whole(path, content)

    monkeypatch.setattr(destination, "write_whole", write_all_but_the_index)
    with pytest.raises(OSError, match="No space"):
        write_site(tmp_path, NEW)
    assert contents(tmp_path) == OLD


@pytest.mark.parametrize("name", [".", "marks.csv", "other.zip"])
def test_what_is_no_site_is_refused(tmp_path, name):
    (tmp_path / "marks.csv").write_bytes(b"mine")
    zipfile.ZipFile(tmp_path / "other.zip", "w").close()
    before = contents(tmp_path)
    with pytest.raises(InputError, match=r"not a labeltrace site|is a file"):
        write_site(tmp_path / name, NEW)
    assert contents(tmp_path) == before


def test_a_zip_is_replaced_whole(tmp_path):
    for files in (OLD, NEW):
        write_site(tmp_path / "course.zip", files)
    assert set(zipfile.ZipFile(tmp_path / "course.zip").namelist()) == {*NEW, LIST_NAME}


def test_an_answer_key_is_no_lesson(tmp_path):
    ran = run("site", tmp_path / "course", "--lesson", KEY_FILE)
    assert ran.exit_code == 2
    assert "key" in ran.stderr.rpartition(".json")[2]
    assert not (tmp_path / "course").exists()
