"""Under a cap of 2 GB, absurd input is refused at its place and merely large input compiles."""

from .support import DriverTest

CAPPED = "prlimit --as=2000000000 ompc"


class PastTheLimits(DriverTest):
    def test_refusals(self) -> None:
        depth = 100_000
        doubling = "".join(f"#define M{n + 1} M{n} + M{n}\n" for n in range(40))
        for name, text in {
            "parentheses": f"int x = {'(' * depth}1{')' * depth};",
            "blocks": f"void f(void) {'{' * depth}{'}' * depth}",
            "declarators": f"int {'(*' * depth}x{')' * depth};",
            "initializers": f"int x = {'{' * depth}1{'}' * depth};",
            "itself": '#include "itself.c"\n#include "itself.c"',
            "doubling": f"#define M0 1\n{doubling}int x = M40;",
        }.items():
            with self.subTest(name):
                self.write(f"{name}.c", text + "\n")
                self.refuse(f"{CAPPED} -c {name}.c", "", f"{name}.c:")

    def test_endless_input(self) -> None:
        self.refuse(f"{CAPPED} -c -x c /dev/zero -o zero.o", "source-size-limit", "'/dev/zero'")


class BelowTheLimits(DriverTest):
    def assert_prints(self, declarations: str, value: str, expected: int, flags: str = "") -> None:
        self.write("large.c", f'#include <stdio.h>\n{declarations}\n'
                              f'int main(void) {{ printf("%d", {value}); }}\n')
        self.succeed(f"{CAPPED} {flags} large.c")
        self.assertEqual(self.output("./a.out"), str(expected))

    def test_long_chain_of_else_if(self) -> None:
        chain = " else ".join(f"if (x == {n}) return {2 * n};\n" for n in range(5_000))
        self.assert_prints(f"int f(int x) {{ {chain} return -1; }}", "f(4999)", 9998)

    def test_long_sum(self) -> None:
        self.assert_prints("int x = 2;", " + ".join(["x"] * 20_000), 40_000)

    def test_long_initializer(self) -> None:
        elements = ", ".join(map(str, range(100_000)))
        self.assert_prints(f"int table[] = {{{elements}}};", "table[99999]", 99_999)

    def test_table_as_xxd_writes_it(self) -> None:
        line = "  " + "".join(f"0x{n:02x}, " for n in range(12)) + "\n"
        self.assert_prints(f"unsigned char blob[] = {{\n{line * 250_000}}};", "blob[2999999]", 11)

    def test_huge_device_variable_with_one_value(self) -> None:
        self.write("sparse.c", "#include <stdio.h>\ndouble a[100000000] = {1};\n"
                               "#pragma omp declare target(a)\nint main(void) {\ndouble sum;\n"
                               "#pragma omp target map(from: sum)\nsum = a[0] + a[99999999];\n"
                               'printf("%g %g", a[0], sum);\n}\n')
        self.succeed(f"{CAPPED} sparse.c")
        self.assertEqual(self.output("./a.out"), "1 1")

    def test_many_kernels(self) -> None:
        kernels = "".join(f"#pragma omp target map(sum)\nsum += {n};\n" for n in range(500))
        self.assert_prints(f"int f(void) {{\nint sum = 0;\n{kernels}return sum;\n}}", "f()", 124_750)

    def test_long_lists_in_a_directive(self) -> None:
        for clause, count, flags in [("map(", 2_000, "-O0"), ("reduction(+: ", 200, "-O2")]:
            names = [f"v{n}" for n in range(count)]
            with self.subTest(clause):
                self.assert_prints(
                    f"int f(void) {{\nint {', '.join(f'{name} = 1' for name in names)};\n"
                    f"#pragma omp target teams num_teams(1) {clause}{', '.join(names)})\n"
                    f"{', '.join(f'{name}++' for name in names)};\n"
                    f"return {' + '.join(names)};\n}}", "f()", 2 * count, flags)
