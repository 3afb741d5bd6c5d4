"""Commutative updates, which threads may make in any order: in a reduction, or under a guard."""

from dataclasses import dataclass

from choices import Choices
from text import Lines, braced, pragma
from variables import Variable

# The prelude declares these reductions. Each is updated as the built-in operator beside it is.
DECLARED = {"plus": "+", "larger": "max", "add_records": "+", "add_bags": "+"}


def atomic_clauses(random: Choices, *orders: str) -> list[str]:
    """`orders` are the memory orders that only this kind of atomic may have."""
    with random.part("atomic_clauses"):
        order = [random.choice(["relaxed", "seq_cst", *orders])] if random.chance(0.4) else []
        return order + (["hint(omp_sync_hint_contended)"] if random.chance(0.15) else [])


@dataclass(frozen=True)
class Update:
    variable: Variable
    operator: str
    # "atomic", "critical" or "task". Without one, the variable is a thread's copy in a reduction.
    guard: str = ""

    def operand(self, target: Variable, value: str) -> str:
        """Keeps the result exact, and keeps it from soon reaching a value that it never leaves."""
        if self.operator == "*" and target.type.is_floating:
            return f"({value} % 2 ? 1 : -1)"
        special = {"*": f"(unsigned)({value} | 1)",
                   "&": f"~({target.type.name})(1 << {value} % 5)",
                   "&&": f"{value} % 97",
                   "||": f"{value} % 97 == 0"}
        return special.get(self.operator, target.type.narrow(value))

    def statement(self, random: Choices, path: str, operand: str) -> str:
        operator = DECLARED.get(self.operator, self.operator)
        if operator in ("min", "max"):
            order = "<" if operator == "min" else ">"
            is_better = f"{operand} {order} {path}"
            if random.chance(0.5):
                return f"{path} = {is_better} ? {operand} : {path};"
            return f"if ({is_better}) {{ {path} = {operand}; }}"
        if operator in ("&&", "||") or random.chance(0.2):
            return f"{path} = {path} {operator} ({operand});"
        return f"{path} {operator}= {operand};"

    def lines(self, random: Choices, target: Variable, value: str) -> Lines:
        operand = self.operand(target, value)
        if self.guard == "task":
            # The task may run when the variables of its operand are gone.
            clause = f"in_reduction({self.operator}: {target.name}) firstprivate(operand)"
            return braced([f"__auto_type operand = {operand};", pragma("task", [clause]),
                           self.statement(random, target.path, "operand")])
        statement = self.statement(random, target.path, operand)
        if self.guard == "atomic":
            return self.atomically(random, target, statement)
        return [pragma(self.guard), statement] if self.guard else [statement]

    def atomically(self, random: Choices, target: Variable, statement: str) -> Lines:
        is_comparison = self.operator in ("min", "max")
        clauses = random.choice([[], ["update"]]) + ["compare"] * is_comparison
        if is_comparison and random.chance(0.3):
            clauses.append("fail(relaxed)")
        if not random.chance(0.25):
            return [pragma("atomic", clauses + atomic_clauses(random, "release")), statement]
        clauses += ["capture", *atomic_clauses(random, "acq_rel", "acquire", "release")]
        capture = f"seen = {target.path};"
        both = random.choice([[capture, statement], [statement, capture]])
        return braced([f"{target.type.name} seen;", pragma("atomic", clauses), *braced(both)])
