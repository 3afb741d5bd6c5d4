"""Directives that choose between versions of code, or only inform the compiler."""

from scope import Place, Scope, may_call_openmp, production
from text import Lines, braced, pragma, promise

# Each selector, and when it matches.
SELECTORS = [
    ("device = {kind(any)}", "1"),
    ("device = {kind(host)}", "omp_is_initial_device()"),
    ("device = {kind(nohost)}", "!omp_is_initial_device()"),
    ("device = {arch(riscv64)}", "0"),
    ("device = {isa(sm_35)}", "0"),
    ("implementation = {vendor(cray)}", "0"),
    ("user = {condition(score(3): 1)}", "1"),
    ("user = {condition(0)}", "0")]
ASSUMPTIONS = ["holds(zero == 0)", "no_openmp", "no_openmp_routines", "no_parallelism",
               "absent(target)", "contains(simd)"]


def function(name: str, result: str, parameters: str = "void") -> str:
    return f"static int {name}({parameters}) {{ return {result}; }}"


@production(0.5, Place.HOST, Place.SERIAL, nests=False, when=may_call_openmp)
def declared_variant(scope: Scope) -> Lines:
    base, variant = scope.program.label("base"), scope.program.label("variant")
    selector, matches = scope.random.choice(SELECTORS)
    if not scope.chance(0.3):
        scope.program.functions += [
            function(variant, "1"), pragma(f"declare variant({variant}) match({selector})"),
            function(base, "0")]
    else:
        scope.program.functions += [
            function(base, "0"), "#ifdef _OPENMP",
            pragma(f"begin declare variant match({selector})"), function(base, "1"),
            pragma("end declare variant"), "#endif"]
    return [promise(f"{base}() == {matches}")]


@production(0.2, Place.SERIAL, nests=False)
def construct_variant(scope: Scope) -> Lines:
    base, variant = scope.program.label("base"), scope.program.label("variant")
    scope.program.functions += [
        function(variant, "1"),
        pragma(f"declare variant({variant}) match(construct = {{parallel}})"), function(base, "0")]
    return [pragma("parallel num_threads(2)"), promise(f"{base}() == 1")]


@production(0.2, Place.HOST, Place.SERIAL, nests=False)
def selected_loop(scope: Scope) -> Lines:
    """Whichever directive is chosen, the loop adds up the same."""
    selectors = [selector for selector, _ in SELECTORS] + ["construct = {target}"]
    selectors += [] if scope.is_on_device else ["target_device = {device_num(0), kind(gpu)}"]
    choices = [f"when({scope.random.choice(selectors)}: {name} reduction(+: total))"
               for name in ("parallel for", "simd")]
    return braced(["u64 total = 0;", pragma("metadirective", choices),
                   "for (int turn = 0; turn < 9; turn++) total += turn;", scope.record("total")])


@production(0.3, Place.HOST, nests=False)
def dispatch(scope: Scope) -> Lines:
    base, variant = scope.program.label("base"), scope.program.label("variant")
    appends = scope.chance(0.3)
    extras = ["append_args(interop(targetsync))"] if appends else []
    extras += scope.maybe(0.5, "adjust_args(need_device_ptr: data)", "adjust_args(nothing: data)")
    scope.program.functions += [
        "#ifdef _OPENMP",
        function(variant, "1", "u64 *data" + (", omp_interop_t interop" if appends else "")),
        "#endif", pragma(f"declare variant({variant}) match(construct = {{dispatch}})", extras),
        function(base, "0", "u64 *data")]
    hindrances = scope.maybe(0.3, "novariants(zero)", "novariants(!zero)")
    hindrances += scope.maybe(0.3, "nocontext(zero)", "nocontext(!zero)")
    clauses = scope.maybe(0.3, "device(0)") + scope.maybe(0.3, "is_device_ptr(data)")
    clauses += scope.maybe(0.3, "depend(inout: chosen)") + scope.maybe(0.3, "nowait")
    expected = int(not any("!" in clause for clause in hindrances))
    return braced(["int chosen;", "u64 *data = 0;", pragma("dispatch", hindrances + clauses),
                   f"chosen = {base}(data);", pragma("taskwait"), promise(f"chosen == {expected}")])


@production(0.2, Place.HOST, nests=False)
def interop(scope: Scope) -> Lines:
    lines = ["ONLY_OPENMP(omp_interop_t object = omp_interop_none);"]
    for action in ["init(target, targetsync: object)", "use(object)", "destroy(object)"]:
        clauses = scope.maybe(0.3, "device(0)") + scope.maybe(0.3, "depend(inout: out[0])")
        lines += [pragma("interop", [action, *clauses, *scope.maybe(0.3, "nowait")]),
                  pragma("taskwait")]
    return braced([*lines, promise("object == omp_interop_none")])


@production(0.2, Place.HOST, nests=False)
def indirect_call(scope: Scope) -> Lines:
    """A kernel calls a function through the address that it has on the host."""
    name = scope.program.label("indirect")
    clauses = [f"{scope.random.choice(['enter', 'to'])}({name})", "indirect"]
    clauses += scope.maybe(0.3, "device_type(any)")
    scope.program.functions += [function(name, "7"), pragma("declare target", clauses)]
    return braced([f"int (*callee)(void) = {name};",
                   pragma("target map(out[0:SLOTS]) firstprivate(callee)"),
                   scope.record("callee()")])


@production(0.3, Place.HOST, Place.SERIAL, nests=False)
def information(scope: Scope) -> Lines:
    form = scope.random.choice(["assume", "assume", "assumes", "nothing", "error"])
    if form == "assume":
        clauses = [each for each in ASSUMPTIONS if scope.chance(0.5)] or ASSUMPTIONS[:1]
        return [pragma("assume", clauses), *braced([scope.record(scope.value(1))])]
    if form == "assumes":
        name = scope.program.label("assuming")
        clause = scope.random.choice([*ASSUMPTIONS[1:], "ext_spmd_amenable"])
        scope.program.functions += [pragma("begin assumes", [clause]), function(name, "3"),
                                    pragma("end assumes")]
        return [scope.record(f"{name}()")]
    if form == "nothing":
        return [pragma("nothing")]
    time = scope.random.choice(["compilation", "execution"])
    return braced([pragma(f'error at({time}) severity(warning) message("unreached")')], "if (zero)")
