"""Record how multi-label prediction searches.

>>> from labeltrace import TableTree, search
>>> search(TableTree({"": 0.6, "0": 0.8, "1": 0.6}), "astar:inf").prediction
(1, 1)

Only the names in `__all__` are public. They load on first use, because importing
scikit-learn takes seconds.
"""

import sys

import lazy_loader

from labeltrace.base.moved import MovedModules

__version__ = "0.1.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
sys.meta_path.append(MovedModules())
