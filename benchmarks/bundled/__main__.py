"""Rebuild the bundled weights. Each network resumes from its checkpoint in the work folder."""

import argparse
import logging
from dataclasses import replace

from benchmarks.bundled import (
    chinese_scales,
    chinese_student,
    distil,
    english_scales,
    english_student,
)
from benchmarks.bundled.export import export, quantisation_error
from benchmarks.common import WORK, corpus
from readlevel.core.files import written_whole
from readlevel.core.results import Language
from readlevel.models.model import bundled_folder
from readlevel.text.passage import analyse

STAGES = {
    "en": (english_student.build, english_scales.assemble, distil.english, "clear"),
    "zh": (chinese_student.build, chinese_scales.assemble, distil.chinese, "cmt"),
}


def build(language: Language) -> None:
    train, assemble, distilled, main_corpus = STAGES[language]
    student = train()
    encoder, vectors = export(student)
    words = distilled(encoder, vectors)
    if language == "zh":
        vectors = distil.chinese_ensemble(encoder, vectors, words)
    default = assemble("default", vectors, encoder)
    sample = [analyse(row["text"]) for row in corpus(main_corpus, "dev")[::6]]
    accuracy = default.manifest.accuracy | {
        "int8_error": quantisation_error(student, encoder, sample)
    }
    default = replace(default, manifest=default.manifest.model_copy(update={"accuracy": accuracy}))
    for model in (default, assemble("fast", words, None)):
        with written_whole(bundled_folder(model.manifest.recipe, language)) as folder:
            model.save(folder, "`python -m benchmarks.accuracy` writes this card.\n")
        logging.getLogger("benchmarks").info(
            "%s: %s", model.manifest.recipe, model.manifest.accuracy
        )


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.bundled", description=__doc__)
    parser.add_argument("--language", choices=list(STAGES))
    chosen = parser.parse_args().language
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("benchmarks").setLevel(logging.INFO)
    WORK.mkdir(exist_ok=True)
    for language in [chosen] if chosen else STAGES:
        build(language)


if __name__ == "__main__":
    main()
