"""Statements that test the data environment: mappers, globals, allocators, addresses that escape,
and control variables. Where OpenMP's answer is not that of the serial program,
`OPENMP(actual, expected)` gives the serial build what is expected."""

from dataclasses import replace

from clauses import map_clauses, parallel_clauses, size, teams_clauses, thread_schedule
from directives import run_once
from motion import data_directive
from scope import Allocator, Place, Scope, may_call_openmp, production
from text import Lines, braced, counting, pragma, promise
from updates import atomic_clauses
from variables import TYPES, U64, Variable


def kernel_loop(scope: Scope, count: int, clauses: list[str], body: str) -> Lines:
    """A kernel that runs `body` for each `i` below the count."""
    scope = replace(scope, is_on_device=True)
    clauses = clauses + teams_clauses(scope) + parallel_clauses(scope)
    clauses += thread_schedule(scope, is_ordered=False).clauses("schedule")
    return [pragma("target teams distribute parallel for", clauses),
            f"{counting('i', count)} {body}"]


@production(0.8, Place.HOST, nests=False)
def mapper(scope: Scope) -> Lines:
    """A kernel reaches an array through a struct, or through a struct in an array of structs."""
    random, program = scope.random, scope.program
    tag, view = program.label("view"), program.name("w")
    array = Variable(program.name("v"), random.choice(TYPES), range(9))
    pointer = replace(array, name=program.name("pointer"), is_whole=False)
    items = random.choice(["map(it, it.data[:it.n])", "map(it.n, it.data, it.data[:it.n])",
                           "map(it) map(iterator(k = 0:it.n), tofrom: it.data[k])"])
    fields, is_named = f"{{9, {array.name}}}", scope.chance(0.3)
    declaration, path = f"struct {tag} {view} = {fields};", view
    if not is_named and scope.chance(0.5):
        declaration = f"struct {{ char pad; struct {tag} in; }} {view}[1] = {{{{0, {fields}}}}};"
        path = f"{view}[0].in"
    modifiers = "".join(scope.maybe(0.4, "always, ", "close, ", "always, close, "))
    explicit = [f"map({modifiers}mapper(deep), tofrom: {view})"] if is_named else []
    inner = replace(scope.inside(Place.SERIAL), is_on_device=True, allocators=()).owning(pointer)
    maps = map_clauses(scope) + (explicit or scope.maybe(0.5, f"map({view})"))
    kernel = [pragma("target", maps),
              *braced([f"{array.type.name} *{pointer.name} = {path}.data;", *inner.statements(),
                       *inner.assign(pointer.element("4"))])]
    if is_named and scope.chance(0.5):
        kernel = [*data_directive(scope, "enter data", f"map(mapper(deep), alloc: {view})"),
                  *data_directive(scope, "update", f"to(mapper(deep): {view})"), *kernel,
                  *data_directive(scope, "update", f"from(mapper(deep): {view})"),
                  *data_directive(scope, "exit data", f"map(mapper(deep), release: {view})")]
    return braced([f"struct {tag} {{ int n; {array.type.name} *data; }};",
                   pragma(f"declare mapper({'deep: ' * is_named}struct {tag} it) {items}"),
                   f"{array.type.name} {array.name}[9];", *scope.assign(array),
                   "const " * (not is_named and scope.chance(0.5)) + declaration,
                   *kernel, *scope.observe([array])])


def device_global(scope: Scope, length: int) -> Variable:
    variable = Variable(scope.program.global_name("global"), U64, range(length))
    declaration = f"static u64 {variable.name}{f'[{length}]' if length else ''};"
    scope.program.functions += scope.random.choice([
        [declaration, pragma(f"declare target enter({variable.name})")],
        [declaration, pragma(f"declare target to({variable.name}) device_type(any)")],
        [declaration, pragma(f"declare target enter({variable.name}) device_type(any)")],
        [pragma("begin declare target"), declaration, pragma("end declare target")]])
    return variable


