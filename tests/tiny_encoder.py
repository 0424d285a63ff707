"""Writes a small sentence model with random weights, in the layout of sentence-transformers."""

import json
import random
import string
import struct

LETTERS = string.ascii_lowercase + string.digits + "абвгдежзиклмнопрстуфхцчшщъыьэюя"


def write_encoder(folder, subjects=(), seed=1, width=32, max_tokens=64, **config):
    """Each subject is a string of words, which get similar vectors. Other words are read letter by letter.

    `config` overrides the entries of config.json. Returns the folder.
    """
    generator = random.Random(seed)

    def noise(count, size):
        return [generator.gauss(0, size) for _ in range(count)]

    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *string.punctuation, *LETTERS]
    rows = {piece: noise(width, 1) for piece in [*pieces, *(f"##{letter}" for letter in LETTERS)]}
    for subject in subjects:
        centre = noise(width, 1)
        for word in subject.lower().replace("й", "и").replace("ё", "е").split():  # the tokenizer strips accents
            rows[word] = [a + b for a, b in zip(centre, noise(width, 0.5), strict=True)]

    tensors = {
        "embeddings.word_embeddings.weight": ([len(rows), width], [value for row in rows.values() for value in row]),
        "embeddings.position_embeddings.weight": ([max_tokens, width], noise(max_tokens * width, 0.1)),
        "embeddings.token_type_embeddings.weight": ([2, width], noise(2 * width, 0.1)),
    }
    linear = dict.fromkeys(["self.query", "self.key", "self.value", "output.dense"], (width, width))
    linear = {f"attention.{name}": shape for name, shape in linear.items()}
    linear |= {"intermediate.dense": (2 * width, width), "output.dense": (width, 2 * width)}
    for name, (outputs, inputs) in linear.items():
        tensors[f"encoder.layer.0.{name}.weight"] = ([outputs, inputs], noise(outputs * inputs, 0.05))
        tensors[f"encoder.layer.0.{name}.bias"] = ([outputs], noise(outputs, 0.02))
    for name in ("embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output"):
        tensors[f"{name}.LayerNorm.weight"] = ([width], [1.0] * width)
        tensors[f"{name}.LayerNorm.bias"] = ([width], [0.0] * width)

    header, data = {}, b""
    for name, (shape, values) in tensors.items():
        header[name] = {"dtype": "F32", "shape": shape, "data_offsets": [len(data), len(data) + 4 * len(values)]}
        data += struct.pack(f"<{len(values)}f", *values)
    listing = json.dumps(header).encode()

    sizes = {"vocab_size": len(rows), "hidden_size": width, "intermediate_size": 2 * width}
    sizes |= {"max_position_embeddings": max_tokens, "num_hidden_layers": 1, "num_attention_heads": 2}
    settings = {
        "config.json": {"model_type": "bert", **sizes, **config},
        "modules.json": [
            {"idx": 0, "name": "0", "path": "", "type": "sentence_transformers.models.Transformer"},
            {"idx": 1, "name": "1", "path": "1_Pooling", "type": "sentence_transformers.models.Pooling"},
        ],
        "1_Pooling/config.json": {"word_embedding_dimension": width, "pooling_mode_mean_tokens": True},
        "sentence_bert_config.json": {"max_seq_length": max_tokens},
    }
    (folder / "1_Pooling").mkdir(parents=True, exist_ok=True)
    for name, content in settings.items():
        (folder / name).write_text(json.dumps(content))
    (folder / "vocab.txt").write_text("".join(f"{piece}\n" for piece in rows), encoding="utf-8")
    (folder / "model.safetensors").write_bytes(struct.pack("<Q", len(listing)) + listing + data)
    return folder
