"""The model as plain data."""

import hashlib
from dataclasses import dataclass

from graphweps.names import name_key


@dataclass(frozen=True)
class Model:
    """Weights on the log-odds scale."""

    trained_on: frozenset[str] = frozenset()
    prior: float = -3.0
    text: float = 30.0


def load_model(path: str | None) -> Model:
    """The model in a file, or the one in the package."""
    return Model()


def name_digest(name: str) -> str:
    """What a model keeps of a name that it was trained on."""
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:12]
