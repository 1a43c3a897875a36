"""Settings as a TOML file that `--config` takes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
import tomli_w

from graphweps.settings import FORMAT_VERSION, Settings, change_settings, load_settings
from graphweps.text.escaping import COMMENT

_ALWAYS_WRITTEN = ("threshold", "constraint_threshold")


def render_config(settings: Settings, preset: str, note: str) -> bytes:
    """The name of the preset, both thresholds, and whatever else differs from the preset."""
    files = {key: Path(path).resolve() for key in ("model", "background") if (path := getattr(settings, key))}
    given = msgspec.to_builtins(change_settings(settings, **files))
    changed = {key: given[key] for key in _ALWAYS_WRITTEN}
    changed |= _differences(given, msgspec.to_builtins(load_settings(preset)))
    table = {"format_version": FORMAT_VERSION, "preset": preset, **changed}
    return f"# {COMMENT}\n# {note}\n{tomli_w.dumps(table)}".encode()


def _differences(given: Mapping[str, Any], usual: Mapping[str, Any]) -> dict[str, Any]:
    """The values that are set and differ from the usual ones. A table that is new stays, even if empty."""
    found: dict[str, Any] = {}
    for key, value in given.items():
        if isinstance(value, dict):
            if (inner := _differences(value, usual.get(key, {}))) or key not in usual:
                found[key] = inner
        elif value is not None and value != usual.get(key):
            found[key] = value
    return found
