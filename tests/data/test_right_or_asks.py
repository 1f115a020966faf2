"""A file is read right, or the reader asks, and each of its answers settles the question."""

# ruff: noqa: RUF001

import json
import pickle
import shlex
import warnings

import numpy as np
import openpyxl
import pandas as pd
import pytest

from labeltrace import AmbiguousInputError, InputError, load_dataset
from tests.data.test_cases import CASES, column_of, labels_of, predictions
from tests.data.test_commands import run

N = 60
RNG = np.random.default_rng(0)
AGES, HOURS = RNG.integers(18, 70, N), RNG.uniform(0, 10, N).round(1)
Q1, Q2 = RNG.integers(1, 6, (2, N))
A, B, C = RNG.integers(0, 2, (3, N))
FIVE = (1, 2, 3, 4, 5)
AGREE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
OFTEN = ["Never", "Rarely", "Sometimes", "Often", "Always"]


@pytest.fixture(autouse=True)
def quiet():
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Rows that lack a label")
        yield


@pytest.fixture
def save(tmp_path):
    def saved(name="table.csv", tail="", **columns):
        text = pd.DataFrame({"age": AGES, "hours": HOURS} | columns).to_csv(index=False)
        (tmp_path / name).write_text(text + tail, encoding="utf-8")
        return tmp_path / name

    return saved


def answered(path, labels, about, **options):
    """The data after the first answer. The question must name `about`, and no answer may bring it
    back, whether it is given to the library or as the flags that the command prints."""
    with pytest.raises(AmbiguousInputError, match=about) as asked:
        load_dataset(path, labels, **options)
    error = pickle.loads(pickle.dumps(asked.value))
    results = [load_dataset(path, labels, **each.added_to(options)) for each in error.answers]
    command = ["inspect", path, "--labels", labels, *(f"--{k}={v}" for k, v in options.items())]
    lines = run(*command).stderr.splitlines()[1:]
    for line, data in zip(lines, results, strict=True):
        printed = json.loads(run(*command, *shlex.split(line.split(": add ")[1]), "--json").stdout)
        assert (printed["rows"], printed["features"]) == data.X.shape
        assert tuple(printed["labels"]) == data.label_names
    return results[0]


def right_of_50(*options):
    name, *flags = options
    found = predictions(CASES / f"{name}.csv", CASES / f"{name}_new.csv", "--labels=a,b", *flags)
    weights = pd.read_csv(CASES / f"{name}_new.csv").weight.astype(str).str.removesuffix(" kg")
    return (np.array(found["a"]) == (weights.astype(float) > 70)).sum()


def test_a_stray_quote_swallows_no_row(load):
    assert len(load_dataset(CASES / "quote_two_starts.tsv", "tags", text="text").Y) == 30
    rows = [f"word {at} here,{at % 2}" for at in range(12)]
    for first in (0, 5, 11):
        text = "\n".join(["text,a", *rows[:first], f'"{rows[first]}', *rows[first + 1 :]])
        assert load(text, "a", text="text").Y.ravel().tolist() == [0, 1] * 6
    real = 'text,a\n"two\nlines",1\n5" disk,0\n"three, yes\n\nlines",1\n'
    assert load(real, "a", text="text").texts["text"] == [
        "two\nlines",
        '5" disk',
        "three, yes\n\nlines",
    ]


def test_quotes_that_pair_up_across_rows_are_a_question(tmp_path):
    rows = [f"word {at}\t{at % 2}" for at in range(12)]
    rows[2], rows[6] = '"so it began\t0', 'a disk of 5"\t0'
    (tmp_path / "d.tsv").write_text("\n".join(["text\ta", *rows]))
    assert len(answered(tmp_path / "d.tsv", "a", "Lines 4 to 8", text="text").Y) == 12


