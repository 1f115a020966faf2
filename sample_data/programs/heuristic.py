from labeltrace import Tree


def heuristic(tree: Tree, prefix: tuple) -> float:
    """Guess the probability of the best
    way on. Too low, and A* can miss."""
    yes = tree.probability(prefix)
    return max(yes, 1 - yes)
