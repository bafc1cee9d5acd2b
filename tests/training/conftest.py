import pytest

from tests.samples import GLUE, WORDS


@pytest.fixture(scope="session")
def tiny_encoders(tmp_path_factory):
    """Folders of small random encoders, by architecture, that share one tokenizer."""
    import torch
    import transformers

    words = [word for pool in WORDS["en"] for word in pool] + GLUE["en"]
    characters = {c for pool in (*WORDS["zh"], GLUE["zh"]) for word in pool for c in word}
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", "。", *words, *sorted(characters)]
    tokenizer = transformers.BertTokenizer(vocab={token: i for i, token in enumerate(tokens)})
    sizes = {
        "vocab_size": len(tokens),
        "hidden_size": 32,
        "num_hidden_layers": 2,
        "num_attention_heads": 2,
        "intermediate_size": 64,
        "pad_token_id": 0,
        "initializer_range": 0.1,
    }
    extras = {"bert": {}, "roberta": {}, "albert": {}, "longformer": {"attention_window": 16}}
    folders = {}
    for kind, extra in extras.items():
        torch.manual_seed(0)
        folders[kind] = str(tmp_path_factory.mktemp(kind))
        config = transformers.AutoConfig.for_model(kind, **sizes, **extra)
        transformers.AutoModel.from_config(config).save_pretrained(folders[kind])
        tokenizer.save_pretrained(folders[kind])
    return folders
