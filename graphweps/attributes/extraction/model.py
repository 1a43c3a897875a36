"""The logistic model that turns a value's features into a confidence."""

import math
from collections.abc import Iterable
from functools import cache
from importlib import resources
from itertools import repeat
from typing import Literal

import msgspec


class Extractor(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Fitted coefficients, in log-odds by feature."""

    format: Literal["graphweps-extractor"] = "graphweps-extractor"
    format_version: Literal[1] = 1
    weights: dict[str, float]

    def confidence(self, features: Iterable[str]) -> float:
        """The probability that an annotator would give this very value. A feature never seen counts for nothing."""
        return (1 + math.tanh(sum(map(self.weights.get, features, repeat(0.0))) / 2)) / 2

    def to_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"


@cache
def shipped_extractor() -> Extractor:
    return msgspec.json.decode((resources.files(__package__) / "extractor.json").read_bytes(), type=Extractor)
