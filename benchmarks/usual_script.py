"""The script that one would write without graphweps: the peer in `benchmarks.main_job`. Takes a folder per name."""

import re
import sys
import warnings
from functools import cache
from pathlib import Path

from bs4 import BeautifulSoup
from nltk.stem.snowball import EnglishStemmer
from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.metrics.pairwise import cosine_distances

stem = cache(EnglishStemmer().stem)


def stems(page: Path) -> list[str]:
    text = BeautifulSoup(page.read_bytes(), "lxml").get_text(" ")
    return [stem(word) for word in re.findall(r"\w\w+", text.lower()) if word not in ENGLISH_STOP_WORDS]


def main() -> None:
    warnings.simplefilter("ignore")
    for name in map(Path, sys.argv[1:]):
        pages = sorted(name.rglob("*.html"))
        vectors = TfidfVectorizer(analyzer=stems, sublinear_tf=True).fit_transform(pages)
        clustering = AgglomerativeClustering(None, metric="precomputed", linkage="single", distance_threshold=0.85)
        labels = clustering.fit_predict(cosine_distances(vectors)) if len(pages) > 1 else [0]
        for page, label in zip(pages, labels, strict=True):
            print(name.name, page.relative_to(name), label, sep=",")


if __name__ == "__main__":
    main()
