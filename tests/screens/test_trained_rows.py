"""Text, rows of one's own data, and the promise on the board."""

import json
from base64 import b64encode
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from labeltrace import load_dataset
from labeltrace.experiments.split import hold_out_a_third
from labeltrace.scenarios.links import read_link
from labeltrace.scenarios.scenario import read_scenario
from labeltrace.screens.common.own_data import OwnData
from labeltrace.server.store import Store
from labeltrace.server.tab_memory import StoredMemory
from labeltrace.teaching.lessons.lesson import built_in_lessons, work_out
from tests.data.comments import comments, saved
from tests.screens.tab import Tab
from tests.screens.test_app_screens import new_server, texts

FRAME, FROZEN = comments(), Path(__file__).parents[1] / "frozen"


def host_with(data):
    own = OwnData(data, "abc", StoredMemory(Store(), "tab"))
    return replace(new_server(), load_data=lambda _: own)


@pytest.fixture
def data(tmp_path):
    return load_dataset(saved(FRAME, tmp_path), ["tags"], text="comment", ignore=["visits"])


def shared(tab):
    link = next(part for part in tab.parts() if part.get("name") == "link")["text"]
    return read_link(dict(parse_qsl(urlsplit(link).query)))


def addressed(tab):
    return read_link(dict(parse_qsl(tab.address[1])))


def lanes(tab):
    return {lane["name"]: lane for lane in tab.scene["lanes"]}


@pytest.mark.parametrize("third", [0, 1, 2])
def test_any_row_is_shown_under_a_model_that_has_not_seen_it_and_its_words_explain_it(data, third):
    training, held_out = hold_out_a_third(150, third)
    tab = (
        Tab(host=host_with(data)).use("Tree", "Your data").use("Go to a row", FRAME.id[held_out[4]])
    )
    assert tab.scene["text"] == FRAME.comment[held_out[4]]
    words = TfidfVectorizer().fit(FRAME.comment[training])
    model = LogisticRegression(solver="liblinear")
    model.fit(words.transform(FRAME.comment[training]), data.Y[training, 0])
    for text in (tab.scene["text"], "So LATE, and what a fee; lovely!"):
        if text != tab.scene["text"]:
            tab.use("Type a sentence", text)
        features, workings = words.transform([text]).toarray(), tab.scene["workings"]
        assert workings["scores"][0] == pytest.approx(
            model.decision_function(features)[0], abs=2e-3
        )
        added = dict(zip(words.get_feature_names_out(), features[0] * model.coef_[0], strict=True))
        for name, value in workings["features"][0]["largest"]:
            assert value == pytest.approx(added[name.strip("“”")], abs=2e-3)
        assert name.strip("“”") in text.lower()
    assert tab.scene["truth"] is None
    assert 'never seen "so", "and", "what"' in texts(tab)
    assert tab.use("Held-out", "5").scene["text"] == FRAME.comment[held_out[4]]
    assert tab.do("undo").shows("Type a sentence") == text


def test_a_text_is_shared_only_with_consent_for_that_very_text(data):
    tab = Tab(host=host_with(data)).use("Tree", "Your data").open_dialog("share")
    text = tab.scene["text"]
    assert text.split()[-1].encode() not in tab.download("Replay (one HTML") + tab.download(
        "Scenario"
    )
    assert shared(tab).text == ""
    assert shared(tab.use("Include the example's text", True)).text == text
    file = json.loads(tab.download("Scenario file"))
    assert Tab().do("open_scenario", file).scene["text"] == text
    assert (addressed(tab).text, text in "".join(tab.storage.values())) == ("", False)
    assert shared(tab.use("Type a sentence", "my secret")).text == addressed(tab).text == ""
    tab.host = new_server()
    assert tab.reload().scene["text"] == "my secret"


def test_a_pair_opens_a_row_with_its_text_and_outlives_its_models(data):
    tab = Tab("experiments", host=host_with(data)).use("Experiment", "Compare two")
    tab.use("First search", "Branch and bound")
    assert tab.shows("Second search") == "Greedy"
    assert "Unknown method" in tab.use("Type it", "gredy").refusal
    tab.use("Type it", "beam: 4").use("Random label orders", "1").use("Run the").do("poll")
    assert "cannot tell them apart" in texts(tab)
    assert len(tab.download("Download the rows").splitlines()) == 151
    assert "No row has" in tab.use("Click a point", "nobody").refusal
    tab.use("Click a point", FRAME.id[8])
    assert (tab.scene["text"], addressed(tab).text) == (FRAME.comment[8], "")
    workings = tab.scene["workings"]
    for score, terms in zip(workings["scores"], workings["features"], strict=True):
        assert all(name.strip("“”") in FRAME.comment[8].lower() for name, _ in terms["largest"])
        named = terms["usual"] + sum(added for _, added in terms["largest"])
        assert named == pytest.approx(score, abs=0.05)
    assert addressed(tab).methods == ("exact", "beam:4")
    tab.host = new_server()
    assert "Over 2 label orders" in texts(tab.go("experiments").use("Results", "Label orders"))
    assert tab.use("Results", "Charts").find("Train them again")
    tab.use("Data", "Personality")
    assert (tab.shows("Second search"), tab.find("Random label orders")) == ("Optimal", None)


