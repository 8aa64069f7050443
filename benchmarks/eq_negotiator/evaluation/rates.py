"""A share of cases, with its uncertainty."""

import math
from collections.abc import Iterable
from typing import Any

_Z_95 = 1.959964


def rate(outcomes: Iterable[object]) -> dict[str, Any]:
    """The share that are true, with a 95% Wilson interval."""
    results = [bool(outcome) for outcome in outcomes]
    hits, total = sum(results), len(results)
    if not total:
        return {"count": 0, "of": 0, "rate": None, "interval": None}
    centre = (hits + _Z_95**2 / 2) / (total + _Z_95**2)
    margin = _Z_95 * math.sqrt(hits * (total - hits) / total + _Z_95**2 / 4) / (total + _Z_95**2)
    interval = [round(max(centre - margin, 0), 3), round(min(centre + margin, 1), 3)]
    return {"count": hits, "of": total, "rate": round(hits / total, 3), "interval": interval}
