"""Checks of the settings that the engine's calls take."""

from numbers import Real
from typing import Any

from graphweps.errors import SettingsError


def check_share(name: str, value: Any) -> None:
    """Refuse anything but a number from 0 to 1."""
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise SettingsError(f"{name} is {value!r}, and must be a number from 0 to 1.")


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    """Refuse anything but one of the choices."""
    if value not in choices:
        raise SettingsError(f"{name} is {value!r}. Choose from {', '.join(choices)}.")
