import pytest

import exact


@pytest.fixture
def read(tmp_path):
    """Load a file with these contents."""

    def load(contents, **options):
        path = tmp_path / "game"
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return exact.load(path, **options)

    return load
