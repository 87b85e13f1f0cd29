"""Calendar periods of a round width."""

import numpy as np

WIDTHS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000)  # in years
MOST_PERIODS = 25


def narrowest(years: np.ndarray, most: int) -> int:
    """The least round width at which the years fall in at most so many periods."""
    years = np.unique(years)
    return next((width for width in WIDTHS if len(np.unique(years // width)) <= most), WIDTHS[-1])
