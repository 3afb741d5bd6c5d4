"""Gives each variable a role in a construct, with the clauses for it.

A role is a function that says whether it could take the variable.
"""

from dataclasses import replace

from construct import Construct
from scope import Allocator, Place, part
from text import pragma, promise
from updates import Update
from variables import U64, WRAPPING_TYPES, Variable


def is_cheap_to_copy(construct: Construct, variable: Variable, copies: int = 20) -> bool:
    length = len(variable.indices)
    return length <= 8 or length * construct.outer.instances * copies <= 100000


def new_allocator(construct: Construct) -> Allocator:
    """One that lives as long as the construct's copies do."""
    outer = construct.outer
    allocator = Allocator(outer.program.name("allocator"), outer.random.choice([4096, 32]))
    if outer.is_on_device:
        outer.program.requirements.add("dynamic_allocators")
    construct.before.append(allocator.creation)
    construct.after.append(allocator.destruction)
    if construct.has("task"):
        construct.wrappers.append(pragma("taskgroup"))
    return allocator


@part
def allocate(construct: Construct, variable: Variable) -> None:
    """Perhaps names the allocator of a variable's private copies."""
    outer = construct.outer
    takes_clause = construct.has("teams", "distribute", "parallel", "for", "sections", "single",
                                 "scope", "task", "taskloop")
    if not takes_clause or outer.is_unordered or not variable.is_whole:
        return
    if not outer.sometimes(0.8 if outer.allocators else 0.07):
        return
    may_create = (construct.has_surroundings and not construct.has("target")
                  and outer.instances <= 16)
    allocator = new_allocator(construct) if may_create and outer.chance(0.4) else outer.allocator()
    if construct.has("target") and not construct.target_clauses and outer.chance(0.5):
        allocator = Allocator("omp_high_bw_mem_alloc")
        construct.target_clauses.append(f"uses_allocators({allocator.name})")
    alignment, modifiers = allocator.alignment, allocator.name
    if outer.chance(0.3):
        alignment, modifiers = max(alignment, 128), f"allocator({allocator.name}), align(128)"
    construct.clauses.append(f"allocate({modifiers}: {variable.name})")
    # The copies that `simd` and `loop` make are not the allocator's, and a merged task has none.
    if not construct.has("simd", "loop") and "mergeable" not in construct.clauses:
        construct.opening.append(promise(f"is_aligned(&{variable.name}, {alignment})"))


def list_in(construct: Construct, clause: str, variable: Variable) -> None:
    construct.clauses.append(clause)
    construct.listed.add(variable.name)
    allocate(construct, variable)


def add_reduction(construct: Construct, update: Update, modifier: str = "") -> None:
    variable = update.variable
    item = variable.list_item
    # On a combined construct the host works out the section too, to map it.
    if variable.indices and not variable.is_whole and not construct.is_combined_target:
        length = construct.outer.known(len(variable.indices))
        item = f"{variable.path}[{variable.indices.start}:{length}]"
    prefix = f"{modifier}, " if modifier else ""
    list_in(construct, f"reduction({prefix}{update.operator}: {item})", variable)


def pass_on(construct: Construct, update: Update) -> None:
    """A copy in an outer reduction must be reduced again wherever its thread gets help."""
    if update.guard == "task" or construct.mode == "inscan":
        return
    if update.guard:
        if construct.permits(update.guard):
            construct.updates.append(update)
    elif construct.leaves in (["distribute"], ["for"], ["sections"]):
        construct.updates.append(update)
    elif construct.takes_reductions and is_cheap_to_copy(construct, update.variable):
        if construct.has("parallel") or construct.outer.place not in (Place.TEAMS, Place.PARALLEL):
            construct.updates.append(update)
            add_reduction(construct, update)


def read(construct: Construct, variable: Variable) -> bool:
    construct.readable.append(variable)
    return True


def copy_in(construct: Construct, variable: Variable) -> bool:
    if not construct.has("teams", "parallel", "for", "sections", "taskloop"):
        return False
    if not variable.is_whole or not is_cheap_to_copy(construct, variable):
        return False
    list_in(construct, f"firstprivate({variable.name})", variable)
    construct.privatized.add(variable.name)
    return read(construct, variable)


def reduce(construct: Construct, variable: Variable) -> bool:
    if not (variable.is_reducible and construct.takes_reductions
            and is_cheap_to_copy(construct, variable)):
        return False
    random = construct.random
    if variable.members:
        operator = "add_records"
    elif variable.type == U64 and random.chance(0.3):
        operator = random.choice(["plus", "larger"])
    elif construct.outer.is_plain and not random.chance(0.4):
        # A sum shows every lost update, which most other operators would hide.
        operator = variable.type.operators[0]
    else:
        operator = random.choice(variable.type.operators)
    if variable.indices and random.chance(0.4):
        variable = variable.section(random)
    update = Update(variable, operator)

    if construct.mode == "inscan":
        if not variable.is_scalar:
            return False
        construct.scanned.append(update)
        add_reduction(construct, update, "inscan")
    elif construct.mode == "task" and variable.is_scalar:
        construct.updates.append(replace(update, guard="task"))
        add_reduction(construct, update, "task")
    else:
        construct.updates.append(update)
        add_reduction(construct, update, "default" if random.sometimes(0.03) else "")
    return True