@production(0.4, Place.HOST, nests=False)
def resident_reduction(scope: Scope) -> Lines:
    bins, bound = device_global(scope, 12), device_global(scope, 0)
    length = scope.random.between(1, 12)
    item = bins.name + scope.random.choice(["", f"[:{length}]", f"[:{bound.name}]"])
    return [*scope.assign(bins), f"{bound.name} = {length};",
            pragma(f"target update to({bins.name}, {bound.name})"),
            *kernel_loop(scope, 200, [f"reduction(+: {item})"], f"{bins.name}[i % {length}] += i;"),
            pragma(f"target update from({bins.name})"), *scope.observe([bins])]


@production(0.3, Place.HOST, nests=False)
def hidden_global(scope: Scope) -> Lines:
    """The kernel must see the private copy, and not the device's own variable."""
    hidden = device_global(scope, scope.random.choice([0, 3]))
    around = scope.random.choice(["parallel num_threads(1)", "task default(shared) if(0)"])
    return [pragma(f"{around} private({hidden.name})"),
            *braced([*scope.assign(hidden), pragma("target map(out[0:SLOTS])"),
                     *braced(scope.observe([hidden]))])]


@production(0.4, Place.HOST, nests=False)
def mapped_global(scope: Scope) -> Lines:
    """A device function uses a global that has no copy on the device until it is mapped."""
    name, function = scope.program.global_name("global"), scope.program.label("advance")
    scope.program.functions += [
        f"static u64 {name};", *scope.maybe(0.7, pragma(f"declare target link({name})"),
                                          pragma(f"declare target link({name}) device_type(any)")),
        f"static u64 {function}(void) {{ return {name} = mix({name}, 5); }}"]
    return [f"{name} = {scope.value()};", pragma(f"target map(out[0:SLOTS], {name})"),
            scope.record(f"{function}()"), scope.record(name)]


@production(0.4, Place.HOST, nests=False)
def tickets(scope: Scope) -> Lines:
    """Each iteration takes another slot, by a counter or a pointer that is firstprivate."""
    count, name = scope.random.choice([5, 70, 300]), scope.program.name("next")
    first = scope.program.reserve(count)
    declaration, claim = scope.random.choice([
        (f"int {name} = {first};", f"out[take(&{name})]"),
        (f"int {name} = {first};", f"out[__atomic_fetch_add(&{name}, 1, __ATOMIC_RELAXED)]"),
        (f"u64 *{name} = out + {first};", f"*take_cell(&{name})")])
    return [declaration, *kernel_loop(scope, count, ["map(out[0:SLOTS])"], f"{claim} = 1;")]


@production(0.2, Place.SERIAL, nests=False)
def bit_field_capture(scope: Scope) -> Lines:
    sign, bits = scope.random.choice(["signed", "unsigned"]), scope.random.between(2, 9)
    change = f"ring.slot {scope.random.choice('+-*^')}= (int)({scope.value(1)} % 999)"
    return braced([f"struct {{ {sign} slot : {bits}; }} ring = {{1}};", "long seen;",
                   pragma("atomic capture"),
                   scope.random.choice([f"seen = {change};", f"{{ {change}; seen = ring.slot; }}"]),
                   scope.record("seen")])


@production(0.5, Place.HOST, Place.SERIAL, nests=False)
def compare_and_swap(scope: Scope) -> Lines:
    """A weak comparison may fail for no reason, so it is repeated."""
    clauses = scope.maybe(0.3, "update") + scope.maybe(0.5, "weak")
    clauses += scope.maybe(0.4, "fail(relaxed)", "fail(acquire)")
    clauses += atomic_clauses(scope.random, "acq_rel", "acquire", "release")
    swap = [pragma("atomic compare capture", clauses),
            "{ done = cell == 3; if (done) { cell = 8; } else { seen = cell; } }"]
    return braced([f"{scope.random.choice(['int', 'short', 'double'])} cell = 3, seen = 0;",
                   "int done = 0;", *braced(swap, "while (!done)"), scope.record("(u64)cell")])


