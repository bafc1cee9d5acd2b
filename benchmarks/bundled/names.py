"""Swap the names in a passage, so that a name's rarity is not learnt as difficulty."""

import random
import re

import numpy as np

from readlevel.text.passage import Passage, analyse
from readlevel.text.tokens import NAME


def names_in(passage: Passage) -> list[str]:
    words = passage.words()
    found = {words[index] for index in np.flatnonzero(passage.has(NAME))} - {"Mrs"}
    return sorted(name for name in found if name.isalpha() and name.istitle() and len(name) > 2)


def renamed(passage: Passage, names: list[str], rng: random.Random) -> Passage:
    swaps = {name: rng.choice(names) for name in names_in(passage)}
    text = "\n\n".join(passage.sentences)
    return analyse(re.sub(r"\w+", lambda word: swaps.get(word[0], word[0]), text), "en")