@pytest.mark.parametrize(
    "name", ["codes_98_99.csv", "codes_8_9.csv", "mean_sd.csv", "numbered_na.csv"]
)
def test_a_code_or_a_summary_is_no_grade(name):
    if name.startswith("codes"):
        assert answered(CASES / name, "q1,q2", 'Column "q1" has 9?8 in row 3').grades == FIVE
    elif name == "mean_sd.csv":
        data = load_dataset(CASES / name, "q1,q2")
        assert (len(data.Y), data.grades) == (30, FIVE)
        assert '"Mean", "SD"' in data.notes[0]
    else:
        assert [grade[4:] for grade in load_dataset(CASES / name, "q1,q2").grades] == OFTEN


def test_unlabelled_rows_are_no_grade():
    data = answered(CASES / "unlabelled_minus1.csv", "q1,q2", "-1 in row 5")
    assert (data.Y.shape, data.grades) == ((50, 2), None)


@pytest.mark.parametrize(
    "codes", [[7], [9], [7, 8, 9], [97, 98, 99], [-1], [-9, -8], [-99, 999], [2.87]]
)
def test_any_value_apart_from_the_scale_is_a_question(save, codes):
    q1 = np.array([*codes, *codes, *Q1[2 * len(codes) :]])
    options = {}
    for _ in range(2):  # a code at each end takes two answers
        try:
            load_dataset(save(q1=q1, q2=Q2), "q1,q2", **options)
        except AmbiguousInputError as error:
            options = error.answers[0].added_to(options)
    data = load_dataset(save(q1=q1, q2=Q2), "q1,q2", **options)
    assert (data.grades, len(data.Y), np.isnan(data.X).any()) == (FIVE, N - 2 * len(codes), False)


@pytest.mark.parametrize(
    ("given", "grades"),
    [
        ([1, 2, 4, 5], FIVE),
        ([1, 3, 4, 5], FIVE),
        ([1, 2, 3, 5], FIVE),
        ([0, 3, 5, 6, 7, 8, 10], tuple(range(11))),
        ([-2, -1, 0, 1, 2], (-2, -1, 0, 1, 2)),
        ([-50, -25, 0, 25, 50], (-50, -25, 0, 25, 50)),
        ([0, 25, 50, 100], (0, 25, 50, 75, 100)),
        ([1, 1.5, 2, 2.5], (1, 1.5, 2, 2.5)),
        (AGREE[:3] + AGREE[4:], tuple(AGREE)),
        (AGREE[:2] + AGREE[3:], tuple(AGREE[:2] + AGREE[3:])),
        (
            ["Very unlikely", "Neutral", "Likely", "Very likely"],
            ("Very unlikely", "Unlikely", "Neutral", "Likely", "Very likely"),
        ),
        (
            ["1 - Bad", "2 - Poor", "4 - Good", "5 - Top"],
            ("1 - Bad", "2 - Poor", "3", "4 - Good", "5 - Top"),
        ),
        (["0", "1", "2", "3+"], (0, 1, 2, 3)),
    ],
)
def test_a_scale_is_whole_and_is_no_question(save, given, grades):
    assert load_dataset(save(q=np.resize(given, N)), "q").grades == grades


@pytest.mark.parametrize(
    ("given", "about", "grades"),
    [
        ([*AGREE, "Never tried it"], "Never tried it", AGREE),
        (
            [*map("{} - {}".format, FIVE, OFTEN), "6 - Other"],
            "6 - Other",
            [*map("{} - {}".format, FIVE, OFTEN)],
        ),
        (
            ["1 = Bad", "2 = So-so", "3 = Top", "9 = Skipped"],
            "9 = Skipped",
            ["1 = Bad", "2 = So-so", "3 = Top"],
        ),
        (
            ["0 - Absent", *map("{} - {}".format, FIVE, OFTEN)],
            "0 - Absent",
            [*map("{} - {}".format, FIVE, OFTEN)],
        ),
        (OFTEN[:1] + OFTEN[2:], "Rarely", OFTEN),
    ],
)
def test_a_word_apart_from_the_scale_is_a_question(save, given, about, grades):
    assert list(answered(save(q=np.resize(given, N)), "q", about).grades) == grades


