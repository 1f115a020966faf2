"""An answer that may be right as it was meant waits for a person. A plainly wrong one does not."""

import pytest

from labeltrace.teaching.homework.hand_ins import HandIn
from labeltrace.teaching.homework.key import read_key
from tests.teaching.homework_tools import CASES, mark_all

PATH, STEPS = "0, 01, 011, 0111", "A 2-3, A 2-4, A 2-5"


@pytest.fixture(scope="module")
def key():
    return read_key((CASES / "one_sheet.json").read_bytes())


@pytest.fixture(scope="module")
def right(key):
    return {n: question.solution() for n, question in enumerate(key.sheets[0].questions, 1)}


def marked(key, answers):
    text = "\n".join(f"Q{number}: {answer}" for number, answer in answers.items())
    return mark_all([HandIn("Ana Ruiz.txt", text.encode())], key)[0]


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        (1, "0 01 011 0111, so the answer is 0111"),
        (1, f"{PATH}. Result: 0111"),
        (5, "A: 2-3, 2-4, 2-5"),
        (5, "A 3 -> 2-3 -> 2-4 -> 2-5"),
    ],
)
def test_an_outcome_after_the_list_and_a_label_said_once_are_read(key, right, number, answer):
    assert marked(key, right | {number: answer}).points == 7


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        (1, f"0111 ({PATH})"),
        (1, f"0111\n{PATH}"),
        (1, "0111, 011, 01, 0"),
        (1, "0111"),
        (1, "0/1, 01/00, 011/010, 0111/0110"),
        (1, "0 ✓, 1, 00, 01 ✓, 010, 011 ✓, 0110, 0111 ✓"),
        (1, "0, 01, 011, 0110 # correction: 0111"),
        (1, "0, 01, 011\nAnswer: 0111"),
        (1, f"{PATH}, 0110\nSo we do not take 0110"),
        (1, f"{PATH}, 0110 (0.1, too low)"),
        (1, f"{PATH}, so the answer is 0110"),
        (1, f"1, 11, 110, 1101\n{PATH}"),
        (1, f"{PATH}; 1, 11, 110, 1101"),
        (5, f"{STEPS}, B 1-2\nis not worth it"),
        (5, f"{STEPS}, B 1-2\nlohnt sich nicht"),
        (5, f"{STEPS}, B 1-2 # too dear"),
        (5, f"{STEPS}, B 1-2 (0.1 < 0.3)"),
        (5, f"{STEPS}, B 1-2 -> stop"),
        (5, f"{STEPS} (B 1-2)"),
        (5, f"{STEPS}\n\nB 1-2"),
        (5, "A 2-3, 1-2, 2-5"),
        (6, "A 2-5, B 1-4 # C 1"),
    ],
)
def test_text_that_is_left_over_or_set_apart_makes_a_flawed_answer_wait(key, right, number, answer):
    result = marked(key, right | {number: answer})
    assert (result.points, result.unread) == (None, [number])


@pytest.mark.parametrize(
    ("number", "answer", "credit"),
    [
        (1, "1, 11, 110, 1101", 0),
        (1, "0110", 0),
        (1, f"{PATH}, 0110", 4 / 5),
        (1, "0\n01\n011\n0111\n0110", 4 / 5),
        (1, "0 -> 01 -> 011 -> 0111 -> 0110", 4 / 5),
        (1, "0 (0.6), 01 (g = 0.36), 010 (0.1), 0100 (0.05)", 2 / 4),
        (1, "[(), (0,), (0, 1), (0, 1, 0), (0, 1, 0, 0)]", 2 / 4),
        (1, "0, 01, 011, 0110, so the answer is 0110", 3 / 4),
        (4, PATH, 1 / 5),
        (5, f"{STEPS}, B 1-2", 3 / 4),
        (5, "A 2-3\nA 2-4\nA 2-5\nB 1-2\nThen it stops.", 3 / 4),
        (7, "root=0.4, 0=0.5\n\nThanks,\nAna", 0),
    ],
)
def test_a_plainly_wrong_answer_is_marked(key, right, number, answer, credit):
    assert marked(key, right | {number: answer}).points == pytest.approx(6 + credit)


@pytest.mark.parametrize("shift", [-1, 1])
def test_answers_that_are_counted_from_another_number_wait(key, right, shift):
    result = marked(key, {number + shift: answer for number, answer in right.items()})
    assert result.unread == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize("slip", ["", ", 1"])
def test_swapped_answers_wait_and_another_wrong_one_does_not(key, right, slip):
    result = marked(key, right | {1: "1", 3: right[4] + slip, 4: right[3] + slip})
    assert (result.unread, result.marks[0].credit) == ([3, 4], 0)
    assert "mixed up" in result.marks[2].doubt


def test_answers_that_move_up_after_a_skipped_question_wait(key, right):
    assert marked(key, {1: right[1], 2: right[3], 3: right[4]}).unread == [2, 3, 4]


@pytest.mark.parametrize(
    "layout",
    [
        "Please note: my first answer is wrong, it should be {right}\n{sheet}",
        "{sheet}\n# correction for the first question: {right}",
        "{sheet}\nEDIT: first one is {right}",
    ],
)
def test_a_correction_anywhere_in_the_file_makes_a_wrong_answer_wait(key, right, layout):
    sheet = "\n".join(f"Q{n}: {text}" for n, text in (right | {1: "1, 11, 111, 1111"}).items())
    text = layout.format(sheet=sheet, right=PATH)
    assert 1 in mark_all([HandIn("Ana Ruiz.txt", text.encode())], key)[0].unread


@pytest.mark.parametrize("order", [1, -1])
def test_of_answers_spread_over_files_the_fuller_file_counts(key, right, order):
    lines = [f"Q{number}: {answer}" for number, answer in right.items()]
    parts = {"Ana Ruiz 1.txt": lines[:6], "Ana Ruiz 2.txt": lines[6:]}
    files = [HandIn(name, "\n".join(own).encode()) for name, own in parts.items()]
    assert mark_all(files[::order], key)[0].unread == [7]
