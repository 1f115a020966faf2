"""Files that people really bring, and others of the same kinds."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from sklearn.datasets import dump_svmlight_file

from labeltrace import InputError, load_dataset
from labeltrace.base.files import decode_text
from labeltrace.base.numbers import read_number
from labeltrace.data import limits
from labeltrace.data.columns.proposals import proposed_labels
from labeltrace.data.formats.reading import read_files, read_source
from labeltrace.data.formats.unpacking import File
from tests.data.test_commands import run
from tests.data.test_tables import workbook

CASES = Path(__file__).parent / "cases"
QUESTIONS = ["The pace suited me", "The notes were clear"]
AGREEMENT = (
    "Strongly disagree",
    "Disagree",
    "Neither agree nor disagree",
    "Agree",
    "Strongly agree",
)


def case(name, labels=None, **options):
    return load_dataset(CASES / name, labels, **options)


def labels_of(data, row):
    return {name for name, value in zip(data.label_names, data.Y[row], strict=True) if value}


def column_of(cells, separator=","):
    """A table in which `t` has these cells."""
    quoted = (cell.replace('"', '""') for cell in cells)
    rows = [f'{at}.5{separator}"{cell}"{separator}{at % 2}' for at, cell in enumerate(quoted)]
    return "\n".join([separator.join("xta"), *rows, ""])


def predictions(*arguments):
    printed = json.loads(run("predict", *arguments, "--json").stdout)
    return dict(zip(printed["columns"], zip(*printed["rows"], strict=True), strict=True))


def test_a_third_answer_and_bands_are_categories():
    assert case("yes_no_partly.csv", "a,b").feature_names[1:] == tuple(
        f"automated = {word}" for word in ("Yes", "No", "Partially")
    )
    assert case("income_bands.csv", "a,b").feature_names[1:] == (
        "income = $0 to $9,999",
        "income = $10,000 to $24,999",
        "income = $25,000 to $49,999",
    )


def test_negatives_in_brackets_are_numbers():
    data = case("negatives_in_brackets.csv", "a,b")
    assert data.X[:4, 0].tolist() == [12.5, -3.25, 7, -10]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("($1,234.50)", -1234.5),
        ("-$3", -3),
        ("3,75-", -3.75),
        ("1 234,5 €", 1234.5),
        ("1'234.5", 1234.5),
        ("12 %", 0.12),
        ("\uff10\uff0e\uff12", 0.2),
        ("0,250", 0.25),
        ("1.234", 1.234),
        ("1,234", None),
        ("2-", None),
        ("1, 3", None),
    ],
)
def test_a_number_is_the_same_typed_or_in_a_file(text, number):
    table = read_files([File("d", column_of([text, "0"], "\t").replace(".5\t", "\t").encode())])
    in_file = table.values(1)[0] if table.columns[1].kind == "number" else None
    assert read_number(text) == in_file == number


def test_codes_are_tags_when_asked_and_else_a_question():
    data = case("select_all_codes.tsv", "Q3", tags=True)
    assert (sorted(data.label_names), labels_of(data, 0)) == (["1", "2", "3"], {"1", "3"})
    with pytest.raises(InputError, match='"1,3" could be a decimal, or a list'):
        case("select_all_codes.tsv", "Q3")


@pytest.mark.parametrize("options", [{}, {"tags": True}])
def test_tags_between_spaces_need_the_option_which_the_message_names(options):
    with pytest.raises(InputError, match="tag_separator=' '"):
        case("space_tags.csv", "tags", **options)
    data = case("space_tags.csv", "tags", tag_separator=" ", **options)
    assert sorted(data.label_names) == ["clear", "forest", "haze", "water"]
    assert len(case("space_tags.csv", "tags", tag_separator="none").label_names) == 4
    printed = run("inspect", CASES / "space_tags.csv", "--labels=tags", "--tag-separator=space")
    assert "forest" in printed.stdout


@pytest.mark.parametrize(
    ("name", "column", "tags", "row", "own"),
    [
        ("na_tag.csv", "regions", {"AS", "EU", "NA"}, 1, {"NA"}),
        ("python_sets.csv", "tags", {"jazz", "pop", "rock"}, 2, set()),
        (
            "indicator_lists.csv",
            "labels",
            {f"labels {n}" for n in "123"},
            1,
            {"labels 2", "labels 3"},
        ),
        (
            "bare_comma_in_option.csv",
            "concerns",
            {"Cost", "Traffic", "Noise, dust and smell"},
            2,
            {"Noise, dust and smell"},
        ),
        ("two_header_rows.csv", "Bus,Bike,Car", {"Bus", "Bike", "Car"}, 1, {"Bike", "Car"}),
        ("not_selected.csv", "q1_1,q1_2", {"q1_1", "q1_2"}, 0, {"q1_1"}),
    ],
)
def test_labels_are_read_as_their_writer_meant_and_are_proposed(name, column, tags, row, own):
    data = case(name, column)
    assert (set(data.label_names), labels_of(data, row), data.grades) == (tags, own, None)
    assert proposed_labels(read_source(CASES / name)) == column.split(",")


@pytest.mark.parametrize(
    ("cells", "rows"),
    [
        (["('a', 'b')", "('b',)", "()"], [{"a", "b"}, {"b"}, set()]),
        (["{a,b}", "{b}", "{}"], [{"a", "b"}, {"b"}, set()]),
        (["frozenset({'a'})", '["b", "it\'s"]'], [{"a"}, {"b", "it's"}]),
        (["[3 7]", "[0 1]", "[7]"], [{"3", "7"}, {"0", "1"}, {"7"}]),
        (["[0, 1]", "[1]", "[0]"], [{"0", "1"}, {"1"}, {"0"}]),
        (["[1. 0.]", "[1. 1.]"], [{"t 1"}, {"t 1", "t 2"}]),
        (["[True, False]", "[False, False]"], [{"t 1"}, set()]),
        (["1 0 0", "0 1 1"], [{"t 1"}, {"t 2", "t 3"}]),
        (["1, 3", "2", "1, 2", "3"], [{"1", "3"}, {"2"}, {"1", "2"}, {"3"}]),
        (["1,2,10", "2", "1,10"], [{"1", "2", "10"}, {"2"}, {"1", "10"}]),
        (["null|int", "null", "NA", "int"], [{"null", "int"}, {"null"}, set(), {"int"}]),
        (
            ["Tea, Noise, dust, smell", "Tea", "Noise, dust, smell"],
            [{"Tea", "Noise, dust, smell"}, {"Tea"}, {"Noise, dust, smell"}],
        ),
        (["a|b, c", "b, c", "a"], [{"a", "b, c"}, {"b, c"}, {"a"}]),
    ],
)
def test_other_lists(load, cells, rows):
    data = load(column_of(cells), ["t"])
    assert [labels_of(data, row) for row in range(len(cells))] == rows


def test_any_mark_may_separate_tags(load):
    for mark in ("/", "\n", " and "):
        data = load(column_of([f"a{mark}b", "b"]), "t", tag_separator=mark)
        assert (data.label_names, data.Y.tolist()) == (("b", "a"), [[1, 1], [1, 0]])


def test_codes_that_were_read_as_decimals_never_become_tags(load):
    text = "x;t\n1;3,1\n2;2,10\n"
    with pytest.raises(InputError, match="Split it at its commas"):
        load(text, "t", tags=True)
    assert sorted(load(text, "t", kinds={"t": "tags"}).label_names) == ["1", "10", "2", "3"]


@pytest.mark.parametrize(
    "cells",
    [
        ["Paris, France", "Lyon, France", "Nice, France", "Rome, Italy", "Milan, Italy"],
        ["Yes, often", "Yes, sometimes", "Yes, rarely", "Yes, always", "No"],
        ["Yes", "No", "Yes", "No", "Not sure"],
    ],
)
def test_other_categories(load, cells):
    assert load(column_of(cells), "a").feature_names[1:] == tuple(
        f"t = {cell}" for cell in dict.fromkeys(cells)
    )


def test_a_list_of_indicators_that_is_too_short_is_named(load):
    with pytest.raises(InputError, match="2 values in row 3, where the others list 3"):
        load(column_of(["[1, 0, 0]", "[0, 0, 1]", "[1, 0]"]), ["t"])


def test_na_among_country_codes_is_one_of_them(load):
    assert "t = NA" in load(column_of(["DE", "NA", "FR", "DE"]), "a").feature_names
    assert "t = NA" not in load(column_of(["Oslo", "NA", "Rome", "Oslo"]), "a").feature_names


def test_two_header_rows_are_shown_and_read_alike_from_a_workbook(load):
    path = CASES / "two_header_rows.csv"
    table = read_source(path)
    assert [column.name for column in table.columns] == ["Respondent", "Age", "Bus", "Bike", "Car"]
    assert table.understood["Header"] == "lines 1 and 2"
    rows = list(csv.reader(path.read_text().splitlines()))
    assert np.array_equal(load(workbook(rows), "Bus..Car").Y, case(path.name, "Bus..Car").Y)
    twice = "Id,Eat?,,Drink?,\n,Fish,Other,Tea,Other\n7,Fish,,,Other\n9,,Other,Tea,\n"
    names = [column.name for column in read_files([File("d", twice.encode())]).columns]
    assert names == ["Id", "Fish", "Eat?: Other", "Tea", "Drink?: Other"]


def test_libsvm_is_read_as_scikit_learn_writes_it(tmp_path):
    data = case("small.svm")
    assert (sparse.issparse(data.X), data.X.shape, data.Y.shape) == (True, (12, 4), (12, 3))
    assert (data.Y[0].tolist(), data.X.toarray()[0].tolist()) == ([1, 0, 1], [0.5, 0, 1.25, 0])
    random = np.random.default_rng(0)
    X, Y = random.integers(-1, 2, (20, 5)) / 4, random.integers(0, 2, (20, 3))
    for zero_based in (True, False):
        dump_svmlight_file(X, Y, str(tmp_path / "d"), multilabel=True, zero_based=zero_based)
        data = load_dataset(tmp_path / "d")
        assert (data.X.toarray().tolist(), data.Y.tolist()) == (X.tolist(), Y.tolist())
    (tmp_path / "new").write_text(" 1:0.5\n 2:2\n")
    assert len(predictions(CASES / "small.svm", tmp_path / "new")["label 2"]) == 2
    (tmp_path / "bad").write_text("0 1:1\n" * 3 + "1 2:x\n")
    with pytest.raises(InputError, match="Line 4"):
        load_dataset(tmp_path / "bad")


def test_arff_takes_tabs_and_weights_and_never_reads_unknown_as_no(load):
    plain, tabbed = case("labelled.arff"), case("tabs_and_weights.arff")
    assert (tabbed.X.tolist(), tabbed.Y.tolist()) == (plain.X.tolist(), plain.Y.tolist())
    with pytest.raises(InputError, match=r"No row of all_unlabelled\.arff has labels"):
        case("all_unlabelled.arff")
    assert len(predictions(CASES / "labelled.arff", CASES / "all_unlabelled.arff")["rock"]) == 3
    assert len(load((CASES / "all_unlabelled.arff").read_text() + "1,1,7\n").Y) == 1


def test_the_dense_limit_spares_a_sparse_file(load, monkeypatch):
    header = "".join(f"@attribute a{at} {{FALSE,TRUE}}\n" for at in range(50))
    rows = "".join(f"{{{at % 5} TRUE,{5 + at % 45} TRUE}}\n" for at in range(40))
    monkeypatch.setattr(limits, "DENSE_CELLS", 100)
    data = load(f"@relation '-C 5'\n{header}@data\n{rows}")
    assert (data.X.shape, data.X.nnz, data.Y.sum(axis=0).tolist()) == ((40, 45), 40, [8] * 5)


def test_a_survey_proposes_its_questions_and_orders_their_scale(load):
    for name in ("survey_numbered.csv", "survey_dont_know.csv"):
        assert proposed_labels(read_source(CASES / name)) == QUESTIONS
    numbered = case("survey_numbered.csv", QUESTIONS)
    assert [grade[0] for grade in numbered.grades] == list("12345")
    text = (CASES / "survey_dont_know.csv").read_text()
    data, unknown = load(text, QUESTIONS), text.count("Don't know")
    assert data.grades == AGREEMENT
    assert f'Labels that say "Don\'t know" count as missing: {unknown}.' in data.notes[0]
    assert load(text, QUESTIONS, grades=["Don't know", *AGREEMENT]).Y.shape[0] > len(data.Y)


@pytest.mark.parametrize(
    ("cells", "grades"),
    [
        (
            ["3", "5 - Always", "2", "4", "1 - Never", "3"],
            ("1 - Never", "2", "3", "4", "5 - Always"),
        ),
        (["Good (9)", "Top (10)", "Bad (8)"], ("Bad (8)", "Good (9)", "Top (10)")),
        (["2 = Fair", "1 = Poor", "1 = Never", "9 = Don’t know"], (1, 2)),
        (["1", "3", "Prefer not to say", "2", "3"], (1, 2, 3)),
        (["Severe", "None", "Mild"], ("None", "Mild", "Severe")),
        (["Yes", "No", "Not sure", "Yes"], None),
    ],
)
def test_other_scales(load, cells, grades):
    assert load(column_of(cells), ["t"]).grades == grades


def test_numbers_with_units_are_no_scale(load):
    with pytest.raises(InputError, match="give their order"):
        load(column_of(["2 days", "1 week", "3 hours"]), ["t"])


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Gender,q1,q2\n1,3,5\n2,4,1\n2,2,3\n", ["q1", "q2"]),
        ("q1,town,q2\nAgree,Rome,Neutral\nDisagree,Oslo,Agree\n", ["q1", "q2"]),
        ("Day,q1,q2\n2026-01-01,Agree,Neutral\n2026-01-02,Disagree,Agree\n", ["q2"]),
        ("x,town\n1.5,Rome\n2.5,Oslo\n", []),
    ],
)
def test_a_proposal_spares_the_background_and_leaves_a_feature(text, labels):
    assert proposed_labels(read_files([File("d", text.encode())])) == labels


def test_a_columns_kind_and_decimal_mark_can_be_given(load, tmp_path):
    text = column_of(["01067", "1067", "80331", "01067"])
    assert load(text, "a", kinds={"t": "number"}).feature_names == ("x", "t")
    assert load(text, "a", kinds={"T": "category"}).feature_names[1:] == (
        "t = 01067",
        "t = 1067",
        "t = 80331",
    )
    assert load(text, "a", kinds={"t": "id"}).row_names["t"][0] == "01067"
    counted = "n,a\n" + "".join(f"{n},{n % 2}\n" for n in range(1, 10))
    assert load(counted, "a", kinds={"n": "number"}).X[:, 0].tolist() == [*range(1, 10)]
    both = 'p,q,a\n"1,250","1,250",1\n"2,500",3,0\n'
    assert load(both, "a", decimal={"p": ",", "q": "."}).X[0].tolist() == [1.25, 1250]
    options = ["--labels=a", "--decimal=p=,", "--kind=q=category", "--json"]
    assert json.loads(run("inspect", tmp_path / "data.csv", *options).stdout)["marks"] == {"p": ","}
    for kinds, message in [
        ({"t": "word"}, "is one of number"),
        ({"u": "text"}, 'no column "u"'),
        ({"t": "yes/no"}, 'Row 1 has "01067"'),
    ]:
        with pytest.raises(InputError, match=message):
            load(text, "a", kinds=kinds)


def test_predictions_carry_the_id_and_the_title_as_written(tmp_path):
    files = CASES / "large_numbers.csv", CASES / "large_numbers_new.csv", "--labels=rock,calm"
    files += ("--keep=plays",)  # nothing tells these from random ids
    columns = predictions(*files)
    assert (columns["id"][0], columns["title"][0]) == ("0096987", "Song 1")
    assert list(predictions(*files, "--id=title"))[:3] == ["row", "title", "rock"]
    odd = ["NA", "ab", "AB", "1.50", "12345678901234567890", "a  b"]
    new = tmp_path / "new.csv"
    new.write_text("code,tempo,loudness,plays\n" + "".join(f"{code},1,1,1\n" for code in odd))
    assert predictions(files[0], new, *files[2:], "--id=code")["code"] == tuple(odd)
    assert 'no column "title"' in run("predict", files[0], new, *files[2:], "--id=title").stderr
    data = case("large_numbers.csv", "rock,calm", id="plays")
    assert (data.feature_names, data.row_names["plays"][0]) == (("tempo", "loudness"), "7912311")


def test_new_rows_get_the_training_files_categories(tmp_path):
    (tmp_path / "train.csv").write_text("zip,a\n" + "01067,1\n80331,0\n" * 9)
    (tmp_path / "new.csv").write_text("zip\n80331\n01067\n")
    files = tmp_path / "train.csv", tmp_path / "new.csv"
    assert predictions(*files, "--labels=a", "--kind=zip=category")["a"] == (0, 1)


def test_predict_keeps_what_it_overwrites_and_shows_progress(tmp_path, monkeypatch):
    out, file = tmp_path / "roster.csv", CASES / "labelled.arff"
    out.write_text("Ann\n")
    first, again = (run("predict", file, file, "--out", out) for _ in range(2))
    assert (tmp_path / "roster.before-1.csv").read_text() == "Ann\n"
    assert ("roster.before-1.csv" in first.stderr, "kept" in again.stderr) == (True, False)
    assert "Training" not in first.stderr
    monkeypatch.setattr("labeltrace.chains.model.progress_bar.QUIET_S", 0)
    for jobs in ([], ["--jobs=2"]):
        shown = run("predict", file, file, *jobs).stderr
        assert ("2/2" in shown, "12/12" in shown) == (True, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["", "é", "José\nZoë", "x;y\n€5;½\n", "½ × ¼ – “a”", "ÇÃO;Ærø"])
def test_short_texts_are_decoded(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_wide_text_needs_no_byte_order_mark(load, encoding):
    for roster in ("Ann Lee\n", "José\r\nZoë", "李伟\n王芳\n", "Иван Петров\nЮлия\n"):
        assert decode_text(roster.encode(encoding)) == roster
    data = load("größe,a\n1.5,0\n2.5,1\n".encode(encoding), "a")
    assert (data.feature_names, data.X.tolist()) == (("größe",), [[1.5], [2.5]])


def test_a_stray_nul_byte_does_not_make_a_file_utf_16(load):
    with pytest.raises(InputError, match="NUL bytes"):
        load(b"size,a\n1.5,0\n2.5,1\n3.5,1\0\n4,0\n\n", "a")
