"""What the threads of a team do together, in a parallel region."""

from dataclasses import replace

from companions import add_companions
from construct import Construct
from constructs import loop_construct
from directives import add_shape, written
from scope import Place, Scope, may_call_openmp, part, production
from sharing import list_in, reduce, share_variables
from text import Lines, braced, counting, pragma, promise, words
from variables import U64, Variable

# The threads of a team that have a cell in `exchange`.
CELLS = 256


@part
def barrier(scope: Scope) -> str:
    return "meet();" if scope.chance(0.3) else pragma("barrier")


@part
def with_barrier(scope: Scope) -> tuple[list[str], Lines]:
    """The clause and the statement that end a worksharing construct in one way or the other."""
    return (["nowait"], [barrier(scope)]) if scope.sometimes(0.25) else ([], [])


@part
def divide(scope: Scope, count: int) -> list[Scope]:
    """Scopes that may run at the same time, since no two own the same variable."""
    # Elements stay together, since two pointers may lead to the same one.
    owners = {variable: scope.random.below(count) for variable in scope.owned}
    for variable in scope.owned:
        if variable.selector:
            owners[variable] = 0
    return [replace(scope, owned=tuple(each for each in scope.owned if owners[each] == number))
            for number in range(count)]


@production(6, Place.PARALLEL, nests=False)
def shared_loop(scope: Scope) -> Lines:
    name = scope.random.choice(["for", "for", "for", "for simd", "loop"])
    if name == "loop":
        return loop_construct(scope, name, ["bind(parallel)"])
    clauses, ending = with_barrier(scope)
    return loop_construct(scope, name, clauses) + ending


@production(1, Place.PARALLEL, nests=False)
def masked(scope: Scope) -> Lines:
    name = scope.random.choice(["masked", "master", "masked filter(zero)"])
    return [pragma(name), *braced(scope.inside(Place.SERIAL).statements()), barrier(scope)]


def with_copies(scope: Scope, construct: Construct) -> Scope:
    """Gives a block construct its own copies of some variables, and says what its body may do."""
    owned, readable = list(scope.owned), list(scope.readable)
    for variable in scope.owned:
        if variable.is_whole and len(variable.indices) <= 70 and scope.sometimes(0.3):
            list_in(construct, f"firstprivate({variable.name})", variable)
            owned.remove(variable)
            readable.append(variable)
    return replace(scope, owned=tuple(owned), readable=tuple(readable))


@part
def with_scratch(scope: Scope, construct: Construct) -> None:
    """A private copy of a variable that is already each thread's own."""
    if scope.sometimes(0.3):
        scratch = Variable(scope.program.name("scratch"), U64)
        construct.before.append(f"u64 {scratch.name};")
        list_in(construct, f"private({scratch.name})", scratch)
        construct.opening.append(f"{scratch.name} = 1;")


@production(2, Place.PARALLEL, nests=False)
def single(scope: Scope) -> Lines:
    clauses, ending = with_barrier(scope)
    construct = Construct(scope, ["single"], clauses=clauses)
    inner = with_copies(scope, construct).inside(Place.SERIAL)
    with_scratch(scope, construct)
    return written(construct, set(), braced(construct.opening + inner.statements())) + ending


@production(0.7, Place.PARALLEL)
def broadcast(scope: Scope) -> Lines:
    [variable], lines = replace(scope, owned=()).declare(1)
    construct = Construct(scope, ["single"], clauses=[f"copyprivate({variable.name})"])
    with_copies(scope, construct)
    with_scratch(scope, construct)
    return braced([*lines,
                   *written(construct, set(), braced(construct.opening + scope.assign(variable))),
                   *scope.inside().reading(variable).statement()])


@production(1, Place.PARALLEL, nests=False)
def scope_construct(scope: Scope) -> Lines:
    """Every thread gets copies, and then they share a loop that updates them."""
    clauses, ending = with_barrier(scope)
    construct = Construct(scope, ["scope"], clauses=clauses, readable=list(scope.readable))
    for variable in scope.owned:
        if variable.is_whole and len(variable.indices) <= 70 and scope.sometimes(0.2):
            list_in(construct, f"firstprivate({variable.name})", variable)
            construct.readable.append(variable)
        else:
            reduce(construct, variable)
    with_scratch(scope, construct)
    inner = construct.scope(Place.PARALLEL)
    return written(construct, set(), braced(construct.opening + shared_loop(inner))) + ending


