"""The vectors that uses learn to approach: a sentence encoder's, of their senses' glosses."""

from collections.abc import Sequence

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from wsigraph.core.progress import track

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 64
LONGEST = 40  # word pieces


@torch.no_grad()
def embed_glosses(glosses: Sequence[str]) -> torch.Tensor:
    tokenizer = AutoTokenizer.from_pretrained(TEACHER)
    teacher = AutoModel.from_pretrained(TEACHER, dtype=torch.bfloat16)
    vectors = torch.zeros(len(glosses), teacher.config.hidden_size)
    by_length = np.argsort([len(ids) for ids in tokenizer(list(glosses)).input_ids], kind="stable")
    for first in track(range(0, len(glosses), BATCH), "Reading glosses"):
        numbers = by_length[first : first + BATCH]
        texts = [glosses[number] for number in numbers]
        inputs = tokenizer(
            texts, padding=True, truncation=True, max_length=LONGEST, return_tensors="pt"
        )
        states = teacher(**inputs).last_hidden_state.float()
        vectors[numbers] = (states * inputs.attention_mask[..., None]).sum(dim=1)
    return torch.nn.functional.normalize(vectors)
