"""Compares the sentence encoder with sentence-transformers and ONNX Runtime: tokens, vectors and speed."""

import argparse
import hashlib
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
from commands import parser_of
from huggingface_hub import hf_hub_download
from records import read_records
from sentence_transformers import SentenceTransformer

MODELS = {
    "minilm": "sentence-transformers/all-MiniLM-L6-v2",
    "multilingual": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e5": "intfloat/e5-small-v2",
}
SHORT = ["short/banking77", "short/tweet", "short/stackoverflow", "languages/thucnews_zh"]
SHORT += [f"languages/sib200_{language}" for language in ("en", "es", "ja", "ru")]
LONG = ["20ng", "ru_rt", "languages/gnad_de", "irled/docs"]
ODD = [
    *["", " \n\t", "\u200b", "a", "ok", ".", "!!!", "0", "😀", "👩‍👩‍👧 🇯🇵 👍🏽 ❤️", "a" * 100_000, "ha " * 5000],
    *["a [SEP] b[MASK]c <s> d</s> <mask> <unk>", "İstanbul ΟΔΟΣ Straße ﬁ ½ e\u0301", "a\0b\x1cc\x85d\ufffde"],
    *[
        "مرحبا بالعالم، كيف حالك؟",
        "שָׁלוֹם עוֹלָם",
        "नमस्ते दुनिया, आप कैसे हैं?",
        "สวัสดีชาวโลก",
        "안녕하세요 세계",
        "Γειά σου κόσμε",
    ],
]
# Each library's own switch. ONNX Runtime has none.
AVX2 = {"ONEDNN_MAX_CPU_ISA": "AVX2", "ATEN_CPU_CAPABILITY": "avx2", "MKL_ENABLE_INSTRUCTIONS": "AVX2"}


def sample(data: Path, corpora: list[str], count: int) -> list[str]:
    texts = []
    for corpus in corpora:
        rows = [row["text"] for row in read_records(data / f"{corpus}.jsonl.gz")]
        texts += random.Random(1).sample(rows, min(count, len(rows)))
    return texts


def ours(job: str, model: str, texts: list[str], args: argparse.Namespace) -> list[Any]:
    folder = Path(hf_hub_download(model, "config.json")).parent
    command = [args.bin / "topicsmith_encoder_bench", job, folder, str(args.threads), *(["avx2"] if args.avx2 else [])]
    given = b"".join(b"%d\n%b" % (len(text), text) for text in map(str.encode, texts))
    output = subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def reference_vectors(name: str, model: SentenceTransformer, texts: list[str], work: Path) -> Any:
    """Kept on disk, as they take the longest."""
    path = work / f"{hashlib.sha256(json.dumps([name, texts]).encode()).hexdigest()[:16]}.npy"
    if not path.exists():
        work.mkdir(parents=True, exist_ok=True)
        np.save(path, model.encode(texts, normalize_embeddings=True))
    return np.load(path)


