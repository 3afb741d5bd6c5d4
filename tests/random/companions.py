"""Clauses that bring their own variable, and so can join any construct that takes them."""

from construct import Construct
from scope import Place, part
from sharing import list_in
from text import pragma, promise, words
from updates import Update
from variables import U64, Variable


def unused_copy(construct: Construct) -> None:
    """A private variable whose original must keep its value."""
    variable = Variable(construct.outer.program.name("spare"), U64)
    construct.before.append(f"u64 {variable.name} = 7;")
    list_in(construct, f"private({variable.name})", variable)
    construct.opening.append(f"ONLY_OPENMP({variable.name} = 8);")
    construct.after.append(construct.outer.record(variable.name))


def copied_in(construct: Construct) -> None:
    program = construct.outer.program
    name = program.label("own")
    program.functions += [f"static int {name};", pragma(f"threadprivate({name})")]
    construct.before.append(f"{name} = 7;")
    construct.clauses.append(f"copyin({name})")
    if not construct.is_unordered:
        construct.opening.append(promise(f"{name} == 7"))


def mapped_by_mapper(construct: Construct) -> None:
    name = construct.outer.program.name("span")
    construct.before.append(f"struct span {name} = {{2, (int[]){{6, 7}}}};")
    construct.target_clauses.append(f"map(mapper(with_items), to: {name})")
    construct.opening.append(promise(f"{name}.items[1] == 7"))


def mapped_by_iterator(construct: Construct) -> None:
    name = construct.outer.program.name("rows")
    construct.before.append(f"int *{name}[2] = {{(int[]){{6}}, (int[]){{7}}}};")
    modifier = "".join(construct.outer.maybe(0.3, "always, ", "close, "))
    construct.target_clauses += [f"map(to: {name})",
                                 f"map({modifier}iterator(k = 0:2), to: {name}[k][0:1])"]
    construct.opening.append(promise(f"{name}[1][0] == 7"))


def held(construct: Construct, declaration: str, item: str, data_clause: str, clause: str) -> None:
    """Data that a `target data` construct has put on the device. `{0}` stands for its name."""
    name = construct.outer.program.name("held")
    construct.before.append(declaration.format(name))
    directive = f"target data map(to: {item}) {data_clause}".format(name)
    construct.wrappers.append(pragma(directive.strip()))
    construct.target_clauses.append(clause.format(name))
    construct.opening.append(promise(f"{name}[0] == 7"))
    construct.needs_device |= bool(data_clause)


def already_present(construct: Construct) -> None:
    held(construct, "int {0}[1] = {{7}};", "{0}", "", "map(present, alloc: {0})")


def device_address(construct: Construct) -> None:
    held(construct, "int {0}[1] = {{7}};", "{0}", "use_device_addr({0})", "has_device_addr({0})")


def device_pointer(construct: Construct) -> None:
    held(construct, "int *{0} = (int[]){{7}};", "{0}[0:1]", "use_device_ptr({0})",
         "is_device_ptr({0})")


def own_allocators(construct: Construct) -> None:
    if "uses_allocators" not in words(construct.target_clauses):
        construct.target_clauses.append("uses_allocators(omp_low_lat_mem_alloc)")


def idle_task_reduction(construct: Construct) -> None:
    """No task joins it, so it suits loops that may not start any."""
    name = construct.outer.program.name("total")
    construct.before.append(f"u64 {name} = 7;")
    construct.clauses.append(f"reduction(task, +: {name})")
    construct.listed.add(name)
    construct.after.append(construct.outer.record(name))


def in_group_reduction(construct: Construct) -> None:
    """Threads and lanes would share their task's copy, so only a plain `taskloop` adds to it."""
    variable = Variable(construct.outer.program.name("total"), U64)
    construct.before.append(f"u64 {variable.name} = 7;")
    construct.wrappers.append(pragma(f"taskgroup task_reduction(+: {variable.name})"))
    clauses = construct.target_clauses if construct.has("target") else construct.clauses
    clauses.append(f"in_reduction(+: {variable.name})")
    construct.listed.add(variable.name)
    if construct.leaves == ["taskloop"]:
        construct.updates.append(Update(variable, "+"))
    construct.after.append(construct.outer.record(variable.name))


@part
def add_companions(construct: Construct) -> None:
    outer, has = construct.outer, construct.has
    if not construct.has_surroundings or (outer.is_plain and not outer.sometimes(0.05)):
        return
    starts_host_threads = (has("parallel") and not has("teams") and not outer.is_on_device
                           and outer.instances == 1 and outer.level == 0
                           and not outer.is_in_task and outer.place == Place.SERIAL)
    is_scan = construct.mode == "inscan"
    is_possible = {unused_copy: not has("tile"),
                   copied_in: starts_host_threads and not outer.is_unordered,
                   mapped_by_mapper: has("target"),
                   mapped_by_iterator: has("target"),
                   already_present: has("target"),
                   device_address: has("target"),
                   device_pointer: has("target"),
                   own_allocators: has("target"),
                   idle_task_reduction: construct.takes_task_reductions and not is_scan,
                   in_group_reduction: construct.leaves[0] in ("target", "taskloop")}
    for companion in is_possible:
        with construct.random.part(companion.__name__):
            if is_possible[companion] and outer.sometimes(0.015):
                companion(construct)
