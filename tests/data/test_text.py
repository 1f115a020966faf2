import json
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.multioutput import ClassifierChain
from sklearn.pipeline import make_pipeline

from labeltrace import InputError, ProbabilisticChain, evaluate_pair, load_dataset
from labeltrace.cli.main import main
from labeltrace.data import limits
from labeltrace.data.columns.row_finding import find_row
from tests.data.comments import TELLING, comments, saved

FRAME = comments()


@pytest.fixture
def path(tmp_path):
    return saved(FRAME, tmp_path)


def command(*arguments):
    result = CliRunner().invoke(main, [*map(str, arguments), "--json"])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout), result.stderr


def plain_pipeline():
    return make_pipeline(TfidfVectorizer(), ClassifierChain(LogisticRegression(solver="liblinear")))


def test_words_are_weighted_as_by_a_vectorizer_that_saw_only_the_training_rows(path):
    data, training = load_dataset(path, ["tags"], text="comment"), np.arange(0, 150, 2)
    assert sparse.issparse(data.X)
    assert data.texts == {"comment": FRAME.comment.tolist()}
    for fitted, rows in [(data, slice(None)), (data.fitted_on(training), training)]:
        theirs = TfidfVectorizer().fit(FRAME.comment[rows])
        known = [data.feature_names.index(f"comment: {w}") for w in theirs.get_feature_names_out()]
        assert np.allclose(fitted.X[:, known].toarray(), theirs.transform(FRAME.comment).toarray())
        assert fitted.X[:, 1:].nnz == fitted.X[:, known].nnz
        assert fitted.X[:, [0]].toarray().ravel().tolist() == FRAME.visits.tolist()
        new = fitted.features_of({"comment": ["LATE, unheard-of fee"]}, data.X[[3]])
        assert np.allclose(new[:, known].toarray(), theirs.transform(["late fee"]).toarray())


def test_cross_validation_is_that_of_a_plain_pipeline(path):
    data = load_dataset(path, ["tags"], text=["comment"], ignore=["visits"])
    folds = KFold(3, shuffle=True, random_state=0)
    theirs = cross_val_predict(plain_pipeline(), FRAME.comment, data.Y, cv=folds)
    assert evaluate_pair(data, "greedy", "exact").first_score == (theirs == data.Y).all(1).mean()


def test_predict_reads_new_text_as_a_plain_pipeline_does(path, tmp_path):
    new = comments(40, seed=1).drop(columns="tags")
    new.loc[0, "comment"], new.loc[1, "comment"] = None, "Völlig neu"
    options = "--labels", "tags", "--text", "comment", "--ignore", "visits", "--method", "greedy"
    found, notes = command("predict", path, saved(new, tmp_path, "new.csv"), *options)
    data = load_dataset(path, ["tags"], text="comment")
    theirs = plain_pipeline().fit(FRAME.comment, data.Y).predict(new.comment.fillna(""))
    places = [found["columns"].index(name) for name in data.label_names]
    assert [[row[at] for at in places] for row in found["rows"]] == theirs.tolist()
    assert "without any word that the training rows have: 2." in notes


def test_sentences_never_silently_become_categories(tmp_path, path):
    kept = load_dataset(path, ["tags"], keep=["comment"])
    assert "comment: lovely" in kept.feature_names
    repeated = FRAME.assign(comment=np.tile(FRAME.comment[:30], 5))
    with pytest.raises(InputError, match="holds sentences"):
        load_dataset(saved(repeated, tmp_path), ["tags"])
    with pytest.raises(InputError, match="name it as text"):
        load_dataset(saved(FRAME[["comment", "tags"]], tmp_path), ["tags"])


def test_text_is_proposed_and_leaves_every_yes_no_column_a_label(tmp_path):
    frame = FRAME[["id", "comment"]].join(FRAME.tags.str.get_dummies("; ")[list(TELLING)])
    found, _ = command("inspect", saved(frame, tmp_path))
    assert found["proposed_text"] == ["comment"]
    assert found["proposed_labels"] == list(TELLING)


