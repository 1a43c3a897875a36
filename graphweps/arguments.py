"""Turn an argument of the wrong type into an `InputError` that says what the call takes."""

import inspect
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, wraps
from numbers import Integral, Real
from os import PathLike
from types import NoneType, UnionType
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

from graphweps.errors import GraphwepsError, InputError

_Parameters = ParamSpec("_Parameters")
_Returned = TypeVar("_Returned")
_Class = TypeVar("_Class", bound=type)

_PLAIN = (bool, int, float, str, NoneType)
_NUMBERS: dict[type, Any] = {int: Integral, float: Real}
_WORDS: dict[Any, str] = {
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    NoneType: "None",
    PathLike: "a path",
    Callable: "a function",
}


def explains_types(function: Callable[_Parameters, _Returned]) -> Callable[_Parameters, _Returned]:
    """Make a function that fails on an argument which does not fit its annotation raise `InputError` instead.

    Most arguments are examined only after a failure, so a call takes all that works, such as a number for a page's
    id. Options that take a flag, a number or a string are checked first, since `dry_run="no"` would not fail. A failure
    with fitting arguments is a fault of graphweps, and passes unchanged.

    >>> @explains_types
    ... def shout(words: list[str] | None): return [word.upper() for word in words or ()]
    >>> shout([3])
    Traceback (most recent call last):
    graphweps.errors.InputError: shout: `words` takes a list of strings or None, not a list of int.
    """

    @wraps(function)
    def call(*arguments: _Parameters.args, **keywords: _Parameters.kwargs) -> _Returned:
        for parameter, value in _bound(function, arguments, keywords):
            if _is_wrong_option(parameter, value):
                raise wrong_type(function.__qualname__, parameter.name, _takes(parameter.annotation), value)
        try:
            return function(*arguments, **keywords)
        except GraphwepsError:
            raise
        except Exception as error:
            for parameter, value in _bound(function, arguments, keywords):
                if not _fits(value, parameter.annotation):
                    raise wrong_type(
                        function.__qualname__, parameter.name, _takes(parameter.annotation), value
                    ) from error
            raise

    return call


def methods_explain_types(cls: _Class) -> _Class:
    """Apply `explains_types` to the constructor and the public methods of a class."""
    for name, member in list(vars(cls).items()):
        if inspect.isfunction(member) and (name == "__init__" or not name.startswith("_")):
            setattr(cls, name, explains_types(member))
    return cls


def wrong_type(call: str, parameter: str, takes: str, value: object) -> InputError:
    """The error for an argument of the wrong type."""
    given = "None" if value is None else _with_article(type(value).__name__)
    if isinstance(value, list | tuple | set) and value:
        given += f" of {' and '.join(sorted({type(item).__name__ for item in value}))}"
    return InputError(f"{call}: `{parameter}` takes {takes}, not {given}.")


def _bound(
    function: Callable[..., Any], arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> Iterator[tuple[inspect.Parameter, Any]]:
    """Each given value with its parameter. Nothing if they do not match, which Python's own error explains."""
    signature = _signature(function)
    try:
        bound = signature.bind(*arguments, **keywords)
    except TypeError:
        return
    for name, value in bound.arguments.items():
        parameter = signature.parameters[name]
        if parameter.annotation is not parameter.empty and parameter.kind is not parameter.VAR_KEYWORD:
            yield from ((parameter, one) for one in (value if parameter.kind is parameter.VAR_POSITIONAL else [value]))


@cache
def _signature(function: Callable[..., Any]) -> inspect.Signature:
    with suppress(NameError):  # An annotation may name what is imported for type checkers only.
        return inspect.signature(function, eval_str=True)
    return inspect.signature(function)


def _is_wrong_option(parameter: inspect.Parameter, value: Any) -> bool:
    """None and numbers pass, numpy's too, since they serve as flags and as ids."""
    hint = parameter.annotation
    kinds = get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)
    is_plain = parameter.default is not parameter.empty and all(kind in _PLAIN for kind in kinds)
    is_number = isinstance(value, Real) or (hasattr(value, "__float__") and getattr(value, "shape", None) == ())
    return is_plain and value is not None and not (is_number and not isinstance(value, str)) and not _fits(value, hint)


def _fits(value: Any, hint: Any) -> bool:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if kind is Literal:
        return isinstance(value, type(parts[0]))
    if kind is Any or not isinstance(kind, type):
        return True
    if not isinstance(value, _NUMBERS.get(kind, kind)):
        return False
    if parts and issubclass(kind, Mapping):
        return all(_fits(item, parts[1]) for item in value.values())
    if parts and issubclass(kind, Iterable) and kind is not tuple and isinstance(value, Collection):
        return all(_fits(item, parts[0]) for item in value)
    return True


def _takes(hint: Any) -> str:
    """An annotation in words."""
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        *others, last = dict.fromkeys(map(_takes, parts))
        return f"{', '.join(others)} or {last}" if others else last
    if kind is Literal:
        return f"one of {', '.join(map(repr, parts))}"
    if kind in _WORDS:
        return _WORDS[kind]
    if not isinstance(kind, type):
        return _with_article(getattr(hint, "__forward_arg__", str(hint)))
    if issubclass(kind, Mapping):
        return "a dict"
    if parts and issubclass(kind, Iterable) and kind.__module__ in ("builtins", "collections.abc"):
        simple = isinstance(parts[0], type) and not get_args(parts[0])
        return f"a list of {_takes(parts[0]).partition(' ')[2]}s" if simple else "a list"
    return _with_article(kind.__name__)


def _with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"
