"""Linear functions of a passage as plain vectors, so that they can be mixed and then shipped."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, lsqr
from tokenizers import Tokenizer

from readlevel.core.results import Language
from readlevel.features.core import LENGTH_NAMES, TokenRun, core_features
from readlevel.models.encoder import Encoder
from readlevel.models.linear import LinearPredictor, TokenWeights, dense_inputs
from readlevel.text.lexicon import table
from readlevel.text.passage import Passage
from readlevel.text.tokens import KEY_SPACE, key_of
from readlevel.training.heads import Head
from readlevel.training.token_counts import token_shares

EMBEDDINGS = {"en": "sentence-transformers/all-MiniLM-L6-v2", "zh": "google-bert/bert-base-chinese"}


def design(passages: Sequence[Passage], encoder: Encoder | None = None) -> sparse.csr_array:
    """The columns that a vector weighs: token shares, a constant, then the dense inputs."""
    states = encoder.pool(passages)[0] if encoder else None
    dense = dense_inputs(passages, TokenRun(passages), states)
    return sparse.hstack([token_shares(passages), np.ones((len(dense), 1)), dense], format="csr")


def vector(bias: float, features: np.ndarray, states: Sequence[float] = ()) -> np.ndarray:
    """Length gets no weight in any bundled model."""
    return np.concatenate(
        [np.zeros(KEY_SPACE), [bias], features, np.zeros(len(LENGTH_NAMES)), states]
    )


def predictor(
    language: Language, heads: Sequence[Head], encoder: Encoder | None
) -> LinearPredictor:
    tokens, bias, dense = np.split(
        np.column_stack([h.weights for h in heads]), [KEY_SPACE, KEY_SPACE + 1]
    )
    keys = np.flatnonzero(tokens.any(1))
    links = [head.link for head in heads]
    return LinearPredictor(
        language, dense, bias[0], links, TokenWeights(keys, tokens[keys]), encoder
    )


@cache
def _word_vectors(language: Language) -> tuple[np.ndarray, np.ndarray]:
    """The keys of listed words, and their means of pretrained input embeddings."""
    with safe_open(hf_hub_download(EMBEDDINGS[language], "model.safetensors"), "np") as file:
        name = next(key for key in file.keys() if "word_embeddings" in key)  # noqa: SIM118
        embeddings = file.get_tensor(name)
    tokenizer = Tokenizer.from_pretrained(EMBEDDINGS[language])
    tokenizer.no_padding()
    zipfs = {word: int(entry.split(" ")[0]) for word, entry in table(language).items()}
    # Where two words share a key, the commoner comes later and wins.
    words = {key_of(word): word for word in sorted(zipfs, key=zipfs.get) if zipfs[word] >= 230}
    pieces = tokenizer.encode_batch(list(words.values()), add_special_tokens=False)
    vectors = np.array([embeddings[piece.ids or [0]].mean(0) for piece in pieces])
    vectors -= vectors.mean(0)
    return np.array(list(words)), vectors / np.sqrt(np.square(vectors).sum(1).mean())


def fit_words(
    passages: Sequence[Passage],
    targets: np.ndarray,
    weights: np.ndarray,
    freedom: tuple[float, float, float],
) -> np.ndarray:
    """Ridge regression on the features and a weight for each word.

    A word's weight is a linear function of its embedding, which reaches unseen words, plus its
    own departure. `freedom` scales the features, the embeddings and the departures.
    """
    keys, vectors = _word_vectors(passages[0].language)
    shares, features = token_shares(passages), core_features(TokenRun(passages))
    seen = np.flatnonzero(np.bincount(shares.indices, minlength=KEY_SPACE) >= 3)
    own = shares[:, seen]
    # The commonest words would otherwise take all the freedom.
    own_scale = freedom[2] / (1 + 300 * own.mean(0)) ** 0.25
    feature_scale = freedom[0] / np.maximum(features.std(0), 0.01)
    embedded = shares[:, keys].astype(np.float32) @ vectors
    dense = np.hstack([features * feature_scale, embedded * freedom[1]])
    own = own * own_scale
    dense_mean, own_mean, target_mean = (weights @ a / weights.sum() for a in (dense, own, targets))
    dense, root, width = dense - dense_mean, np.sqrt(weights), dense.shape[1]
    operator = LinearOperator(
        (len(dense), width + len(seen)),
        lambda w: root * (dense @ w[:width] + own @ w[width:] - own_mean @ w[width:]),
        lambda r: np.append((root * r) @ dense, (root * r) @ own - (root @ r) * own_mean),
    )
    solution = lsqr(operator, root * (targets - target_mean), damp=1, atol=1e-5, btol=1e-5)[0]
    on_features, on_embeddings, on_words = np.split(solution, [features.shape[1], width])
    bias = target_mean - dense_mean @ solution[:width] - own_mean @ on_words
    result = vector(bias, on_features * feature_scale)
    result[keys] = vectors @ on_embeddings.astype(np.float32) * freedom[1]
    result[seen] += on_words * own_scale
    return result