@production(0.3, Place.SERIAL, when=may_call_openmp)
def control_variable(scope: Scope) -> Lines:
    """What an inner task sets is gone when that ends."""
    chunk = scope.random.between(1, 9)
    inner = scope.random.choice([f"parallel num_threads({size(scope, 1, 2, 3)})", "task"])
    in_task = replace(scope.inside(), is_in_task=True, updates=())
    # In a task of its own, so that the other threads of its team keep their common schedule.
    return [pragma("task default(shared) if(0)"), *braced([
        f"ONLY_OPENMP(set_chunk({chunk}));", pragma(inner), "ONLY_OPENMP(set_chunk(77));",
        pragma("taskwait"), *in_task.statement(), promise(f"get_chunk() == {chunk}")])]


@production(1.2, Place.SERIAL, Place.PARALLEL, nests=False, when=may_call_openmp)
def queries(scope: Scope) -> Lines:
    facts = ["omp_get_num_threads() == 1" if scope.level == 0 else
             "omp_get_thread_num() < omp_get_num_threads()",
             f"omp_get_level() == {scope.level}",
             "omp_get_team_num() < omp_get_num_teams()",
             "omp_get_num_threads() <= omp_get_thread_limit()",
             "omp_in_parallel() == (omp_get_active_level() > 0)",
             "omp_get_ancestor_thread_num(omp_get_level()) == omp_get_thread_num()",
             "omp_get_team_size(omp_get_level()) == omp_get_num_threads()"]
    return [promise(facts[0]), *scope.maybe(0.6, *map(promise, facts[1:]))]


@production(0.25, Place.SERIAL, nests=False)
def escape_in_clause(scope: Scope) -> Lines:
    """OpenMP leaves it open whether a clause's side effects happen, but if so they count."""
    name, pointer = scope.program.name("v"), scope.program.name("escaped")
    check = braced([f"*{pointer} = 6;", promise(f"{name} == 6")], f"if ({pointer})")
    return braced([f"int {name} = 5, *{pointer} = 0;",
                   *run_once(scope, check, lambda number: f"keep(&{pointer}, &{name}, {number})")])


@production(1.5, Place.HOST, Place.SERIAL,
            when=lambda scope: may_call_openmp(scope) and scope.instances <= 16)
def own_allocator(scope: Scope) -> Lines:
    """The alignments lie on both sides of what the runtimes give anyway."""
    allocator = Allocator(scope.program.name("allocator"), scope.random.choice([4096, 16, 32, 512]))
    if scope.is_on_device:
        scope.program.requirements.add("dynamic_allocators")
    inner = replace(scope, place=Place.SERIAL, allocators=(allocator,),
                    depth=scope.depth - bool(scope.allocators))
    return braced([allocator.creation, *braced(inner.statements()), allocator.destruction])


@production(0.4, Place.HOST, nests=False)
def threadprivate(scope: Scope) -> Lines:
    """Every thread starts with the first thread's value, or gets that of a `single`."""
    variable = Variable(scope.program.label("own"), scope.random.choice(TYPES),
                        range(scope.random.choice([0, 5])), is_whole=False, is_listable=False)
    scope.program.functions += [
        f"static {variable.type.name} {variable.name}{'[5]' if variable.indices else ''};",
        pragma(f"threadprivate({variable.name})")]
    turn = scope.program.name("turn")
    loop = braced(scope.repeated(6, turn).observe([variable]), counting(turn, 6))
    clauses = [f"copyin({variable.name})", *parallel_clauses(scope)]
    if not scope.chance(0.5):
        return [*scope.assign(variable), pragma("parallel for", clauses), *loop]
    return [*scope.assign(variable), pragma("parallel", clauses),
            *braced([pragma(f"single copyprivate({variable.name})"),
                     *braced(scope.assign(variable)), pragma("for"), *loop])]
