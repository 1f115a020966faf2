"""Trees of words on the pages."""

import json
import math
from random import Random

import pytest

from labeltrace import InputError, SequenceTree, load_tree, search
from labeltrace.chains.trees.ngram_tree import NgramTree
from labeltrace.chains.trees.outline import read_outline
from labeltrace.display.trees.names import names_of
from labeltrace.scenarios.links import link_query
from labeltrace.scenarios.scenario import load_scenario
from labeltrace.scenarios.tree_scenario import TreeScenario
from labeltrace.screens.trees.presets import WORD_PRESETS, preset
from labeltrace.sharing.fixed_scenes import fixed_scene
from labeltrace.sharing.snippets import python_snippet
from labeltrace.teaching.practice.attempt import new_attempt
from labeltrace.teaching.round_numbers import tenths_outline
from tests.screens.tab import Tab
from tests.screens.test_live_class import FROZEN, Lecturer


def answers(tab):
    return [panel["result"]["names"] for panel in tab.scene["panels"]]


def edges(tab, depth=1):
    return {node["name"]: node["edge"] for node in tab.scene["nodes"] if node["depth"] == depth}


def textbook():
    return Tab().use("Tree", "textbook")


@pytest.mark.parametrize("name", WORD_PRESETS)
def test_every_search_of_a_worked_tree_runs_and_a_reload_keeps_it(name, capsys):
    tab = Tab().do("source", name)
    scene = tab.scene
    assert all("replay" in panel or "histogram" in panel for panel in scene["panels"])
    assert tab.reload().scene == scene
    assert tab.control("Tree")["value"] == name
    tab.ui["comparing"] = True
    for title in tab.do("look").control("Comparison")["titles"]:
        assert not tab.use("Comparison", title).refusal
    exec(python_snippet(preset(name)))
    assert answers(tab)[0] in capsys.readouterr().out


def test_the_searches_of_labels_come_back():
    tab = textbook().use("Search 2", "Exhaustive").use("Tree", "Tags for a photo")
    assert [panel["title"] for panel in tab.scene["panels"]][1::2] == ["Beam of 2", "A*"]


def test_an_edit_renames_a_word_shares_out_the_rest_and_is_kept():
    tab = textbook().do("edge", {"prefix": "", "value": "dog", "text": "big/old cat 70 %"})
    assert edges(tab) == {"nice": "0.25", "big/old␣cat": "0.7", "car": "0.05"}
    tab.do("edge", {"prefix": "big%2Fold%20cat", "value": "has", "text": "0.8"})
    assert answers(tab)[0] == "big/old cat has"
    again = Tab(work=tab.work).use("Tree", "Your own tree of words")
    assert (again.scene["nodes"], len(tab.names)) == (tab.scene["nodes"], 1)
    assert "Your own" in tab.reload().shows("Tree")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("The\n a 0.5\n b 0.4", 'words after "The" sum to 0.9'),
        ("a 0.5\n  x 0.2\nb 0.5", 'words after "a" sum to 0.2'),
        ("The\n a 0.5\n b", "Line 3"),
        ("a 0.5\na 0.5", "a second time"),
        ("a 0.5\nb 5", "line 2 must be a number from 0 to 1"),
        ("<end> 1\n a 1", "goes on after"),
        ("", "1 to 200 lines"),
        ("a 1\n" * 3_000, "the limit is 8,000"),
    ],
)
def test_a_faulty_outline_is_refused_with_its_cause(text, cause):
    tab = textbook()
    scene = tab.scene
    assert cause in tab.use("A word and its", text).refusal
    assert (tab.scene, tab.work) == (scene, {})


@pytest.mark.parametrize("seed", range(5))
def test_an_outline_reads_back_however_it_is_indented(seed):
    outline = tenths_outline(Random(seed))
    text = outline.text()
    for typed in (
        text,
        text.replace("  ", "\t"),
        text.replace("\n", " \r\n\n").replace(".", ","),
    ):
        assert read_outline(typed) == outline


def test_an_ngram_model_counts_words_and_backs_off():
    text = "The cat sat. The cat, ran! A cat sat\non it.\n\nthe end"
    bigram = NgramTree(text, 1, "the", 3)
    assert bigram.next_tokens() == pytest.approx({"cat": 2 / 3, "end": 1 / 3})
    assert bigram.next_tokens(["cat", "sat"]) == pytest.approx({"<end>": 0.5, "on": 0.5})
    assert NgramTree(text, 2, "A cat", 3).next_tokens() == {"sat": 1}
    assert NgramTree(text, 2, "my cat", 3).next_tokens() == bigram.next_tokens(["cat"])
    assert NgramTree(text, 1, "", 3).next_tokens() == pytest.approx({"the": 0.75, "a": 0.25})
    with pytest.raises(InputError, match='never has "dog"'):
        NgramTree(text, 1, "The dog", 3)


@pytest.mark.parametrize(
    ("text", "prompt", "answer"),
    [
        ("L’homme n’est pas là.", "L'homme", "n'est pas là"),
        ("Cafe\u0301 ist gut.", "Café", "ist gut"),
        ("我喜欢猫。我喜欢猫。", "我", "喜 欢 猫"),
        ("मैं घर जाता हूँ। मैं घर जाता हूँ।", "मैं", "घर जाता हूँ"),
        ("Ich sehe, dass Paris brennt.", "ich", "sehe dass Paris brennt"),
        ("row your boat\ndown the stream", "row", "your boat"),
    ],
)
def test_a_text_is_read_as_its_language_writes_it(text, prompt, answer):
    assert search(NgramTree(text, 1, prompt, 9), "greedy").text == answer