def sections_construct(scope: Scope, leaves: list[str], clauses: list[str]) -> Lines:
    shared, divided = divide(scope, 2)
    construct = Construct(shared, leaves, clauses=clauses)
    if construct.takes_task_reductions and scope.chance(0.15):
        construct.mode = "task"
    add_shape(construct)
    last = [variable for variable in shared.owned
            if variable.is_whole and variable.is_scalar and scope.chance(0.3)]
    construct.outer = replace(shared, owned=tuple(v for v in shared.owned if v not in last))
    share_variables(construct)
    add_companions(construct)
    if leaves == ["sections"]:
        with_scratch(scope, construct)
    inner = replace(construct.scope(Place.SERIAL), owned=divided.owned)
    outer_names = set(scope.program.variables)

    bodies = [each.statements() for each in divide(inner, scope.random.between(1, 3))]
    for variable in last:
        is_conditional = scope.chance(0.5)
        modifier = "conditional: " if is_conditional else ""
        list_in(construct, f"lastprivate({modifier}{variable.name})", variable)
        bodies[0 if is_conditional else -1] += inner.blind().assign(variable)
    lines = [line for body in bodies
             for line in [pragma("section"), *braced(construct.opening + body)]]
    # A `lastprivate` may have brought an allocator.
    outer_names |= words(construct.before) & set(scope.program.variables)
    return written(construct, outer_names, braced(lines))


@production(1.5, Place.PARALLEL, nests=False)
def sections(scope: Scope) -> Lines:
    clauses, ending = with_barrier(scope)
    return sections_construct(scope, ["sections"], clauses) + ending


@production(0.4, Place.SERIAL)
def parallel_sections(scope: Scope) -> Lines:
    return sections_construct(scope, ["parallel", "sections"], [])


@production(2.5, Place.PARALLEL, nests=False,
            when=lambda scope: may_call_openmp(scope) and scope.instances <= 16)
def exchange(scope: Scope) -> Lines:
    """Threads write their cells, meet, and read each other's. They may do so in either arm of a
    branch, as long as all reach the same barrier."""
    random = scope.random
    first = scope.program.reserve(CELLS * scope.instances)
    cells = f"(out + {first} + {scope.instance} * {CELLS})"
    other = random.choice(["all - 1 - me", "(me + 1) % all", "(me + all / 2) % all"])
    test = random.choice(["2 * {} >= all", "{} % 2", "{} / 32 % 2", "{} == 0"])
    write = f"if (me < {CELLS}) {cells}[me] = me + 1;"
    arrived = f"other >= {CELLS} || {cells}[other] == other + 1"
    shape = random.choice(["straight", "symmetric arms", "writers and readers"])
    if shape == "straight":
        steps = [write, barrier(scope), promise(arrived)]
    elif shape == "symmetric arms":
        arm = [write, "meet();", promise(arrived)]
        steps = braced(arm, f"if ({test.format('me')})") + braced(arm, "else")
    else:
        steps = braced([write, "meet();"], f"if ({test.format('me')})")
        steps += braced(["meet();", promise(f"!({test.format('other')}) || {arrived}")], "else")
    return braced(["int me = OPENMP(omp_get_thread_num(), 0);",
                   "int all = OPENMP(omp_get_num_threads(), 1);", f"int other = {other};",
                   *steps, barrier(scope), f"if (me < {CELLS}) {cells}[me] = 0;", barrier(scope)])


@production(0.4, Place.PARALLEL, Place.SERIAL, nests=False)
def flush(scope: Scope) -> Lines:
    return [pragma("flush", scope.maybe(0.7, "acq_rel", "acquire", "release", "seq_cst", "(zero)"))]


@production(0.3, Place.SERIAL, nests=False,
            when=lambda scope: may_call_openmp(scope) and scope.instances <= 16)
def locked_sum(scope: Scope) -> Lines:
    kind = scope.random.choice(["lock", "nest_lock"])
    return braced([
        "u64 total = 0;", f"ONLY_OPENMP(omp_{kind}_t lock; omp_init_{kind}(&lock));",
        pragma("parallel for num_threads(3)"),
        *braced([f"ONLY_OPENMP(omp_set_{kind}(&lock));", "total += turn;",
                 f"ONLY_OPENMP(omp_unset_{kind}(&lock));"], counting("turn", 9)),
        f"ONLY_OPENMP(omp_destroy_{kind}(&lock));", scope.record("total")])