def test_two_texts_go_with_gaps_categories_and_rows_that_lack_a_label(tmp_path):
    frame = FRAME.assign(subject=FRAME.comment[::-1].tolist(), shop=["a", "b", "c"] * 50)
    frame = frame.assign(late=frame.tags.str.contains("delay").astype(float)).drop(columns="tags")
    frame.loc[2, "late"] = frame.loc[5, "visits"] = None
    with pytest.warns(UserWarning, match="left out"):
        data = load_dataset(saved(frame, tmp_path), ["late"], text=["subject", "comment"])
    assert data.X[2, data.feature_names.index("comment: only0x3")] > 0
    assert data.texts["comment"][2] == FRAME.comment[3]
    assert evaluate_pair(data, "greedy", "independent").first_score > 0.7
    assert find_row(data, "row 4") == 2
    assert (
        data.row_number(find_row(replace(data, texts={"c": data.texts["comment"]}), "ONLY0X77"))
        == 78
    )
    with pytest.raises(InputError, match="Row 3 was left out"):
        find_row(data, "3")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"text": "coment"}, 'no column "coment". It has "comment"'),
        ({"text": "tags"}, "both text and a label"),
        ({"text": "comment", "ignore": ["comment"]}, "both text and left out"),
        ({"text": "visits"}, "no words"),
    ],
)
def test_a_bad_text_column_is_named(path, settings, message):
    with pytest.raises(InputError, match=message):
        load_dataset(path, ["tags"], **settings)


def test_too_many_words_are_refused(path, monkeypatch):
    monkeypatch.setattr(limits, "DENSE_CELLS", 1_000)
    with pytest.raises(InputError, match="different words and 3 labels"):
        load_dataset(path, ["tags"], text="comment")


def test_a_row_is_found_by_its_name_its_id_or_its_number(tmp_path):
    frame = FRAME[:12].assign(id=range(12, 0, -1), name=[f"Café {at}" for at in "abcdefghijkk"])
    data = load_dataset(saved(frame, tmp_path), ["tags"], id=["id", "name"])
    wanted = {"CAFÉ  B": 1, "é c": 2, "3": 9, "row 3": 2, "#3": 2}
    assert {typed: find_row(data, typed) for typed in wanted} == wanted
    for typed, message in [("Café k", "row 11, row 12"), ("tea", "No row has"), ("13", "1 to 12")]:
        with pytest.raises(InputError, match=message):
            find_row(data, typed)


def test_words_of_other_scripts_stay_whole(tmp_path):
    def loaded(*texts):
        frame = FRAME[["tags"]][:2].assign(text=texts)
        return load_dataset(saved(frame, tmp_path), ["tags"], tags=True, text="text")

    data = loaded("Bru\u0302le\u0301e खाना।", "brûlée")
    assert data.feature_names == ("text: brûlée", "text: खाना")
    assert "text: 价格" in loaded("这家餐厅的服务很慢", "价格很合理").feature_names


def test_reviews_of_stock_phrases_are_proposed_as_text_and_not_rescaled(tmp_path):
    rng = np.random.default_rng(0)
    phrases = {
        "praise": "the staff were kind",
        "delay": "it came late",
        "money": "it cost too much",
    }
    fillers = [f"we went on day {number}" for number in range(10, 25)]
    reviews = [
        ", ".join([*(phrases[tag] for tag in tags.split("; ") if tag), *rng.choice(fillers, 3)])
        for tags in FRAME.tags
    ]
    path = saved(FRAME[["tags"]].assign(review=reviews), tmp_path)
    found, _ = command("inspect", path)
    assert found["columns"][1]["kind"] == "tags"
    assert (found["proposed_labels"], found["proposed_text"]) == (["tags"], ["review"])
    data = load_dataset(path, ["tags"], text="review")
    ours, theirs = ProbabilisticChain().fit(data.X, data.Y), plain_pipeline().fit(reviews, data.Y)
    assert np.allclose(ours.estimators_[0].coef_, theirs[-1].estimators_[0].coef_, atol=1e-6)
    with pytest.raises(InputError, match="None is not a text"):
        data.features_of({"review": [None]})
    with pytest.raises(InputError, match="name it as text"):
        load_dataset(path, ["tags"])
