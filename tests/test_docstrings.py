import doctest
import inspect

import pytest

import calibration

WITH_EXAMPLES = [name for name in calibration.__all__ if ">>>" in (inspect.getdoc(getattr(calibration, name)) or "")]


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_example_of_a_public_function_runs(name):
    (example,) = doctest.DocTestFinder().find(getattr(calibration, name), globs=vars(calibration).copy())
    assert doctest.DocTestRunner().run(example).failed == 0