def test_a_word_alone_can_be_changed_and_thirds_are_rescaled():
    tab = textbook().do("edge", {"prefix": "", "value": "dog", "text": "cat"})
    assert edges(tab) == {"nice": "0.5", "cat": "0.4", "car": "0.1"}
    assert set(edges(tab.use("A word and its", "a .33\nb .33\nc .33")).values()) == {"0.333"}


def test_no_open_stub_seems_to_beat_a_proved_answer():
    proof = json.loads(fixed_scene(preset("went")))["panels"][-1]
    stubs = [
        each["more"] for each in proof["replay"]["met"] if "more" in each and "gone" not in each
    ]
    most = max(float(stub["name"].split()[-1]) for stub in stubs)
    assert 0 < most <= float(proof["result"]["probability"])


def test_bytes_that_make_a_character_are_named_as_that_character():
    table = {"": {r"\xe2\x80": 1}, r"\xe2\x80": {r"\x99m": 1}}
    names = names_of(tree := SequenceTree(table, separator=""))
    assert names.answer(search(tree, "greedy").prediction) == "’m"


def test_a_pasted_text_that_lacks_the_prompt_starts_afresh():
    tab = Tab().do("source", "ngram").use("Paste a text", "Ein Hund bellt. Ein Hund ruht.")
    assert (tab.shows("Start of"), answers(tab)[0]) == ("", "Ein Hund bellt")
    assert "no words" in tab.use("Paste a text", "...").refusal
    assert tab.names == ["A model of your text"]


def test_the_sliders_reshape_the_edges_and_costs_add_up():
    tab = textbook().use("Temperature", 0.5)
    assert edges(tab) == {"nice": "0.595", "dog": "0.381", "car": "0.0238"}  # 25 : 16 : 1
    assert not tab.scene["editable"]
    assert edges(tab.use("Temperature", 1).use("Top-p", 0.9)) == {"nice": "0.556", "dog": "0.444"}
    assert edges(tab.use("Top-k", 1)) == {"nice": "1"}
    tab = textbook().use("Show costs", True)
    assert edges(tab)["dog"] == f"{-math.log(0.4):.2f}"
    assert "0.69 + 0.92 = 1.61" in tab.scene["panels"][0]["replay"]["frames"][-1]["sentence"]


def test_a_recording_is_reshaped_only_within_what_it_holds():
    tab = Tab().do("source", "once").use("Temperature", 2)
    assert tab.scene["title"].endswith("(temperature 2, top-k 10)")
    assert all("replay" in panel for panel in tab.scene["panels"])
    assert tab.use("Temperature", 1).scene == Tab().do("source", "once").scene
    assert "what was recorded" in tab.use("Setting of search 2", "90").scene["panels"][1]["notice"]


def test_a_length_penalty_outlives_a_change_of_width():
    tab = textbook().use("Length penalty", 0.6).use("Setting of search 2", "3")
    assert tab.scene["panels"][1]["title"] == "Beam of 3, penalty 0.6"


@pytest.mark.parametrize("name", ["went", "ngram"])
def test_at_every_step_the_tokens_shown_and_the_stub_make_up_the_fork(name):
    scene, tree = json.loads(fixed_scene(preset(name))), preset(name).given_tree
    for replay in (panel["replay"] for panel in scene["panels"] if "replay" in panel):
        for frame in range(1, len(replay["frames"])):
            shown = [
                entry
                for entry in replay["met"]
                if entry["open"] <= frame < entry.get("gone", math.inf)
                and scene["nodes"][entry["node"]]["parent"] == 0
            ]
            stubs = [entry["more"]["name"].split()[0] for entry in shown if "more" in entry]
            unmet = sum(int(count.replace(",", "")) for count in stubs)
            assert len(stubs) <= 1
            whole = 50_257 if name == "went" else len(tree.next_tokens())
            assert len(shown) - len(stubs) + unmet == whole


@pytest.mark.parametrize("method", ["greedy", "beam:2", "epsilon:0.25", "astar:inf", "exact"])
def test_a_student_can_be_each_search_on_words(method):
    attempt = new_attempt(method, 0, 2)
    tab = Tab("practice", f"search={method}&labels=words&exercise=2")
    for turn, node in enumerate(search(attempt.exercise.tree, method).explored[1:]):
        tab.do("pick", {"move": "/".join(node), "turn": turn}).reload()
        assert tab.reply["view"]["stage"]["prompt"]["tone"] == "right"
    assert "The search is over" in tab.reply["view"]["stage"]["prompt"]["text"]


@pytest.mark.parametrize("name", ["textbook", "went"])
def test_a_class_votes_on_words_and_searches_them(name):
    query = link_query(preset(name))
    tab = Lecturer("", query).at(step=3, enlarged=2).do("next_node")
    assert 2 <= len(tab.prompt["poll"]["choices"]) <= 10
    assert "” comes next." in tab.votes_are(0, 1, 1).click().click().prompt["answer"]
    tab = Lecturer("", query).do("class_search")
    greedy = search(preset(name).given_tree, "greedy")
    for node in greedy.explored[1:]:
        tab.tap("/".join(map(str, node))).do("next")
    assert answers(tab)[-1] == greedy.text.strip()


def test_the_frozen_scenario_of_words_opens():
    path = FROZEN / "tree-words-1.json"
    assert load_scenario(path, TreeScenario).show_costs
    assert load_tree(path).next_tokens() == pytest.approx({"nice": 25 / 41, "dog": 16 / 41})