def test_the_usual_wordings_of_agreement_are_five_grades():
    assert list(load_dataset(CASES / "unused_word_grade.csv", "q1,q2").grades) == AGREE
    assert load_dataset(CASES / "neither_or.csv", "q1,q2").grades[2] == "Neither agree or disagree"
    data = load_dataset(CASES / "cant_choose.csv", "q1,q2")
    assert (len(data.grades), "Can't choose" in data.notes[0]) == (5, True)


@pytest.mark.parametrize("summaries", [["mean"], ["sum"], ["mean", "std"], ["min", "max", "mean"]])
@pytest.mark.parametrize("caption", ["", "Ergebnis"])
def test_summaries_under_any_caption_are_a_question(save, summaries, caption):
    table = pd.DataFrame({"age": AGES, "hours": HOURS, "q1": Q1, "q2": Q2})
    tail = table.agg(summaries).round(2).assign(who=caption).to_csv(index=False, header=False)
    data = answered_footer(save(tail=tail, q1=Q1, q2=Q2, who=[f"P{at}" for at in range(N)]))
    assert (len(data.Y), data.grades) == (N, FIVE)


def answered_footer(path):
    with pytest.raises(AmbiguousInputError, match="Row 61") as asked:
        load_dataset(path, "q1,q2")
    return load_dataset(path, "q1,q2", **asked.value.answers[0].added_to({}))


def test_ordinary_tables_raise_no_question(tmp_path):
    for seed in range(60):
        rng, n = np.random.default_rng(seed), 20 + seed
        columns = {"age": rng.integers(18, 70, n), "hours": rng.uniform(0, 9, n).round(1)}
        columns |= {"town": rng.choice(list("ABCDE"), n), "member": rng.integers(0, 2, n)}
        columns |= {name: rng.integers(*((1, 6) if seed % 2 else (0, 2)), n) for name in ("p", "q")}
        pd.DataFrame(columns).to_csv(tmp_path / "d.csv", index=False)
        data = load_dataset(tmp_path / "d.csv", "p,q")
        assert (len(data.Y), data.notes) == (n, ())


def test_every_skipped_line_is_named(load):
    data = load("Survey\nMay\nx,a\ncm,y/n\n1.5,0\nNA,NA\n2.5,1\nTotal,1\n", "a", skip=[4])
    assert data.notes == (
        'Skipped above the table: "Survey", "May".',
        "Skipped rows: 4.",
        'Skipped under the table: the rows that start with "Total".',
        "Rows with no value were left out: 1.",
    )


def test_a_summary_of_the_labels_is_no_feature():
    data = answered(CASES / "summary_and_split.csv", "travel/Bus..travel/Tram", '"travel"')
    assert data.feature_names == ("age", "km")


@pytest.mark.parametrize(
    "leak",
    [
        A + B + C,
        (A + B + C) / 3,
        1 - B,
        A + 2 * B + 4 * C,
        np.where(A, "yes", "no"),
        np.where(A, "heavy", "light"),
        np.where(np.arange(N) % 9, 7.0 - 2 * A, np.nan),
        (A + B + C) ** 2,
        [f"k{a}{b}{c}" for a, b, c in zip(A, B, C, strict=True)],
    ],
    ids=["count", "share", "opposite", "bits", "copy", "words", "gaps", "square", "code"],
)
def test_any_restatement_of_the_labels_is_a_question(save, leak):
    data = answered(save(own=leak, a=A, b=B, c=C), "a,b,c", '"own"')
    assert data.feature_names == ("age", "hours")


def test_tick_boxes_beside_their_tags_and_words_beside_their_grades_are_questions(save):
    tags = [";".join(["bus"] * a + ["car"] * b) for a, b in zip(A, B, strict=True)]
    assert answered(save(tags=tags, by_bus=A, by_car=B), "tags", "by_bus").X.shape[1] == 2
    assert (
        answered(save(said=np.array(AGREE)[Q1 - 1], q1=Q1, q2=Q2), "q1,q2", "said").X.shape[1] == 2
    )


