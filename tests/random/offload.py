"""Kernels, and the data that stays on the device between them."""

from dataclasses import replace

from clauses import map_clauses, target_clauses, thread_count
from constructs import PARALLEL_LOOPS, TEAMS_LOOPS, loop_construct, region
from directives import deferral
from motion import data_clauses, holding
from scope import Allocator, DeviceNumber, Place, Scope, part, production
from text import Lines, braced, counting, pragma
from variables import Variable, random_type

# With elements of 8 bytes, this leaves some of a team's 48 KiB to the runtime.
MOST_GROUPPRIVATE_ELEMENTS = 5200


@part
def mapped_parts(scope: Scope, variable: Variable) -> list[Variable]:
    if variable.members and scope.chance(0.4):
        first = scope.random.below(len(variable.members) - 1)
        return list(variable.members[first:first + 2])
    return [variable.section(scope.random) if variable.indices and scope.chance(0.3) else variable]


def on_device(scope: Scope) -> Scope:
    """What a kernel here may do. It writes only parts of the variables, and reads the others."""
    read = [variable for variable in scope.owned if scope.chance(0.2)]
    written = [piece for variable in scope.owned if variable not in read
               for piece in mapped_parts(scope, variable)]
    return replace(scope, is_on_device=True, owned=tuple(written), level=0, allocators=(),
                   readable=(*scope.readable, *read))


def serial_kernel(scope: Scope) -> Lines:
    inner = replace(scope, place=Place.SERIAL, depth=max(scope.depth, 1))
    clauses, wait = deferral(scope)
    clauses += map_clauses(scope) + target_clauses(scope)
    clauses += scope.maybe(0.15, f"thread_limit({thread_count(scope)})")
    before, opening = [], []
    if scope.chance(0.1):
        traits, name = scope.program.name("traits"), scope.program.name("allocator")
        alignment = "{omp_atk_alignment, 512}"
        before = [f"ONLY_OPENMP(const omp_alloctrait_t {traits}[] = {{{alignment}}});",
                  f"ONLY_OPENMP(omp_allocator_handle_t {name});"]
        clauses.append(f"uses_allocators({name}({traits}))")
        inner = replace(inner, allocators=(Allocator(name, 512),))
    if scope.chance(0.1):
        [scratch], declaration = replace(scope.blind(), is_on_device=False).declare(1)
        before += declaration
        clauses.append(f"private({scratch.name})")
        opening, inner = inner.assign(scratch), inner.owning(scratch)
    lines = [pragma("target", clauses), *braced(opening + inner.statements()), *wait]
    return braced(before + lines) if before else lines


@production(16, Place.HOST, nests=False)
def kernel(scope: Scope) -> Lines:
    scope = on_device(scope)
    form = scope.random.favourite({"serial kernel": 5, "teams loop": 5, "parallel loop": 4,
                                   "teams": 1, "parallel": 1.5})
    if form == "serial kernel":
        return serial_kernel(scope)
    if form in ("teams", "parallel"):
        return region(scope, f"target {form}")
    loops = TEAMS_LOOPS if form == "teams loop" else [*PARALLEL_LOOPS, "simd"]
    return loop_construct(scope, f"target {scope.random.choice(loops)}")


@production(5, Place.HOST, nests=False)
def plain_kernel(scope: Scope) -> Lines:
    """A long loop of little arithmetic, like most real kernels, gives the optimiser most to do."""
    name = scope.random.choice([*TEAMS_LOOPS, "teams distribute simd", "parallel for", "simd"])
    return loop_construct(replace(on_device(scope.blind()), is_plain=True), f"target {name}")


@production(1.5, Place.HOST, nests=False)
def resident_data(scope: Scope) -> Lines:
    """Kernels leave their results on the device. The host does not touch the data meanwhile."""
    items = ", ".join(["out[0:SLOTS]", *(variable.list_item for variable in scope.owned)])
    inner = replace(scope.inside(), is_resident=True)
    return holding(scope, items, kernel(inner) + kernel(inner))


@production(0.8, Place.HOST, nests=False)
def concurrent_kernels(scope: Scope) -> Lines:
    """Several host threads or tasks launch one kernel at the same time."""
    name, count = scope.program.name("launcher"), scope.random.choice([2, 3])
    inner = replace(scope.inside().blind(), is_resident=True).repeated(count, name)
    heads = scope.random.choice([["parallel for"], ["parallel", "single", "taskloop"]])
    return holding(scope, "out[0:SLOTS]",
                   [*map(pragma, heads), *braced(kernel(inner), counting(name, count))])


