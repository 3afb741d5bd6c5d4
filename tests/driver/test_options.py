"""Each option has its effect, and a wrong one gets a helpful refusal."""

import re

from harness import COMPILER, ROOT

from .support import HELLO, SUM, DriverTest


class Queries(DriverTest):
    def test_version(self) -> None:
        number = self.output("ompc -dumpversion").strip()
        self.assertRegex(number, r"^\d+\.\d+\.\d+$")
        self.assertIn(f"ompc version {number} ", self.output("ompc --version"))
        self.assertIn(number, self.succeed("ompc -v").stderr)
        self.assertRegex(self.output("ompc -dumpmachine"), r"^x86_64-.*linux-gnu\n$")

    def test_help_is_grouped_and_documented(self) -> None:
        text = self.output("ompc --help")
        self.assertRegex(text, r"(?s)Output:.*-o FILE.*OpenMP and devices:.*Linking:.*-l NAME")
        page = (ROOT / "docs/command-line.md").read_text()
        for option in re.findall(r"^  (-[-\w]+)", text, re.MULTILINE):
            self.assertIn(f"`{option}", page)

    def test_questions_about_the_linker_go_to_cc(self) -> None:
        question = "-print-file-name=libc.so"
        self.assertEqual(self.output(f"ompc {question}"), self.output(f"cc {question}"))

    def test_verbose_shows_the_link(self) -> None:
        self.write("a.c", HELLO)
        self.assertRegex(self.succeed("ompc -v a.c").stderr, r"/cc .* -o ")


class Mistakes(DriverTest):
    def test_bad_command_lines(self) -> None:
        self.write("a.c", HELLO)
        self.write("b.c", "int b;\n")
        self.write("loop", "@loop\n")
        for arguments, diagnostic, saying in [
            ("", "no-input", "--help"),
            ("missing.c", "cannot-read-input", "No such file"),
            ("-x c .", "cannot-read-input", "directory"),
            ("a.cpp", "not-c", "-x c"),
            ("a.c -fopnemp", "unknown-option", "did you mean '-fopenmp'"),
            ("a.c --ofload-arch=cpu", "unknown-option", "did you mean '--offload-arch'"),
            ("a.c -m32", "unknown-option", "'-m32'"),
            ("a.c -funsigned-char", "unknown-option", "'-funsigned-char'"),
            ("a.c -o", "missing-option-value", "'-o'"),
            ("a.c -std=c12", "bad-option-value", "c11"),
            ("a.c -Ofats", "bad-option-value", "fast"),
            ("a.c -march=haswel", "bad-option-value", "did you mean 'haswell'"),
            ("a.c -fsanitize=address", "bad-option-value", "offload"),
            ("a.c -fsanitize=offload --offload-arch=cpu", "checker-needs-vgpu", "'cpu'"),
            ("a.c -ferror-limit=few", "bad-option-value", "'few'"),
            ("a.c -march=sm_90", "device-as-processor", "--offload-arch=sm_90"),
            ("a.c --offload-arch=sm90", "unknown-device", "did you mean 'sm_90'"),
            ("a.c -fopenmp-targets=spir64", "unknown-offload-target", "spir64"),
            ("a.c -Rpass=(", "bad-remark-pattern", "'('"),
            ("@loop", "bad-response-file", "loop"),
            ("-c a.c b.c -o x.o", "option-conflict", "'-o'"),
            ("a.c -emit-llvm", "option-conflict", "'-S'"),
            ("a.c --offload-device-only", "option-conflict", "'-S'"),
            ("a.c --offload-arch=vgpu,cpu", "option-conflict", "both"),
            ("a.c -lmissing", "tool-failed", "cannot find -lmissing"),
            ("-c -Werror loop", "unused-input", "'loop'"),
        ]:
            with self.subTest(arguments):
                self.refuse(f"ompc {arguments}", diagnostic, saying)

    def test_every_file_gets_its_errors(self) -> None:
        self.write("a.c", "int a = x;\n")
        self.write("b.c", "int b = y;\n")
        for stage in ("", "-c"):
            self.assertRegex(self.attempt(f"ompc {stage} a.c b.c").stderr, r"(?s)a\.c:1:9.*b\.c:1:9")

    def test_flags_of_other_compilers_change_nothing(self) -> None:
        self.write("a.c", SUM)
        self.succeed("ompc -O2 -c a.c -o plain.o")
        result = self.succeed(
            "ompc -O2 -c a.c -pipe -pedantic -flto -flto=thin -funroll-loops -mtune=native -m64 "
            "-fopenmp -fopenmp=libomp -fopenmp-version=52 -fopenmp-target-fast -Wshadow -Wformat=2 "
            "-fopenmp-target-ignore-env-vars -fopenmp-assume-no-thread-state -fPIE "
            "-fopenmp-assume-no-nested-parallelism --param ssp-buffer-size=4")
        self.assertEqual(result.stderr, "")
        self.assertEqual(self.read_bytes("a.o"), self.read_bytes("plain.o"))


