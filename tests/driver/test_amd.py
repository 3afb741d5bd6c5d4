"""AMD's code, and the runtime's calls of HIP. The stand-in for HIP runs no kernel."""

import re
import shutil
import unittest

from harness import ROOT, lacks

from .support import DriverTest

CLIENTS = ROOT / "tests/driver/clients"
PROGRAMS = ROOT / "tests/programs/gpu"
CLANG = shutil.which("clang++-22")

DESCEND = "int descend(int n) { volatile int frame[8] = {n}; return n ? descend(n - 1) + frame[0] : 0; }"


def program(directive, body, preamble=""):
    return (f"#include <assert.h>\n#include <stdlib.h>\n{preamble}\nint main(int n, char **argv) {{\n"
            f"  int a[8] = {{1, 2}};\n#pragma omp target {directive} map(a)\n  {body}\n}}\n")


@unittest.skipIf(lacks("ld.lld"), "ld.lld is not installed")
class Hip(DriverTest):
    def setUp(self):
        super().setUp()
        self.succeed(f"cc -shared -fPIC {CLIENTS}/hip_stand_in.c -o libamdhip64.so.7")
        self.environment["LD_LIBRARY_PATH"] = str(self.folder)

    def run_text(self, text, flags="-O2", habit=""):
        self.write("p.c", text)
        self.succeed(f"ompc --offload-arch=gfx90a {flags} p.c")
        return self.attempt(f"env HIP_STAND_IN={habit} ./a.out")

    def stops(self, result, saying):
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertRegex(result.stderr, saying)

    def test_calls(self):
        result = self.run_text("""
            #include <omp.h>
            #pragma omp begin declare target
            int resident = 7;
            #pragma omp end declare target
            int main(void) {
              int a[8] = {1, 2};
              resident = 0;
            #pragma omp target update from(resident)
            #pragma omp target teams num_teams(3) thread_limit(100) map(a)
              {
                a[1]++;
            #pragma omp parallel
                a[2] = resident;
              }
              return resident != 7 || a[1] != 2 || omp_get_num_devices() != 1;
            }""", "-O0 --offload-arch=gfx942")
        self.assertEqual((result.returncode, result.stderr), (0, "launch 3 x 164, open stack of 16384, heap of 0 MiB\n"))
        self.assertRegex(self.output("ompc --doctor"), "found +HIP runtime")

    def test_a_constant_number_of_teams(self):
        result = self.run_text((PROGRAMS / "constant_num_teams.c").read_text())
        self.assertEqual((result.returncode, result.stderr.count("launch 4 x")), (0, 3), result.stderr)

    def test_the_program_ends_in_good_order(self):
        for name, launches in [("host_threads_then_exit", 2), ("nowait_then_exit", 1), ("kernel_in_destructor", 2)]:
            with self.subTest(name):
                result = self.run_text((PROGRAMS / f"{name}.c").read_text())
                self.assertEqual((result.returncode, result.stderr.count("launch")), (0, launches), result.stderr)
                self.assertTrue(result.stdout.endswith("\n"))

    def test_the_destructor_of_a_library(self):
        self.write("library.c", (PROGRAMS / "kernel_in_destructor.c").read_text().replace("main", "work"))
        self.succeed("ompc -O2 --offload-arch=gfx90a -shared -fPIC library.c -o libwork.so")
        self.write("linked.c", "int work(void); int main(void) { work(); }")
        self.succeed("cc linked.c -L. -lwork")
        self.assertEqual(self.succeed("./a.out").stderr.count("launch"), 2)
        # HIP is loaded too late to outlast this one.
        self.write("opens.c", '#include <dlfcn.h>\nint main(void) { ((int (*)(void))dlsym(dlopen("libwork.so", 2), "work"))(); }')
        self.succeed("cc opens.c")
        self.stops(self.attempt("./a.out"), r"library.c:7:\d+: error: the GPU's driver has ended")

    def test_a_failed_kernel_is_heard(self):
        text = program("", "{ assert(a[0]); if (a[1]) __builtin_trap(); if (a[2]) abort(); }")
        for level in ("-O0", "-O2"):
            with self.subTest(level):
                self.stops(self.run_text(text, level, "asserts"), r"Assertion failed.\np.c:6:\d+: error: .*has aborted")

    def test_the_driver_gives_its_reason(self):
        self.stops(self.run_text(program("", ";"), habit="broken"), "HIP does not start: invalid device ordinal")
        self.assertRegex(self.output("env HIP_STAND_IN=broken ompc --doctor"), "missing +HIP runtime .*invalid device ordinal")

    def test_another_gpu_is_named(self):
        self.write("p.c", program("", ";"))
        self.succeed("ompc --offload-arch=gfx1100,gfx942 p.c")
        self.stops(self.attempt("./a.out"), "found no device.*AMD Instinct MI210.*are for gfx1100, gfx942")

    def test_a_launch_that_is_too_large(self):
        text = program("teams num_teams(TEAMS * n) thread_limit(1024)", "\n#pragma omp parallel num_threads(1024)\n;")
        self.stops(self.run_text(text, "-O2 -DTEAMS=5000000"), "ask for at most 4194303 teams")
        self.assertEqual(self.run_text(text, "-O2 -DTEAMS=4194303").returncode, 0)

    def test_many_arguments(self):
        names = [f"v{i}" for i in range(600)]
        result = self.run_text(program("", f"a[0] = {'+'.join(names)};").replace("int a[8]", f"int {' = n, '.join(names)} = n, a[8]"))
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_the_heap_follows_the_gpu_and_the_setting(self):
        text = program("", "*(void **)a = malloc(a[1]);")
        self.assertIn("heap of 1024 MiB", self.run_text(text).stderr)
        self.assertIn("heap of 3 MiB", self.succeed(f"env LIBOMPTARGET_HEAP_SIZE={3 << 20} ./a.out").stderr)

    def test_arrays_of_variable_length_leave_the_stack(self):
        self.assertRegex(self.run_text((PROGRAMS / "two_vlas.c").read_text()).stderr, r"fixed stack of 8\d\d\d,")
        text = program("teams distribute parallel for", "for (int i = 0; i < 100000; i++) { volatile int own[6000 * n]; own[i % n] = 1; }")
        heap = re.search(r"fixed stack of 4\d\d\d, heap of (\d+) MiB", self.run_text(text).stderr)
        self.assertGreater(int(heap[1]) << 20, 100000 * 24000)

    def test_arrays_take_nothing_of_an_open_stack(self):
        text = program("parallel", "{ volatile int b[n], c[n], d[n], e[n]; b[0] = c[0] = d[0] = e[0] = descend(n); }", DESCEND)
        self.assertIn("open stack of 16384, heap of 1024 MiB", self.run_text(text).stderr)

    def test_a_stack_that_hip_would_cut(self):
        text = program("", "{ ARRAY; own[a[0]] = 1; a[0] = descend(own[a[1]]); }", DESCEND)
        large = "-O2 '-DARRAY=volatile int own[6000]'"
        self.stops(self.run_text(text, large), r"needs 24\d+ bytes of stack, and the driver gives it at most 16384.*'malloc'")
        self.assertRegex(self.succeed("env HIP_STAND_IN=6.4 ./a.out").stderr, r"open stack of 6\d{4},")
        self.assertEqual(self.run_text(text, "-O2 '-DARRAY=int *own = malloc(24000)'").returncode, 0)
        self.stops(self.attempt("env HIP_STAND_IN=overflows ./a.out"), "overflows its stack, which can have at most 16384")


