"""What the two activities on a tree share: nodes as choices, and votes drawn on the nodes."""

import json
from dataclasses import replace

from labeltrace.base.caching import fingerprint
from labeltrace.chains.judging.comparison import Comparison
from labeltrace.chains.judging.ranking import Ranking
from labeltrace.chains.judging.referee import met_nodes, open_nodes
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Prefix
from labeltrace.chains.trees.tree import Tree
from labeltrace.display.trees.names import names_of
from labeltrace.display.trees.panel import Json
from labeltrace.display.trees.scene import SceneOptions, scene_json
from labeltrace.screens.common.live_class import LiveClass
from labeltrace.screens.common.view import Cue, Prompt, Stage

_DEEPEST_CLOSE_UP, _MOST_CLOSE_UP_NODES = 8, 31
_MOST_WORD_CHOICES = 10


def choice_for(prefix: Prefix, tree: Tree) -> str:
    """Return a node's name as a choice, such as "beach, not sunset"."""
    return names_of(tree).phrase(prefix)


def offered_nodes(trace: Trace, n_explored: int, due: Prefix | None = None) -> list[Prefix]:
    """Return the nodes to vote on. Of many words, the due one and the most probable are."""
    nodes = open_nodes(trace, n_explored)
    if trace.is_yes_no:
        return nodes
    log_g = {trace.prefix(node): node.log_g for node in met_nodes(trace, n_explored)}
    best = sorted(nodes, key=lambda node: (node != due, -log_g[node]))[:_MOST_WORD_CHOICES]
    return [node for node in nodes if node in best]


def last_counts(key: str, live: LiveClass) -> tuple[int, ...]:
    """Return the counts of a question's last vote, or none if it has had no vote."""
    question = live.recorded(key)
    return question.rounds[-1] if question else ()


def voting_stage(
    tree: Tree,
    trace: Trace,
    options: SceneOptions,
    prompt: Prompt,
    choices: dict[Prefix, int],
    counts: tuple[int, ...],
) -> Stage:
    """Return an unfinished search with the votes on its nodes. `choices` is what a tap means."""
    assert prompt.poll is not None
    scene = json.loads(scene_json(Comparison(tree, (trace,), Ranking(())), options))
    for entry in scene["panels"][0]["replay"]["met"]:
        for state in ("cut", "parked", "held"):  # which would leave one node to vote for
            entry.pop(state, None)
    depth = max(node["depth"] for node in scene["nodes"])
    if len(scene["nodes"]) <= _MOST_CLOSE_UP_NODES and depth <= _DEEPEST_CLOSE_UP:
        # Without the columns that nothing has reached, every node has room for its number.
        reached = {name: scene[name][: depth + 1] for name in ("labels", "shortLabels")}
        scene |= reached | {"closeUp": tree.is_yes_no, "sparse": False, "quiet": []}
    taps = {names_of(tree).code(prefix): choice for prefix, choice in choices.items()}
    drawn_at, codes = {choice: code for code, choice in reversed(taps.items())}, _codes(scene)
    scene["votes"] = [
        {"node": codes.index(drawn_at[choice]), "count": count, "isRight": is_right}
        for choice, count in enumerate(counts if prompt.poll.tallies else [0] * len(drawn_at))
        if (is_right := choice in prompt.poll.right) or count
    ]
    prompt = replace(prompt, poll=replace(prompt.poll, taps=taps), veiled=True, picking=0)
    text = json.dumps(scene, separators=(",", ":"))
    return Stage("tree", text, Cue(fingerprint(text), {"step": "end"}), prompt)


def _codes(scene: Json) -> list[str]:
    """Return the code of each of the scene's nodes."""
    codes = [""]
    for node in scene["nodes"][1:]:
        between = "/" if scene["words"] and node["parent"] else ""
        codes.append(f"{codes[node['parent']]}{between}{node['value']}")
    return codes
