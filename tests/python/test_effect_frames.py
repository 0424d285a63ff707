import numpy as np
import pandas as pd

from topicsmith import Workspace


def test_effects_are_least_squares_on_theta_with_robust_errors(tmp_path, posts):
    generator = np.random.default_rng(1)
    table = pd.DataFrame(posts(150)).assign(side=generator.choice(["l", "r"], 150), age=generator.integers(18, 80, 150))
    built = Workspace.build(table, tmp_path / "ws", topics=3)
    effects = built.effects(by=["side", "age"], reference={"side": "l"})
    assert list(effects.value[:2]) == ["r", "1 more"]
    assert effects.attrs["clusters"] == 150

    theta = built.theta()[effects.topic.unique()].to_numpy(float)
    theta = theta / theta.sum(axis=1, keepdims=True)
    design = np.column_stack([np.ones(150), table.side == "r", table.age])
    weights = np.linalg.pinv(design)
    residuals = theta - design @ weights @ theta
    errors = np.sqrt(weights**2 / (1 - np.diag(design @ weights)) @ residuals**2)
    np.testing.assert_allclose(effects.effect, (weights @ theta)[1:].T.ravel(), atol=1e-6)
    np.testing.assert_allclose(effects.error, errors[1:].T.ravel(), rtol=1e-4)
