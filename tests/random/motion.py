"""The directives that move data, with every modifier that each of them takes."""

from clauses import device_clauses
from directives import deferral
from scope import Place, Scope, part, production
from text import Lines, braced, counting, pragma


@part
def data_clauses(scope: Scope) -> list[str]:
    return device_clauses(scope) + scope.maybe(0.1, "if(!zero)")


def data_directive(scope: Scope, name: str, *motions: str) -> Lines:
    deferring, wait = deferral(scope)
    return [pragma(f"target {name}", [*motions, *data_clauses(scope), *deferring]), *wait]


def holding(scope: Scope, items: str, body: Lines) -> Lines:
    """Keeps the items on the device while the body runs."""
    if not scope.chance(0.6):
        return [pragma(f"target data map({items})", data_clauses(scope)), *braced(body)]
    lines = data_directive(scope, "enter data", f"map(to: {items})") + body
    if not scope.chance(0.5):
        return lines + data_directive(scope, "exit data", f"map(from: {items})")
    ending = scope.random.choice(["delete", "release"])
    return [*lines, *data_directive(scope, "update", f"from({items})"),
            *data_directive(scope, "exit data", f"map({ending}: {items})")]


@part
def spans_clause(scope: Scope, clause: str, name: str, type: str = "") -> str:
    """Names both elements of an array of `struct span`, and what they point to."""
    modifiers = ["present"] if scope.chance(0.5) else []
    if clause == "map":
        modifiers += [each for each in ("always", "close") if scope.chance(0.4)]
    modifiers += ["mapper(with_items)"]
    items = f"{name}[0:2]"
    if scope.chance(0.5):
        modifiers, items = [*modifiers, "iterator(k = 0:2)"], f"{name}[k:1]"
    return f"{clause}({', '.join(modifiers + [type] * bool(type))}: {items})"


@production(1, Place.HOST, nests=False)
def round_trip(scope: Scope) -> Lines:
    """One array goes to the device and one comes back, while both are mapped once or twice."""

    def maps(type: str) -> list[str]:
        return [spans_clause(scope, "map", name, type) for name in ("sent", "fetched")]

    send, fetch = spans_clause(scope, "to", "sent"), spans_clause(scope, "from", "fetched")
    body = [f"sent[1].items[0] = {scope.value(1)} % 99;", *data_directive(scope, "update", send),
            pragma("target map(mapper(with_items), alloc: sent[0:2], fetched[0:2])"),
            f"{counting('k', 2)} fetched[k].items[1] += sent[k].items[0];",
            *data_directive(scope, "update", fetch, *scope.maybe(0.6, send))]
    if scope.chance(0.5):
        addresses = scope.maybe(0.5, "map(to: number) use_device_addr(number)")
        addresses += scope.maybe(0.5, "use_device_ptr(pointer)")
        body = [pragma("target data", [*maps("alloc"), *addresses, *data_clauses(scope)]),
                *braced(body)]
    else:
        body = [*data_directive(scope, "enter data", *maps("alloc")), *body,
                *data_directive(scope, "exit data", *maps("release"))]
    spans = "{{2, (int[]){1, 2}}, {2, (int[]){3, 4}}}"
    return braced([f"struct span sent[] = {spans};", f"struct span fetched[] = {spans};",
                   "int number = 0, *pointer = sent[0].items;",
                   pragma("target data map(mapper(with_items), to: sent[0:2], fetched[0:2])"),
                   *braced(body), scope.record("mix(fetched[0].items[1], fetched[1].items[1])")])


@production(0.4, Place.HOST, nests=False)
def partial_update(scope: Scope) -> Lines:
    """Moves every few elements of a matrix, named by strides, an iterator or a shaped pointer."""
    stride = scope.random.between(1, 3)
    item = scope.random.choice([f"grid[0:4][0:2:{stride}]",
                                f"(([4][6])cells)[0:4][0:2:{stride}]",
                                f"iterator(k = 0:4): grid[k][0:2:{stride}]"])
    visit = f"{counting('row', 4)} {counting('k', 2)}"
    cell = f"grid[row][k * {stride}]"
    return braced([
        "u64 grid[4][6] = {0}, *cells = grid[0];", pragma("target data map(to: grid)"),
        *braced([f"{visit} {cell} = row + k + {scope.value(1)};",
                 *data_directive(scope, "update", f"to({item})"),
                 pragma("target"), f"{visit} {cell} *= 3;",
                 *data_directive(scope, "update", f"from({item})")]),
        f"{counting('k', 24)} {scope.record('grid[k / 6][k % 6] * k')}"])


# In elements of 8 bytes, these lie on both sides of the 64 KiB up to which a copy is packed with
# others, the 128 KiB up to which a block comes from a pool, and the 256 KiB of a long copy.
ITEM_LENGTHS = [1, 3, 31, 32, 33, 600, 8192, 8193, 16384, 16385, 32767, 32768]


@production(1, Place.HOST, nests=False, when=lambda scope: scope.instances == 1)
def many_items(scope: Scope) -> Lines:
    """One directive moves neighbouring blocks, and must leave alone those that it does not name."""
    random = scope.random
    lengths = {f"item{number}": random.choice(ITEM_LENGTHS[:random.choice([6, 6, 12])])
               for number in range(random.between(2, 5))}

    def section(name: str) -> str:
        start = random.choice([0, 0, 0, lengths[name] // 2])
        return f"{name}[{start}:{lengths[name] - start}]"

    def each_element(statement: str) -> Lines:
        return [f"{counting('k', length)} {statement.format(name)}" for name, length in lengths.items()]

    # The serial build has one copy of the data, so the host changes only what it then sends.
    sent = [section(name) for name in lengths if scope.chance(0.6)]
    changes = [f"{item.partition(':')[0]}] += 5;" for item in sent]
    changes += data_directive(scope, "update", f"to({', '.join(sent)})") if sent else []
    kernel = [pragma("target"), *braced(each_element("{0}[k] = {0}[k] * 3 + 1;"))]
    return braced([f"static u64 {', '.join(f'{name}[{length}]' for name, length in lengths.items())};",
                   *each_element("{}[k] = k;"), *holding(scope, ", ".join(lengths), changes + kernel),
                   *each_element(scope.record("{}[k] * (k + 1)"))])
