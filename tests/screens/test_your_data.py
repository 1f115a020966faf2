"""The page "Your data", and what the other screens get from it."""

import csv
import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from labeltrace.base.caching import LruCache
from labeltrace.screens.your_data import loading
from labeltrace.screens.your_data.screen import DataScreen, load_data
from labeltrace.server.store import Store
from labeltrace.server.tab_memory import StoredMemory
from tests.data.comments import comments
from tests.data.test_cases import CASES
from tests.data.test_openml import serve, stand_in  # noqa: F401
from tests.screens.tab import Tab
from tests.screens.test_app_screens import new_server, texts

NUMBERS = np.random.default_rng(0).normal(size=(60, 3)).round(2)
FEATURES = pd.DataFrame(NUMBERS, columns=["x", "y", "z"])
SONGS = FEATURES.assign(rock=(NUMBERS[:, 0] > 0) * 1, happy=(NUMBERS[:, 1] > 0) * 1)
FILE, NEW_ROWS = "A table", "For a held-out third"


def server(store=None):
    """It keeps nothing unpickled, as if each request went to another worker."""
    host, memory = new_server(), StoredMemory(store or Store(), "tab", LruCache(0))
    return replace(host, screens=[*host.screens, DataScreen()], memory=memory, load_data=load_data)


def as_csv(frame, encoding="utf-8", **options):
    return frame.to_csv(index=False, **options).encode(encoding)


def as_workbook(**sheets):
    content = io.BytesIO()
    with pd.ExcelWriter(content) as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    return content.getvalue()


def loaded(content, name="songs.csv", host=None):
    content = content if isinstance(content, bytes) else as_csv(content)
    return Tab("your_data", host=host or server()).use(FILE, {name: content})


def note(tab, name):
    return " ".join(part["text"] for part in tab.parts() if part.get("name") == name)


def answer(tab, option):
    """Press the first answer that sets this option."""
    buttons = [part for part in tab.parts() if part.get("action") == "answer"]
    return tab.do("answer", next(each["value"] for each in buttons if each["value"][1] == option))


def predictions(tab):
    if tab.find("Train and predict"):
        assert not tab.use("Train and predict").refusal
    return list(csv.DictReader(io.StringIO(tab.download("Save predictions").decode("utf-8-sig"))))


def offers_own_data(tab):
    box = tab.go("").control("Tree")
    tab.go("your_data")
    return "data" in dict(box["options"])


def test_a_table_outlasts_a_reload_and_goes_to_the_trees():
    tab = loaded(SONGS).reload()
    assert note(tab, "size").startswith("60 rows, 3 features, 2 labels")
    assert (tab.address, len(tab.reply["view"]["charts"])) == (("your_data", ""), 2)
    rows = predictions(tab)
    assert len(rows) == 20
    assert sum(row["rock"] == row["true rock"] for row in rows) >= 18
    tab.use("Search its trees").use("Held-out", "3").reload()
    assert (tab.shows("Tree"), tab.shows("Held-out")) == ("Your data: songs.csv", 3)
    assert not any(f"{value}" in "".join(tab.go("your_data").address) for value in NUMBERS.flat)


def test_the_same_reading_has_the_same_id_and_a_file_is_read_once(monkeypatch):
    reads, read = [], loading.read_files
    monkeypatch.setattr(loading, "read_files", lambda *given: reads.append(1) or read(*given))
    tab = loaded(SONGS).use("Search its trees").go("your_data").use("Labels", ["rock"])
    assert tab.go("").shows("Tree").startswith("Opened")
    tab.go("your_data").use("Labels", ["rock", "happy"])
    assert (tab.go("").shows("Tree"), len(reads)) == ("Your data: songs.csv", 1)
    tab.go("your_data").use(FILE, {"empty.csv": b"\n"})
    assert (offers_own_data(tab), len(reads)) == (False, 2)


