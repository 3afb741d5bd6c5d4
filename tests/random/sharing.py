"""Gives each variable a role in a construct that runs its body concurrently, with the clauses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from loops import Nest
from scope import Lines, Place, Scope, Update, pragma
from variables import WRAPPING_TYPES, Variable


@dataclass
class Sharing:
    outer: Scope
    # The names of the leaf constructs, outermost first.
    leaves: Sequence[str]
    nest: Nest | None = None

    clauses: list[str] = field(default_factory=list)
    owned: list[Variable] = field(default_factory=list)
    readable: list[Variable] = field(default_factory=list)
    updates: list[Update] = field(default_factory=list)
    # The names of those that a data-sharing clause keeps out of every map clause.
    privatized: set[str] = field(default_factory=set)
    # Set at the start of each iteration, before anything reads them.
    fresh: list[Variable] = field(default_factory=list)
    linear: list[tuple[Variable, int]] = field(default_factory=list)
    ordered: list[Variable] = field(default_factory=list)
    # The serial program changes these, and OpenMP does not, so they are set again afterwards.
    spoilt: list[Variable] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.index = self.outer.program.name("index")
        roles = [self.read, self.reduce, self.reduce, self.reduce, self.guard, self.scatter,
                 self.privatize, self.keep_last, self.step, self.order]
        for variable in self.outer.owned:
            while not self.outer.random.choice(roles)(variable):
                pass
        self.readable += self.outer.readable
        for update in self.outer.updates:
            self.pass_on(update)
        if self.has("taskloop"):
            self.clauses.append("default(shared)")

    def has(self, *leaves: str) -> bool:
        return any(leaf in self.leaves for leaf in leaves)

    @property
    def takes_reductions(self) -> bool:
        if self.leaves[0] == "loop":
            return self.outer.place != Place.TEAMS
        return self.has("teams", "parallel", "for", "simd", "sections", "taskloop")

    def permits(self, guard: str) -> bool:
        if self.has("loop"):
            return False
        return guard == "atomic" or not self.has("teams", "simd")

    def pass_on(self, update: Update) -> None:
        """A copy in an outer reduction must be reduced again wherever its thread gets help."""
        if update.guard:
            if self.permits(update.guard):
                self.updates.append(update)
        elif self.leaves in (["distribute"], ["for"], ["sections"]):
            self.updates.append(update)
        elif self.has("parallel") or self.outer.place not in (Place.TEAMS, Place.PARALLEL):
            self.add_reduction(update)

    def add_reduction(self, update: Update) -> None:
        self.updates.append(update)
        self.clauses.append(f"reduction({update.operator}: {update.variable.list_item})")

    # Each role says whether it could take the variable.

    def read(self, variable: Variable) -> bool:
        self.readable.append(variable)
        if variable.is_whole and self.has("teams", "parallel", "for") and self.outer.chance(0.4):
            self.clauses.append(f"firstprivate({variable.name})")
            self.privatized.add(variable.name)
        return True

    def reduce(self, variable: Variable) -> bool:
        if not variable.is_reducible or not self.takes_reductions:
            return False
        if variable.indices and self.outer.chance(0.5):
            variable = variable.section(self.outer.random)
        self.add_reduction(Update(variable, self.outer.random.choice(variable.type.operators)))
        return True

    def guard(self, variable: Variable) -> bool:
        random = self.outer.random
        part = random.choice(variable.members or [variable])
        operator = random.choice(part.type.operators)
        guard = random.choice(["atomic", "atomic", "critical", "critical(named)"])
        if not self.permits(guard) or (guard == "atomic" and operator in ("&&", "||")):
            return False
        self.updates.append(Update(part, operator, guard))
        return True

    def scatter(self, variable: Variable) -> bool:
        if not self.nest or len(variable.indices) < self.nest.most:
            return False
        self.owned.append(variable.element(self.index))
        return True

    def privatize(self, variable: Variable) -> bool:
        if not self.nest or not variable.is_whole or self.outer.place == Place.PARALLEL:
            return False
        self.clauses.append(f"private({variable.name})")
        self.privatized.add(variable.name)
        self.fresh.append(variable)
        self.spoilt.append(variable)
        return True

    def keep_last(self, variable: Variable) -> bool:
        if not self.nest or not self.nest.surely_runs or not variable.is_whole or self.has("loop"):
            return False
        self.clauses.append(f"lastprivate({variable.name})")
        self.fresh.append(variable)
        return True

    def step(self, variable: Variable) -> bool:
        if not (self.nest and self.nest.is_rectangular and self.nest.surely_runs
                and variable.is_whole and variable.is_scalar and variable.type in WRAPPING_TYPES
                and self.has("for", "simd") and not self.has("distribute", "taskloop")):
            return False
        step = self.outer.random.choice([1, 2, 5, -3])
        self.clauses.append(f"linear({variable.name}: {step})")
        self.linear.append((variable, step))
        return True

    def order(self, variable: Variable) -> bool:
        if not self.nest or self.leaves[-1] != "for" or self.has("distribute"):
            return False
        if not self.ordered:
            self.clauses.append("ordered")
        self.ordered.append(variable)
        return True

    def scope(self, place: Place) -> Scope:
        return replace(self.outer.inside(place), owned=tuple(self.owned),
                       readable=tuple(self.readable), updates=tuple(self.updates))

    def iteration(self, place: Place) -> Lines:
        """The body of the construct's loops."""
        assert self.nest
        scope = self.scope(place).repeated(self.nest.most, self.index)
        lines = [f"const int {self.index} = {self.nest.index};"]
        lines += [line for variable in self.fresh for line in scope.assign(variable)]
        scope = replace(scope, owned=(*scope.owned, *self.fresh),
                        readable=(*scope.readable, *(variable for variable, _ in self.linear)))
        if not self.linear:
            lines += scope.maybe(0.1, f"if ({scope.value(1)} % 4 == 0) continue;")
        lines += scope.statements()
        if self.ordered:
            in_order = replace(scope, owned=(*scope.owned, *self.ordered))
            target = scope.random.choice(self.ordered).any_scalar(scope.random, scope.value(0))
            lines += [pragma("ordered"), f"{target.path} = " +
                      target.type.narrow(f"mix({target.read()}, {in_order.value(1)})") + ";"]
        return lines + [f"{variable.name} += {step};" for variable, step in self.linear]

    def restore(self) -> Lines:
        blind = replace(self.outer, owned=())
        return [line for variable in self.spoilt for line in blind.assign(variable)]