@pytest.mark.parametrize("leak", [6 - Q1, Q1 > 3, [f"{10 * total}%" for total in Q1 + Q2]])
def test_what_follows_from_grades_is_a_question(save, leak):
    assert answered(save(own=leak, q1=Q1, q2=Q2), "q1,q2", '"own"').X.shape[1] == 2


def test_a_file_that_declares_its_labels_is_checked_for_a_copy(tmp_path):
    head = "@relation 'r: -C 1'\n@attribute a {0,1}\n@attribute own numeric\n@data\n"
    (tmp_path / "d.arff").write_text(head + "".join(f"{a},{3 * a}\n" for a in A))
    with pytest.raises(AmbiguousInputError, match='read off "own"'):
        load_dataset(tmp_path / "d.arff")


def test_a_random_key_is_a_question_and_an_amount_that_tells_is_not(save):
    numbers = np.random.default_rng(1).integers(7 * 10**9, 8 * 10**9, N)
    assert list(answered(save(own=numbers, a=A), "a", "an id").row_names) == ["own"]
    assert load_dataset(save(Phone=numbers, a=A), "a").X.shape[1] == 2
    assert load_dataset(save(own=numbers, a=numbers > 7.5e9), "a").X.shape[1] == 3


@pytest.mark.parametrize(("code", "least"), [(0, 150), (-1, 0), (0, 0), (88, -10)])
def test_a_repeated_code_that_stands_apart_is_a_question(save, code, least):
    is_code = np.arange(N) % 12 == 0
    data = answered(save(own=np.where(is_code, code, AGES + least), a=A), "a", "5 rows in all")
    assert (np.isnan(data.X[:, 2]) == is_code).all()


def test_durations_are_seconds(save):
    cells = [f"{age // 60}:{age % 60:02}:20" if age > 59 else f"{age}:20" for age in AGES]
    train = save(own=cells, a=A)
    assert (load_dataset(train, "a").X[:, 2] == 60 * AGES + 20).all()
    assert (
        "must be in h:mm:ss" in run("predict", train, save("b.csv", own=AGES), "--labels=a").stderr
    )


@pytest.mark.parametrize("old", ["{}%", "{}", "0.{}"])
def test_a_per_cent_sign_in_one_file_alone_changes_no_prediction(save, old):
    def written(name, form):
        return save(name, own=[form.format(share) for share in 88 - AGES[::-1]], a=AGES[::-1] > 40)

    train = written("a.csv", old)
    expected = predictions(train, train, "--labels=a")
    for new in ["{}", "0.{}"] if "%" in old else ["{}%"]:
        assert predictions(train, written("b.csv", new), "--labels=a") == expected


def test_a_footer_is_called_what_it_is(save):
    table = pd.DataFrame({"age": AGES, "hours": HOURS, "q1": Q1, "q2": Q2})
    tail = table.agg(["min", "max", "mean"]).round(2).to_csv(index=False, header=False)
    with pytest.raises(AmbiguousInputError, match="hold the minima"):
        load_dataset(save(tail=tail, q1=Q1, q2=Q2), "q1,q2")


def test_a_stray_value_spoils_no_model(save):
    assert np.isnan(load_dataset(CASES / "one_stray.csv", "a,b").X).sum() == 1
    assert right_of_50("one_stray") >= 47
    assert load_dataset(CASES / "one_stray.csv", "a,b", keep=["weight"]).X.max() == 999_999
    data = answered(save(own=[7_100, *AGES[1:]], a=A), "a", '"own" has 7100 in row 1')
    assert np.argwhere(np.isnan(data.X)).tolist() == [[0, 2]]


