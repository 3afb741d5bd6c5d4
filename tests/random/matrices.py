"""Numerical kernels, whose iterations have loops of their own and reach their data by pointers.

They are what `cpu` runs as lanes in lockstep, and what gets a version with distinct pointers. All
values are small whole numbers, so no sum rounds.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from choices import Choices
from scope import Place, Scope, part, production
from text import Lines, braced, counting, pragma

# On both sides of the 4 lanes that a strip needs, and of the 8, 32 and 256 that it may have.
COLUMNS = [9, 1, 3, 4, 5, 7, 8, 17, 31, 32, 33, 40, 70, 255, 256, 257, 300]
# The rounds of inner loops that all iterations run together. A float counts to 2^24.
MOST_ROUNDS = 120_000
MOST_ROUNDS_EACH = 3000


@dataclass(frozen=True)
class Iteration:
    """The code for row `i` and column `j`, which owns the cell of `c` there."""

    scope: Scope
    type: str
    # How many rounds each further loop may have, as a factor.
    rounds: int
    columns: int
    # Counters and other `int` values, which lie between 0 and `n`.
    numbers: tuple[str, ...] = ("j", "i")
    sums: tuple[str, ...] = ()
    is_in_loop: bool = False

    @property
    def random(self) -> Choices:
        return self.scope.random

    @part
    def element(self) -> str:
        """Of data that no iteration writes."""
        first, second = (self.random.choice(self.numbers[::-1]) for _ in range(2))
        subscript = self.random.choice([f"{first} * n + j", first, f"j * n + {first}",
                                        f"{first} * n + {second}", f"{first} + {second}",
                                        f"2 * {first}", f"n - {first}", f"keys[{first}]"])
        return f"{self.random.choice('ab')}[{subscript}]"

    @part
    def term(self) -> str:
        form = self.random.choice(["{} * {}", "{}", "{} - {}", "({} > 1 ? {} : 1)"])
        return form.format(self.element(), self.element())

    @part
    def cell(self) -> str:
        return f"{self.random.choice(['c', 'c', 'c', 'd'])}[i * n + j]"

    @part
    def condition(self) -> str:
        number, limit = self.random.choice(self.numbers), self.random.choice([0, 2, 5, 33])
        return self.random.choice([f"{number} > {limit}", "j <= i + n / 2", f"{number} % 3",
                                   f"{number} != {limit}", f"j < n - {limit}", "n > 5",
                                   f"{self.element()} > 0", f"{self.cell()} < 9"])

    def update(self) -> Lines:
        target = self.random.choice([*self.sums[::-1] * 2, self.cell()])
        return [f"{target} {self.random.choice(['+=', '+=', '+=', '-=', '='])} {self.term()};"]

    def copy(self) -> Lines:
        """Reads what it has written, perhaps through the other pointer."""
        source = self.random.choice([*self.sums, self.cell()])
        return [f"{self.cell()} = (int){source} % 5;"]

    def local_sum(self) -> Lines:
        name = self.scope.program.label("sum")
        start = self.random.choice(["0", self.element(), self.cell()])
        inner = replace(self, sums=(*self.sums, name))
        return braced([f"{self.type} {name} = (int){start} % 5;", *inner.loop(),
                       f"{self.cell()} {self.random.choice(['=', '+='])} (int){name} % 7;"])

    def branch(self) -> Lines:
        inner = replace(self, scope=self.scope.inside())
        lines = braced(inner.statements(), f"if ({self.condition()})")
        return lines + (braced(inner.statements(), "else") if self.scope.chance(0.25) else [])

    def jump(self) -> Lines:
        return [f"if ({self.condition()}) {self.random.choice(['continue', 'break'])};"]

    @part
    def loop(self) -> Lines:
        k, other = self.scope.program.label("k"), self.random.choice(self.numbers)
        heads = {counting(k, "depth"): 9, counting(k, min(self.columns, 3)): 3,
                 counting(k, f"keys[{other}] % 4"): 3}
        heads |= dict.fromkeys([
            counting(k, "n"), counting(k, other), f"for (int {k} = {other} + 1; {k} < n; {k}++)",
            f"for (long {k} = {other}; {k} >= 0; {k}--)",
            f"for (int {k} = {other}; {k} <= n; {k} += 2)",
            f"for (unsigned short {k} = {other}; {k} != n; {k}++)"], self.columns + 1)
        head = self.random.choice([each for each in heads if heads[each] <= self.rounds] or [""])
        if not head:
            return self.update()
        inner = replace(self, scope=self.scope.inside(), rounds=self.rounds // heads[head],
                        numbers=(*self.numbers, k), is_in_loop=True)
        return braced(inner.statements(), head)

    @part
    def statement(self) -> Lines:
        nests = self.scope.depth > 0
        outermost = 1 if self.is_in_loop else 6
        kind = self.random.favourite({
            "update": 6 if self.is_in_loop else 1, "copy": 0.6, "jump": 0.4 * self.is_in_loop,
            "loop": nests * outermost, "local_sum": nests * outermost, "branch": nests * 1.5})
        lines: Lines = getattr(self, kind)()
        return lines

    def statements(self) -> Lines:
        return [line for _ in range(self.random.choice([1, 1, 1, 2])) for line in self.statement()]


@part
def nest(scope: Scope, body: Lines, clauses: list[str]) -> Lines:
    rows, columns = counting("i", "rows"), counting("j", "n")
    flat = "target teams distribute parallel for"
    clauses = clauses + scope.maybe(0.15, "num_teams(128)", "num_teams(3)", "thread_limit(64)")
    form = scope.random.choice(["columns", "collapsed", "collapsed", "rows", "loops"])
    if form == "loops":
        reductions = [each for each in clauses if each.startswith("reduction")]
        return [pragma("target teams loop", clauses),
                *braced([pragma("loop", reductions), *braced(body, columns)], rows)]
    clauses += scope.maybe(0.1, "schedule(static)", "schedule(static, 1)")
    if form == "collapsed":
        return [pragma(flat, [*clauses, "collapse(2)"]), rows, *braced(body, columns)]
    if form == "rows":
        return [pragma(flat, clauses), rows, *braced(body, columns)]
    return [rows, pragma(flat, clauses), *braced(body, columns)]


@production(9, Place.HOST, nests=False,
            when=lambda scope: scope.instances == 1 and not scope.device_numbers)
def matrix_kernel(scope: Scope) -> Lines:
    random, name = scope.random, scope.program.label("matrices")
    type = random.choice(["float", "double", "double", "int"])
    columns, rows = random.choice(COLUMNS), random.choice([2, 1, 3, 5])
    rows = min(rows, columns)
    rounds = min(MOST_ROUNDS // (rows * columns), MOST_ROUNDS_EACH)
    body = Iteration(replace(scope, depth=random.choice([2, 1, 3])), type, rounds,
                     columns).statements()
    clauses = scope.maybe(0.2, "reduction(+: total)", "reduction(max: total)")
    for clause in clauses:
        cell = "(int)c[i * n + j] % 9"
        body.append(f"total += {cell};" if "+" in clause else f"if ({cell} > total) total = {cell};")

    # The pointers lie in one block or in several, and `d` may name the cells of `c`.
    cells, inputs = rows * columns, (max(columns, 9) + 1) * (max(columns, 9) + 2)
    is_one_block, is_alias = scope.chance(0.25), scope.chance(0.4)
    restrict = "restrict " * (not is_alias and scope.chance(0.2))
    scope.program.functions += braced(
        [f"{type} total = 0;", *nest(scope, body, clauses), "return total;"],
        f"static {type} {name}(int rows, int n, int depth, const int *keys, const {type} *a,\n"
        f"    const {type} *b, {type} *{restrict}c, {type} *d)")
    c, d = f"data + {inputs}" if is_one_block else "results", "others"
    call = (f"{name}({rows} + zero, {columns} + zero, {min(random.choice([9, 0, 1]), columns)} + zero,"
            f" keys, data, data + 1, {c}, {c if is_alias else d})")
    return braced([
        f"static {type} data[{inputs + cells}], results[{cells}], others[{cells}];",
        f"static int keys[{max(columns, 9) + 1}];",
        f"{counting('k', inputs + cells)} data[k] = k * 7 % 11 % 4;",
        f"{counting('k', columns + 1)} keys[k] = k * 5 % {columns};",
        pragma("target data map(data, results, others) map(to: keys)"),
        scope.record(f"(long){call}"), counting("k", cells),
        "  " + scope.record(f"mix(k, (long)(data[{inputs} + k] + results[k] - others[k])) * (k + 1)")])
