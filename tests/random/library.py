"""Calls of the C library, which must give on a device what they give on the host."""

from scope import RUN_ONCE, Place, Scope, may_call_openmp, part, production
from text import Lines, braced, counting, pragma, promise
from variables import U64, Variable

# Around the places where a square, or an exponential, leaves the range of a double.
MAGNITUDES = ["0.75", "2.5", "21.0", "23.0", "709.9", "1e-200", "1e200", "1.2e308"]
COMPLEX_FORMS = ["z * w", "z / w", "csqrt(z)", "cexp(z)", "clog(z)", "csinh(z)", "ccosh(z)",
                 "ctanh(z)", "casinh(z)", "cabs(z)", "conj(z) + w"]
CONVERSIONS = [("%lu", "{}"), ("%#lx", "{}"), ("%-6d", "(int){}"), ("%+.3f", "{} % 999 / 8.0"),
               ("%hhu", "(int){}"), ("%c", "(int)('a' + {} % 26)"), ("%*d", "5, (int){}"),
               ("%s", '"text" + {} % 4'), ("%g", "{} % 999 * 1e10")]


@part
def complex_number(scope: Scope) -> str:
    parts = [scope.random.choice(["", "", "-"]) + scope.random.choice(MAGNITUDES) for _ in range(2)]
    return f"__builtin_complex({parts[0]}, {parts[1]})"


@production(0.6, Place.HOST, nests=False)
def complex_arithmetic(scope: Scope) -> Lines:
    form, count = scope.random.choice(COMPLEX_FORMS), scope.random.between(1, 8)
    operands = ", ".join(complex_number(scope) for _ in range(count + 1))
    operands_of_k = "double _Complex z = operands[k], w = operands[k + 1];"
    return braced([f"double _Complex operands[] = {{{operands}}}, results[{count}];",
                   pragma("target map(from: results)"),
                   *braced([operands_of_k, f"results[k] = {form};"], counting("k", count)),
                   *braced([operands_of_k, promise(f"is_close(results[k], {form})")],
                           counting("k", count))])


@production(0.3, Place.SERIAL, nests=False, when=lambda scope: scope.instances <= 40)
def printing(scope: Scope) -> Lines:
    """Lines are compared in sorted order, so any thread may print one."""
    chosen = [scope.random.choice(CONVERSIONS) for _ in range(scope.random.between(1, 3))]
    formats = " ".join(conversion for conversion, _ in chosen)
    arguments = ", ".join(argument.format(scope.value(1)) for _, argument in chosen)
    return [f'printf("{formats}\\n", {arguments});']


@production(0.4, Place.HOST, nests=False)
def mapped_text(scope: Scope) -> Lines:
    """Functions that are given a length must not look for a terminator beyond it."""
    length = scope.random.choice([4, 255, 256, 257, 4096])
    used = scope.random.choice([1, 4, length])
    statement = scope.random.choice([
        f'printf("%.{used}s\\n", text);', f'printf("%.*s\\n", {used}, text);',
        scope.record(f"strnlen(text, {used})"),
        scope.record(f"(memchr(text, 'c', {used}) != 0)"),
        scope.record(f'(strncmp(text, "abd", {used}) < 0)')])
    return braced([f"char text[{length}];", f"{counting('k', length)} text[k] = 'a' + k % 26;",
                   pragma("target map(to: text) map(out[0:SLOTS])"), statement])


@production(0.1, *RUN_ONCE, nests=False)
def characters(scope: Scope) -> Lines:
    form = scope.random.choice(["!isdigit({})", "!isalpha({})", "!isspace({})", "toupper({})"])
    return [scope.record(form.format(f"(int)({scope.value(1)} % 128)"))]


@production(0.4, Place.SERIAL, when=lambda scope: may_call_openmp(scope) and scope.instances <= 40)
def heap_memory(scope: Scope) -> Lines:
    length = scope.random.choice([1, 9, 600])
    block = Variable(scope.program.name("block"), U64, range(length), is_whole=False)
    name, size, allocator = block.name, 8 * length, "omp_default_mem_alloc"
    obtain, grow, release = f"malloc({size})", f"realloc({name}, {2 * size})", f"free({name})"
    if scope.chance(0.4):
        obtain = f"OPENMP(omp_aligned_alloc(64, {size}, {allocator}), {obtain})"
        grow = f"OPENMP(omp_realloc({name}, {2 * size}, {allocator}, {allocator}), {grow})"
        release = f"OPENMP(omp_free({name}, {allocator}), {release})"
    return braced([f"u64 *{name} = {obtain};", *scope.assign(block),
                   *scope.inside().owning(block).statement(),
                   *scope.maybe(0.3, f"{name} = {grow};"), *scope.observe([block]), f"{release};"])