def test_after_a_restart_the_same_file_finds_its_choices_and_no_sample_takes_its_place():
    tab = loaded(SONGS).use("Labels", ["rock"]).go("experiments")
    assert tab.reload().shows("Data") == "Your data: songs.csv"
    tab.host = server()
    assert tab.reload().shows("Data") == "Your data (not loaded)"
    assert tab.find("Run the experiment") is None
    assert "no longer loaded" in tab.do("run").refusal
    assert "no longer has songs.csv" in texts(tab.go("your_data"))
    tab.use(FILE, {"songs.csv": as_csv(SONGS)})
    assert tab.shows("Labels") == ["rock"]
    tab.use("Experiment on it").use("Chosen methods", ["greedy"]).use("Run the experiment")
    tab.host = server()
    assert "no longer loaded" in tab.reload().do("poll").refusal
    assert (tab.shows("Data"), tab.names) == ("Your data (not loaded)", [])
    assert tab.use("Data", "Emotions").find("Run the experiment")


def test_an_experiment_follows_a_change_of_labels():
    tab = loaded(SONGS).use("Experiment on it").go("your_data").use("Labels", ["rock"])
    assert tab.go("experiments").shows("Data") == "Your data: songs.csv"


def test_a_row_replayed_from_an_experiment_has_its_text():
    tab = loaded(comments()).use("Experiment on it").use("Experiment", "Compare two")
    tab.use("Run the experiment").do("poll").do("open_row", "row 8")
    assert "only0x7" in str(tab.reload().scene)


def test_a_file_that_is_no_table_loses_nothing_and_undo_brings_an_earlier_one_back():
    tab = loaded(SONGS).use(FILE, {"old.xls": b"\xd0\xcf\x11\xe0"})
    assert "old or a locked Excel file" in tab.refusal
    assert note(tab, "data-name") == "songs.csv"
    assert "40 rows" in note(tab.use(FILE, {"fewer.csv": as_csv(SONGS[:40])}), "size")
    assert "60 rows" in note(tab.do("undo"), "size")


def test_forgetting_deletes_every_file_and_model_of_the_page_and_no_other_file():
    store = Store()
    tab = loaded(SONGS, host=server(store)).use(NEW_ROWS, {"new.csv": as_csv(FEATURES)})
    other = store.write_file("tab", b"a roster")
    predictions(tab)
    tab.use(FILE, {"fewer.csv": as_csv(SONGS[:40])}).do("undo").use("Forget my data")
    assert (list(store._files["tab"]), store._values) == ([other], {})
    assert "songs" not in "".join(tab.storage.values())
    assert not offers_own_data(tab.do("undo"))


def test_a_typed_order_needs_confirming_and_outlasts_the_removal_of_a_question():
    words = np.array(["mild", "warm", "fiery"])[np.digitize(NUMBERS, [-0.5, 0.5])]
    tab = loaded(FEATURES.assign(soup=words[:, 0], stew=words[:, 1], rice="warm", dip=words[:, 2]))
    tab.use("Labels", ["soup", "stew", "rice"]).use("The labels hold", "Grades in").use(
        "The grades", "mild, warm, fiery"
    )
    assert (note(tab, "size"), tab.find("Train and predict")) == ("", None)
    tab.use("This order is right", True)
    for labels in (["stew", "rice"], ["rice"], [], ["dip"]):
        tab.use("Labels", labels)
        assert not labels or note(tab, "size").endswith("lowest first: mild, warm, fiery.")
    assert len(tab.use("Search its intervals").scene["rows"]) == 1


def test_unknown_words_get_an_empty_field_for_their_order_and_no_order_of_ours():
    tab = loaded(FEATURES.assign(soup=["mild", "fiery", "warm"] * 20)).use("Labels", ["soup"])
    answers = [part["value"][1] for part in tab.parts() if part.get("action") == "answer"]
    assert (answers, tab.shows("The grades")) == (["tags"], "")
    tab.use("The grades", "mild, warm, fiery").use("This order is right", True)
    assert note(tab, "size").endswith("lowest first: mild, warm, fiery.")


