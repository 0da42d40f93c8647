"""95% confidence intervals."""

import math

Z = 1.959963984540054  # 95% of a normal distribution lies within so many standard deviations


def wilson(share: float, trials: float) -> tuple[float, float, float]:
    """`share`, and the ends of Wilson's score interval around it."""
    pull = Z**2 / trials
    middle, error = share + pull / 2, math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = (middle - error) / (1 + pull), (middle + error) / (1 + pull)
    return share, low if share > 0 else 0.0, high if share < 1 else 1.0
