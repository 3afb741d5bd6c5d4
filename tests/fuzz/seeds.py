"""Writes the fuzzer's first inputs, cut from the project's own programs, into a folder.

Reading a system header would take most of a run, so each #include is dropped and the few names
that programs commonly need are declared in its place.
"""

import re
import sys
from collections.abc import Iterator
from hashlib import sha1
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ["tests/programs", "tests/diagnostics", "tests/golden", "examples"]
LARGEST_SEED = 4096
# These run into limits on purpose, which takes many seconds under the sanitizers.
TOO_SLOW = {"macro_doubling.c", "macro_nesting.c", "chain_too_long.c"}

DECLARATIONS = {
    r"printf|puts|putchar|mem(?:cpy|set|cmp)|str(?:len|cmp)|free|exit|abort|assert": "int {}();",
    r"omp_(?:get|set|is|in|target)_\w+": "int {}();",
    r"[mc]alloc": "void *{}();",
    r"sqrt|fabs|fmax|fmin|sin|cos|exp|pow": "double {}();",
    r"size_t|u?int\d+_t|bool|omp_\w+_t": "typedef long {};",
    r"NULL|true|false": "#define {} 0",
}


def self_contained(text: str) -> str:
    declarations = [form.format(name) + "\n" for names, form in DECLARATIONS.items()
                    for name in sorted(set(re.findall(rf"\b(?:{names})\b", text)))]
    return "".join(declarations) + text


def pieces(source: Path) -> Iterator[str]:
    """The file, and each of its paragraphs with the declarations and macros that come before."""
    text = re.sub(r"^#include.*\n|\s*//.*", "", source.read_text(errors="replace"), flags=re.M)
    yield text
    context = ""
    for paragraph in re.split(r"(?<=\n\})\n|\n\n(?=\S)", text):
        yield context + paragraph + "\n"
        if not re.search(r"\) \{", paragraph):
            context = (context if len(context) < LARGEST_SEED // 4 else "") + paragraph + "\n"


def main(corpus: Path) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    for source in (source for folder in FOLDERS for source in (ROOT / folder).rglob("*.c")):
        for piece in pieces(source) if source.name not in TOO_SLOW else []:
            seed = self_contained(piece).encode()
            if len(seed) <= LARGEST_SEED:
                (corpus / sha1(seed).hexdigest()).write_bytes(seed)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