def guard(construct: Construct, variable: Variable) -> bool:
    random = construct.random
    member = random.choice(variable.members or [variable])
    operator = random.choice(member.type.operators)
    how = random.choice(["atomic", "atomic", "atomic", "critical", "critical(named)",
                         "critical(hinted) hint(omp_sync_hint_uncontended)"])
    if not construct.permits(how) or (how == "atomic" and operator in ("&&", "||")):
        return False
    construct.updates.append(Update(member, operator, how))
    return True


def scatter(construct: Construct, variable: Variable) -> bool:
    """Each iteration owns one element."""
    if not construct.nest or len(variable.indices) < construct.nest.most:
        return False
    construct.owned.append(variable.element(construct.index))
    return True


def can_refresh(construct: Construct, variable: Variable) -> bool:
    return bool(construct.nest and variable.is_whole and not construct.has("tile")
                and is_cheap_to_copy(construct, variable, max(20, construct.nest.most)))


def privatize(construct: Construct, variable: Variable) -> bool:
    if not can_refresh(construct, variable) or not construct.has_surroundings:
        return False
    list_in(construct, f"private({variable.name})", variable)
    construct.privatized.add(variable.name)
    construct.fresh.append(variable)
    # The serial program changes it, and OpenMP does not.
    construct.after[:0] = construct.surroundings.assign(variable)
    return True


@part
def also_copy_in(construct: Construct, variable: Variable) -> None:
    if construct.has("for", "taskloop") and not construct.has("distribute"):
        if construct.random.sometimes(0.25):
            construct.clauses.append(f"firstprivate({variable.name})")
            construct.privatized.add(variable.name)


def keep_last(construct: Construct, variable: Variable) -> bool:
    if not can_refresh(construct, variable) or construct.has("loop"):
        return False
    if not construct.nest or not construct.nest.surely_runs:
        return False
    list_in(construct, f"lastprivate({variable.name})", variable)
    also_copy_in(construct, variable)
    construct.fresh.append(variable)
    return True


def keep_last_assigned(construct: Construct, variable: Variable) -> bool:
    if not (variable.is_whole and variable.is_scalar and construct.transformation.keeps_order
            and construct.has("for", "simd") and not construct.has("distribute", "taskloop")):
        return False
    # If no iteration assigned it, its value would be unspecified.
    if not construct.nest or not construct.nest.is_exact:
        return False
    list_in(construct, f"lastprivate(conditional: {variable.name})", variable)
    also_copy_in(construct, variable)
    construct.conditional.append(variable)
    return True


def step(construct: Construct, variable: Variable) -> bool:
    nest, factor = construct.nest, construct.transformation.factor
    if not (nest and nest.is_rectangular and nest.surely_runs and factor
            and variable.is_whole and variable.is_scalar and variable.type in WRAPPING_TYPES
            and construct.has("for", "simd") and not construct.has("distribute", "taskloop")
            and construct.mode != "doacross"):
        return False
    amount = construct.random.choice([1, 2, 5, -3])
    form = construct.random.choice(["{}", "{} + zero", "step({})", "val, step({})"])
    list_in(construct, f"linear({variable.name}: {form.format(amount * factor)})", variable)
    construct.opening.append(construct.outer.repeated(nest.most, construct.index)
                             .record(variable.read()))
    construct.closing.append(f"{variable.name} += {amount};")
    return read(construct, variable)


def order(construct: Construct, variable: Variable) -> bool:
    if construct.mode != "ordered":
        return False
    construct.ordered.append(variable)
    return True


ROLES = {read: 1, copy_in: 1, reduce: 4, guard: 1.5, scatter: 2, privatize: 0.7, keep_last: 1,
         keep_last_assigned: 2, step: 4, order: 6}
ROLES_BY_NAME = {role.__name__: role for role in ROLES}


@part
def give_role(construct: Construct, variable: Variable) -> None:
    weights = {role.__name__: weight for role, weight in ROLES.items()}
    if construct.outer.is_plain:
        weights.update(read=8, guard=0)
    while True:
        with construct.random.part("role"):
            if ROLES_BY_NAME[construct.random.favourite(weights)](construct, variable):
                break
    if construct.has("simd") and variable.is_whole and variable.is_scalar:
        construct.clauses += construct.outer.maybe(0.05, f"nontemporal({variable.name})")


def share_variables(construct: Construct) -> None:
    for variable in construct.outer.owned:
        give_role(construct, variable)
    construct.readable += construct.outer.readable
    for update in construct.outer.updates:
        pass_on(construct, update)
