import copy
import multiprocessing
import pickle
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from sklearn.exceptions import NotFittedError
from sklearn.utils.estimator_checks import parametrize_with_checks

from topicsmith import DamageError, TopicModel, UsageError, Workspace, _core

STORED = sorted((Path(__file__).parents[1] / "stored").glob("*/topic-model.pickle"))


@pytest.fixture
def counts():
    """Document d has the five words of subject d % 3."""
    return np.random.default_rng(1).poisson(np.tile(np.kron(np.eye(3), np.ones(5)) * 3 + 0.02, (40, 1)))


def blocks(model):
    return sorted(model.components_.reshape(-1, 3, 5).sum(axis=2).argmax(axis=1))


@parametrize_with_checks([TopicModel(), TopicModel(3, model="plsa", passes=5)])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("kind", ["auto", "plsa"])
def test_it_equals_a_workspaces_model(counts, tmp_path, kind):
    model = TopicModel(3, model=kind, random_state=5).fit(counts)
    phi = Workspace.build(sparse.coo_array(counts), tmp_path / "ws", topics=3, model=kind, seed=5).phi()
    assert np.array_equal(model.components_, phi.loc["@default_class"].loc[list(map(str, range(15)))].T[:3])


def test_the_score_is_the_log_likelihood(counts):
    model = TopicModel(3, model="plsa", random_state=0).fit(counts)
    expected = (counts * np.log(model.transform(counts) @ model.components_ + 1e-30)).sum()
    assert model.score(counts) == pytest.approx(expected, rel=1e-5)


def test_batches_add_up_and_bring_new_features(counts):
    model = TopicModel(3, random_state=0)
    for first in (0, 40, 80):
        batch = counts[first : first + 40].copy()
        batch[:, 0] *= first > 0
        model.partial_fit(batch)
    assert model.components_[:, 0].max() > 0.1
    for _ in range(3):
        model.partial_fit(counts[::3][:5])  # one subject alone must not take the others' topics
    assert blocks(model) == [0, 1, 2]
    with pytest.raises(UsageError, match="number of topics"):
        model.set_params(n_components=4).partial_fit(counts)


def test_copies_and_a_spawned_worker_give_equal_output(counts):
    model = TopicModel(3, random_state=0).fit(counts)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        found = [pool.apply_async(model.transform, [counts]).get(60)]
    found += [pickle.loads(pickle.dumps(model)).transform(counts), copy.deepcopy(model).transform(counts)]
    assert all(np.array_equal(theta, model.transform(counts)) for theta in found)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
def test_a_pickle_of_every_format_opens(counts):
    assert STORED
    for path in STORED:
        model = pickle.loads(path.read_bytes())
        assert blocks(model) == [0, 1, 2]
        assert model.transform(counts).max(axis=1).mean() > 0.9


def test_misuse_raises_and_never_crashes(counts):
    with pytest.raises(NotFittedError):
        TopicModel().transform(counts)
    with pytest.raises(UsageError, match="only zeros"):
        TopicModel().fit(0 * counts)
    model = TopicModel(3).fit(counts)
    blank = _core.Model.__new__(_core.Model)
    with pytest.raises(TypeError), pytest.warns(RuntimeWarning):
        blank.components(15)
    with pytest.raises(DamageError):
        blank.__setstate__(model.model_.__getstate__()[:-20])
    with pytest.raises(IndexError):
        model.model_.components(2)
    broken = sparse.csr_array(counts)
    broken.indices[0] = 99
    with pytest.raises(ValueError, match="(?i)index|indices|malformed"):
        model.fit(broken)
