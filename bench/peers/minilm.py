"""The sentence encoder all-MiniLM-L6-v2, in its ONNX form. It reads a text's first 256 pieces, as it was trained to."""

from typing import Any

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

REPOSITORY = "Xenova/all-MiniLM-L6-v2"


def encode(texts: list[str]) -> Any:
    """A unit vector for each text."""
    tokenizer = Tokenizer.from_file(hf_hub_download(REPOSITORY, "tokenizer.json"))
    tokenizer.enable_truncation(256)
    tokenizer.no_padding()
    model = onnxruntime.InferenceSession(hf_hub_download(REPOSITORY, "onnx/model.onnx"))
    vectors = []
    for text in texts:
        ids = np.array([tokenizer.encode(text[:5000]).ids])
        states = model.run(None, {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0})[0]
        vectors.append(states[0].mean(0))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
