"""The screen "Experiments". It needs scikit-learn and a server's threads."""