def test_a_new_answer_among_the_labels_needs_the_order_confirmed_again():
    frame = FEATURES.assign(soup=["mild", "warm"] * 30, stew=["fiery", "warm", "mild"] * 20)
    tab = (
        loaded(frame)
        .use("Labels", ["soup"])
        .use("The labels hold", "Grades in")
        .use("The grades", "warm, mild")
    )
    tab.use("This order is right", True).use("Labels", ["soup", "stew"])
    assert (tab.shows("The grades"), note(tab, "size")) == ("warm, mild, fiery", "")


@pytest.mark.parametrize(
    ("name", "labels", "option", "size"),
    [
        ("codes_98_99.csv", "q1, q2", "missing", "lowest first: 1, 2, 3, 4, 5."),
        ("codes_8_9.csv", "q1, q2", "grades", "lowest first: 1, 2, 3, 4, 5, 6, 7, 8, 9."),
        ("unlabelled_minus1.csv", "q1, q2", "missing", "50 rows, 2 features, 2 labels. A row has"),
        ("summary_and_split.csv", "travel/Bus..travel/Tram", "ignore", "2 features, 4 labels"),
        ("space_tags.csv", "tags", "tag_separator", "1 feature, 4 labels"),
    ],
)
def test_nothing_trains_until_a_question_is_answered(name, labels, option, size):
    tab = loaded((CASES / name).read_bytes(), name).do("labels", labels)
    assert note(tab, "question")
    assert not any([tab.find("Train and predict"), tab.find("Search its"), offers_own_data(tab)])
    assert tab.do("predict").refusal
    assert size in note(answer(tab, option).reload(), "size")
    assert note(tab.do("undo"), "question")


@pytest.mark.parametrize("path", sorted(CASES.iterdir()), ids=lambda path: path.name)
def test_every_answer_to_a_question_leads_on(path):
    def follow(tab, asked):
        question = note(tab, "question")
        assert question not in asked
        for button in [part for part in tab.parts() if part.get("action") == "answer"]:
            assert not tab.do("answer", button["value"]).refusal
            follow(tab, [*asked, question])
            tab.do("undo")

    follow(loaded(path.read_bytes(), path.name), [])


def test_the_answer_about_a_quote_can_be_taken_back():
    lines = as_csv(SONGS.assign(name="a")).decode().splitlines()
    lines[3], lines[6] = lines[3][:-1] + '"a', lines[6] + '"'
    tab = answer(loaded("\n".join(lines).encode()), "multiline")
    assert "60 rows" in note(tab, "understood")
    assert note(tab.use("A cell may span lines", "Work it out"), "question")


def test_a_far_value_among_the_new_rows_is_asked_about():
    tab = loaded(SONGS).use(NEW_ROWS, {"new.csv": b"x,y,z\n1,1,0\n-1,437.5,0\n"})
    assert ("437.5" in note(tab, "question"), tab.find("Train and")) == (True, None)
    assert [row["rock"] for row in predictions(answer(tab, "missing"))] == ["1", "0"]


def test_a_rating_range_follows_its_column():
    frame = FEATURES.assign(price=np.linspace(500, 1000, 60), stars=np.linspace(1, 5, 60))
    tab = loaded(frame).use("Labels", ["price"]).use("The labels hold", "Ratings")
    tab.use("Highest", "2000").use("Bins", "4").use("Labels", ["price", "stars"])
    assert tab.shows("Highest") == "2000"
    tab.use("Labels", ["stars"])
    assert (tab.shows("Lowest"), tab.shows("Highest")) == ("1", "5")
    assert {row["true stars"] for row in predictions(tab)} == set("1234")
    assert "not a number" in tab.use("Lowest", "few").refusal


def test_new_rows_are_read_with_the_chosen_encoding():
    frame = pd.DataFrame({"city": ["Łódź", "Żory"] * 9, "big": [1, 0] * 9, "small": [0, 1] * 9})
    tab = loaded(as_csv(frame, "cp1250")).use("Letters", "Central European")
    tab.use(NEW_ROWS, {"new.csv": as_csv(frame[:2], "cp1250")})
    assert [row["big"] for row in predictions(tab)] == ["1", "0"]
    assert "New in" not in note(tab, "prediction-note")


