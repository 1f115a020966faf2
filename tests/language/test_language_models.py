"""LanguageModel against transformers itself. These need the extra `models`."""

import json
import shutil
from functools import cache
from itertools import product

import numpy as np
import pytest

from labeltrace import InputError, LanguageModel, Trace, search
from labeltrace.chains.language.model_files import download, download_sizes
from labeltrace.scenarios.recorded_words import recording

torch = pytest.importorskip("torch", reason="It needs the extra `models`.")
transformers = pytest.importorskip("transformers", reason="It needs the extra `models`.")

from tests.language.tiny_models import END, KINDS, WORDS, save_tiny_model  # noqa: E402

CAUSAL, ENCODER_DECODER = "distilbert/distilgpt2", "google/flan-t5-small"
load = cache(LanguageModel)


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return cache(lambda kind: save_tiny_model(kind, tmp_path_factory.mktemp(kind)))


@pytest.fixture
def folder(tiny, tmp_path):
    return shutil.copytree(tiny("gpt2"), tmp_path / "model")


def generated(model, prompt, max_length, beams):
    theirs = model._network.model
    ids = torch.tensor([model._vocabulary.encode(prompt, chat=False)])
    options = {"num_beams": beams, "length_penalty": 0.0} if beams > 1 else {}
    mask = torch.ones_like(ids)
    tokens = theirs.generate(ids, attention_mask=mask, max_new_tokens=max_length, **options)[0]
    return tuple(tokens[1 if theirs.config.is_encoder_decoder else ids.shape[1] :].tolist())


def assert_searches_match_generate(model, prompt, max_length, widths):
    tree = model.tree(prompt, max_length)
    assert search(tree, "greedy").prediction == generated(model, prompt, max_length, 1)
    for width in widths:
        ours = search(tree, f"beam:{width}").prediction
        assert ours == generated(model, prompt, max_length, width)


def forward_calls(model):
    calls = []
    model._network.model.register_forward_hook(
        lambda _, __, given, ___: calls.append(tuple(given["input_ids"].shape)), with_kwargs=True
    )
    return calls


def change_config(folder, **changes):
    path = folder / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


@pytest.mark.parametrize("kind", KINDS)
def test_greedy_and_beam_give_the_tokens_of_generate(tiny, kind):
    for prompt in ("a", "b c d", "k j i h g f"):
        assert_searches_match_generate(load(tiny(kind)), prompt, 7, widths=(2, 8))


@pytest.mark.parametrize(
    ("name", "prompt"),
    [(CAUSAL, "My favourite food is"), (ENCODER_DECODER, "Translate to German: Good morning.")],
)
def test_they_do_so_on_real_models(name, prompt):
    assert_searches_match_generate(load(name), prompt, 8, widths=(4,))


def test_a_real_model_proves_what_its_recording_proves():
    tree, recorded = load(CAUSAL).tree("Once upon a", 3), recording("once").tree
    for method in ("sample:3", "exact"):
        live, replayed = search(tree, method), search(recorded, method)
        assert (live.explored, live.text) == (replayed.explored, replayed.text)
        assert live.probability == pytest.approx(replayed.probability, rel=1e-3)
    assert (live.text, Trace.from_json(live.to_json()).certified) == (" second glance,", True)


def test_tokens_keep_their_spaces_and_parts_of_characters():
    tree = load(CAUSAL).tree("", 4)
    tokens = load(CAUSAL)._vocabulary.encode(" a\n’", chat=False)
    assert [tree.token_text(token) for token in tokens] == [" a", "\n", r"\xe2\x80", r"\x99"]
    assert tree.text(tokens) == " a\n’"


def test_exact_finds_the_best_of_all_sequences(tiny):
    model = load(tiny("gpt2"))
    rows = torch.tensor([[3, *rest] for rest in product(range(len(WORDS)), repeat=2)])
    with torch.inference_mode():
        logs = model._network.model(rows).logits.log_softmax(-1)
    first, second = logs[:, :2].gather(2, rows[:, 1:, None])[..., 0].T
    whole = first + (rows[:, 1] != END) * (second + (rows[:, 2] != END) * logs[:, 2].amax(-1))
    for method in ("exact", "astar:0"):
        trace = search(model.tree("a", 3), method)
        assert trace.certified
        assert trace.log_probability == pytest.approx(float(whole.max()), abs=1e-4)


