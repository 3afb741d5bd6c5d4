"""What NVIDIA's driver demands of a program, as far as the simulator has the same habits."""

import unittest

from harness import COMPILER, ROOT, lacks

from .support import SUM, SUM_OUTPUT, DriverTest

CLIENTS = ROOT / "tests/driver/clients"
SIMULATOR = COMPILER.parent.parent / "lib/ompc/simulator/libcuda.so.1"
LINKED = f"{SIMULATOR} -Wl,-rpath,{SIMULATOR.parent}"

FINISH = """
    #include <omp.h>
    #include <stdio.h>
    #include <stdlib.h>
    static int a[4];
    ATTRIBUTE static void finish(void) {
    #pragma omp target exit data map(TYPE : a)
      printf("%d", a[3]);
    }
    int work(void) {
      BEFORE;
    #pragma omp target enter data map(to : a)
    #pragma omp target
      a[3] = 7;
      return 0;
    }"""


class OnTheSimulator(DriverTest):
    def setUp(self):
        super().setUp()
        self.environment["OMPC_SIMULATE"] = "1"

    def build(self, text, flags="-O2", device="sm_90"):
        self.write("p.c", text)
        self.succeed(f"ompc --offload-arch={device} p.c {flags}")

    def stops(self, command, saying):
        result = self.attempt(command)
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertRegex(result.stderr, saying)


class OnAnotherDriver(OnTheSimulator):
    def setUp(self):
        super().setUp()
        self.succeed(f"cc -shared -fPIC '-DSIMULATOR=\"{SIMULATOR}\"' {CLIENTS}/cuda_habits.c -o libcuda.so.1")
        self.environment |= {"LD_LIBRARY_PATH": str(self.folder), "OMPC_SIMULATE": ""}


class Start(OnAnotherDriver):
    def test_the_driver_gives_its_reason(self):
        self.build(SUM)
        self.stops("env CUDA_HABIT=mismatch ./a.out", "found no device.*unsupported display driver")
        self.stops("env CUDA_HABIT=absent ./a.out", "found no device.*there is no device")
        self.assertRegex(self.output("env CUDA_HABIT=mismatch ompc --doctor"), "missing +GPU .*unsupported display driver")

    def test_a_fat_binary_says_why_it_has_no_gpu(self):
        self.build(SUM, device="sm_90a,cpu")
        for habit, saying in [("mismatch", "without a GPU: .*unsupported display driver"), ("absent", "^$"), ("none", "^$"),
                              ("blackwell", r"the simulated H100 \(sm_120\) runs none of its images, which are for sm_90a, cpu")]:
            with self.subTest(habit):
                result = self.succeed(f"env CUDA_HABIT={habit} ./a.out")
                self.assertEqual(result.stdout, SUM_OUTPUT)
                self.assertRegex(result.stderr, saying)

    def test_a_later_card_passes_sm_90a_by(self):
        self.build(SUM, device="sm_80,sm_90a")
        self.assertEqual(self.output("env CUDA_HABIT=blackwell ./a.out"), SUM_OUTPUT)


class End(OnAnotherDriver):
    def test_an_exit_handler_that_is_older_than_the_driver(self):
        self.build(FINISH, "-Dwork=main -DATTRIBUTE= -DTYPE=from '-DBEFORE=atexit(finish)'")
        self.assertEqual(self.output("./a.out"), "7")

    def test_a_destructor_of_the_program(self):
        self.build(FINISH, "-Dwork=main '-DATTRIBUTE=__attribute__((destructor))' -DTYPE=from -DBEFORE=")
        self.assertEqual(self.output("./a.out"), "7")

    def test_a_destructor_of_a_library(self):
        self.write("main.c", "int work(void); int main(void) { work(); }")
        library = "-shared -fPIC -o libwork.so"
        destructor = f"{library} '-DATTRIBUTE=__attribute__((destructor))' -DBEFORE="
        self.build(FINISH, f"{destructor} -DTYPE=from")
        self.succeed(f"cc main.c -L. -lwork -Wl,-rpath,{self.folder}")
        for simulates in ("", "1"):
            self.stops(f"env OMPC_SIMULATE={simulates} ./a.out",
                       r"p.c:7:\d+: error: the GPU's driver has ended.*'atexit' after the first use")
        self.build(FINISH, f"{library} -DATTRIBUTE= -DTYPE=from '-DBEFORE=omp_get_num_devices(), atexit(finish)'")
        self.assertEqual(self.output("./a.out"), "7")
        self.build(FINISH.replace("a[4]", "a[40000]"), f"{destructor} -DTYPE=delete")
        self.assertEqual(self.output("./a.out"), "0")


