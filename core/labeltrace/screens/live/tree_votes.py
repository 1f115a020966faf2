"""What the two activities on a tree share: nodes as choices, and votes drawn on the nodes."""

import json
from dataclasses import replace

from labeltrace.base.caching import fingerprint
from labeltrace.chains.judging.comparison import Comparison
from labeltrace.chains.judging.ranking import Ranking
from labeltrace.chains.searching.trace import Trace
from labeltrace.chains.trees.node import Prefix, spell
from labeltrace.chains.trees.tree import Tree
from labeltrace.display.trees.scene import SceneOptions, scene_json
from labeltrace.display.trees.step_phrases import yes_or_no
from labeltrace.screens.common.live_class import LiveClass
from labeltrace.screens.common.view import Cue, Prompt, Stage

_LONGEST_CODE, _MOST_NAMED_NODES = 8, 31


def choice_for(prefix: Prefix, tree: Tree) -> str:
    """Return a node's name as a choice, such as "sunset = no (10)"."""
    code = spell(prefix) if len(prefix) <= _LONGEST_CODE else f"…{spell(prefix)[-_LONGEST_CODE:]}"
    return f"{tree.labels[len(prefix) - 1]} = {yes_or_no(prefix[-1])} ({code})"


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
    depth = max(node["depth"] for node in scene["nodes"])
    if len(scene["nodes"]) <= _MOST_NAMED_NODES and depth <= _LONGEST_CODE:
        # Without the columns that nothing has reached, every node has room for its name and number.
        reached = {name: scene[name][: depth + 1] for name in ("labels", "shortLabels")}
        scene |= reached | {"named": True, "sparse": False, "quiet": []}
    prefixes: list[Prefix] = [()]
    for node in scene["nodes"][1:]:
        prefixes.append((*prefixes[node["parent"]], node["value"]))
    drawn_at = {choice: prefix for prefix, choice in reversed(choices.items())}
    scene["votes"] = [
        {"node": prefixes.index(drawn_at[choice]), "count": count, "isRight": is_right}
        for choice, count in enumerate(counts if prompt.poll.tallies else [0] * len(drawn_at))
        if (is_right := choice in prompt.poll.right) or count
    ]
    taps = {spell(prefix): choice for prefix, choice in choices.items()}
    prompt = replace(prompt, poll=replace(prompt.poll, taps=taps), veiled=True, picking=0)
    text = json.dumps(scene, separators=(",", ":"))
    return Stage("tree", text, Cue(fingerprint(text), {"step": "end"}), prompt)