@production(0.5, Place.HOST, nests=False)
def deferred_kernels(scope: Scope) -> Lines:
    """Their numbers lie on both sides of the runtime's 8 workers and 256 waiting tasks."""
    name, count = scope.program.name("job"), scope.random.choice([2, 8, 9, 20, 256, 260])
    is_chain = scope.chance(0.5)
    inner = on_device(scope if is_chain else scope.blind())
    inner = replace(inner, place=Place.SERIAL, depth=0, is_resident=True).repeated(count, name)
    clauses = ["nowait", *map_clauses(inner), *(["depend(inout: out[0])"] if is_chain else [])]
    launch = [pragma("target", clauses), *braced(inner.statements())]
    items = ", ".join(["out[0:SLOTS]", *(variable.list_item for variable in scope.owned)])
    return holding(scope, items, [*braced(launch, counting(name, count)), pragma("taskwait")])


@production(3, Place.HOST, nests=False, when=lambda scope: not scope.device_numbers)
def number_on_device(scope: Scope) -> Lines:
    """Bounds and lengths come from a variable whose copy on the host is stale or out of reach."""
    name = scope.program.name("n")
    declaration, expression, item, address = scope.random.choice([
        (f"int {name} = VALUE;", name, name, "addr"),
        (f"struct {{ double pad; int count; }} {name} = {{0, VALUE}};",
         f"{name}.count", name, "addr"),
        (f"int *{name} = (int[]){{VALUE}};", f"{name}[0]", f"{name}[0:1]", "ptr")])
    is_stale = not scope.chance(0.35)
    clause = {"addr": f"has_device_addr({name})", "ptr": f"is_device_ptr({name})"}[address]
    number = DeviceNumber(expression, f"map(to: {item})" if is_stale else clause)
    body = kernel(replace(scope, device_numbers=(number,)))
    value = number.value or 0
    if is_stale:
        body = [pragma(f"target map({item})"), f"{expression} = {value};", *body]
        value = scope.random.choice([1, 0, -1, 2 ** 31 - 1, 2 ** 30])
    clauses = [f"map(to: {item})", *([] if is_stale else [f"use_device_{address}({name})"])]
    clauses += data_clauses(scope)
    return braced([declaration.replace("VALUE", str(value)), pragma("target data", clauses),
                   *braced(body)])


def is_teams_serial_code(scope: Scope) -> bool:
    return (scope.is_on_device and scope.level == 0 and not scope.is_unordered
            and not scope.is_in_task)


@production(2.5, Place.SERIAL, when=is_teams_serial_code)
def groupprivate(scope: Scope) -> Lines:
    program = scope.program
    room = min(MOST_GROUPPRIVATE_ELEMENTS - program.groupprivate_elements, 40000 // scope.instances)
    lengths = [0, 8, 70, 1025, 2100, 4096, 5000]
    length = scope.random.choice([each for each in lengths if each <= room])
    program.groupprivate_elements += length
    variable = Variable(program.label("tile"), random_type(scope.random, 0.8), range(length),
                        is_whole=False, is_listable=False)
    program.functions += [
        f"static {variable.type.name} {variable.name}{f'[{length}]' if length else ''};",
        pragma(f"groupprivate({variable.name})", scope.maybe(0.2, "device_type(any)"))]
    variables, lines = [variable], scope.assign(variable)
    # A local that the team shares competes with it for shared memory.
    if scope.chance(0.5):
        variables.append(Variable(program.name("v"), variable.type, variable.indices))
        lines += scope.define(variables[-1])
    return braced([*lines, *scope.inside().owning(*variables).statement(),
                   *scope.observe_together(variables)])


@production(0.7, Place.HOST, nests=False)
def fallback_in_parallel(scope: Scope) -> Lines:
    """Each host thread runs a region of its own, whose worksharing must not bind to their team."""
    name = scope.program.name("thread")
    shared = replace(scope, owned=(), readable=scope.readable + scope.owned, allocators=())
    shared = replace(shared.repeated(2, name), is_on_device=True)
    inner = replace(shared, place=scope.random.choice([Place.SERIAL, Place.PARALLEL]))
    # OMP_STACKSIZE is for all threads but the first. These sizes are around the usual 8 MiB.
    stack = scope.maybe(0.4, *(f"if (is_worker) use_stack({size} << 20);" for size in (1, 7, 12)))
    body = ["int is_worker = OPENMP(omp_get_thread_num(), 0);"] if stack else []
    body += [pragma("target if(zero)", map_clauses(shared)), *braced(stack + inner.statement())]
    return [pragma("parallel for num_threads(2)"), *braced(body, counting(name, 2))]