class Streams(OnTheSimulator):
    def test_interop_waits_for_the_work_of_any_thread(self):
        self.build("""
            #include <omp.h>
            #include <stdio.h>
            int cuCtxSetCurrent(void *), cuMemsetD32Async(void *, unsigned, size_t, void *);
            int main(int count, char **words) {
              int x[1] = {0};
              omp_interop_t object = omp_interop_none;
            #pragma omp target enter data map(to : x)
            #pragma omp interop init(targetsync : object)
            #pragma omp parallel num_threads(2)
              if (omp_get_thread_num() == 1) {
                cuCtxSetCurrent(omp_get_interop_ptr(object, omp_ipr_device_context, 0));
                cuMemsetD32Async(omp_get_mapped_ptr(x, 0), 7, 1, omp_get_interop_ptr(object, omp_ipr_targetsync, 0));
              }
            #pragma omp target update from(x)
              printf("%d", x[0]);
            #pragma omp interop destroy(object)
            #pragma omp target exit data map(from : x)
              printf("%d", x[0]);
            }""", LINKED)
        self.assertEqual(self.output("./a.out"), "07")

    def test_the_orders_between_streams(self):
        self.succeed(f"cc {CLIENTS}/streams.c {LINKED}")
        self.succeed("./a.out")


class Memory(OnTheSimulator):
    def test_a_kernel_takes_only_what_it_uses(self):
        text = """
            #include <stdio.h>
            #include <stdlib.h>
            int cuMemGetInfo_v2(size_t *, size_t *);
            static int descend(int n) { volatile int own = n; return n ? descend(n - 1) + own : 0; }
            static void show(void) {
              size_t available, total;
              cuMemGetInfo_v2(&available, &total);
              printf("%zu ", (total - available) >> 30);
            }
            int main(int n, char **argv) {
              void *block;
            #pragma omp target teams map(n)
              {
                int sum = 0;
            #pragma omp parallel for reduction(+ : sum)
                for (int i = 0; i < 8; i++) sum += i;
                if (sum != 28) abort();
              }
              show();
            #pragma omp target map(block)
              block = ALLOCATION;
              show();
            #pragma omp target map(n)
              n = descend(n);
              show();
            }"""
        for level in ("-O0", "-O2"):
            with self.subTest(level):
                self.build(text, f"{level} -DALLOCATION=0 {LINKED}")
                self.assertEqual(self.output("./a.out"), "0 0 10 ")
        self.build(text, f"-O2 '-DALLOCATION=malloc(100 << 20)' {LINKED}")
        self.assertRegex(self.output("./a.out"), " 1 11 $")

    def test_shared_locals_on_both_sides_of_the_heap(self):
        for length in (1990, 2016, 2033, 2048):
            with self.subTest(length):
                self.build(f"""
                    int main(int n, char **argv) {{
                    #pragma omp target map(n)
                      {{
                        char row[{length}];
                    #pragma omp parallel for
                        for (int i = 0; i < {length}; i++) row[i] = n;
                        n = row[{length} - 1];
                      }}
                      return n != 1;
                    }}""", "-O0")
                self.succeed("./a.out")

    def test_a_frame_that_the_card_cannot_hold(self):
        text = """
            #include <stdlib.h>
            int main(int count, char **words) {
              double r;
            #pragma omp target map(from : r)
              {
                ARRAY;
                for (int i = 0; i < 56000; i++) t[i] = i * count;
                r = t[1000 * count] + t[55999 / count];
              }
              return r != 56999;
            }"""
        self.build(text, "-O2 '-DARRAY=double t[56000]'")
        self.stops("./a.out", r"p.c:5:\d+: error: .*448\d+ bytes of stack.*270,336 threads.*121.\d GB.*'malloc'")
        self.build(text, "-O2 '-DARRAY=double t[56000]'", "sm_75")
        self.stops("./a.out", "40,960 threads")
        self.build(text, "-O2 '-DARRAY=double *t = malloc(448000)'")
        self.succeed("./a.out")

    def test_the_driver_cannot_copy_from_the_heap(self):
        self.build("""
            #include <omp.h>
            #include <stdlib.h>
            int main(void) {
              long address;
              int value;
            #pragma omp target map(from : address)
              address = (long)calloc(1, sizeof value);
              return omp_target_memcpy(&value, (void *)address, sizeof value, 0, 0, omp_get_initial_device(), 0) != 0;
            }""")
        self.assertEqual(self.attempt("./a.out").returncode, 1)


