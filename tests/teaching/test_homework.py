import csv
import io
import json
import zipfile
from html import escape

import pytest

from labeltrace import TableTree, search
from labeltrace.teaching.homework.hand_ins import HandIn, unpack
from labeltrace.teaching.homework.key import read_key
from labeltrace.teaching.homework.printing import worksheet_files
from labeltrace.teaching.homework.roster import Student
from labeltrace.teaching.homework.setting import set_worksheets
from labeltrace.teaching.round_numbers import tie_free_search
from tests.teaching.homework_tools import FROZEN, mark_all, run, solved
from tests.teaching.tied_orders import TiedOrders

NAMES = ["Ann Lee", "Mary Ann Lee", "Zoë Núñez", "=SUM(A1)", "../../<img src=x>", "CON", "李雷"]
STUDENTS = [Student(name, f"s{1000 + at}") for at, name in enumerate(NAMES)]


@pytest.fixture(scope="module")
def key():
    return set_worksheets(STUDENTS, "seed")


@pytest.mark.parametrize("n_labels", [3, 4, 5])
def test_every_key_gets_full_marks_and_any_change_to_an_order_does_not(n_labels):
    key = read_key(set_worksheets(STUDENTS[:4], str(n_labels), n_labels=n_labels).to_json())
    files = [HandIn(f"{at}.txt", solved(sheet).encode()) for at, sheet in enumerate(key.sheets)]
    assert [result.percent for result in mark_all(files, key)] == [100] * 4
    for sheet in key.sheets:
        for question in sheet.questions[:4]:
            nodes = question.solution().split(", ")
            assert TiedOrders(sheet.orders.tree).of(question.method) == {tuple(nodes)}
            for at, node in enumerate(nodes):
                sibling = node[:-1] + "10"[int(node[-1])]
                mark = question.mark(", ".join([*nodes[:at], sibling, *nodes[at + 1 :]]))
                assert (mark.n_right, mark.credit < 1) == (at, True)


def test_sheets_differ_but_take_the_same_number_of_steps(key):
    assert len({sheet.orders.table for sheet in key.sheets}) == len(NAMES)
    assert len({sheet.intervals.table for sheet in key.sheets}) == len(NAMES)
    assert len({sheet.construction.text for sheet in key.sheets}) == len(NAMES)
    lengths = {tuple(q.solution().count(",") for q in sheet.questions) for sheet in key.sheets}
    assert len(lengths) == 1


def test_a_sheet_follows_from_the_seed_and_its_student_alone(key):
    assert set_worksheets(STUDENTS[2:3], "seed").sheets[0] == key.sheets[2]
    assert set_worksheets(STUDENTS[2:3], "other").sheets[0].orders != key.sheets[2].orders


def test_names_stay_text_and_the_sheets_hold_no_answer(key):
    files = worksheet_files(key)
    sheets = [name for name in files if name.startswith("sheets/")]
    assert [name.rsplit("-", 1)[0] for name in sheets][2:] == [
        f"sheets/{stem}" for stem in ("zoe-nunez", "sum-a1", "img-src-x", "con", "李雷")
    ]
    assert not any("<img" in text for name, text in files.items() if name.endswith(".html"))
    for name, sheet in zip(sheets, key.sheets, strict=True):
        assert all(words in files[name] for words in ("1, 10, 101", "ties", "counting", sheet.code))
        assert not any(
            q.solution() in files[name] for q in (*sheet.questions[:4], sheet.construction)
        )
        assert "seed" not in files[name].lower()


@pytest.mark.parametrize(
    "write",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("Q", "Question ").replace(": ", "\n").encode("utf-8-sig"),
        lambda text: text.replace("\nQ", "\n\n").replace(":", ")").encode(),
        lambda text: text.replace("\nQ", "  # checked\n## Q").encode(),
        lambda text: (
            "My homework\n" + text.replace("\nQ", "\n**Q").replace(": ", ":** ")
        ).encode(),
        lambda text: json.dumps(dict(line.split(": ") for line in text.splitlines())).encode(),
        lambda text: "\n".join(
            '{},"{}"'.format(*line.split(": ")) for line in text.splitlines()
        ).encode(),
    ],
)
def test_a_file_reads_as_people_save_it(key, write):
    result = mark_all([HandIn("answers.txt", write(solved(key.sheets[0])))], key)[0]
    assert (result.percent, result.note) == (100, "")


