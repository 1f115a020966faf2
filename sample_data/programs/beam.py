from labeltrace import Tree

WIDTH = 2


def search(tree: Tree) -> tuple[int, ...]:
    """Keep the best few of each level."""
    beam = [(1.0, ())]  # g and prefix
    for _ in range(tree.n_labels):
        children = []
        for g, prefix in beam:
            yes = tree.probability(prefix)
            children.append((g * yes, (*prefix, 1)))
            # Your turn: add the child for 0.
        # Your turn: keep the best WIDTH.
        beam = children
    return max(beam)[1]
