from labeltrace import Tree


def search(tree: Tree) -> tuple[int, ...]:
    """Take the likelier child."""
    prefix = ()
    while len(prefix) < tree.n_labels:
        # P(the next label is 1)
        yes = tree.probability(prefix)
        prefix += (1,) if yes > 0.5 else (0,)
    return prefix
