"""What a GPU's kernels and copies cost, as far as the code and the driver's calls show it."""

import re
import unittest
from collections import Counter

from harness import lacks

from .support import DriverTest
from .test_nvidia_driver import OnAnotherDriver

LOOP = "#pragma omp target teams distribute parallel for"
PRODUCT = f"""
    void product(int n, const float *RESTRICT a, const float *RESTRICT b, float *RESTRICT c) {{
    {LOOP} collapse(2)
      for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
          for (int k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * b[k * n + j];
    }}"""


class Code(DriverTest):
    def code_of(self, text, flags="", device="sm_90"):
        self.write("p.c", text)
        return self.output(f"ompc -O3 --offload-arch={device} --offload-device-only -S p.c -o - {flags}")

    def test_collapse_needs_no_division_and_no_loop(self):
        ptx = self.code_of(f"""
            void scale(int nx, int ny, int nz, float *u) {{
            {LOOP} collapse(3)
              for (int k = 0; k < nz; k++)
                for (int j = 0; j < ny; j++)
                  for (int i = 0; i < nx; i++) u[(k * ny + j) * nx + i] *= i + j + k;
            }}""")
        self.assertIn("st.global", ptx)
        self.assertNotRegex(ptx, r"(div|rem)\.[us]|Loop Header")

    def test_distinct_pointers_keep_a_sum_in_a_register(self):
        for restrict, versions in [("restrict", 1), ("", 2)]:
            kernels = self.code_of(PRODUCT, f"-DRESTRICT={restrict}").split(".entry")[1:]
            self.assertEqual(len(kernels), versions)
            self.assertIn("ld.global.nc", kernels[-1])
            self.assertEqual(kernels[-1].count("st.global"), 1)

    def test_a_kernel_with_very_many_pointers_has_one_version(self):
        for count, versions in [(64, 2), (65, 1)]:
            names = [f"p{n}" for n in range(count)]
            ptx = self.code_of(f"void f(int *{', int *'.join(names)}) {{\n{LOOP}\n"
                               f"for (int i = 0; i < 99; i++) {'[i] = '.join(names)}[i] = i;\n}}")
            self.assertEqual(ptx.count(".entry"), versions)

    def test_a_generic_kernel_has_no_fence_over_the_gpu(self):
        ptx = self.code_of("""
            void rows(const double *a, double *r) {
            #pragma omp target teams distribute
              for (int t = 0; t < 256; t++) {
                double s = 0;
            #pragma omp parallel for reduction(+ : s)
                for (int i = 0; i < 256; i++) s += a[t * 256 + i];
                r[t] = s;
              }
            }""", "-fopenmp-no-spmdization")
        self.assertRegex(ptx, r"bar(rier)?\.sync")
        self.assertNotRegex(ptx, "fence.*gpu")

    def test_gfx90a_adds_by_its_instruction_in_its_own_memory(self):
        text = f"""
            void add(TYPE *p, TYPE *x, int n) {{
            {LOOP} CLAUSE
              for (int i = 0; i < n; i++)
            #pragma omp atomic
                p[i % 4] += x[i];
            }}"""
        for type, bits in [("float", 32), ("double", 64)]:
            for clause, is_own in [("map(p[:4])", True), ("is_device_ptr(p)", False)]:
                with self.subTest(f"{type} {clause}"):
                    code = self.code_of(text, f"-DTYPE={type} '-DCLAUSE={clause}'", "gfx90a")
                    self.assertEqual(f"global_atomic_add_f{bits}" in code, is_own)


class Calls(OnAnotherDriver):
    def calls_of(self, text):
        self.build(text)
        return Counter(self.succeed("env CUDA_HABIT=log ./a.out").stderr.split())

    def test_a_column_is_one_copy(self):
        calls = self.calls_of("""
            static double g[1024][1024];
            int main(void) {
            #pragma omp target enter data map(alloc : g)
            #pragma omp target
              for (int i = 0; i < 1024; i++) g[i][3] = g[i][4] = i;
            #pragma omp target update from(g[0:1024][3:1])
              return g[1000][3] != 1000 || g[1000][4] != 0;
            }""")
        self.assertEqual(calls["cuMemcpy2DAsync_v2"], 1)
        self.assertLess(calls["cuStreamSynchronize"], 10)

    def test_small_items_share_a_block_and_a_copy(self):
        def calls_with(count):
            names = [f"v{n}" for n in range(count)]
            return self.calls_of(f"int main(void) {{\nint {' = 1, '.join(names)} = 1;\n"
                                 f"#pragma omp target map({', '.join(names)})\n{'++, '.join(names)}++;\n"
                                 f"return {' + '.join(names)} != {2 * count};\n}}")

        self.assertEqual(calls_with(100), calls_with(2))

    def test_a_deferred_copy_does_not_hold_up_a_launch(self):
        self.build("""
            #include <unistd.h>
            static char large[1 << 20];
            int main(void) {
              int x = 0;
            #pragma omp target enter data map(to : large) nowait
              while (access("copying", F_OK)) usleep(1000);
            #pragma omp target map(x)
              x = 1;
            #pragma omp taskwait
              return x != 1;
            }""")
        self.succeed("env CUDA_HABIT=slow timeout 20 ./a.out")

    @unittest.skipIf(lacks("ptxas"), "only ptxas knows a kernel's registers")
    def test_a_reduction_fills_whole_waves(self):
        self.write("p.c", f"""
            static double x[1 << 19], y[1 << 19];
            int main(void) {{
              double s = 0, t = 0, u = 0, *p = x, *q = y;
              volatile int length = 1 << 19;
              int n = length;
            {LOOP} reduction(+ : s, t, u) map(to : p[:n], q[:n])
              for (int i = 0; i < n; i++) s += p[i] * q[i], t += p[i] * p[i], u += q[i] * q[i];
            }}""")
        said = self.succeed("ompc -O3 --offload-arch=sm_90 -Xcuda-ptxas -v p.c")
        registers = int(re.search(r"Used (\d+) registers", said.stdout + said.stderr)[1])
        launch = self.succeed("env OMPC_SIMULATE=h100,count ./a.out").stderr
        teams, threads = map(int, re.search(r"(\d+) blocks of (\d+) threads", launch).groups())
        warps = min(4 * (16384 // ((registers + 7) // 8 * 256)), 64)
        self.assertEqual(teams % (132 * (warps // (threads // 32))), 0)