class Code(DriverTest):
    def ir(self, text, device="gfx942"):
        self.write("p.c", text)
        return self.output(f"ompc -O2 -S -emit-llvm --offload-device-only --offload-arch={device} p.c -o -")

    def test_a_kernel_claims_only_what_each_launch_keeps(self):
        text = program("teams distribute parallel for num_teams(4) thread_limit(64)", "for (int i = 0; i < n; i++) a[i] = 1;")
        for device, limit in [("gfx942", '"amdgpu-flat-work-group-size"="1,64"'), ("sm_90", '"nvvm.maxntid"="64"')]:
            with self.subTest(device):
                ir = self.ir(text, device)
                self.assertIn(limit, ir)
                self.assertNotRegex(ir, "max-num-workgroups|maxclusterrank|omp_target_")

    def test_lanes_take_turns_at_a_lock(self):
        ir = self.ir("""
            #include <omp.h>
            void count(omp_lock_t *lock, int *total) {
            #pragma omp target teams distribute parallel for
              for (int i = 0; i < 1000; i++) {
                omp_set_lock(lock);
                ++*total;
                omp_unset_lock(lock);
              }
            }""")
        self.assertRegex(ir, r"(?s)cmpxchg.*store atomic i32 0.*@llvm.amdgcn.wave.barrier")

    def test_only_an_open_stack_is_checked(self):
        ir = self.ir(program("", "a[0] = descend(n);", DESCEND))
        self.assertRegex(ir, r"@descend\(.*\n(.*\n){1,4} +call .*@__ompc_check_stack")
        self.assertNotIn("no-dispatch-ptr", ir)
        self.assertNotIn("check_stack", self.ir(program("", "a[0] = n;")))

    @unittest.skipUnless(CLANG, "clang++-22 is not installed")
    def test_the_heap_on_the_hosts_threads(self):
        self.succeed(f"{CLANG} -std=c++20 -O1 -I{ROOT}/runtime {CLIENTS}/amd_heap.cpp")
        self.succeed("./a.out")

    @unittest.skipUnless(CLANG, "clang++-22 is not installed")
    def test_arrays_on_the_hosts_processor(self):
        ir = self.ir("""
            #pragma omp begin declare target
            static void fill(volatile char *p, int n, int value) { while (n--) p[n] = value; }
            static int holds(volatile char *p, int n, int value) { return p[0] == value && p[n - 1] == value; }
            int arrays(int n, int depth) {
              int right = 1;
              char first[n];
              fill(first, n, 1);
              for (int round = 0; round < 500; round++) {
                _Alignas(128) char second[n + round], third[3];
                char *fourth = __builtin_alloca(n);
                fill(second, n + round, 2), fill(third, 3, 3), fill(fourth, n, 4);
                if (round % 2)
                  continue;
                right &= holds(second, n + round, 2) && holds(third, 3, 3) && (long)second % 128 == 0;
              }
              return right && holds(first, n, 1);
            }
            int nested(int n, int depth) {
              char own[n];
              fill(own, n, depth);
              return (depth ? nested(n, depth - 1) : arrays(n, 0)) && holds(own, n, depth);
            }
            #pragma omp end declare target
            void use(int n) {
            #pragma omp target parallel
              arrays(n, n);
            }""")
        self.assertNotRegex(ir, r"alloca .*, i\d+ %")
        self.assertIn("%room", ir)
        # The same IR, with one address space and with nothing of AMD's.
        for pattern, replacement in [(r" ?,? addrspace\(\d\)", ""), (r"addrspacecast \((ptr @[\w.]+) to ptr\)", r"\1"),
                                     ("ptr ptr", "ptr"), ("addrspacecast", "bitcast"), (r"\.p[1-5]\b", ".p0"),
                                     (r"(?m)^target .*|syncscope\(.*?\)|amdgpu_kernel|immarg", ""), (r'"target-\w+"=".*?"', ""),
                                     (r"call .*@__ompc_check_stack\(\).*", ""), (r"@llvm\.amdgcn\.", "@amdgcn.")]:
            ir = re.sub(pattern, replacement, ir)
        self.write("p.ll", ir)
        self.write("main.cpp", """
            #include "abi/Arena.h"
            extern "C" { extern ompc::abi::Arena *__ompc_heap; int nested(int, int); }
            static struct { ompc::abi::Arena head{.units = 16384}; char rest[2 << 20]; } arena;
            int main() {
              __ompc_heap = &arena.head;
              return !nested(10, 3) || !nested(3900, 3) || !nested(30000, 20) || arena.head.unitsInUse;
            }""")
        self.succeed(f"{CLANG} -std=c++20 -w -I{ROOT}/runtime main.cpp p.ll -Wl,--unresolved-symbols=ignore-all -no-pie")
        self.succeed("./a.out")
