"""Counts the machine instructions that ptxas makes of a kernel, without running it."""

import re
import subprocess
from collections import deque
from dataclasses import dataclass
from pathlib import Path

# Where `scripts/setup campaigns` puts it.
NVDISASM = Path(__file__).resolve().parent.parent / "build/nvdisasm/bin/nvdisasm"


@dataclass
class Instruction:
    opcode: str
    guarded: bool
    target: int | None


def disassemble(ptx: Path) -> list[Instruction]:
    cubin = ptx.with_suffix(".cubin")
    subprocess.run(["ptxas", "-arch=sm_90", str(ptx), "-o", str(cubin)], check=True)
    listing = subprocess.run([NVDISASM, "-c", str(cubin)], check=True, capture_output=True, text=True).stdout
    labels: dict[str, int] = {}
    rows: list[tuple[str, str, str]] = []
    for line in listing.splitlines():
        if label := re.match(r"(\.L\w+):", line):
            labels[label[1]] = len(rows)
        elif row := re.search(r"/\*\w{4}\*/\s+(@!?U?P\w+)?\s*([\w.]+)(.*);", line):
            rows.append((row[1], row[2], row[3]))
    return [Instruction(opcode, bool(guard) or (opcode.startswith("BRA") and "," in operands),
                        labels[re.findall(r"\.L\w+", operands)[0]] if opcode.startswith("BRA") else None)
            for guard, opcode, operands in rows]


def loop_cost(code: list[Instruction]) -> float | None:
    """Instructions for each floating-point operation, in the best loop that loads."""
    bodies = [code[each.target:end + 1] for end, each in enumerate(code) if each.target is not None and each.target < end]
    costs = [len(body) / operations for body in bodies
             if any(each.opcode.startswith("LD") and not each.opcode.startswith("LDC") for each in body)
             and (operations := sum(bool(re.match(r"[FD](FMA|ADD|MUL)", each.opcode)) for each in body))]
    return min(costs, default=None)


def path_cost(code: list[Instruction]) -> float:
    """Instructions for each store, on the shortest way through one. A call is the slow arm of a
    division, and is not followed."""
    queue, seen = deque([(0, 0, 0)]), set()
    while queue:
        at, length, stores = queue.popleft()
        each = code[at]
        if (at, stores > 0) in seen or each.opcode.startswith("CALL"):
            continue
        seen.add((at, stores > 0))
        stores += bool(re.match(r"STG?(\.|$)", each.opcode))
        if each.opcode == "EXIT" and stores:
            return (length + 1) / stores
        if each.target is not None:
            queue.append((each.target, length + 1, stores))
        if each.guarded or (each.target is None and each.opcode != "EXIT"):
            queue.append((at + 1, length + 1, stores))
    raise ValueError("no way through a store")