class Kernels(OnTheSimulator):
    def test_many_arguments(self):
        for count, flags in [(478, "-O1"), (479, "-O1"), (600, "-O1 -g"), (600, "-O0 --cuda-path=nowhere")]:
            with self.subTest(f"{count} {flags}"):
                self.build("int main(void) {\n  double r;\n" + "".join(f"  double v{i} = {i};\n" for i in range(count))
                           + "#pragma omp target map(from : r)\n  r = " + " + ".join(f"{i} * v{i}" for i in range(count))
                           + f";\n  return r != {sum(i * i for i in range(count))};\n}}\n", flags)
                self.succeed("./a.out")

    def test_a_failed_assertion_is_heard_in_any_order(self):
        self.build("""
            #include <assert.h>
            int main(int count, char **words) {
            #pragma omp target teams distribute parallel for
              for (int i = 0; i < 4096; i++)
                assert(count == 2);
            }""")
        for seed in range(1, 21):
            self.stops(f"env OMPC_SIMULATE=seed={seed} ./a.out", "count == 2")

    @unittest.skipIf(lacks("ptxas"), "ptxas is not installed")
    def test_the_shown_ptx_assembles(self):
        self.write("p.c", """
            extern int größe;
            #pragma omp declare target enter(größe)
            void f(int *c) {
            #pragma omp target parallel
            #pragma omp critical(name)
              c[0] += größe;
            }""")
        self.succeed("ompc -O2 --offload-arch=sm_90 --offload-device-only -S p.c -o p.ptx")
        ptxas = self.output("ompc --doctor").split("ptxas")[1].strip() + "ptxas"
        self.succeed(f"{ptxas} -arch=sm_90 -c p.ptx -o p.cubin")

    def test_a_kernel_that_spins_is_named(self):
        for body, flags, setting in [("omp_set_lock(&lock);", "-O0", "seed=1"), ("if (n) for (;;);", "-O2", "1")]:
            with self.subTest(body):
                self.build(f"""#include <omp.h>
                    int main(int n, char **argv) {{
                      omp_lock_t lock;
                      __builtin_memset(&lock, 0, sizeof lock);
                    #pragma omp target teams num_teams(3) map(lock)
                      {body}
                    }}""", f"-g {flags}")
                self.stops(f"env OMPC_SIMULATE={setting} ./a.out", r"p.c:6:\d+: error: deadlock: (.*\n)+p.c:5:\d+: error")

    def test_lanes_in_lockstep_cannot_wait_for_each_other(self):
        text = """
            #include <omp.h>
            int main(void) {
              volatile int flag = 0;
            #pragma omp target parallel num_threads(2) map(flag)
              {
                while (flag < omp_get_thread_num());
                flag = 1;
              }
            }"""
        self.build(text, device="sm_70")
        self.succeed("./a.out")
        self.build(text, device="sm_60")
        self.stops("./a.out", "deadlock")

    def test_locks_where_lanes_run_in_lockstep(self):
        text = (ROOT / "tests/programs/gpu/locks_in_turns.c").read_text()
        for level in ("-O0", "-O2 -g"):
            with self.subTest(level):
                self.build(text, level, "sm_60")
                self.succeed("./a.out")
                self.succeed("env OMPC_SIMULATE=seed=2 ./a.out")
