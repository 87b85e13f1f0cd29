"""k-means with restarts."""

import warnings

import numpy as np


def kmeans(points: np.ndarray, count: int, seed: int, restarts: int = 10) -> np.ndarray:
    """Labels from 0 with no gaps: fewer than `count` where too few points differ."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning
    from threadpoolctl import threadpool_limits

    model = KMeans(min(count, len(points)), n_init=restarts, random_state=seed)
    with threadpool_limits(1), warnings.catch_warnings():  # threads would add up in any order
        warnings.simplefilter("ignore", ConvergenceWarning)
        return np.unique(model.fit_predict(points), return_inverse=True)[1]