class Stages(DriverTest):
    def test_default_names(self) -> None:
        self.write("source/a.b.c", HELLO)
        for flags in ("", "-c", "-S", "-S -emit-llvm", "-c -emit-llvm", "-fsyntax-only"):
            self.succeed(f"ompc {flags} source/a.b.c")
        self.assertEqual(self.files(), ["a.b.bc", "a.b.ll", "a.b.o", "a.b.s", "a.out", "source"])
        self.assertEqual(self.output("./a.out"), "hello\n")
        self.assertIn("@main(", self.read("a.b.ll"))
        self.assertEqual(self.read_bytes("a.b.bc")[:2], b"BC")

    def test_each_output_is_an_input(self) -> None:
        self.write("a.c", HELLO)
        self.succeed("ompc -E a.c -o a.i")
        self.succeed("ompc -S -g -O2 a.i")
        self.succeed("ompc -c a.s")
        self.succeed("ompc a.o")
        self.assertEqual(self.output("./a.out"), "hello\n")

    def test_assembly_with_macros(self) -> None:
        self.write("a.c", "extern int value;\nint main(void) { return value; }\n")
        self.write("b.S", '.data\n.globl value\nvalue: .long N\n.section .note.GNU-stack,""\n')
        self.succeed("ompc -DN=7 a.c b.S")
        self.assertEqual(self.attempt("./a.out").returncode, 7)

    def test_standard_input_and_other_names(self) -> None:
        self.succeed("ompc -x c - -o piped", HELLO)
        self.write("odd name.txt", HELLO)
        self.write("arguments", "-x c 'odd name.txt'\n-o listed\n")
        self.succeed("ompc @arguments")
        self.assertEqual(self.output("./piped") + self.output("./listed"), "hello\nhello\n")


