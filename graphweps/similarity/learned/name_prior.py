"""How many people bear a name, as far as the name itself tells."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from anyascii import anyascii

from graphweps.engine.arrays import Floats
from graphweps.similarity.learned import constants as c
from graphweps.text.names import name_parts
from graphweps.text.word_frequencies import has_frequencies, zipf

_CROWDED = frozenset(
    """
    wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he gao lin luo zheng liang xie song tang han
    feng deng cao peng zeng xiao tian dong yuan pan yu jiang cai jia ding wei xue ye yan du dai xia zhong ren fan fang
    shi yao tan liao zou xiong jin lu hao kong bai cui kang mao qiu qin gu hou shao meng wan duan lei qian yin yi chang
    wen shen su cheng fu lv wong chan cheung leung lau ng lim hsu tsai kim lee park choi jung jeong cho yoon jang
    nguyen tran le pham hoang huynh phan vu kumar singh devi kaur das yadav sharma patel gupta khan hossain rahman
    """.split()  # noqa: SIM905
)
"""Family names of East and South Asia that millions bear. Text in Latin letters shows them as rare."""
_LONGEST_CHINESE_NAME = 3


def commonness(name: str, languages: Sequence[str]) -> float:
    """How many powers of ten commoner than usual the name is, in the main languages of its pages or in the world.

    >>> [round(commonness(text, ["en"])) for text in ("Ada Quillfeather", "David Miller", "J. Lee")]
    [-2, 2, 3]
    >>> [round(commonness(text, ["en"])) for text in ("Xiuying Zhao", "Zhao Xiuying", "赵秀英", "Kim Quill")]
    [2, 2, 2, 0]
    """
    pages = Counter(languages)
    most = max(pages.values(), default=0)
    main = [code for code, count in pages.items() if count > c.MAIN_LANGUAGE * len(languages) or count == most]
    listed = list(filter(has_frequencies, main))

    def frequency(word: str, highest: float) -> float:
        pieces = word.split("-")
        return min(max([c.UNLISTED_NAME, *(min(zipf(piece, code) for piece in pieces) for code in listed)]), highest)

    def of_both(given: str, family: str) -> float:
        of_given = c.INITIAL if not given or _is_initial(given) else frequency(given, c.COMMONEST_GIVEN)
        return of_given + frequency(family, c.COMMONEST_FAMILY) - c.USUAL_NAME if listed else 0.0

    first, *rest = name_parts(name)
    if rest:
        found = of_both(first, rest[-1])
        families = [rest[-1], *([first] if frequency(first, c.COMMONEST_GIVEN) < c.KNOWN_GIVEN else [])]
        is_crowded = any(anyascii(family).lower() in _CROWDED for family in families)
    else:
        # Chinese, Japanese and Korean write a family name of one or two characters first, and no space after it.
        splits = [(first[at:], first[:at]) for at in (1, 2) if at < len(first) and first.lower() == first.upper()]
        found = max(of_both(*split) for split in splits or [("", first)])
        # China and Korea have few family names.
        is_crowded = len(first) <= _LONGEST_CHINESE_NAME if splits else anyascii(first).lower() in _CROWDED
    return max(found, c.CROWDED_NAME) if is_crowded else found


def capped(prior: Floats, highest: float | None) -> Floats:
    """The log-odds under a smooth ceiling: none exceeds `highest`, and they keep their order.

    >>> capped(np.array([-6.0, -2.0, 5.0]), -2).round(1).tolist()
    [-6.0, -2.3, -2.0]
    """
    return prior if highest is None else highest - np.logaddexp(0, 2 * (highest - prior)) / 2


def _is_initial(word: str) -> bool:
    return len(word) == 1 and word.lower() != word.upper()
