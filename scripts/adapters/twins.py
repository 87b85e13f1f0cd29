"""The twins' layers and head in PyTorch, as wsigraph.models.encoder.network runs them."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from scripts.adapters.states import FIRST, States
from wsigraph.models.encoder.adapters import fingerprint
from wsigraph.models.encoder.model import Encoder
from wsigraph.models.encoder.network import CLIP
from wsigraph.models.encoder.weights import Weights, round_rows

RANK = 32
DROPOUT = 0.15  # of the head's inputs, and of the pieces that a twin sees
CHUNK = 128  # uses that pass together
ADAPTED = ("query", "mix", "up", "down")
HALF = torch.bfloat16


class Twins(nn.Module):
    def __init__(self, encoder: Encoder, width: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.layers = nn.ModuleList(_Layer(encoder, n) for n in range(FIRST, encoder.depth))
        self.head = nn.Linear(2 * encoder.width, width)

    def forward(self, states: States, uses: np.ndarray) -> Tensor:
        """A vector of length 1 for each of these uses."""
        by_length = np.argsort(states.places[uses, 1], kind="stable")  # so that little is padding
        chunks = np.split(uses[by_length], range(CHUNK, len(uses), CHUNK))
        vectors = torch.cat([self._vectors(states, chunk) for chunk in chunks])
        return vectors[np.argsort(by_length)]

    def _vectors(self, states: States, uses: np.ndarray) -> Tensor:
        rows, hidden = _windows(states.places[uses])
        if self.training:
            dropped = torch.rand(hidden.shape) < DROPOUT
            dropped[..., :2] = False  # a twin always sees its probe
            hidden |= dropped
        probes = torch.from_numpy(states.probes[uses]).to(HALF)
        twins = probes[:, 0].contiguous()
        for number, layer in enumerate(self.layers):
            pieces = torch.from_numpy(states.pieces[rows, number]).to(HALF)
            pieces *= torch.from_numpy(states.steps[rows, number]).to(HALF)[..., None]
            pieces[:, :2] = probes[:, number]
            twins = layer(twins, pieces, hidden)
        scaled = functional.normalize(twins.float(), dim=-1) * self.encoder.width**0.5
        clipped = functional.dropout(scaled.clip(-CLIP, CLIP), DROPOUT, self.training)
        return functional.normalize(self.head(clipped.flatten(1)))

    def export(self) -> Weights:
        """The arrays that wsigraph.models.encoder.adapters reads."""
        weights = {"fingerprint": fingerprint(self.encoder.weights)}
        rounded, scale = round_rows(self.head.weight.detach().numpy())
        weights["head.weight"] = rounded.T.copy()
        weights["head.scale"] = scale * np.float32(self.encoder.width**0.5)
        weights["head.bias"] = self.head.bias.detach().numpy()
        for layer in self.layers:
            for part, adapter in layer.adapters.items():
                for side, matrix in adapter.named_parameters():
                    name = f"{layer.number}.{part}.{side}"
                    weights[name], weights[f"{name}.scale"] = round_rows(matrix.detach().numpy())
        return weights


def _windows(places: np.ndarray) -> tuple[np.ndarray, Tensor]:
    """Each use's rows of pieces, after two that are kept for its probes, and what each may see."""
    first, length, start, end = places.T[..., None]
    columns = np.arange(-2, length.max())
    rows = first + columns.clip(0, length - 1)
    unseen = (columns >= length) | ((start <= columns) & (columns < end))
    unseen = np.stack([unseen | (columns == -1), unseen | (columns == -2)], axis=1)
    return rows, torch.from_numpy(unseen)[:, :, None]


class _Adapter(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.inputs = nn.Parameter(torch.randn(inputs, RANK) / inputs**0.5)
        self.outputs = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, rows: Tensor) -> Tensor:
        return rows @ self.inputs.to(HALF) @ self.outputs.to(HALF).T


class _Layer(nn.Module):
    def __init__(self, encoder: Encoder, number: int) -> None:
        super().__init__()
        self.number, self.architecture = number, encoder.architecture
        self.frozen = {
            name.removeprefix(f"{number}."): torch.tensor(array, dtype=torch.float32)
            for name, array in encoder.weights.items()
            if name.startswith(f"{number}.")
        }
        for part in ("key", "value", *ADAPTED):
            self.frozen[f"{part}.weight"] *= self.frozen.pop(f"{part}.scale")
        self.frozen = {name: tensor.to(HALF) for name, tensor in self.frozen.items()}
        shapes = {part: self.frozen[f"{part}.weight"].shape for part in ADAPTED}
        self.adapters = nn.ModuleDict({part: _Adapter(*shapes[part]) for part in ADAPTED})

    def forward(self, twins: Tensor, pieces: Tensor, hidden: Tensor) -> Tensor:
        mixed = self.attend(self.linear("query", twins), pieces, hidden)
        twins = self.residual("mix", mixed, twins)
        return self.residual("down", functional.gelu(self.linear("up", twins)), twins)

    def attend(self, query: Tensor, pieces: Tensor, hidden: Tensor) -> Tensor:
        """The matrices of keys and values act on the two twins, not on the many pieces."""
        heads = self.architecture.heads, -1
        key, value = (
            self.frozen[f"{part}.weight"].unflatten(1, heads) for part in ("key", "value")
        )
        query = query.unflatten(2, heads) / key.shape[2] ** 0.5
        sought = torch.einsum("uthd,whd->uthw", query, key)
        logits = torch.einsum("uthw,upw->uthp", sought, pieces)
        attention = logits.masked_fill(hidden, -torch.inf).softmax(dim=-1)
        found = torch.einsum("uthp,upw->uthw", attention, pieces)
        return torch.einsum("uthw,whd->uthd", found, value).flatten(2) + self.frozen["value.bias"]

    def linear(self, part: str, rows: Tensor) -> Tensor:
        plain = functional.linear(
            rows, self.frozen[f"{part}.weight"].T, self.frozen[f"{part}.bias"]
        )
        return plain + self.adapters[part](rows)

    def residual(self, part: str, rows: Tensor, skipped: Tensor) -> Tensor:
        affine = self.frozen[f"{part}.norm.weight"], self.frozen[f"{part}.norm.bias"]
        summed = self.linear(part, rows) + skipped
        return functional.layer_norm(summed, summed.shape[-1:], *affine, self.architecture.epsilon)