def test_amounts_in_one_unit_are_numbers(save, tmp_path):
    assert right_of_50("kilograms") >= 47
    assert load_dataset(CASES / "five_plus.csv", "a,b").X[-1].tolist() == [61, 5]
    for unit in ("kg", " km/h", " °C", " years", " m²", " m2"):
        assert (
            load_dataset(save(own=[f"{age}{unit}" for age in AGES], a=A), "a").X[:, 2].tolist()
            == AGES.tolist()
        )
    (tmp_path / "new.csv").write_text("weight,z\n150 lb,0\n")
    refused = run("predict", CASES / "kilograms.csv", tmp_path / "new.csv", "--labels=a,b")
    assert 'is in "lb", but in training it was in "kg"' in refused.stderr


@pytest.mark.parametrize(
    "forms", [("{} kg", "{} lb"), ("${}", "€{}"), ("{}", "{}k"), ("{}", "{}%")]
)
def test_amounts_in_several_units_are_a_question(save, forms):
    cells = [forms[at % 7 == 3].format(age) for at, age in enumerate(AGES)]
    with pytest.raises(AmbiguousInputError, match=r'"own": Row 4 .* one unit'):
        load_dataset(save(own=cells, a=A), "a")


def test_a_stray_word_is_a_question_and_padded_codes_are_categories(save):
    data = answered(save(own=["unknown", *AGES[1:]], a=A), "a", 'Row 1 has "unknown"')
    assert np.isnan(data.X[:, 2]).tolist() == [True] + [False] * (N - 1)
    assert (
        load_dataset(save(zip=np.resize(["02134", "10115", "80331"], N), a=A), "a").feature_names[2]
        == "zip = 02134"
    )


def test_a_key_names_the_rows_and_is_no_feature(save):
    files = CASES / "invoices.csv", CASES / "invoices_new.csv"
    assert load_dataset(files[0], "large,bulk").feature_names == ("amount", "items")
    assert predictions(*files, "--labels=large,bulk")["Invoice number"][:2] == ("10061", "10062")
    keys = {"Beleg": RNG.permutation(N) * 2 + 70_000, "Participant": np.arange(N) + 101}
    keys["Order"] = np.cumsum(RNG.integers(1, 20, N)) + 500_000
    keys["Customer no."] = keys["OrderNo"] = RNG.choice(10**6, N, replace=False)
    for name, cells in keys.items():
        data = load_dataset(save(a=A, **{name: cells}), "a")
        assert (data.feature_names, list(data.row_names)) == (("age", "hours"), [name])
    assert load_dataset(save(a=A, year=np.arange(N) + 1960), "a").X.shape[1] == 3


def test_text_without_spaces_is_learnt():
    found = predictions(
        CASES / "zh_text.csv", CASES / "zh_text_new.csv", "--labels=tags", "--text=text"
    )
    for tag, phrase in {"包装": "包装破损", "物流": "快递太慢", "客服": "客服态度"}.items():
        assert found[tag] == tuple(int(phrase in text) for text in found["text"])
    proposed = json.loads(run("inspect", CASES / "zh_text.csv", "--json").stdout)
    assert (proposed["proposed_labels"], proposed["proposed_text"]) == (["tags"], ["text"])


def test_no_word_is_cut_at_a_combining_mark(load):
    words = ["مُحَمَّد", "שָׁלוֹם", "खाना", "ẹ̀kọ́", "می\u200cروم"]
    data = load(column_of([" ".join(words), "อร่อย wifi"]), "a", text="t", ignore=["x"])
    assert {*words, "wifi", "อร"} <= {name[3:] for name in data.feature_names}


