"""How the WePS files spell names and page ids."""


def weps_name(label: str) -> str:
    """A name from a WePS file name or search string.

    >>> weps_name("ADA_QUILL"), weps_name("Ada_McQuill.clust")
    ('Ada Quill', 'Ada McQuill')
    """
    name = " ".join(label.removesuffix(".clust").replace("_", " ").replace('"', " ").split())
    return name.title() if name.isupper() else name


def weps_id(rank: str) -> str:
    """A page's id: its rank without leading zeros."""
    rank = rank.strip()
    return (rank.lstrip("0") or "0") if is_rank(rank) else rank


def is_rank(text: str) -> bool:
    """Whether a text is a plain number of a likely size."""
    return text.isascii() and text.isdigit() and len(text) < 10