def test_the_sheet_of_the_new_rows_is_asked_for():
    content = as_workbook(old=SONGS, new=FEATURES[:7])
    tab = loaded(content, "songs.xlsx").use("Sheet", "old").use(NEW_ROWS, {"songs.xlsx": content})
    assert note(tab, "question").endswith('Which sheet of "songs.xlsx" is to be predicted?')
    assert tab.find("Train and predict") is None
    assert "Which sheet" in tab.do("predict").refusal
    assert len(predictions(answer(tab, "new_sheet").reload())) == 7
    assert len(predictions(tab.use("Remove them"))) == 20


def test_another_layout_keeps_the_choices_only_where_their_columns_remain():
    content = as_workbook(first=SONGS, same=SONGS[:30], other=SONGS.add_prefix("my "))
    tab = loaded(content, "songs.xlsx").use("Labels", ["rock"])
    assert tab.use("Sheet", "same").shows("Labels") == ["rock"]
    assert tab.use("Sheet", "other").shows("Labels") == ["my rock", "my happy"]
    assert "59 rows" in note(tab.use("Rows to skip", ["2"]), "size")
    assert "column 1" in str(tab.use("First row", "data").reply["view"]["main"])
    assert "from 1 to 20" in tab.use("Rows to skip", ["21"]).refusal


def test_columns_change_their_kind_and_role():
    tab = loaded(comments())
    assert (tab.shows("Text"), tab.shows("Columns that are not")) == (["comment"], ["id"])
    assert "1 feature," in note(tab.use("Columns that are not", ["id", "comment"]), "size")
    assert "2 features" in note(tab.use("Columns that are not", ["comment"]), "size")
    tab.do("column", "visits").use("It holds", "category")
    assert "10 features" in note(tab, "size")
    assert "2 features" in note(tab.use("Undo these changes"), "size")
    assert list(predictions(tab.use("Rows are named by", ["visits"]))[0])[:2] == ["row", "visits"]


def test_many_columns_are_typed_as_runs():
    wide = pd.DataFrame(np.random.default_rng(0).integers(0, 2, (20, 320))).add_prefix("c")
    tab = loaded(wide).use("Labels", "c0..c9")
    assert (tab.shows("Labels"), "310 features" in note(tab, "size")) == ("c0..c9", True)
    assert 'no column "d"' in tab.use("Labels", "d").refusal


def test_an_xml_may_come_before_or_after_its_arff():
    arff = {"a.arff": (CASES / "labelled.arff").read_bytes()}
    name = arff["a.arff"].lower().split(b"@attribute")[-1].split()[0].decode()
    xml = {"a.xml": f'<labels><label name="{name}"/></labels>'.encode()}
    for first, second in ((arff, xml), (xml, arff)):
        tab = Tab("your_data", host=server()).use(FILE, first).use(FILE, second)
        assert tab.shows("Labels") == [name]


def test_openml_is_asked_only_on_request_and_never_in_a_classroom(serve, monkeypatch):  # noqa: F811
    urls, reply = [], stand_in("ARFF")
    serve(lambda url: urls.append(url) or reply(url))
    tab = Tab("your_data", host=server())
    assert not urls
    tab.use("Download from openml.org", {"openml": "Emotions"})
    assert (note(tab, "data-name"), tab.shows("Labels")) == (
        "emotions (OpenML 40589)",
        ["rock", "happy"],
    )
    urls.clear()
    tab.host = server()
    assert "no longer has OpenML emotions" in texts(tab.reload())
    monkeypatch.setenv("LABELTRACE_CLASSROOM", "1")
    assert "downloads nothing" in tab.do("download", {"openml": "emotions"}).refusal
    assert (tab.find("Download from"), urls) == (None, [])