def agreement(name: str, args: argparse.Namespace) -> str:
    """Every passage is compared with the reference's vector of the same stretch of text."""
    model = SentenceTransformer(name, device="cpu")
    texts = ODD + sample(args.data, SHORT, args.texts) + sample(args.data, LONG, args.texts // 100)
    many = texts + sample(args.data, SHORT + LONG[:-1], 4 * args.texts)
    wanted = model.tokenizer(many, verbose=False)["input_ids"]
    equal = sum(a == b for a, b in zip(ours("tokens", name, many, args), wanted, strict=True))

    prompt = "passage: " if name == MODELS["e5"] else ""
    passages, rows = [], []
    for text, found in zip(texts, ours("documents", name, texts, args), strict=True):
        passages += [prompt + text.encode()[begin : begin + length].decode() for begin, length, _ in found]
        rows += [values for _, _, values in found]
    vectors = np.array(rows) / np.linalg.norm(rows, axis=1, keepdims=True)
    cosines = (vectors * reference_vectors(name, model, passages, args.work)).sum(axis=1)
    return f"| {name} | {equal:,} of {len(many):,} | {len(passages):,} | {cosines.mean():.4f} | {cosines.min():.4f} |"


def onnx_encoder(model: SentenceTransformer, threads: int) -> Callable[[list[str]], None]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    path = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx")
    session = onnxruntime.InferenceSession(path, options)

    def encode(texts: list[str]) -> None:
        ordered = sorted(texts, key=len)  # for little padding, as sentence-transformers does
        size = 32 if len(ordered[-1]) < 500 else 4  # the quickest for each
        for i in range(0, len(ordered), size):
            session.run(None, dict(model.tokenizer(ordered[i : i + size], padding=True, return_tensors="np")))

    return encode


def speed(name: str, args: argparse.Namespace) -> str:
    """From text to vectors, with the models loaded. The tools take turns, and each keeps its best of three."""
    model = SentenceTransformer(name, device="cpu")
    peers: dict[str, Callable[[list[str]], object]] = {"PyTorch": model.encode}
    if name == MODELS["minilm"] and not args.avx2:
        peers["ONNX int8"] = onnx_encoder(model, args.threads)
    lines = []
    # Long texts are cut to fit, so that every tool reads the same tokens.
    most = min(model.max_seq_length, 256) - 16
    cut = [
        model.tokenizer(text, verbose=False)["input_ids"][1:most]
        for text in sample(args.data, ["bbc"], args.texts // 8)
    ]
    for kind, texts in (
        ("short", sample(args.data, ["short/banking77"], 2 * args.texts)),
        ("long", model.tokenizer.batch_decode(cut)),
    ):
        prompted = [f"passage: {text}" for text in texts] if name == MODELS["e5"] else texts
        times: dict[str, list[float]] = {tool: [] for tool in ["Topicsmith", *peers]}
        for _ in range(3):
            times["Topicsmith"].append(ours("time", name, texts, args)[0]["all"])
            for tool, encode in peers.items():
                start = time.perf_counter()
                encode(prompted)
                times[tool].append(time.perf_counter() - start)
                time.sleep(0.1)  # until its threads stop spinning
        tokens = sum(map(len, model.tokenizer(prompted)["input_ids"]))
        for tool, seconds in times.items():
            figures = f"{len(texts) / min(seconds):,.0f} | {tokens / min(seconds):,.0f}"
            lines.append(f"| {name} | {kind} | {tool} | {figures} | {min(seconds) / min(times['Topicsmith']):.1f} |")
    return "\n".join(lines)


def delays(name: str, args: argparse.Namespace) -> str:
    runs = [ours("time", name, ["How do I change my card's PIN?"], args)[0] for _ in range(3)]
    cells = [f"{1e3 * min(run[step] for run in runs):.0f}" for step in ("load", "checksum", "query")]
    return f"| {name} | {' | '.join(cells)} |"


def main() -> None:
    parser = parser_of(__doc__, "--bin", "--data", "--work")
    parser.add_argument("--models", nargs="+", choices=MODELS, default=list(MODELS))
    parser.add_argument("--only", choices=["agreement", "speed"])
    parser.add_argument("--texts", type=int, default=400, help="from each set of short texts; the other samples follow")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--avx2", action="store_true", help="hold the tools to AVX2, without VNNI")
    args = parser.parse_args()
    if args.avx2 and not AVX2.items() <= os.environ.items():
        os.execve(sys.executable, [sys.executable, *sys.argv], os.environ | AVX2)  # they are read at import
    torch.set_num_threads(args.threads)
    if args.only != "speed":
        print("| Model | Texts with equal tokens | Passages | Mean cosine | Lowest |")
        for model in args.models:
            print(agreement(MODELS[model], args), flush=True)
    if args.only != "agreement":
        print("| Model | Texts | Tool | Texts a second | Tokens a second | Time against ours |")
        for model in args.models:
            print(speed(MODELS[model], args), flush=True)
        print("| Model | Loading, ms | Its checksum | A query |")
        for model in args.models:
            print(delays(MODELS[model], args))


if __name__ == "__main__":
    main()
