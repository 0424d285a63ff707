"""Times the import of a folder of PDFs beside pdftotext alone, on the same threads."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from commands import parser_of


def seconds(*command: object, given: bytes = b"") -> float:
    start = time.perf_counter()
    subprocess.run([*map(str, command)], input=given, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = parser_of(__doc__, "--binary")
    parser.add_argument("samples", type=Path, nargs="+", help="PDFs with text, which are copied in turn")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        folder = Path(work, "pdfs")
        folder.mkdir()
        files = [folder / f"{number:05}.pdf" for number in range(options.count)]
        for number, file in enumerate(files):
            shutil.copy(options.samples[number % len(options.samples)], file)
        names = b"\0".join(map(bytes, files))
        alone, ours = [], []
        for run in range(options.runs):
            alone.append(seconds("xargs", "-0", "-P", options.threads, "-I{}", "pdftotext", "{}", "-", given=names))
            ours.append(seconds(options.binary, "import", folder, "-o", f"{work}/{run}", "--threads", options.threads))
    theirs, mine = statistics.median(alone), statistics.median(ours)
    print(f"{options.count} PDFs on {options.threads} threads: pdftotext {theirs:.2f} s, import {mine:.2f} s")
    print(f"ratio {mine / theirs:.2f}")


if __name__ == "__main__":
    main()
