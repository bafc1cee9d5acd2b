"""Texts far enough apart that any model orders them alike."""

EASY = "The dog ran to the park. He saw a red ball. He took it home. Then he had a nap. " * 3
HARD_SENTENCE = (
    "Notwithstanding considerable methodological heterogeneity, the epidemiological literature "
    "substantiates an association between socioeconomic deprivation and cardiovascular morbidity."
)
HARD = " ".join([HARD_SENTENCE] * 4)
CHINESE = "小猫在院子里晒太阳。它看见一只蝴蝶，就跑过去追。蝴蝶飞过了墙，小猫只好回家了。" * 2
