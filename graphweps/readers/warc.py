"""Pages from a web archive, as wget and crawlers write it."""

import gzip
import io
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from graphweps.errors import InputError
from graphweps.page import Page
from graphweps.readers.files import over_limit, reading, warn
from graphweps.readers.saved_page import MEDIA_TYPES, read_saved_page
from graphweps.settings import Limits

WARC_SUFFIXES = (".warc", ".warc.gz")


def read_warc(path: Path, limits: Limits) -> Iterator[Page]:
    raise InputError("not yet")