def test_the_board_says_what_intervals_claim_and_hold_and_when_the_promise_is_void():
    tab = Tab("grade_intervals")
    assert "coverage" not in lanes(tab)
    before = lanes(tab.use("Example", "Personality"))
    assert addressed(tab).trial.claims["coverage:0.9"][1] == pytest.approx(0.9, abs=0.02)
    after = lanes(tab.use("β", 3))
    assert after["coverage"]["intervals"] == before["coverage"]["intervals"]
    assert after["exact"]["claim"] != before["exact"]["claim"]
    assert lanes(Tab(*tab.address)) == after
    tab.do("bar", {"label": 0, "grade": 0, "value": 0.6}).use("β", 1)
    assert "were edited" in lanes(tab)["coverage"]["claim"]
    assert "coverage" not in lanes(tab.do("add_grade"))
    assert lanes(tab.do("reset"))["exact"]["claim"] == before["exact"]["claim"]


def test_own_grades_with_text_get_the_lane_and_few_rows_say_why(tmp_path):
    frame = FRAME.assign(stars=1 + FRAME.tags.str.count("[a-z]+")).drop(columns="tags")
    for rows, words in [(150, "on average"), (30, "needs 18 held-out rows and has 10")]:
        data = load_dataset(saved(frame[:rows], tmp_path), ["stars"], text="comment")
        tab = Tab("grade_intervals", host=host_with(data)).use("Example", "Your data")
        assert words in lanes(tab.use("Go to a row", "row 2"))["coverage"]["claim"]
        assert tab.scene["title"] == "Row 2 of comments.csv"
        assert (tab.scene["text"], addressed(tab).text) == (FRAME.comment[1], "")
    assert lanes(tab)["coverage"]["size"] == len(data.grades)


def test_the_lesson_on_the_promise_shows_the_trained_models_own_numbers():
    step = work_out(built_in_lessons()[10], 3)
    tab = Tab("grade_intervals").use("Example", "Personality")
    trained, stored = addressed(tab.use("Held-out", step.asked.sample.person)), step.asked
    assert np.allclose(stored.table.rows, trained.table.rows, atol=1e-3)
    assert stored.trial.limits == pytest.approx(trained.trial.limits, abs=1e-2)
    for method, claim in trained.trial.claims.items():
        assert stored.trial.claims[method] == pytest.approx(claim, abs=3e-3)
    assert (step.right, stored.truth) == ("no", trained.truth)


def test_the_frozen_views_with_a_text_and_a_trial_open_whole():
    assert read_scenario((FROZEN / "tree-1-text.json").read_bytes()).text == "So <b>late</b>!"
    tab = Tab().do(
        "open_file", b64encode((FROZEN / "intervals-1-trial.json").read_bytes()).decode()
    )
    assert lanes(tab)["coverage"]["intervals"] == [[1, 2]]
    assert "claimed 75% and held 60%" in lanes(tab)["exact"]["claim"]


def test_a_frozen_comparison_in_my_work_opens_whole():
    tab = Tab("experiments", host=new_server())
    tab.do("open_file", b64encode((FROZEN / "work-1-pair.json").read_bytes()).decode())
    tab.do("open_item", item=next(iter(tab.work)).removeprefix("work/"))
    assert "only Greedy is right on 24" in texts(tab)


def test_an_explanation_never_names_a_category_that_the_row_lacks(tmp_path):
    frame = FRAME[["tags"]].assign(shop=FRAME.tags.str[:2].replace("", "nil"))
    tab = Tab(host=host_with(load_dataset(saved(frame, tmp_path), ["tags"], keep=["shop"])))
    tab.use("Tree", "Your data").use("Go to a row", "row 1")
    names = {name for terms in tab.scene["workings"]["features"] for name, _ in terms["largest"]}
    assert {name for name in names if "≠" not in name} == {f"shop = {frame.shop[0]}"} != names
