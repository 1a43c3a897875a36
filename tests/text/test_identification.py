"""Telling a text's language, and how common its words are. All sentences are made up."""

import pytest
import wordfreq

from graphweps.text.identification import language_of
from graphweps.text.word_frequencies import has_frequencies, zipf

SENTENCES = {
    "en": "Ada Quill has led the laboratory since the spring, and she teaches chemistry.",
    "de": "Ada Quill leitet seit dem Frühjahr das Labor und unterrichtet Chemie.",
    "fr": "Ada Quill dirige le laboratoire depuis le printemps et elle enseigne la chimie.",
    "es": "Ada Quill dirige el laboratorio desde la primavera y enseña química en la ciudad.",
    "pt": "Ada Quill dirige o laboratório desde a primavera e ensina química em uma escola.",
    "it": "Ada Quill dirige il laboratorio dalla primavera e insegna chimica in una scuola.",
    "nl": "Ada Quill leidt sinds het voorjaar het laboratorium en geeft les op een school.",
    "pl": "Ada Quill od wiosny kieruje laboratorium i uczy chemii w szkole, która się rozwija.",
    "ru": "Ада Квилл с весны руководит лабораторией и преподаёт химию, что ей очень нравится.",
    "uk": "Ада Квілл з весни керує лабораторією і викладає хімію, що їй дуже подобається.",
    "tr": "Ada Quill bahardan beri bu laboratuvarı yönetiyor ve bir okulda kimya öğretiyor.",
    "ar": "تدير آدا كويل المختبر منذ الربيع وتدرس الكيمياء في المدرسة.",
    "hi": "एडा क्विल वसंत से प्रयोगशाला चला रही हैं और स्कूल में रसायन पढ़ाती हैं।",
    "ja": "エイダ・クイルは春から研究室を率いて、化学を教えている。",
    "zh": "艾达从春天起领导实验室，并在学校教化学。",
    "ko": "에이다는 봄부터 연구실을 이끌며 화학을 가르친다.",
    "sw": "Ada Quill anaongoza maabara tangu mwaka jana na anafundisha kemia katika shule kubwa ya wasichana mjini.",
}


@pytest.mark.parametrize("language", SENTENCES)
def test_one_sentence_tells_its_language(language):
    assert language_of(SENTENCES[language]) == language
    assert has_frequencies(language) == (language != "sw")


def test_a_long_page_is_judged_by_all_of_it():
    assert language_of("Home About us Sign in to your account\n" * 5 + f"{SENTENCES['de']}\n" * 60) == "de"


def test_a_name_that_is_a_word_elsewhere_has_no_vote():
    assert language_of("Ada Quill ist Chemikerin.") == "de"


def test_foreign_names_leave_a_citation_english():
    assert language_of("Jan van der Quill, Ada de la Tarn. Fast Parsing of Nested Tables. Data Journal") == "en"


@pytest.mark.parametrize("text", ["", "1987 – 2004", "Zyxwold Quillfeather"])
def test_no_words_no_language(text):
    assert language_of(text) == ""


@pytest.mark.parametrize("word, language", [("Straße", "de"), ("the", "en"), ("Москва", "ru"), ("İstanbul", "tr")])
def test_frequencies_are_those_of_wordfreq(word, language):
    assert zipf(word, language) == pytest.approx(wordfreq.zipf_frequency(word, language, "small"), abs=0.011)
