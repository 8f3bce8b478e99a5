"""Estimators pickled by the first release still open, decide and summarise as they did.

`first_release.pickle` holds, for each estimator, the fitted model, some rows and its decision
values on them. Never regenerate it: if a change breaks it, the change needs a migration.
"""

import pickle
from pathlib import Path

import numpy as np
import pytest
import sklearn

WRITTEN_UNDER = "1.9.1"


@pytest.mark.skipif(
    sklearn.__version__ != WRITTEN_UNDER, reason="a pickle needs the scikit-learn that wrote it"
)
def test_the_first_releases_pickles_open_whole():
    stored = pickle.loads(Path(__file__).with_name("first_release.pickle").read_bytes())
    assert len(stored) == 6
    for name, (model, rows, decisions) in stored.items():
        assert np.allclose(model.decision_function(rows), decisions, atol=1e-6), name
        if hasattr(model, "summary"):
            assert model.summary().accuracy.loc["combined", "accuracy"] > 0.6, name