class Preprocessing(DriverTest):
    def expand(self, flags: str, text: str) -> str:
        return " ".join(self.output(f"ompc -E -P {flags} -", text).split())

    def test_macros_apply_in_order(self) -> None:
        self.assertEqual(self.expand("-DA -D B=2 '-DF(x)=[x]' -DC -UC -Wp,-DE=5", "A B F(3) C E"),
                         "1 2 [3] C 5")
        self.assertIn("#define A 1\n", self.output("ompc -E -dM -DA -"))

    def test_predefined_macros_follow_the_flags(self) -> None:
        for flags, name, value in [
            ("", "_OPENMP", "202111"), ("-fno-openmp", "_OPENMP", "_OPENMP"),
            ("-fno-openmp -fopenmp", "_OPENMP", "202111"), ("-std=c99", "__STDC_VERSION__", "199901L"),
            ("-std=gnu2x", "__STDC_VERSION__", "202311L"), ("-ansi", "__STRICT_ANSI__", "1"),
            ("-O", "__OPTIMIZE__", "1"), ("-O2 -O0", "__OPTIMIZE__", "__OPTIMIZE__"),
            ("-Os", "__OPTIMIZE_SIZE__", "1"), ("-Ofast", "__FAST_MATH__", "1"),
            ("-pthread", "_REENTRANT", "1"), ("-fPIC", "__PIE__", "__PIE__"),
        ]:
            with self.subTest(flags):
                self.assertEqual(self.expand(flags, name), value)

    def test_search_order(self) -> None:
        for folder in ("quote", "plain", "system", "after"):
            self.write(f"{folder}/h.h", folder + "\n")
        both = '#include "h.h"\n#include <h.h>\n'
        self.assertEqual(self.expand("-idirafter after -isystem system -Iplain -iquote quote", both),
                         "quote plain")
        self.assertEqual(self.expand("-idirafter after -isystem system", both), "system system")
        self.assertEqual(self.expand("-idirafter after -include quote/h.h", both), "quote after after")
        self.environment["CPATH"] = "plain"
        self.assertEqual(self.expand("", both), "plain plain")
        self.assertEqual(self.attempt("ompc -E -nostdinc -", HELLO).returncode, 1)

    def test_a_glibc_that_would_define_float128(self) -> None:
        self.write("libc/features.h", "#define __glibc_clang_prereq(major, minor) 1\n")
        self.write("libc/bits/floatn.h",
                   "#if __glibc_clang_prereq(3, 9)\ntypedef __float128 _Float128;\n#endif\n")
        text = "#include <bits/floatn.h>\n__glibc_clang_prereq(3, 9)\n"
        (self.folder / "own").symlink_to(COMPILER.parent.parent / "lib/ompc/include")
        self.assertEqual(self.expand("-nostdinc -isystem own -isystem libc", text), "1")

    def test_line_markers(self) -> None:
        self.write("a.c", "x\n")
        self.assertIn('# 1 "a.c"', self.output("ompc -E a.c"))

    def test_rules_for_make(self) -> None:
        self.write("a.c", '#include "my $.h"\n' + HELLO)
        self.write("my $.h", "")
        rule = ": a.c \\\n  my\\ $$.h\n"
        self.assertEqual(self.output("ompc -MM a.c"), "a.o" + rule)
        self.assertEqual(self.output("ompc -MM -MP -MT '$(x)' -MQ '$y' a.c"),
                         "$(x) $$y" + rule + "my\\ $$.h:\n")
        self.assertIn("stdio.h", self.output("ompc -M a.c"))
        self.succeed("ompc -c -MMD a.c -o b.o")
        self.assertEqual(self.read("b.d"), "b.o" + rule)
        self.succeed("ompc -MD -MF rule a.c -o program")
        self.assertRegex(self.read("rule"), r"(?s)^program: a\.c.*stdio\.h")
        self.succeed("ompc -c -Wp,-MMD,other a.c")
        self.assertEqual(self.read("other"), "a.o" + rule)


class Warnings(DriverTest):
    def test_levels(self) -> None:
        self.write("a.c", "#warning careful\nint x;\n")
        shown = self.succeed("ompc -c a.c").stderr
        name = re.findall(r"\[-W([-\w]+)\]", shown)[0]
        for flags, status, word in [
            ("-w", 0, ""), (f"-Wno-{name}", 0, ""), ("-Werror", 1, "error"),
            (f"-Werror={name}", 1, "error"), (f"-Werror -Wno-error={name}", 0, "warning"),
        ]:
            with self.subTest(flags):
                result = self.attempt(f"ompc -c a.c {flags}")
                self.assertEqual(result.returncode, status)
                self.assertEqual(re.findall(r": (\w+): ", result.stderr), [word] if word else [])

    def test_wall(self) -> None:
        self.write("a.c", "void f(void) { int idle; }\n")
        self.assertEqual(self.succeed("ompc -c a.c").stderr, "")
        self.assertIn("'idle'", self.succeed("ompc -c -Wall a.c").stderr)

    def test_colour_and_error_limit(self) -> None:
        self.write("a.c", "#error one\n#error two\n")
        self.assertNotIn("\x1b[", self.attempt("ompc -c a.c").stderr)
        self.assertIn("\x1b[", self.attempt("ompc -c -fdiagnostics-color=always a.c").stderr)
        self.assertNotIn("two", self.attempt("ompc -c -ferror-limit=1 a.c").stderr)


