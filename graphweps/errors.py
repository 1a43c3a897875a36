"""The errors and the warning that graphweps raises. Each message names the input, the place and the cause."""

import warnings


class GraphwepsError(Exception):
    """Base of every error that bad input or a wrong setting can cause."""


class InputError(GraphwepsError, ValueError):
    """A file, a page or an argument cannot be used."""


class SettingsError(GraphwepsError, ValueError):
    """A setting is unknown, out of range, or does not go with another."""


class GraphwepsWarning(UserWarning):
    """The work went on, but part of the input was not used as given."""


def version_fault(version: int, newest: int) -> str | None:
    """Why a file of this `format_version` cannot be read, where those from 1 to `newest` can."""
    if version > newest:
        return f"format_version {version} needs a newer graphweps"
    return f"there has never been a format_version {version}" if version < 1 else None


def warn(message: str) -> None:
    """Say that input was used other than as given."""
    warnings.warn(message, GraphwepsWarning, stacklevel=2)