def test_another_encoding_is_detected():
    data = load_dataset(CASES / "zh_gbk.csv", "tags", text="text")
    assert set(data.label_names) == {"客服", "物流", "包装"}


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1252", ["Málaga", "A Coruña"]),
        ("cp1252", ["Tromsø", "Bodø"]),
        ("cp1252", ["größer", "kleiner"]),
        ("cp1252", ["£ high", "€ low"]),
        ("cp1251", ["Москва", "Казань"]),
        ("cp1250", ["Łukasz Wałęsa", "Zośka"]),
        ("cp932", ["山田太郎", "さくらの花です"]),
        ("cp949", ["서울", "부산"]),
    ],
)
def test_short_files_are_decoded(load, encoding, words):
    data = load(column_of(words * 3).encode(encoding), "a")
    assert data.feature_names[1:] == tuple(f"t = {word}" for word in words)


def test_a_doubtful_encoding_is_a_question(load, tmp_path):
    content = column_of(["Şükrü Yılmaz", "Çağla"]).encode("cp1254")
    with pytest.raises(AmbiguousInputError, match="encoding") as asked:
        load(content, "a")
    (right,) = (answer for answer in asked.value.answers if "Şükrü Yılmaz" in answer.text)
    assert load(content, "a", **right.added_to({})).feature_names[2] == "t = Çağla"
    with pytest.raises(InputError, match="not UTF-8 text"):
        load(content, "a", encoding="utf-8")
    assert "add --encoding cp1254" in run("inspect", tmp_path / "data.csv").stderr
    assert "Save it as CSV UTF-8" in run("intervals", tmp_path / "data.csv").stderr


@pytest.mark.parametrize("new_encoding", ["cp1254", "utf-8"])
def test_new_rows_are_read_in_the_training_files_encoding(tmp_path, new_encoding):
    (tmp_path / "a.csv").write_bytes(("town;a\n" + "Muş;1\nAğrı;0\n" * 9).encode("cp1254"))
    (tmp_path / "b.csv").write_bytes("town\nAğrı\nMuş\n".encode(new_encoding))
    files = tmp_path / "a.csv", tmp_path / "b.csv"
    assert predictions(*files, "--labels=a", "--encoding=cp1254")["a"] == (0, 1)


