"""A kernel pays only for what it uses, and --explain says which path it took."""

import itertools
import re

from harness import ROOT

from .support import DriverTest

ASSEMBLY = "ompc -O3 --offload-device-only -S -o -"
# The bytes of shared memory that each kernel of bench/lean needs, and what a barrier must separate there.
NEEDS = {"rows_and_columns": (0, ""), "transpose": (4224, "st bar ld bar"), "spmv": (256, "st bar ld"),
         "histogram": (1024, "st bar atom bar ld")}

ROWS = """\
#include <omp.h>
#include <stdio.h>
int depth(int n) { return n ? depth(n - 1) + depth(n - 1) + omp_get_level() : 0; }
int main(int argc, char **argv) {
  int columns = argc * 40, threads = 0, a[8][80] = {0};
#pragma omp target teams distribute map(a, threads)
  for (int row = 0; row < 8; row++) {
#pragma omp parallel for
    for (int i = 0; i < columns; i++) {
      a[row][i] = VALUE;
      if (row + i == 0)
        threads = omp_get_num_threads();
    }
  }
  printf("%d", threads);
}
"""


class LeanTest(DriverTest):
    def test_nvidia_code_has_no_stack_and_orders_its_shared_memory(self) -> None:
        for name, (shared, order) in NEEDS.items():
            with self.subTest(name):
                ptx = self.output(f"{ASSEMBLY} --offload-arch=sm_90 {ROOT}/bench/lean/{name}.c")
                self.assertNotRegex(ptx, r"\.local|\bcall")
                steps = re.findall(r"^\s+(bar(?!\.warp)|\w+(?=\S*\.shared))", ptx, re.M)
                self.assertIn(order, " ".join(step for step, _ in itertools.groupby(steps)))
                self.assertEqual(sum(map(int, re.findall(r"\.shared .*\[(\d+)\];", ptx))), shared)

    def test_amd_code_has_no_scratch(self) -> None:
        for name in NEEDS:
            with self.subTest(name):
                code = self.output(f"{ASSEMBLY} --offload-arch=gfx90a {ROOT}/bench/lean/{name}.c")
                self.assertRegex(code, r"\.private_segment_fixed_size: +0\n")
                self.assertRegex(code, r"\.uses_dynamic_stack: +false")

    def test_explain_names_the_path_and_the_obstacle(self) -> None:
        self.write("rows.c", ROWS)
        for flags, saying in {
            "-O1 -DVALUE=i": "takes the lean path",
            "-O0 -DVALUE=i": "the lean path needs -O1",
            "-O2 -DVALUE=depth(i)": "'depth' uses OpenMP and cannot be inlined",
            "-O2 -DVALUE=i -fopenmp-no-spmdization": "takes the general path",
        }.items():
            with self.subTest(flags):
                self.assertIn(saying, " ".join(self.output(f"ompc --explain {flags} rows.c").split()))

    def test_threads_follow_the_inner_loop(self) -> None:
        self.write("rows.c", ROWS)
        self.succeed("ompc -O2 -DVALUE=i rows.c")
        self.assertEqual([self.output("./a.out"), self.output("./a.out twice")], ["64", "96"])
