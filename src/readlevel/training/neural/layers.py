"""Layers over sequences of any lengths, laid end to end so that there is no padding to mask."""

from typing import NamedTuple

import torch
from torch import Tensor, nn


class Segments(NamedTuple):
    """How the rows of a flat tensor divide: words into sentences, or sentences into texts."""

    lengths: Tensor
    owners: Tensor
    """Each row's segment."""

    @classmethod
    def of(cls, lengths: list[int], device: torch.device) -> "Segments":
        counts = torch.tensor(lengths, device=device)
        return cls(counts, torch.repeat_interleave(counts))

    def total(self, rows: Tensor) -> Tensor:
        empty = rows.new_zeros((self.lengths.shape[0], rows.shape[1]))
        if torch.jit.is_tracing():  # type: ignore[attr-defined]
            # ONNX has no form of index_add, the faster of the two, that allows repeated indices.
            return empty.scatter_add(0, self.owners[:, None].expand_as(rows), rows)
        return empty.index_add(0, self.owners, rows)

    def weighted_sum(self, rows: Tensor, scores: Tensor) -> Tensor:
        """Zeng et al.'s equations 1 and 2: a softmax of the scores within each segment."""
        odds = scores.float().clamp(-40, 40).exp()
        return self.total(rows * odds) / self.total(odds)


def scorer(
    width: int, hidden: int, outer_relu: bool, inner: type[nn.Module] = nn.ReLU
) -> nn.Sequential:
    """The network with one hidden layer that gives each row its attention score."""
    outer = nn.ReLU() if outer_relu else nn.Identity()
    return nn.Sequential(nn.Linear(width, hidden), inner(), nn.Linear(hidden, 1), outer)


class Recurrent(nn.Module):
    """A bidirectional LSTM or GRU, run over each segment."""

    def __init__(self, cell: str, width: int, hidden: int) -> None:
        super().__init__()
        self.rnn = {"lstm": nn.LSTM, "gru": nn.GRU}[cell](width, hidden, bidirectional=True)

    def forward(self, rows: Tensor, segments: Segments) -> Tensor:
        if torch.jit.is_tracing():  # type: ignore[attr-defined]
            # An exported model reads one text at a time.
            alone: Tensor = self.rnn(rows[:, None])[0][:, 0]
            return alone
        places = torch.split(torch.arange(len(rows), device=rows.device), segments.lengths.tolist())
        order = nn.utils.rnn.pack_sequence(list(places), enforce_sorted=False)
        with torch.autocast(rows.device.type, enabled=False):
            packed = nn.utils.rnn.PackedSequence(rows[order.data].float(), order.batch_sizes)
            states: Tensor = self.rnn(packed)[0].data
        return states[order.data.argsort()]