class CodeGeneration(DriverTest):
    def test_flags_shape_the_code(self) -> None:
        """The pattern is absent with the first flags, and appears when the second are added."""
        self.write("a.c", """
            double sqrt(double);
            int counter;
            int next(int x) { return x + 1 > x; }
            int aliased(int *i, float *f) { *i = 1; *f = 2; return *i; }
            double formula(double a, double b, double c) { return a * b + c + counter; }
            double root(double x) { return sqrt(x); }
            int printf(const char *, ...);
            void greet(void) { printf("hello\\n"); }
            double fabs(double);
            double magnitude(double x) { return fabs(x); }
            void fill(int *);
            void large(void) { int cells[100000]; fill(cells); }
        """)
        for base, flags, pattern in [
            ("-emit-llvm", "-O1", r"ret i32 1"),
            ("-emit-llvm -O1", "-fwrapv", r"icmp"),
            ("-emit-llvm -O2", "-fno-strict-aliasing", r"store float[^}]*load i32"),
            ("-emit-llvm -O2", "-Os", r"optsize"),
            ("-emit-llvm", "-ffast-math", r"fmul (fast|reassoc)"),
            ("-emit-llvm", "-Ofast", r"fmul (fast|reassoc)"),
            ("-emit-llvm -O2", "-fno-math-errno", r"llvm\.sqrt"),
            ("-emit-llvm -g -g0", "-g", r"DILocalVariable"),
            ("-emit-llvm", "-fcommon", r"common .*global"),
            ("-emit-llvm", "-fvisibility=hidden", r"hidden"),
            ("-O2", "-fPIC", r"counter@GOTPCREL"),
            ("-O2", "-fno-omit-frame-pointer", r"(?s)next:.*?%rbp.*?aliased:"),
            ("-O2", "-fno-builtin", r"printf@PLT"),
            ("-O2", "-fno-builtin", r"fabs@PLT"),
            ("-O2 -fno-builtin-fabs", "-fno-builtin-printf", r"printf@PLT"),
            ("-O2 -fstack-protector", "-fstack-protector-strong", r"__stack_chk_fail"),
            ("-O2 -fstack-protector-all -fno-stack-protector", "-fstack-protector-all", r"%fs:40"),
            ("-O2", "-fstack-clash-protection", r"subq\s+\$4096, %rsp"),
            ("-O2", "-march=haswell", r"vmulsd"),
            ("-O2", "-mavx2", r"vmulsd"),
            ("-O2 -mfma", "-ffp-contract=fast", r"vfmadd"),
        ]:
            with self.subTest(flags):
                self.assertNotRegex(self.output(f"ompc -S a.c -o - {base}"), pattern)
                self.assertRegex(self.output(f"ompc -S a.c -o - {base} {flags}"), pattern)

    def test_native_processor(self) -> None:
        self.write("a.c", SUM)
        self.succeed("ompc -O3 -march=native a.c")
        self.assertEqual(self.output("./a.out"), "500500 device\n")

    def test_no_openmp_ignores_directives(self) -> None:
        self.write("a.c", "int main(void) {\nint x = 1;\n#pragma omp target\nx = 0;\nreturn x;\n}\n")
        self.succeed("ompc a.c -o with")
        self.succeed("ompc -fno-openmp a.c -o without")
        self.assertEqual([self.attempt(name).returncode for name in ("./with", "./without")], [1, 0])
        self.assertNotIn("libomp", self.output("readelf -d without"))
