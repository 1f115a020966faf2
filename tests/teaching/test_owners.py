"""No hand-in is dropped, or given to someone else."""

import pytest

from labeltrace.teaching.homework.hand_ins import HandIn, read_hand_ins, unpack
from labeltrace.teaching.homework.roster import Student
from labeltrace.teaching.homework.setting import set_worksheets
from tests.teaching.homework_tools import mark_all, solved

STUDENTS = [
    Student("Ann Lee", "10001"),
    Student("Mary Ann Lee", "10002"),
    Student("Zoë Núñez", "10003"),
    Student("Yang Yang", "10004"),
    Student("Yang Chen", "10005"),
    Student("李雷", "s1005"),
    Student("Mark", "2026"),
    Student("Ann Lee", "10008"),
]


@pytest.fixture(scope="module")
def key():
    return set_worksheets(STUDENTS, "seed", ["greedy"])


def hand_in(path, sheet, signed=True):
    return HandIn(path, solved(sheet, signed).encode())


@pytest.mark.parametrize(
    ("path", "signed", "owner"),
    [
        ("Mary Ann Lee.txt", False, 1),
        ("nunezzoe_41_77_answers.txt", False, 2),
        ("nunezzoe_LATE_10001_10002_answers.txt", False, 2),
        ("leeann_10008_10001_answers.txt", False, 7),
        ("all.zip/Zoe Nunez_10001_assignsubmission_file_/a.txt", False, 2),
        ("Yang Chen_10004_assignsubmission_onlinetext/for Ann Lee.txt", False, 4),
        ("Participant_10001_assignsubmission_file/a.txt", True, 2),
        ("Ann Lee_10001_assignsubmission_file/a.txt", True, 7),
        ("yang_hw1.txt", True, 4),
        ("yang_yang_hw1.txt", False, 3),
        ("Yang Chen.txt", False, 4),
        ("hw_s1005.txt", False, 5),
        ("李雷.txt", False, 5),
        ("hw-2026-12-01.txt", True, 0),
        ("to mark/answers.txt", True, 0),
        ("mark_hw.txt", False, 6),
    ],
)
def test_a_file_goes_to_its_sender(key, path, signed, owner):
    results = mark_all([hand_in(path, key.sheets[owner], signed)], key)
    assert [each.percent for each in results] == [100 if at == owner else None for at in range(8)]


@pytest.mark.parametrize("path", ["yang_hw1.txt", "Ann Lee.txt", "Yang Chen 10001.txt"])
def test_a_file_that_could_be_several_students_waits_for_its_owner(key, path):
    *students, stray = mark_all([hand_in(path, key.sheets[4], signed=False)], key)
    assert (stray.file, stray.lacks_owner, stray.points) == (path, True, None)
    assert not any(each.file for each in students)


@pytest.mark.parametrize(
    ("path", "first_line", "owner", "said"),
    [
        ("Zoe Nunez.txt", "Sheet: {code}", 2, "names Ann Lee"),
        ("Zoe Nunez.txt", "Sheet: ZZ9ZZZ", 2, '"ZZ9ZZZ" is not in this key'),
        ("a.txt", "Name: Zoe Nunez\nSheet: ZZ9ZZZ", 2, '"ZZ9ZZZ" is not in this key'),
        ("a.txt", "Sheet: ZZ9ZZZ", 8, '"ZZ9ZZZ" is not in this key'),
        ("Zoe Nunez.txt", "Name: Zoe Nunez\nSheet: {code}", 2, "names Ann Lee"),
        ("a.txt", "Name: Zoe Nunez\nSheet: {code}", 8, "Ann Lee (10001) or Zoë"),
        ("hw-2026-12-01.txt", "", 6, "Only a word in its path"),
    ],
)
def test_answers_to_another_sheet_get_no_silent_zero(key, path, first_line, owner, said):
    sheet = key.sheets[0]
    text = f"{first_line.format(code=sheet.code)}\n{solved(sheet, signed=False)}"
    results = mark_all([HandIn(path, text.encode())], key)
    assert {each.points for each in results} == {None}
    assert said in results[owner].note + "".join(mark.doubt for mark in results[owner].marks)


