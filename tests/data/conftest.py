import warnings

import pytest

from labeltrace import load_dataset


@pytest.fixture
def load(tmp_path):
    """Loads text or bytes as a file. Rows that are left out are checked through `notes`."""

    def loaded(content, labels=None, name="data.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Rows that lack a label")
            return load_dataset(path, labels, **options)

    return loaded
