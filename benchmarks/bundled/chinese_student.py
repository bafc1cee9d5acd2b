"""The Chinese encoder: the first layers of BERT, fine-tuned on crops of CMT and CMER."""

import random

import torch

from benchmarks.bundled.chinese_scales import graded
from benchmarks.bundled.network import similar_batches
from benchmarks.bundled.student import Example, Student, crop, dev_report, train
from readlevel.text.passage import Passage

ENCODER = "google-bert/bert-base-chinese"
CMT, CMER = range(2)
# Texts of each corpus in each epoch; the textbook scale, which ships, has the last word.
EPOCHS = [(CMT, CMER), (CMT,), (CMT, CMER), (CMT,)]
# Shorter than a scoring window, which makes each step cheaper.
CROP_LENGTH = 110


def difficulty(grade: int) -> float:
    return (grade - 5.5) / 3.2


def build() -> Student:
    torch.manual_seed(0)
    rng = random.Random(0)
    corpora = {CMT: graded("cmt", "train"), CMER: graded("cmer", "train", "dev")}

    def example(passage: Passage, grade: int, scale: int, crops: int = 2) -> Example:
        count = min(crops, max(1, round(passage.length / CROP_LENGTH)))
        chosen = [crop(passage, CROP_LENGTH, rng) for _ in range(count)]
        return Example(chosen, {scale: difficulty(grade)})

    batches = []
    for scales in EPOCHS:
        examples = [example(*text, scale) for scale in scales for text in corpora[scale]]
        batches += similar_batches(examples, 10, lambda e: max(c.length for c in e.crops), rng)
    dev = [example(*text, CMT, crops=3) for text in graded("cmt", "dev")[::2]]
    student = Student(ENCODER, 4, 2, 2, [passage for passage, _ in corpora[CMT]])
    train(student, batches, 1.2e-4, "student-zh", lambda: dev_report(student, dev))
    return student