def test_files_of_one_name_are_all_kept(key):
    hand_ins = unpack(("answers.txt", solved(sheet).encode()) for sheet in key.sheets[:3])
    assert [(each.file, each.percent) for each in mark_all(hand_ins, key)[:3]] == [
        ("answers.txt", 100),
        ("answers (2).txt", 100),
        ("answers (3).txt", 100),
    ]


def test_a_hidden_answer_and_an_empty_zip_are_not_clutter(tmp_path):
    for name in (".answers.txt", "._answers.txt", ".DS_Store"):
        (tmp_path / name).write_text("Q1: 1")
    (tmp_path / "empty.zip").write_bytes(b"PK\x05\x06" + bytes(18))
    assert [each.path for each in read_hand_ins(tmp_path)] == [".answers.txt", "empty.zip"]


def test_answers_spread_over_two_files_are_not_called_missing(key):
    code, *lines = solved(key.sheets[2]).splitlines()
    halves = [HandIn(f"{at}.txt", "\n".join([code, *lines[at::2]]).encode()) for at in (0, 1)]
    result = mark_all(halves, key)[2]
    assert result.unread == [2, 4]
    assert result.marks[1].answer == key.sheets[2].questions[1].solution()


def test_an_unread_file_waits_only_if_it_could_be_the_best(key):
    text = solved(key.sheets[2])
    unclear = HandIn("b.txt", text.replace("Q1:", "Q1: 7").encode())
    flawed = text.replace("\nQ2", ", 1\nQ2")
    assert mark_all([HandIn("a.txt", text.encode()), unclear], key)[2].points == 4
    assert mark_all([HandIn("a.txt", flawed.encode()), unclear], key)[2].unread == [1]


@pytest.mark.parametrize(
    "top",
    [
        "Name: Y. Chen\nPartner: Zoe Nunez",
        "Name: Y. Chen\nChecked by Zoe Nunez",
        "I worked with Zoe Nunez",
    ],
)
def test_a_file_does_not_go_to_a_classmate_who_is_only_mentioned(key, top):
    answers = f"{top}\n{solved(key.sheets[4], False)}"
    *students, stray = mark_all([HandIn("hw.txt", answers.encode())], key)
    assert stray.lacks_owner
    assert not any(each.file for each in students)
    assert mark_all([HandIn("Yang Chen.txt", answers.encode())], key)[4].percent == 100


@pytest.fixture(scope="module")
def mirrored():
    return set_worksheets([Student("Li Wei", "008"), Student("Wei Li", "009")], "s", ["greedy"])


@pytest.mark.parametrize(
    ("path", "top", "owner"),
    [
        ("Li Wei_009_assignsubmission_file_/a.txt", "", 0),
        ("Wei Li_008_assignsubmission_file_/a.txt", "", 1),
        ("wei_li_hw.txt", "", 1),
        ("a.txt", "Name: Li Wei", 0),
        ("wei_li_hw.txt", "Name: Li Wei", None),
        ("weili_41_77_a.txt", "", None),
    ],
)
def test_the_order_of_a_names_words_tells_two_students_apart(mirrored, path, top, owner):
    text = f"{top}\n{solved(mirrored.sheets[owner or 0], signed=False)}"
    results = mark_all([HandIn(path, text.encode())], mirrored)
    assert [each.percent for each in results[:2]] == [100 if at == owner else None for at in (0, 1)]


def test_a_name_written_the_other_way_round_gives_the_namesake_no_low_mark(mirrored):
    wrong, _ = mark_all([hand_in("Li Wei.txt", mirrored.sheets[1], signed=False)], mirrored)
    assert wrong.points is None
    assert "Only the order of a name's words" in "".join(mark.doubt for mark in wrong.marks)
