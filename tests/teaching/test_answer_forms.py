"""An answer is marked as it was meant, or it is unread. Every form here is of the frozen sheet."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from labeltrace.teaching.homework.answer_form import fields_of
from labeltrace.teaching.homework.hand_ins import HandIn
from labeltrace.teaching.homework.key import read_key
from labeltrace.teaching.homework.printing import worksheet_files
from labeltrace.teaching.homework.remarks import bare_answer
from labeltrace.teaching.homework.roster import Roster, Student
from labeltrace.teaching.homework.setting import set_worksheets, with_latecomers
from tests.teaching.homework_tools import CASES, KEY_FILE, mark_all, run, solved

KEY = read_key(KEY_FILE.read_bytes())
SHEET = KEY.sheets[0]
ORDER, STEPS, BEST, TREE = RIGHT = [question.solution() for question in SHEET.questions]
HAND_INS = sorted((CASES / "hand_ins").iterdir())


def marked(text):
    return mark_all([HandIn("Student A.txt", text.encode())], KEY)[0]


def credits(text):
    return [mark.credit for mark in marked(text).marks]


def with_answer(number, answer):
    lines = [f"Q{n}: {answer if n == number else right}" for n, right in enumerate(RIGHT, 1)]
    return "\n".join(["Sheet: 5F4CWB", *lines])


@pytest.mark.parametrize("path", HAND_INS, ids=lambda path: path.name)
def test_each_case_earns_full_marks_and_with_mistakes_just_what_is_due(path, tmp_path):
    printed = run("check", path, "--key", KEY_FILE, "--out", tmp_path / "g.csv", "--json").stdout
    (result,) = json.loads(printed)["results"]
    assert (result["points"], result["out_of"], result["unread"]) == (4, 4, [])
    wrong = path.read_text().replace("011", "010").replace("C 3", "C 5").replace("0.85", "0.6")
    assert credits(wrong) == pytest.approx([4 / 6, 1, 2 / 3, 0])


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        (1, f"{SHEET.questions[0].text}\n{ORDER}"),
        (1, f"The order is {ORDER}."),
        (1, f"What does a beam of 2 explore?\n{ORDER} ✓"),
        (1, f"(beam width 2) {ORDER}"),
        (1, f"Beam search with width 2: {ORDER}"),
        (1, f"beam:2: root -> {ORDER.replace(',', ' ->')}"),
        (1, f"Die Reihenfolge ist {ORDER}"),
        (1, f"**{ORDER}** (I think)"),
        (1, f"```\n{ORDER}\n```"),
        (1, f"{ORDER}  # 0.55 * 0.6 = 0.33"),
        (1, f"{ORDER}\nSo the answer is 011 (0.236)."),
        (1, f"{ORDER}\nAnswer: 011"),
        (1, r"$1 \to 0 \to 01 \to 11 \to 011 \to 110$"),
        (1, "\n1. 1\n2. 0\n3. 01\n4. 11\n5. 011\n6. 110"),
        (1, "1) 1 2) 0 3) 01 4) 11 5) 011 6) 110"),
        (1, "#1 1, #2 0, #3 01, #4 11, #5 011, #6 110"),
        (1, "\n- 1\n- 0\n- 01\n- 11\n- 011\n- 110"),
        (1, "Level 1: 1, 0; level 2: 01, 11; level 3: 011, 110"),
        (1, "(1, 0), (01, 11), (011, 110)"),
        (1, "1, 0, (0,1), (1,1), (0,1,1), (1,1,0)"),
        (1, "1 (55%), 0 (45 %), 01 (34%), 11 (33%), 011 (24%), 110 (18%)"),
        (1, "1 (0,55), 0 (0,45), 01 (0,3), 11 (0,3), 011 (0,2), 110 (0,1)"),
        (1, "1 g=0.55; 0 g=.45; 01 g=0,34; 11 0.33; 011: 0.24; 110 [0.33*0.55=0.18]"),
        (1, "node 1, then node 0, next 01, 11, 011 and finally 110"),
        (2, "Step 1: B 1-2\nStep 2: A 1-2\nStep 3: A 1-3\nThen it stops."),
        (2, "\n• B: 1–2\n• A: 1–2\n• A: 1–3"),
        (2, "B1-2 A1-2 A1-3"),
        (2, "widen B to 1-2 (+0.25), then widen A to 1-2 (gain 0,2), then A to 1-3"),
        (2, "B 1,2; A 1,2; A 1,2,3"),
        (2, "B\n1-2\nA\n1-2\nA\n1-3"),
        (3, "A = [1,2,3], B = [1, 2, 3, 4], C = [3]"),
        (3, "A: 1-3\nB: 1-4\nC: 3\nExpected F = 0.41"),
        (3, "Label A: grades 1 to 3, label B: grades 1 to 4, label C: grade 3"),
        (3, f"{BEST}, F = 0,41\n\nKind regards,\nA student"),
        (3, "A - 1-3, B - 1-4, C - 3"),
        (4, f"{SHEET.questions[3].text}\n{TREE}"),
        (4, f"{SHEET.questions[3].text}\nAnswer: {TREE}"),
        (4, re.sub(r"=([\d.]+)", r" (\1)", TREE)),
        (4, TREE.replace(".", ",").replace(", ", "; ")),
        (4, TREE.replace(", ", "\n").replace("=", ": ")),
        (4, TREE.replace(", ", "\n").replace("=", "\t")),
        (4, re.sub(r"(\w+)=", r"P(\1) = ", TREE)),
        (4, re.sub(r"(\w+)=", r"P(1|\1)=", TREE)),
        (4, f"My tree: {TREE}\nBecause 11 is lost early, 111 is missed."),
    ],
)
def test_a_right_answer_in_another_form_is_right(number, answer):
    assert credits(with_answer(number, answer)) == [1] * 4


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        (1, "see the photo"),
        (1, "I do not know"),
        (1, "1, O, O1, 11, O11, 11O"),
        (1, "100111011110"),
        (1, f"{ORDER} => 011"),
        (1, "1; 0; 0,1; 1,1; 0,1,1; 1,1,0"),
        (1, "1, 0, 1, 11, 11, 110"),
        (1, "1, 0, 01, 11, (10), (00), 011, 110"),
        (1, "1, 0, 01, 11\nleft behind\n00, 10\nlast\n011, 110"),
        (3, "A [1,4), B [1,5), C [3,4)"),
        (1, "A=1, A=0, then B"),
        (1, "1, 0, 01, ..."),
        (1, "1, 0, 01 (continued on paper)"),
        (1, f"{ORDER}, 10 (podado)"),
        (1, f"not {ORDER}"),
        (1, f"{ORDER} or 1, 0, 11"),
        (1, f"{ORDER}\nCorrection: 1, 0, 11"),
        (1, f"1, 0, 11\nFinal answer: {ORDER}"),
        (1, f"1, 0, 11\nQ1: {ORDER}"),
        (1, f"1 # {ORDER}"),
        (1, "node 1: 0.55, node 0: 0.45"),
        (2, "B, A, A"),
        (2, "B 2, A 2, A 3"),
        (2, "B 1 -> 1-2, A 1 -> 1-2, A 1-2 -> 1-3"),
        (3, "A 1,3, B 1,4, C 3"),
        (3, "A 0-2, B 0-3, C 2"),
        (3, "A one to three, B one to four, C three"),
        (4, "root=55, 0=60, 1=45, 00=55, 01=60, 10=55, 11=85"),
        (4, "0.55 0.6 0.55 0.6 0.45 0.55 0.85"),
        (4, "root=0.55, 0=0.6, 1=0.45, the others 0.55, 11=0.85"),
    ],
)
def test_what_is_not_understood_is_unread_and_leaves_no_points(number, answer):
    result = marked(with_answer(number, answer))
    assert (result.points, result.unread) == (None, [number])
    assert result.marks[number - 1].answer.startswith(answer.partition("\n")[0])


@pytest.mark.parametrize(
    ("number", "answer", "credit"),
    [
        (1, "", 0),
        (1, "?", 0),
        (1, "The order is 1, 0, 11", 2 / 6),
        (1, "1, 0, 01\n(I was not sure)", 3 / 6),
        (2, "B 1-2, then it stops", 1 / 3),
        (2, "none", 0),
        (3, "A 1-3, B 1-4", 2 / 3),
        (4, "root=0.55, 0=0.6", 0),
    ],
)
def test_a_wrong_answer_that_is_understood_is_wrong(number, answer, credit):
    assert marked(with_answer(number, answer)).points == pytest.approx(3 + credit)


@pytest.mark.parametrize(
    "text",
    [
        solved(SHEET).replace("\n", " "),
        solved(SHEET).replace("Q", "Aufgabe "),
        solved(SHEET).replace("\nQ", "\n[Q").replace(": ", "] "),
        solved(SHEET).replace("\n", "<br>"),
        solved(SHEET) + "\nQuestion 2 was the hardest.",
        f"<ol>{''.join(f'<li><p>{answer}</p></li>' for answer in RIGHT)}</ol>",
        f"<p>{solved(SHEET)}</p>".replace("Q1:", "Q1: <del>0, 1</del>").replace(" 0,", "&nbsp;0,"),
        f"1) {ORDER}\n2)\n1. B 1-2\n2. A 1-2\n3. A 1-3\n3) {BEST}\n4) {TREE}",
        "\n".join(f"Q{n}. {q.text}" for n, q in enumerate(SHEET.questions, 1))
        + f"\n{solved(SHEET)}",
    ],
    ids=range(9),
)
def test_answers_are_found_under_any_usual_heading(text):
    assert credits(text) == [1] * 4


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        (solved(SHEET).replace("Q2", "Q9"), [2]),
        (solved(SHEET).replace("Q1: ", ""), [1]),
        (solved(SHEET).replace("Q2", "Zadanie 2"), [1, 2]),
        (f"1. {ORDER}\n2.\n1. B 1-2\n2. A 1-2\n3. A 1-3\n3. {BEST}\n4. {TREE}", [2, 3]),
        ("\n".join(RIGHT), [1, 2, 3, 4]),
        ("%PDF-1.7", [1, 2, 3, 4]),
        (worksheet_files(KEY)["sheets/student-a-5F4CWB.html"], [1, 2, 3, 4]),
        (f"Q1: {ORDER}", []),
    ],
    ids=range(8),
)
def test_an_answer_that_cannot_be_found_is_unread_only_if_it_may_be_there(text, unread):
    assert marked(text).unread == unread


@pytest.mark.parametrize(
    ("number", "typed"),
    [
        *((1, text) for text in ("0 -> 1 -> 11", "0→1→11", "[0, 1, 11]", "root, 0, 1", "0-1-11")),
        *((2, text) for text in ("B: 1 to 2 -> A 1..2", "B 2-1; a=1,2", "B {1, 2} then A 1-2")),
        *((3, text) for text in ("5-5", "3 to 5", "5-3", "[2, 4]", "2,3,4", "{2,3}")),
        *((4, text) for text in ("45%", "9/20", "0,45", ".45")),
    ],
)
def test_the_sheets_fields_accept_what_marking_reads(number, typed):
    fields = fields_of(SHEET)[number - 1]
    assert re.fullmatch(fields[-1].pattern, typed)
    answer = ", ".join(field.prefix + (field.fixed or typed) for field in fields)
    assert marked(with_answer(number, answer)).unread == []


def test_whatever_the_sheets_fields_accept_is_read():
    random = Random(0)
    pieces = ["0", "1", "01", "3", "0.", "0,", ".5", ",", ", ", " ", ";", "A1-2", "b 2 - 5", "2-4"]
    pieces += [
        "->",
        "-",
        "root",
        "[",
        "]",
        "(",
        ")",
        "%",
        " to ",
        "2",
        "A: ",
        "{2,3}",
        "then ",
        ".",
    ]
    tries = sorted({"".join(random.choices(pieces, k=random.randint(1, 5))) for _ in range(60_000)})
    questions = fields_of(SHEET)
    accepted = {
        field: [field.fixed]
        if field.fixed
        else list(filter(re.compile(field.pattern).fullmatch, tries))
        for fields in questions
        for field in fields
    }
    for _ in range(300):
        answers = [
            ", ".join(field.prefix + random.choice(accepted[field]) for field in fields)
            for fields in questions
        ]
        text = "\n".join(f"Q{number}: {answer}" for number, answer in enumerate(answers, 1))
        assert marked(f"Sheet: {SHEET.code}\n{text}").unread == [], text


@pytest.mark.parametrize("name", ["cut-off search", "ε-A"])
def test_a_question_copied_from_a_sheet_of_any_release_is_no_part_of_the_answer(name):
    question = replace(SHEET.questions[0], method="epsilon:0.15")
    copied = f"List the nodes that {name} with ε = 0.15 explores after the root, in order."
    assert bare_answer(f"{copied}\n0, 01, 011", question) == bare_answer("0, 01, 011", question)


def test_a_sheet_explains_its_counterexample_and_offers_its_button_first():
    page = worksheet_files(KEY)["sheets/student-a-5F4CWB.html"]
    fork = SHEET.construction.given[-1]
    assert f"from node {fork}, yes has {SHEET.construction.example[fork]:g} and no has" in page
    assert page.index("Save my answers") < page.index("One plain text file")


@pytest.mark.parametrize("intervals", [False, True])
def test_the_counterexample_can_be_left_out_for_latecomers_too(intervals):
    ana = Student("Ana", "")
    key = set_worksheets([ana], "1", ["greedy"], 3, intervals=intervals, counterexample=False)
    key = with_latecomers(key, Roster(rows=(("Ana",), ("Ben",)), name_columns=(0,)))
    assert [len(sheet.questions) for sheet in key.sheets] == [3 if intervals else 1] * 2
    assert "Breaking a search" not in worksheet_files(key)["all-sheets.html"]
