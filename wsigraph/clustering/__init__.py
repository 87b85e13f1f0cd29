"""A file per clustering method. The file's name, with dashes for underscores, is the method's.

A method defines:

- `Parameters`, a Struct of what users may set;
- `fit(hypergraph, settings)`, which returns a `Clustering`;
- optionally `KIND`, the kind of hyperedge that it cannot do without, and `MAX_INSTANCES`, the
  size of the sample that it is fitted on.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wsigraph.core.hypergraph import Hypergraph


class Clustering(NamedTuple):
    """Graded memberships, instances by senses, and the rule that gives them to unseen instances.

    The hypergraph given to `label` has the same columns as the fitted one. An instance with a row
    of zeros goes to the largest sense.
    """

    memberships: np.ndarray
    label: Callable[[Hypergraph], np.ndarray]
    stability: np.ndarray | None = None
