"""Small files that unpack to far more than they hold. `benchmarks.speed.reading` measures their refusal."""

import pytest

from calibration import InputError
from tests.support.importing import import_plan
from tests.support.oversized import OVERSIZED


@pytest.mark.parametrize("name", OVERSIZED)
def test_it_is_refused_by_a_limit_that_is_named(tmp_path, name):
    OVERSIZED[name](path := tmp_path / name)
    with pytest.raises(InputError, match=rf"{name}: .*over the limit of [\d,]+ (MB|values)"):
        import_plan(path)