@pytest.mark.parametrize("shape", [(0.7, None, None), (1.5, 40, 0.9), (1.0, None, 0.6)])
def test_reshaped_edges_match_their_processors(shape):
    tree, (temperature, top_k, top_p) = load(CAUSAL).tree("I went to the", 1), shape
    scores = torch.tensor([list(tree.next_tokens().values())], dtype=torch.float64).log()
    scores = transformers.TemperatureLogitsWarper(temperature)(None, scores)
    scores = transformers.TopKLogitsWarper(top_k or scores.shape[1])(None, scores)
    theirs = transformers.TopPLogitsWarper(top_p or 1.0)(None, scores).softmax(-1)[0].numpy()
    ours = tree.shaped(*shape).next_tokens()
    assert list(ours) == np.flatnonzero(theirs).tolist()
    assert np.allclose(list(ours.values()), theirs[theirs > 0], rtol=1e-9, atol=0)


def test_a_level_is_one_batch_of_new_tokens_and_searches_share_their_calls(folder):
    model = LanguageModel(folder)
    calls = forward_calls(model)
    search(model.tree("b c d", 3), "beam:4")
    assert calls == [(1, 3), (4, 1), (4, 1)]
    search(model.tree("b c d", 2).shaped(temperature=0.5), "greedy")
    assert len(calls) == 3


@pytest.mark.parametrize("kind", ["mistral", "t5"])
def test_with_no_memory_to_keep_anything_the_answers_are_the_same(tiny, kind, monkeypatch):
    expected = search(load(tiny(kind)).tree("b c d", 6), "beam:5")
    monkeypatch.setattr("labeltrace.chains.language.network._MOST_KEPT_BYTES", 2_000)
    monkeypatch.setattr("labeltrace.chains.language.network._MOST_BATCH_BYTES", 1)
    monkeypatch.setattr("labeltrace.chains.trees.edge_cache._MOST_KEPT_EDGES", 1)
    tree = LanguageModel(tiny(kind)).tree("b c d", 6)
    assert search(tree, "beam:5").explored == expected.explored
    assert sum(tree.next_tokens().values()) == pytest.approx(1)


def test_out_of_time_exact_is_unproved_and_at_least_as_good_as_greedy(tiny, capsys):
    tree = load(tiny("gpt2")).tree("e", 20)
    trace = search(tree, "exact", max_seconds=1e-6)
    assert (trace.budget_reached, trace.certified) == (True, False)
    assert trace.log_probability >= search(tree, "greedy").log_probability
    assert "unproved" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("prompt", "max_length", "message"),
    [
        (None, 3, "must be text"),
        ("a " * 40, 3, "has 40 tokens"),
        ("a b", 32, "at most 31"),
        ("a", 0, "max_length must be"),
        ("\ud83d", 3, "half of a character"),
    ],
)
def test_a_bad_prompt_is_refused(tiny, prompt, max_length, message):
    with pytest.raises(InputError, match=message):
        load(tiny("gpt2")).tree(prompt, max_length)


def test_no_pickle_is_read_however_a_folder_names_it(folder, monkeypatch):
    monkeypatch.setattr(torch, "load", lambda *_, **__: pytest.fail("A pickle was read."))
    for name in ("adapter_model.bin", "pytorch_model.bin"):
        torch.save({}, folder / name)
    change_config(folder, transformers_weights="adapter_model.bin")
    assert search(LanguageModel(folder).tree("a", 1), "exact").certified
    (folder / "model.safetensors").unlink()
    with pytest.raises(InputError, match="lacks weights as safetensors"):
        LanguageModel(folder)
    index = {"metadata": {}, "weight_map": {"wte.weight": "pytorch_model.bin"}}
    (folder / "model.safetensors.index.json").write_text(json.dumps(index))
    with pytest.raises(InputError, match="lacks weights as safetensors"):
        LanguageModel(folder)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"model_type": "mine", "auto_map": {"AutoConfig": "mine.Config"}}, "code of its own"),
        ({"architectures": ["BertForMaskedLM"]}, "does not write text"),
        ({"n_layer": 3}, "its weights lack"),
    ],
)
def test_a_folder_that_is_no_usable_model_is_refused(folder, changes, message):
    change_config(folder, **changes)
    with pytest.raises(InputError, match=message):
        LanguageModel(folder)


def test_a_download_reports_its_progress_up_to_its_size():
    sizes, reports = download_sizes(CAUSAL), []
    assert (download(CAUSAL, sizes, reports.append) / "model.safetensors").is_file()
    assert reports == sorted(reports)
    assert round(reports[-1] / 1e6) == 356


def test_offline_a_kept_model_loads_and_another_gives_a_clear_error(monkeypatch):
    load(CAUSAL)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert LanguageModel(CAUSAL).tree("a", 1).max_length == 1
    with pytest.raises(InputError, match="not on this computer, and Hugging Face cannot be"):
        LanguageModel("labeltrace/not-downloaded")
