"""The one host runtime of a process: its libraries, its devices, its life, and its messages."""

import json

from harness import COMPILER

from .support import SUM, SUM_OUTPUT, DriverTest

# Gives 500500, or its negative if the kernel ran on the host.
WORK = """\
#include <omp.h>
#pragma omp begin declare target
static int calls;
#pragma omp end declare target
long work(int device) {
  long sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum) device(device)
  for (int i = 1; i <= 1000; i++)
    sum += (omp_is_initial_device() ? -i : i) + (i == 1 ? calls++ : 0);
  return sum;
}
"""
CALLER = """\
#include <omp.h>
#include <stdio.h>
long work(int);
int main(void) {
  int x = 0;
#pragma omp target map(x)
  x = 1;
  printf("%d %ld %ld", x, work(0), work(omp_get_num_devices() - 1));
}
"""


class Libraries(DriverTest):
    def library(self, flags=""):
        self.write("work.c", WORK)
        self.succeed(f"ompc -fPIC -shared {flags} work.c -o libwork.so")
        self.environment["LD_LIBRARY_PATH"] = str(self.folder)

    def test_each_device_runs_the_images_of_its_kind(self):
        self.write("main.c", CALLER)
        self.environment |= {"OMP_TARGET_OFFLOAD": "default"}
        for device, printed in [("cpu", "1 500500 500500"), ("sm_90", "1 -500500 500500"), ("vgpu", "1 500500 500500")]:
            with self.subTest(device):
                self.environment["OMPC_SIMULATE"] = str(int(device == "sm_90"))
                self.library(f"--offload-arch={device}")
                self.succeed("ompc main.c -L. -lwork")
                result = self.succeed("./a.out")
                self.assertEqual(result.stdout, printed)
                self.assertEqual("work.c:7:13: warning: this region runs on the host" in result.stderr, device == "sm_90")

    def test_a_plugin_is_opened_and_closed(self):
        self.write("api.map", "{ global: work; local: *; };")
        self.write("main.c", """
            #include <dlfcn.h>
            int main(void) {
              for (int round = 0; round < 20; round++) {
                void *plugin = dlopen("libwork.so", RTLD_NOW);
                long (*work)(int) = (long (*)(int))dlsym(plugin, "work");
                if (work(0) != 500500 || work(0) != 500501) return 1;
                dlclose(plugin);
              }
            }""")
        self.succeed("cc main.c")
        for device, simulates in [("vgpu", 0), ("sm_90", 1)]:
            with self.subTest(device):
                self.library(f"--offload-arch={device} -Wl,--version-script=api.map")
                self.succeed(f"env OMPC_SIMULATE={simulates} ./a.out")

    def test_objects_from_one_file_name(self):
        self.write("test.c", """
            #include <stdio.h>
            static int own;
            #pragma omp declare target enter(own)
            __attribute__((constructor)) static void run(void) {
              int x;
            #pragma omp target map(from : x)
              x = own += N;
              printf("%d", x);
            }""")
        self.write("main.c", "int main(void) {}")
        for name, number in [("a", 1), ("b", 2), ("c", 2)]:
            self.succeed(f"ompc -c -DN={number} test.c -o {name}.o")
        self.succeed("ompc main.c a.o b.o c.o")
        self.assertEqual(self.output("./a.out"), "122")

    def test_a_program_loads_no_llvm(self):
        self.write("sum.c", SUM)
        self.succeed("ompc sum.c -lomptarget")
        self.assertNotRegex(self.succeed("env LD_DEBUG=files ./a.out").stderr, "omptarget|libLLVM|libcuda|amdhip")

    def test_a_shipped_program_needs_nothing_of_ompc(self):
        self.write("sum.c", SUM)
        (self.folder / "made").mkdir()
        self.succeed("ompc --ship-runtime --offload-arch=sm_90,vgpu sum.c -o made/sum")
        (self.folder / "made").rename(self.folder / "moved")
        for simulates in (0, 1):
            result = self.succeed(f"env OMPC_SIMULATE={simulates} LD_DEBUG=files moved/sum")
            self.assertEqual(result.stdout, SUM_OUTPUT)
            self.assertNotIn(str(COMPILER.parent.parent), result.stderr)
            self.assertRegex(result.stderr, "calling init: .*moved/ompc-runtime/libomp.so.5")

    def test_a_limited_address_space(self):
        self.write("sum.c", SUM.replace("parallel for", "parallel for thread_limit(1024)"))
        self.succeed("ompc sum.c")
        self.assertEqual(self.output("prlimit --as=2048000000 ./a.out"), SUM_OUTPUT)

    def test_a_child_has_its_own_timeline(self):
        self.write("p.c", """
            #include <sys/wait.h>
            #include <unistd.h>
            int main(void) {
              for (int round = 0; round < 3; round++) {
            #pragma omp target
                ;
                if (round == 0 && fork()) return wait(0), 0;
              }
            }""")
        self.succeed("ompc p.c")
        self.succeed("env OMPC_TRACE=t%p.json ./a.out")
        counts = [len(json.loads(path.read_text())["traceEvents"]) for path in self.folder.glob("t*.json")]
        self.assertEqual(sorted(counts), [2, 3])


class Failures(DriverTest):
    def test_each_has_its_place_and_its_item(self):
        for clauses, saying in [
            ("map(present, to : p[0:4])", "'p[0:4]' must be present"),
            ("map(p[0:-argc])", "'p[0:-argc]' has a negative length"),
            ("map(none[0:4])", "'none[0:4]' is a section of a null pointer"),
            ("map(alloc : p[0:1L << 50])", "no room for the 4503599627370496 bytes of 'p[0:1L << 50]'"),
            ("device(9)", "there is no device 9"),
        ]:
            for device in ("vgpu", "sm_90"):
                with self.subTest(f"{clauses} {device}"):
                    self.write("p.c", "int main(int argc, char **argv) {\n  int a[4], *p = a, *none = 0;\n"
                                      f"#pragma omp target {clauses}\n  ;\n}}\n")
                    self.succeed(f"ompc --offload-arch={device} p.c")
                    result = self.attempt(f"env OMPC_SIMULATE={int(device != 'vgpu')} ./a.out")
                    self.assertEqual(result.returncode, 1)
                    self.assertTrue(result.stderr.startswith("p.c:3:13: error: "), result.stderr)
                    self.assertIn(saying, result.stderr)

    def test_unoptimised_code_cannot_reach_the_host(self):
        for use in ("table[0][1]", "strlen(table[0])", "memcpy(own, table[0], 2) != 0",
                    "__atomic_fetch_add(table[0], 1, 0)"):
            with self.subTest(use):
                self.write("p.c", f"""
                    #include <string.h>
                    int main(void) {{
                      char text[] = "host", *table[] = {{text}}, own[2], seen;
                    #pragma omp target map(from : seen)
                      seen = {use};
                    }}""")
                self.succeed("ompc p.c")
                result = self.attempt("./a.out")
                self.assertEqual(result.returncode, 1)
                self.assertIn("memory of the host that is not mapped", result.stderr)

    def test_an_overrun_does_not_harm_the_runtime(self):
        self.write("p.c", """
            int main(int argc, char **argv) {
              int a[10], *p = a;
              for (int n = 1000; n <= 10000000; n *= 100)
            #pragma omp target map(p[:10])
                for (int i = 0; i < n; i++) p[i] = -1;
            }""")
        self.succeed("ompc -O2 p.c")
        result = self.attempt("./a.out")
        self.assertEqual(result.returncode, 1)
        self.assertIn("a mapped section may be too short", result.stderr)
