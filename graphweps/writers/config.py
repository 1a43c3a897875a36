"""Settings as a TOML file that `--config` takes."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from graphweps.settings import FORMAT_VERSION, Settings, change_settings, load_settings
from graphweps.signatures import COMMENT

_ALWAYS_WRITTEN = ("threshold", "constraint_threshold")


def render_config(settings: Settings, preset: str, note: str) -> bytes:
    """The name of the preset, both thresholds, and whatever else differs from the preset."""
    files = {key: Path(path).resolve() for key in ("model", "background") if (path := getattr(settings, key))}
    given = dict(_flat(msgspec.to_builtins(change_settings(settings, **files))))
    usual = dict(_flat(msgspec.to_builtins(load_settings(preset))))
    changed = {key: value for key, value in given.items() if key in _ALWAYS_WRITTEN or value != usual.get(key)}
    table = {"format_version": FORMAT_VERSION, "preset": preset, **changed}
    lines = [f"# {COMMENT}", f"# {note}", *(f"{key} = {_literal(value)}" for key, value in table.items())]
    return ("\n".join(lines) + "\n").encode()


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The values that are set, by dotted key. A table in which nothing is set stays, as an empty one."""
    for key, value in table.items():
        dotted = prefix + (key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _literal(key))
        if isinstance(value, dict):
            yield from list(_flat(value, f"{dotted}.")) or [(dotted, {})]
        elif value is not None:
            yield dotted, value


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
