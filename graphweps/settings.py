"""Every choice of the pipeline, declared once for the library, the commands and TOML files."""

import difflib
import tomllib
from collections.abc import Mapping
from importlib import resources
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

import msgspec

from graphweps.errors import SettingsError

Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Count = Annotated[int, msgspec.Meta(ge=0)]
Limit = Annotated[int, msgspec.Meta(ge=1)]

Addition = Literal["maximum", "multiplication"]
Cardinality = Literal["1:1", "1:n", "n:1", "n:m"]
Linkage = Literal["single", "average", "complete", "centroid", "single-pass"]
Matching = Literal["exact", "soft"]
MissingPairs = Literal["ignore", "zero"]
Resolution = Literal["taking-must-link", "raising-threshold", "multicut"]

FORMAT_VERSION = 1
_PRESETS = resources.files("graphweps") / "presets"
_PATH_SETTINGS = ("model", "background")


class _Table(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class AttributeSettings(_Table, frozen=True, kw_only=True):
    """How one attribute gives constraints. A field left out keeps the built-in attribute's own rule."""

    cardinality: Cardinality | None = None
    matcher: str | None = None
    must_link: Share | None = None
    """Confidence factor for must-links; 0 gives none."""
    cannot_link: Share | None = None
    """Confidence factor for cannot-links; 0 gives none."""


class Limits(_Table, frozen=True, kw_only=True):
    """Bounds on input, far above real use. What exceeds one is refused by name."""

    page_bytes: Limit = 20_000_000
    nesting_depth: Limit = 10_000
    archive_bytes: Limit = 2_000_000_000
    pages_per_name: Limit = 100_000


class Settings(_Table, frozen=True, kw_only=True):
    """The complete settings of a run. Get them from `load_settings`, which checks them."""

    scoring: Literal["model", "cosine"] = "model"
    model: str | None = None
    """A file from `graphweps train`, in place of the model in the package."""
    special_pages: bool = True
    all_pairs_limit: Count = 2_000
    """With more pages than this, only candidate pairs are compared."""

    terms: Literal["surface", "stems", "hypernyms", "entities"] = "stems"
    term_frequency: Literal["absolute", "normalised"] = "normalised"
    document_frequencies: Literal["local", "global", "background"] = "global"
    background: str | None = None
    window: Count = 0
    """Keep only this many words on each side of the name; 0 keeps the whole page."""
    max_terms: Count = 0
    """Keep only this many of the most frequent terms; 0 keeps all."""

    attributes: dict[str, AttributeSettings] = {}
    """The attributes that give constraints."""
    matching: Matching = "soft"
    addition: Addition = "multiplication"
    weakest_edge: Share = 0.0
    """Pairs whose clues of each kind total less than this get no edge."""

    constraint_threshold: Share = 0.5
    resolution: Resolution = "raising-threshold"
    linkage: Linkage = "average"
    threshold: Share = 0.5
    missing_pairs: MissingPairs = "ignore"
    """Whether average and complete link leave out pairs without a score, or count them as 0."""

    limits: Limits = Limits()


def preset_names() -> list[str]:
    """The presets in the package."""
    return sorted(file.name.removesuffix(".toml") for file in _PRESETS.iterdir() if file.name.endswith(".toml"))


def load_settings(preset: str | None = None, config: str | PathLike[str] | None = None, **overrides: Any) -> Settings:
    """Settings from a preset, a TOML file over it, and keywords over both.

    The file may name its own `preset`. Tables merge key by key, and a keyword that is `None` changes nothing.

    >>> load_settings("kiesel", threshold=0.3).linkage
    'single'
    """
    from_file = _read_config(Path(config)) if config is not None else {}
    named_in_file = from_file.pop("preset", "default")
    table = _read_preset(preset, "settings") if preset else _read_preset(named_in_file, str(config))
    settings = _changed(Settings(), table, "the preset")
    return change_settings(_changed(settings, from_file, str(config)), **overrides)


def change_settings(settings: Settings, **overrides: Any) -> Settings:
    """A checked copy of `settings` with every keyword that is not `None` laid over it."""
    return _changed(settings, {key: value for key, value in overrides.items() if value is not None}, "settings")


def _read_preset(name: str, source: str) -> dict[str, Any]:
    if name not in preset_names():
        raise SettingsError(f"{source}: there is no preset {name!r}. Choose from {', '.join(preset_names())}.")
    return tomllib.loads((_PRESETS / f"{name}.toml").read_text(encoding="utf-8"))


def _read_config(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise SettingsError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise SettingsError(f"{path}: a TOML file must be saved as UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f"{path}: not valid TOML: {error}") from error
    if (version := table.pop("format_version", FORMAT_VERSION)) not in range(1, FORMAT_VERSION + 1):
        raise SettingsError(f"{path}: format_version {version!r} needs a newer graphweps")
    for key in _PATH_SETTINGS:
        if isinstance(table.get(key), str):
            table[key] = str(path.parent / table[key])
    return table


def _changed(settings: Settings, changes: Mapping[str, Any], source: str) -> Settings:
    try:
        plain = msgspec.to_builtins(changes, enc_hook=_plain)
        _check_table(plain, Settings, source)
        return msgspec.convert(_merged(msgspec.to_builtins(settings), plain), Settings)
    except (msgspec.ValidationError, TypeError) as error:
        raise SettingsError(f"{source}: {error}") from error


def _plain(value: Any) -> Any:
    """Paths and numpy numbers, as a caller may well pass them."""
    if isinstance(value, PathLike):
        return str(value)
    if hasattr(value, "item"):
        return value.item()
    raise TypeError(f"{value!r} cannot be the value of a setting")


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _merged(base[key], value) if both_tables else value
    return merged


def _check_table(table: Mapping[str, Any], kind: type[_Table], source: str, prefix: str = "") -> None:
    """Refuse a key or a value with its full name and the alternatives, which msgspec's own message leaves out."""
    hints = get_type_hints(kind, include_extras=True)
    for key, value in table.items():
        if key not in hints:
            close = difflib.get_close_matches(key, hints, n=1)
            advice = f"Did you mean {close[0]!r}?" if close else f"The settings are {', '.join(hints)}."
            raise SettingsError(f"{source}: unknown setting {prefix + key!r}. {advice}")
        for hint in (hints[key], *get_args(hints[key])):
            if get_origin(hint) is Literal and value is not None and value not in get_args(hint):
                raise SettingsError(f"{source}: {prefix}{key} is {value!r}. Choose from {', '.join(get_args(hint))}.")
        if key == "limits" and isinstance(value, dict):
            _check_table(value, Limits, source, "limits.")
        elif key == "attributes" and isinstance(value, dict):
            for name, rule in value.items():
                if not isinstance(rule, dict):
                    raise SettingsError(f"{source}: attributes.{name} is {rule!r}, and must be a table.")
                _check_table(rule, AttributeSettings, source, f"attributes.{name}.")
        else:
            try:
                msgspec.convert(value, hints[key])
            except msgspec.ValidationError as error:
                raise SettingsError(f"{source}: {prefix}{key} is {value!r}. {error}.") from error
