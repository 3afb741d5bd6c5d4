"""Statements that test the data environment: mappers, device globals, the one copy of a
firstprivate, control variables, and regions that stay on the host. Where OpenMP's answer is not
that of the serial program, `OPENMP(actual, expected)` gives the serial build what is expected."""

from dataclasses import replace

from clauses import map_clauses, shape_clauses, size
from constructs import TEAMS_LOOPS
from scope import Lines, Place, Scope, braced, pragma, production
from variables import TYPES, WRAPPING_TYPES, Variable

U64 = WRAPPING_TYPES[0]


def kernel_loop(scope: Scope, count: int, clauses: list[str], body: str) -> Lines:
    """A kernel that runs `body` for each `i` below the count."""
    name = scope.random.choice([loop for loop in TEAMS_LOOPS if "parallel" in loop and "simd" not in loop])
    shape = shape_clauses(replace(scope, is_on_device=True), name.split())
    return [pragma(f"target {name}", clauses + shape), f"for (int i = 0; i < {count}; i++) {body}"]


@production(1.5, Place.HOST, nests=False)
def mapper(scope: Scope) -> Lines:
    """A kernel reaches an array through a struct, or through a struct in an array of structs."""
    tag, view = scope.program.name("view"), scope.program.name("w")
    array = Variable(scope.program.name("v"), scope.random.choice(TYPES), range(9))
    pointer = replace(array, name=scope.program.name("pointer"), is_whole=False)
    items = scope.random.choice(["map(it, it.data[:it.n])", "map(it.n, it.data, it.data[:it.n])",
                                 "map(it) map(iterator(k = 0:it.n), tofrom: it.data[k])"])
    constant, fields = "const " * scope.chance(0.5), f"{{9, {array.name}}}"
    declaration, path = scope.random.choice([
        (f"struct {tag} {view} = {fields};", view),
        (f"struct {{ char pad; struct {tag} in; }} {view}[1] = {{{{0, {fields}}}}};", f"{view}[0].in")])
    inner = replace(scope, place=Place.SERIAL, is_on_device=True, owned=(*scope.owned, pointer))
    return braced([
        f"struct {tag} {{ int n; {array.type.name} *data; }};",
        pragma(f"declare mapper(struct {tag} it) {items}"),
        f"{array.type.name} {array.name}[9];", *scope.assign(array), constant + declaration,
        pragma("target", map_clauses(scope) + scope.maybe(0.5, f"map({view})")),
        *braced([f"{array.type.name} *{pointer.name} = {path}.data;", *inner.statements(),
                 *inner.assign(pointer.element("4"))]),
        *scope.observe([array])])


def device_global(scope: Scope, length: int) -> Variable:
    variable = Variable(scope.program.name("global"), U64, range(length))
    scope.program.functions += [f"static u64 {variable.name}{f'[{length}]' * bool(length)};",
                                pragma(f"declare target enter({variable.name})")]
    return variable


@production(1, Place.HOST, nests=False)
def resident_reduction(scope: Scope) -> Lines:
    bins, bound = device_global(scope, 12), device_global(scope, 0)
    length = scope.random.randint(1, 12)
    item = scope.random.choice([bins.name, f"{bins.name}[:{length}]", f"{bins.name}[:{bound.name}]"])
    return [*scope.assign(bins), f"{bound.name} = {length};",
            pragma(f"target update to({bins.name}, {bound.name})"),
            *kernel_loop(scope, 200, [f"reduction(+: {item})"], f"{bins.name}[i % {length}] += i;"),
            pragma(f"target update from({bins.name})"), *scope.observe([bins])]


@production(1, Place.HOST, nests=False)
def hidden_global(scope: Scope) -> Lines:
    """The kernel must see the private copy, and not the device's own variable."""
    hidden = device_global(scope, scope.random.choice([0, 3]))
    around = scope.random.choice(["parallel num_threads(1)", "task default(shared) if(0)"])
    return [pragma(f"{around} private({hidden.name})"),
            *braced([*scope.assign(hidden), pragma("target map(out[0:SLOTS])"),
                     *braced(scope.observe([hidden]))])]


@production(1, Place.HOST, nests=False)
def tickets(scope: Scope) -> Lines:
    """Each iteration takes another slot, by a counter or a pointer that is firstprivate."""
    count, first, name = scope.random.choice([5, 70, 300]), scope.program.slots, scope.program.name("next")
    scope.program.slots += count
    declaration, claim = scope.random.choice([
        (f"int {name} = {first};", f"out[take(&{name})]"),
        (f"int {name} = {first};", f"out[__atomic_fetch_add(&{name}, 1, __ATOMIC_RELAXED)]"),
        (f"u64 *{name} = out + {first};", f"*take_cell(&{name})")])
    return [declaration, *kernel_loop(scope, count, ["map(out[0:SLOTS])"], f"{claim} = 1;")]


@production(0.5, Place.SERIAL, nests=False)
def bit_field_capture(scope: Scope) -> Lines:
    sign, bits = scope.random.choice(["signed", "unsigned"]), scope.random.randint(2, 9)
    change = f"ring.slot {scope.random.choice('+-*^')}= (int)({scope.value(1)} % 999)"
    return braced([f"struct {{ {sign} slot : {bits}; }} ring = {{1}};", "long seen;",
                   pragma("atomic capture"),
                   scope.random.choice([f"seen = {change};", f"{{ {change}; seen = ring.slot; }}"]),
                   scope.record("seen")])


@production(0.7, Place.SERIAL)
def control_variable(scope: Scope) -> Lines:
    """What an inner task sets is gone when that ends."""
    chunk = scope.random.randint(1, 9)
    inner = scope.random.choice([f"parallel num_threads({size(scope, 1, 2, 3)})", "task"])
    # In a task of its own, so that the other threads of its team keep their common schedule.
    return [pragma("task default(shared) if(0)"), *braced([
        f"set_chunk({chunk});", pragma(inner), "set_chunk(77);", pragma("taskwait"),
        *scope.inside().statement(), scope.record(f"OPENMP(get_chunk(), {chunk})")])]


@production(0.5, Place.SERIAL, nests=False)
def task_copies(scope: Scope) -> Lines:
    """Each task of a taskloop counts from zero."""
    grain, count = scope.random.randint(1, 5), scope.random.randint(0, 12)
    return braced(["u64 counter = 0, total = 0;",
                   pragma(f"taskloop grainsize(strict: {grain}) firstprivate(counter) reduction(+: total)"),
                   f"for (int i = 0; i < {count}; i++) total += mix(i, OPENMP(counter++, i % {grain}));",
                   scope.record("total")])


@production(1, Place.HOST, nests=False)
def fallback_in_parallel(scope: Scope) -> Lines:
    """Each host thread runs a region of its own, whose worksharing must not bind to their team."""
    name = scope.program.name("thread")
    shared = replace(scope, owned=(), readable=scope.readable + scope.owned).repeated(2, name)
    inner = replace(shared, place=scope.random.choice([Place.PARALLEL, Place.SERIAL]))
    return [pragma("parallel for num_threads(2)"), f"for (int {name} = 0; {name} < 2; {name}++)",
            pragma("target if(zero)", map_clauses(shared)), *braced(inner.statement())]