def test_the_sheet_of_the_new_rows_is_asked_for(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "both.xlsx"
    book.active.append(["A cover"])
    sheets = {
        "Old": [["x", "a"], *([at - 4.5, int(at > 4)] for at in range(10))],
        "New": [["x"], [3.5], [-3.5]],
    }
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    for flags in ([], ["--sheet=Old"]):
        asked = run("predict", path, path, "--labels=a", *flags)
        assert (asked.exit_code, "add --new-sheet New" in asked.stderr) == (2, True)
        assert predictions(path, path, "--labels=a", "--new-sheet=New", *flags)["a"] == (1, 0)


@pytest.mark.parametrize(
    ("name", "labels", "text", "tags"),
    [
        ("choices_json.csv", "label", "text", {"billing", "delivery", "staff"}),
        ("line_tags.csv", "topics", (), {"bounds", "search", "trees"}),
        ("tag_full_stop.csv", "tags", "comment", {"late", "rude", "broken"}),
        ("two_row_header.csv", "tags", "comment", {"late", "rude", "broken"}),
    ],
)
def test_tags_are_those_that_their_writer_meant(name, labels, text, tags):
    data = load_dataset(CASES / name, labels, text=text)
    assert (set(data.label_names), len(data.Y)) == (tags, 42 if text == "text" else 12)


@pytest.mark.parametrize("mark", ["#", "/", " + ", " and ", "::", " "])
@pytest.mark.parametrize("options", [{}, {"tags": True}])
def test_an_unusual_separator_is_a_question(load, mark, options):
    text = (CASES / "hash_tags.csv").read_text().replace("#", mark)
    with pytest.raises(AmbiguousInputError) as asked:
        load(text, "label", text="text", **options)
    data = load(text, "label", text="text", **asked.value.answers[0].added_to(options))
    assert set(data.label_names) == {"billing", "delivery", "staff"}


@pytest.mark.parametrize(
    "cells",
    [
        ['[{"id": 1, "name": "a"}, {"id": 2, "name": "b"}]', '[{"id": 2, "name": "b"}]'],
        ['{"a": true, "b": true}', '{"a": false, "b": true}'],
        ["{'labels': ['a', 'b']}", "{'labels': ['b']}"],
        ["a；b", "b"],
        ["a, b", "B.", "a;b", "a"],
        ["a;b", "b", "None"],
    ],
)
def test_other_ways_to_write_the_same_tags(load, cells):
    data = load(column_of(cells), ["t"])
    assert (sorted(data.label_names), labels_of(data, 0), labels_of(data, 1)) == (
        ["a", "b"],
        {"a", "b"},
        {"b"},
    )


@pytest.mark.parametrize("tick", ["1", "x", "Yes"])
def test_a_box_that_nobody_ticked_is_a_label(load, tick):
    table = pd.read_csv(CASES / "nobody_ticked_mid.csv", dtype=str).replace("1", tick)
    data = load(table.to_csv(index=False), "Bus..Tram")
    assert (data.label_names, len(data.Y)) == (("Bus", "Bike", "Car", "Tram"), 60)
    assert data.Y.sum(axis=0).tolist() == table.iloc[:, 2:].notna().sum().tolist()


def test_a_commented_scenario_gets_the_same_message_from_both_commands():
    messages = [run(name, CASES / "board_comment.json").stderr for name in ("trace", "intervals")]
    assert messages[0] == messages[1]
    assert "remove the comment" in messages[0]


def test_a_huge_cell_is_read_and_too_many_columns_are_refused(load):
    long = "word " * 200_000
    assert load(f'text,a\n"{long}",1\nshort one,0\n', "a", text="text").texts["text"][0] == long
    with pytest.raises(InputError, match="300,000 columns"):
        load(("1," * 299_999 + "0\n") * 3, "a")
    with pytest.raises(InputError, match="99,992 columns, and the limit is 30,000"):
        load(("1," * 99_991 + "0\n") * 3, "a")


def test_a_full_stop_changes_no_grade_and_a_total_takes_no_row_with_it(save, load):
    assert list(load_dataset(save(q=[*np.resize(AGREE, N - 1), "Agree."]), "q").grades) == AGREE
    text = (CASES / "tag_full_stop.csv").read_text() + "Total,42.5,\n"
    assert len(load(text, "tags", text="comment").Y) == 12


def test_predict_keeps_the_zeros_of_an_excel_id_and_asks_about_another_unit(save, tmp_path):
    book, train = openpyxl.Workbook(), save(id=np.arange(N), a=A)
    for row in (["id", "age", "hours"], [8, 30, 0.95]):
        book.active.append(row)
    book.active["A2"].number_format = "000"
    book.save(tmp_path / "new.xlsx")
    assert predictions(train, tmp_path / "new.xlsx", "--labels=a")["id"] == ("008",)
    (new := tmp_path / "new.csv").write_text("age,hours\n30,480\n")
    assert "add --keep hours" in run("predict", train, new, "--labels=a").stderr
    new.write_text("age,hours\n30,999\n30,\n")
    assert len(set(predictions(train, new, "--labels=a")["probability"])) == 1


def test_predict_says_when_the_training_file_settled_a_comma(tmp_path):
    table = pd.DataFrame({"x": HOURS, "own": AGES + 0.25, "y": A})
    table.to_csv(tmp_path / "train.csv", index=False, sep=";", decimal=",")
    (tmp_path / "new.csv").write_text('x,own\n3,"48,500"\n')
    ran = run("predict", tmp_path / "train.csv", tmp_path / "new.csv", "--labels", "y")
    assert "read with a decimal comma" in ran.stderr


def test_a_full_row_above_the_header_is_a_question(tmp_path):
    text = (CASES / "two_row_header.csv").read_text().replace("Values,", "Values,Topics")
    (tmp_path / "d.csv").write_text(text)
    assert len(answered(tmp_path / "d.csv", "tags", "under line 1", text="comment").Y) == 12
