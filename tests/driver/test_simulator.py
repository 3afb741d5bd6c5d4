"""Code for NVIDIA's GPUs on the simulator: ompc's own, and what nvcc makes."""

import math
import shutil
import unittest
from pathlib import Path

from harness import COMPILER

from .support import SUM, SUM_OUTPUT, DriverTest

CLIENTS = Path(__file__).resolve().parent / "clients"
SIMULATOR = COMPILER.parent.parent / "lib/ompc/simulator"
NVCC = shutil.which("nvcc")


class Simulator(DriverTest):
    def simulate(self, text, flags="-O2", setting="1", device="sm_90"):
        self.write("p.c", text)
        self.succeed(f"ompc {flags} --offload-arch={device} p.c")
        return self.attempt(f"env OMPC_SIMULATE={setting} ./a.out")

    def test_models_and_seeds(self):
        teams = """
            #include <omp.h>
            #include <stdio.h>
            int main(void) {
            #pragma omp target teams thread_limit(512)
              if (omp_get_team_num() == 0) printf("%d", omp_get_num_teams() / 4);
            }"""
        for device, setting, multiprocessors in [("sm_90", "1", 132), ("sm_70", "seed=3", 80), ("sm_86", "1", 108),
                                                 ("sm_75", "1", 40), ("sm_70", "a100,seed=1", 108)]:
            with self.subTest(device=device, setting=setting):
                self.assertEqual(self.simulate(teams, "-O2", setting, device).stdout, str(multiprocessors))

    def test_bad_settings(self):
        for setting, saying in [("h900", "'h900'"), ("seed=x", "'seed=x'"), ("t4", "sm_90 does not run on the simulated T4")]:
            with self.subTest(setting):
                result = self.simulate(SUM, setting=setting)
                self.assertEqual(result.returncode, 1)
                self.assertIn(saying, result.stderr)

    def test_a_program_without_code_for_it_says_so(self):
        result = self.simulate(SUM, device="vgpu")
        self.assertEqual(result.stdout, SUM_OUTPUT)
        self.assertIn("--offload-arch=sm_90", result.stderr)

    def test_without_the_toolkit_the_image_is_ptx(self):
        self.assertEqual(self.simulate(SUM, "--cuda-path=nowhere").stdout, SUM_OUTPUT)

    def test_critical_before_volta(self):
        text = """
            int main(void) {
              int count = 0;
            #pragma omp target teams distribute parallel for map(count)
              for (int i = 0; i < 300; i++) {
            #pragma omp critical
                count++;
              }
              return count != 300;
            }"""
        for device in ("sm_52", "sm_60"):
            for level in ("-O0", "-O2"):
                with self.subTest(device + level):
                    self.assertEqual(self.simulate(text, level, device=device).returncode, 0)

    def test_the_runtime_orders_its_atomics_within_the_device(self):
        self.write("sum.c", SUM)
        ptx = self.output("ompc -O2 -S --offload-device-only --offload-arch=sm_90 sum.c -o -")
        self.assertRegex(ptx, r"fence\.\w+\.gpu;\s+(.*\n){0,3}\s+atom\.")
        self.assertNotIn(".sys", ptx)

    def test_unified_shared_memory(self):
        text = """
            #pragma omp requires unified_shared_memory
            #include <omp.h>
            struct List { struct List *next; int value; } last = {0, 2};
            int main(void) {
              struct List *p = omp_target_alloc(sizeof *p, 0);
              *p = (struct List){&last, 1};
            #pragma omp target
              p->next->value += p->value;
              return last.value != 3;
            }"""
        self.assertEqual(self.simulate(text).returncode, 0)

    def test_arrays_that_the_host_can_size(self):
        text = """
            int main(int argc, char **argv) {
              int n = 20000 + argc, sum = 0;
            #pragma omp target teams distribute parallel for reduction(+ : sum)
              for (int i = 0; i < 8; i++) {
                volatile int own[n];
                own[n - 1] = i;
                sum += own[n - 1];
              }
            #pragma omp target teams distribute reduction(+ : sum)
              for (int team = 0; team < 40; team++) {
                int row[2][n];
            #pragma omp parallel num_threads(2)
            #pragma omp masked filter(1)
                row[1][n - 1] = 1;
                sum += row[1][n - 1];
              }
              return sum != 68;
            }"""
        self.environment["LIBOMPTARGET_HEAP_SIZE"] = "1000000"
        result = self.simulate(text)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        result = self.simulate(text.replace("20000", "200000"))
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"p.c:4:\d+: error: .* 800\d+ bytes of stack")

    def test_the_stack_can_be_set(self):
        text = """
            static int descend(int depth) { volatile int frame[64] = {1}; return depth ? descend(depth - 1) + frame[0] : 0; }
            int main(int depth, char **argv) {
            #pragma omp target map(depth)
              depth = descend(300 * depth);
              return depth != 300;
            }"""
        self.assertIn("overflows its stack", self.simulate(text, "-O0").stderr)
        self.environment["LIBOMPTARGET_STACK_SIZE"] = "150000"
        self.assertEqual(self.simulate(text, "-O0").returncode, 0)

    def test_the_log_is_used_again_and_again(self):
        text = """
            #include <stdio.h>
            int main(void) {
              for (int round = 0; round < 9; round++)
            #pragma omp target
                for (int i = 0; i < 30000; i++) printf("%d", i % 10);
            }"""
        result = self.simulate(text)
        self.assertEqual((result.stdout, result.stderr), ("0123456789" * 27000, ""))

    @unittest.skipUnless(NVCC, "nvcc is not on PATH")
    def test_kernels_from_nvcc(self):
        fibonacci = [0, 1, 1, 2, 3, 5, 8, 13, 21, 34]
        kernels = {
            "blockReduce": lambda t: 8192 if t == 0 else 0,
            "blockScan": lambda t: t * (t - 1) // 2,
            "blockSort": lambda t: 2 * t + 1 - 100,
            "warpScan": lambda t: t % 8 + 1,
            "warpReduce": lambda t: sum(range(t & ~31, (t | 31) + 1)),
            "tiles": lambda t: t | 3,
            "votes": lambda t: 108 + (t // 32 == 1),
            "rounding": lambda t: 1 + t + t % 2 + t // 2,
            "maths": lambda t: round(1000 * math.sin(t * 1e10)) + round(t ** 1.5),
            "heap": lambda t: fibonacci[t % 10],
            "threeDimensions": lambda t: 100 * (t // 16) + 15 - t % 16,
        }
        self.succeed(f"{NVCC} -c {CLIENTS}/launcher.c")
        self.succeed(f"cc launcher.o {SIMULATOR}/libcuda.so.1 -Wl,-rpath,{SIMULATOR}")
        for flags, setting in [("-arch=sm_90", "1"), ("-arch=sm_75 -G", "seed=5")]:
            self.succeed(f"{NVCC} -ptx {flags} {CLIENTS}/kernels.cu")
            for name, expected in kernels.items():
                with self.subTest(f"{name} {flags}"):
                    said, _, numbers = self.output(f"env OMPC_SIMULATE={setting} ./a.out kernels.ptx {name}").rpartition("|")
                    self.assertEqual(list(map(int, numbers.split())), list(map(expected, range(128))))
                    self.assertEqual(said, "thread  3.00 1099511627776" if name == "heap" else "")
