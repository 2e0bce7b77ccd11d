import pytest

from ladder import check
from tests.gallery.first import GALLERY, PRELUDE
from tests.helpers import run_cell


@pytest.mark.parametrize(
    "name, source, status, mistake", GALLERY, ids=[f"{e[0]}-{e[3] or e[2]}" for e in GALLERY]
)
def test_verdict(name, source, status, mistake):
    result = check(name, run_cell(source, run_cell(PRELUDE))[name])
    assert result.status == status, result
    assert mistake in result.mistake if mistake else not result.mistake, result
