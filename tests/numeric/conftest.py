import numpy as np
import pytest

from kenzan.check.numeric import evaluate
from kenzan.core.expr import Table
from kenzan.core.walk import dependencies
from kenzan.notation import claims


@pytest.fixture
def value_of():
    """A function from declarations and a formula to its value at arrays, which are given by their TeX names."""

    def read(given, tex):
        claim = claims(given, f"{tex} = 0")[0]
        table = Table(claim.free + claim.axes, claim.left)
        used = dependencies([table])

        def at(values):
            with np.errstate(all="ignore"):
                return evaluate(table, {item: values[item.name] for item in used if item.name in values})

        return at

    return read
