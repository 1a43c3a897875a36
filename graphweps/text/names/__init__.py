"""Personal names: what a user types, and where a text mentions it. See docs/names.md."""

from graphweps.text.names.mentions import Name
from graphweps.text.names.parsing import clean_name, name_key, name_keys, name_parts, plain_name, same_name
from graphweps.text.names.scanning import Mention
from graphweps.text.names.traditions import PARTICLES
from graphweps.text.tokens import CAPITAL, fold

__all__ = [
    "CAPITAL",
    "PARTICLES",
    "Mention",
    "Name",
    "clean_name",
    "fold",
    "name_key",
    "name_keys",
    "name_parts",
    "plain_name",
    "same_name",
]