def test_the_commands_make_sheets_and_mark_a_folder_with_bad_files_in_it(tmp_path):
    roster, answers, book = tmp_path / "roster.csv", tmp_path / "in", tmp_path / "grades.csv"
    roster.write_text("name\n" + "\n".join(NAMES), encoding="utf-8")
    made = ["worksheet", roster, "--seed", 7, "--out", tmp_path / "w", "--no-intervals"]
    assert run(*made).exit_code == 0
    assert "is not empty" in run(*made).stderr
    key_file = tmp_path / "w" / "key" / "key.json"
    sheets = read_key(key_file.read_bytes()).sheets
    answers.mkdir()
    files = {
        "a.txt": solved(sheets[0]),
        "a (1).txt": solved(sheets[0]).replace("\nQ2", ", 1\nQ2"),
        "Mary Ann Lee.pdf": "%PDF-1.7",
        "zoe nunez.py": f"open({str(tmp_path / 'ran')!r}, 'w')",
        "b.txt": solved(sheets[3]).replace("\nQ2", ", 1\nQ2"),
        "huge.txt": "1, " * 100_000,
        "broken.zip": "PK",
        "nobody.txt": "Q1: 1",
        "cut.json": '{"Q1": [',
        ".DS_Store": "",
    }
    for name, text in files.items():
        (answers / name).write_text(text, encoding="utf-8")
    for _ in range(2):  # a second run replaces its own grade book
        result = run("check", answers, "--key", key_file, "--out", book)
        assert "2 marked, 6 files not marked, 3 not handed in." in result.stdout
    rows = list(csv.DictReader(io.StringIO(book.read_text(encoding="utf-8-sig"))))
    assert [(row["name"], row["percent"]) for row in rows[:4]] == [
        ("Ann Lee", "100.0"),
        ("Mary Ann Lee", ""),
        ("Zoë Núñez", ""),
        ("'=SUM(A1)", "96.0"),
    ]
    assert "a (1).txt (4.80)" in rows[0]["note"]
    assert "not plain text" in rows[1]["note"]
    assert rows[3]["Q1 first mistake"].startswith("Entry 5: The search is over")
    assert not (tmp_path / "ran").exists()
    assert run("check", answers, "--key", key_file, "--out", roster).exit_code == 2


def test_a_zip_is_marked_without_unpacking_more_than_the_limit(key):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("../Ann Lee/a.txt", solved(key.sheets[0]))
        archive.writestr("Mary Ann Lee/a.txt", "0" * 20_000_000)
        archive.writestr("__MACOSX/._a.txt", "x")
    results = mark_all(unpack([("all.zip", content.getvalue())]), key)
    assert (len(results), results[0].percent) == (7, 100)
    assert "larger than the limit" in results[1].note


def test_a_scenario_serves_as_a_key_for_everyone():
    key = read_key((FROZEN / "tree-1.json").read_bytes())
    astar = search(key.sheets[0].orders.table, "astar:inf").explored
    (result,) = mark_all([HandIn("kim.txt", f"Q1: 1, 10\nQ2: {astar}".encode())], key)
    assert (result.name, result.points) == ("kim", pytest.approx(1 + 1 / 3))


def test_the_frozen_key_and_attempt_of_format_1_give_the_frozen_marks(tmp_path):
    key_file, book = FROZEN / "answer-key-1.json", tmp_path / "grades.csv"
    result = run("check", FROZEN / "hand-ins-1", "--key", key_file, "--out", book, "--json")
    frozen = json.loads((FROZEN / "marks-1.json").read_text("utf-8").replace("A*(", "A* ("))
    for each in frozen["results"]:
        each |= {"unread": [], "diagnosis": None}
        each["marks"] = [mark | {"diagnosis": None} for mark in each["marks"]]
    frozen["results"][1]["diagnosis"] = "greedy"  # the attempt takes 1, then 11
    note = frozen["results"][1]["note"].replace("Node 11", "“a, b”")
    frozen["results"][1]["note"] = note.replace("Node 11", "“a, b”").replace(
        "node 10", "“a, not b”"
    )
    assert json.loads(result.stdout) == frozen


def test_a_sheet_asks_each_question_once(key):
    page = next(text for name, text in worksheet_files(key).items() if name.startswith("sheets/"))
    assert [page.count(escape(each.text)) for each in key.sheets[0].questions] == [1] * 7


def test_a_sheet_can_ask_about_branch_and_bound_and_no_tie_decides_it():
    (sheet,) = set_worksheets(STUDENTS[:1], "seed", ["exact"], 3, intervals=False).sheets
    nodes = tuple(sheet.questions[0].solution().split(", "))
    assert TiedOrders(sheet.orders.tree).of("exact") == {nodes}
    # The bound of node 0 is 0.4 × 0.9, and the first leaf has 0.6 × 0.6.
    assert tie_free_search(TableTree({"": 0.6, "0": 0.9, "1": 0.6}), "exact") is None
