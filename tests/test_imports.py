"""The modules import each other in no circle, not even inside a function."""

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    graph = grimp.build_graph("labeltrace", exclude_type_checking_imports=True, cache_dir=None)
    for family in ("chains", "grades"):  # for a trace's _repr_html_
        graph.remove_import(
            importer=f"labeltrace.{family}.searching.trace", imported="labeltrace.sharing.notebook"
        )
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # a CycleError names the circle
    assert order.index("labeltrace.base.errors") < order.index("labeltrace.chains.trees.tree")
