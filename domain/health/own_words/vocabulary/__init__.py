"""This package holds the words of each language as data. `Vocabulary` explains how a phrase is written."""

from stridewatch.domain.health.own_words.vocabulary.english import ENGLISH
from stridewatch.domain.health.own_words.vocabulary.french import FRENCH
from stridewatch.domain.health.own_words.vocabulary.german import GERMAN
from stridewatch.domain.health.own_words.vocabulary.portuguese import PORTUGUESE
from stridewatch.domain.health.own_words.vocabulary.spanish import SPANISH

LANGUAGES = (ENGLISH, GERMAN, SPANISH, PORTUGUESE, FRENCH)  # where two fit a text equally well, the earlier is taken
