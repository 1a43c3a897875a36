"""The model as plain, versioned data: a weight for each feature, and a table of document frequencies."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from graphweps.errors import InputError, version_fault
from graphweps.similarity.frequencies import Frequencies
from graphweps.similarity.learned.features import FEATURES
from graphweps.text.names import name_key

FORMAT_VERSION = 1
"""A later version may add features, which a model of this one then weighs at 0. It may not redefine any."""
SHIPPED = Path(__file__).with_name("model.json")


class Model(msgspec.Struct, frozen=True, kw_only=True):
    """A logistic model of whether two pages share a person."""

    format: Literal["graphweps-model"] = "graphweps-model"
    format_version: int = FORMAT_VERSION
    weights: dict[str, Annotated[float, msgspec.Meta(ge=-1000, le=1000)]]
    """Log-odds for each unit of each feature. A feature that is not listed has no weight."""
    highest_prior: Annotated[float, msgspec.Meta(ge=-1000, le=1000)] | None = None
    """The log-odds that the prior approaches but never passes."""
    trained_on: tuple[str, ...]
    """The `name_digest` of each name that it has seen."""
    frequencies: Frequencies

    def encode(self) -> bytes:
        """The content of a model file."""
        return msgspec.json.format(msgspec.json.encode(self), indent=1) + b"\n"


class _Header(msgspec.Struct):
    format: Literal["graphweps-model"]
    format_version: int


def load_model(path: str | None = None) -> Model:
    """The model in a file from `graphweps train`, or else the one in the package. A file is read once."""
    file = Path(path) if path else SHIPPED
    try:
        return _read(file.resolve(), file.stat().st_mtime_ns)
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}: not a usable model from `graphweps train`: {error}") from error


def name_digest(name: str) -> str:
    """What a model keeps of a name that it was trained on: enough to know it again, in any spelling."""
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:12]


@lru_cache(maxsize=2)
def _read(file: Path, _modified: int) -> Model:
    content = file.read_text(encoding="utf-8-sig")
    if fault := version_fault(msgspec.json.decode(content, type=_Header).format_version, FORMAT_VERSION):
        raise ValueError(fault)
    model = msgspec.json.decode(content, type=Model)
    if unknown := sorted(set(model.weights) - set(FEATURES)):
        raise ValueError(f"it has weights for unknown features: {', '.join(unknown)}")
    table = model.frequencies
    if table.documents < 1 or not all(0 <= count <= table.documents for count in table.counts.values()):
        raise ValueError("the table needs at least one document, and no term can be in more than all of them")
    return model
