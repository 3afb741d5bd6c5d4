"""Device code across files, archives and shared libraries, and objects from other compilers."""

from .support import HELLO, SUM, SUM_OUTPUT, DriverTest

SCALE = """\
#pragma omp declare target
int factor = 3;
int scale(int x) { return factor * x; }
#pragma omp end declare target
"""

MAIN = """\
#include <stdio.h>
#pragma omp declare target
extern int factor;
int scale(int);
#pragma omp end declare target
int main(void) {
  int result;
  factor = 5;
#pragma omp target update to(factor)
#pragma omp target map(from : result)
  result = scale(7);
  printf("%d\\n", result);
}
"""


def kernel(name: str, value: str, preamble: str = "") -> str:
    """A function that computes the value on the device."""
    return (f"{preamble}\nint {name}(void) {{\n  int result;\n#pragma omp target map(from : result)\n"
            f"  result = {value};\n  return result;\n}}\n")


def printing(call: str) -> str:
    return f'#include <stdio.h>\nint {call}(void);\nint main(void) {{ printf("%d\\n", {call}()); }}\n'


class Files(DriverTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("main.c", MAIN)
        self.write("scale.c", SCALE)

    def test_every_route_from_two_sources_to_a_program(self) -> None:
        for steps in [
            ["ompc main.c scale.c"],
            ["ompc -O2 -c main.c scale.c", "ompc main.o scale.o"],
            ["ompc -c --offload-arch=cpu scale.c", "ompc main.c scale.o"],
            ["ompc -S -O1 scale.c", "ompc main.c scale.s"],
            ["ompc -c main.c", "ompc -r main.o scale.c -o both.o", "ompc both.o"],
            ["ompc -c main.c scale.c", "ompc -fuse-ld=gold -Wl,--gc-sections -s main.o scale.o"],
            ["ompc -c --offload-arch=sm_90,cpu main.c scale.c",
             "ompc --offload-arch=cpu main.o scale.o"],
        ]:
            with self.subTest(steps):
                for step in steps:
                    self.assertEqual(self.succeed(step).stderr, "")
                self.assertEqual(self.output("./a.out"), "35\n")
                self.assertNotIn(".ompc.device", self.output("readelf -SW a.out"))

    def test_files_of_one_name(self) -> None:
        self.write("a/part.c", kernel("one", "1"))
        self.write("b/part.c", kernel("both", "two", "int one(void);\n#define two 2") +
                   "int sum(void) { return 10 * one() + both(); }\n")
        self.write("main.c", printing("sum"))
        self.succeed("ompc main.c a/part.c b/part.c")
        self.assertEqual(self.output("./a.out"), "12\n")

    def test_devices_must_agree(self) -> None:
        self.succeed("ompc -c main.c")
        self.succeed("ompc -c --offload-arch=gfx90a scale.c")
        self.refuse("ompc main.o scale.o", "device-mismatch", "'main.o' has device code for vgpu")
        self.refuse("ompc --offload-arch=cpu main.o", "device-mismatch", "none for cpu")

    def test_a_symbol_defined_twice(self) -> None:
        self.write("again.c", SCALE)
        self.refuse("ompc main.c scale.c again.c", "device-symbol-redefined", "'again.c'")

    def test_objects_of_another_format(self) -> None:
        self.succeed("ompc -c scale.c")
        good = self.read_bytes("scale.o")
        start = good.index(b"\x10\xff\x10\xad")
        for old, new, diagnostic in [(b"\x001\x00", b"\x009\x00", "newer-object-format"),
                                     (b"\x10\xff\x10\xad", b"junk", "damaged-device-code"),
                                     (b"BC\xc0\xde", b"junk", "damaged-device-code")]:
            with self.subTest(old):
                place = good.index(old, good.index(b"vgpu", start) - 200 if old[0] == 0 else start)
                (self.folder / "scale.o").write_bytes(good[:place] + new + good[place + len(new):])
                self.refuse("ompc --offload-arch=vgpu main.c scale.o", diagnostic, "'scale.o'")


class Archives(DriverTest):
    def archive(self, name: str, **members: str) -> None:
        for member, text in members.items():
            self.write(f"{member}.c", text)
            self.succeed(f"ompc -c {member}.c")
        self.succeed(f"ar rcs {name} " + " ".join(f"{member}.o" for member in members))

    def test_only_needed_members_are_taken(self) -> None:
        self.write("main.c", MAIN)
        unresolvable = kernel("unused", "nowhere()", "int nowhere(void);")
        self.archive("libscale.a", unused=unresolvable, scale=SCALE, again=SCALE.replace("* x", "+ x"))
        for library in ("libscale.a", "-L. -lscale", "-L . -l:libscale.a", "-Wl,-L.,-l,scale"):
            with self.subTest(library):
                self.succeed(f"ompc main.c {library}")
                self.assertEqual(self.output("./a.out"), "35\n")

    def test_members_that_need_each_other(self) -> None:
        self.write("main.c", printing("first"))
        self.archive("liba.a", third=kernel("third", "scale(2)", "int scale(int);"),
                     first="int second(void);\nint first(void) { return second(); }\n")
        self.archive("libb.a", scale=SCALE,
                     second="int third(void);\nint second(void) { return third(); }\n")
        self.succeed("cc -c main.c")
        for libraries in ("-la -lb -la -lb", "-Wl,--start-group -la -lb -Wl,--end-group"):
            self.succeed(f"ompc main.o -L. {libraries}")
            self.assertEqual(self.output("./a.out"), "6\n")

    def test_a_member_that_only_the_device_needs(self) -> None:
        self.write("main.c", printing("run") + kernel("run", "scale(4)", "int scale(int);"))
        self.write("host.c", "int scale(int x) { return -1; }\n")
        self.archive("libscale.a", scale=SCALE)
        self.succeed("ompc main.c host.c libscale.a")
        self.assertEqual(self.output("./a.out"), "12\n")

    def test_members_that_nothing_calls(self) -> None:
        self.write("main.c", "int main(void) {}\n")
        self.archive("libearly.a", early=kernel("seven", "7", "#include <stdio.h>") +
                     '__attribute__((destructor)) static void show(void) { printf("%d", 7); }\n')
        for flags, printed in [("libearly.a", ""), ("-u seven libearly.a", "7"),
                               ("-Wl,--whole-archive libearly.a -Wl,--no-whole-archive", "7")]:
            with self.subTest(flags):
                self.succeed(f"ompc main.c {flags}")
                self.assertEqual(self.output("./a.out"), printed)
                self.assertEqual("libompc" in self.output("readelf -d a.out"), bool(printed))


class Libraries(DriverTest):
    def test_shared_library_with_kernels(self) -> None:
        self.write("library.c", kernel("answer", "42"))
        self.write("plain.c", printing("answer"))
        self.write("both.c", printing("sum") + kernel("own", "100") +
                   "int answer(void);\nint sum(void) { return own() + answer() + own(); }\n")
        self.succeed("ompc -O2 -fPIC -shared library.c -o libanswer.so -Wl,-soname,libanswer.so")
        for command, printed in [("cc plain.c", "42\n"), ("ompc both.c", "242\n")]:
            with self.subTest(command):
                self.succeed(f"{command} -L. -lanswer -Xlinker -rpath -Xlinker $ORIGIN")
                self.assertEqual(self.output("./a.out"), printed)

    def test_objects_mix_with_gccs(self) -> None:
        self.write("theirs.c", """
            #include <stdio.h>
            struct Pair { double x; int n; };
            struct Pair ours(struct Pair);
            int main(void) {
              int threads = 0;
            #pragma omp parallel num_threads(3) reduction(+ : threads)
              threads++;
              struct Pair pair = ours((struct Pair){1.5, threads});
              printf("%g %d\\n", pair.x, pair.n);
            }""")
        self.write("ours.c", """
            struct Pair { double x; int n; };
            struct Pair ours(struct Pair pair) {
            #pragma omp target map(pair)
              pair.x *= pair.n;
              return pair;
            }""")
        self.succeed("gcc -fopenmp -c theirs.c")
        self.succeed("ompc theirs.o ours.c")
        self.assertEqual(self.output("./a.out"), "4.5 3\n")

    def test_kinds_of_program(self) -> None:
        self.write("a.c", HELLO)
        for flags, command, text in [("-static", "readelf -d", "no dynamic section"),
                                     ("-no-pie", "readelf -h", "EXEC"),
                                     ("-rdynamic", "nm -D", "T main"),
                                     ("-z now", "readelf -d", "BIND_NOW")]:
            with self.subTest(flags):
                self.succeed(f"ompc a.c {flags}")
                self.assertEqual(self.output("./a.out"), "hello\n")
                self.assertIn(text, self.output(f"{command} a.out"))
        self.write("sum.c", SUM)
        self.refuse("ompc -static sum.c -o sum", "static-offload")

    def test_ompc_can_be_the_systems_cc(self) -> None:
        self.write("sum.c", SUM)
        self.succeed("ln -s ompc cc")
        self.environment["PATH"] = f"{self.folder}:/usr/bin"
        self.succeed("./cc sum.c")
        self.assertEqual(self.output("./a.out"), SUM_OUTPUT)
