"""What a compiled program does about its surroundings: devices, variables and ways of loading."""

from .support import SUM, SUM_OUTPUT, DriverTest

GENERIC = """\
#include <omp.h>
int main(void) {
  omp_lock_t lock;
#pragma omp target map(alloc : lock)
  {
    omp_init_lock(&lock);
#pragma omp parallel num_threads(2)
    {
#pragma omp barrier
    }
    omp_unset_lock(&lock);
  }
}
"""

ORDER = """\
#include <omp.h>
#include <stdio.h>
int main(void) {
  int order[40], next = 0;
#pragma omp target teams num_teams(5) map(order, next)
#pragma omp parallel num_threads(8)
  {
    int mine;
#pragma omp atomic capture
    mine = next++;
    order[mine] = 8 * omp_get_team_num() + omp_get_thread_num();
  }
  for (int i = 0; i < 40; i++)
    printf("%d ", order[i]);
}
"""


class Runtime(DriverTest):
    def test_the_debug_runtime_is_silent_until_it_is_switched_on(self) -> None:
        self.write("generic.c", GENERIC)
        self.succeed("ompc -fopenmp-target-debug generic.c")
        self.assertEqual(self.output("./a.out"), "")

        self.environment["LIBOMPTARGET_DEVICE_RTL_DEBUG"] = "2"
        trace = self.output("./a.out")
        self.assertIn(": __kmpc_parallel_60\n", trace)
        self.assertIn("thread    0:   __kmpc_barrier\n", trace)

        self.environment["LIBOMPTARGET_DEVICE_RTL_DEBUG"] = "3"
        self.assertIn("does not hold it", self.attempt("./a.out").stderr)
        self.succeed("ompc generic.c")
        self.assertEqual(self.output("./a.out"), "")

    def test_a_seed_shuffles_repeatably(self) -> None:
        self.write("order.c", ORDER)
        self.succeed("ompc order.c")

        def order(seed: int) -> str:
            self.environment["OMPC_VGPU"] = f"seed={seed}"
            return self.output("./a.out")

        self.assertEqual(order(1), order(1))
        self.assertNotEqual(order(1), order(2))
        self.assertEqual(sorted(map(int, order(3).split())), list(range(40)))

        self.environment["OMPC_VGPU"] = "warp=48"
        self.assertIn("OMPC_VGPU has 'warp=48'", self.attempt("./a.out").stderr)

    def test_a_missing_device_is_never_passed_over_in_silence(self) -> None:
        self.write("sum.c", SUM)
        self.succeed("ompc --offload-arch=gfx900 sum.c")
        self.environment["OMP_TARGET_OFFLOAD"] = "default"
        self.assertIn("warning: target regions run on the host", self.succeed("./a.out").stderr)
        self.environment["OMP_TARGET_OFFLOAD"] = "mandatory"
        self.assertEqual(self.attempt("./a.out").returncode, 1)
        self.environment["OMP_TARGET_OFFLOAD"] = "disabled"
        self.assertEqual(self.succeed("./a.out").stderr, "")

    def test_python_can_load_a_library_with_kernels(self) -> None:
        self.write("sum.c", SUM)
        self.succeed("ompc -fPIC -shared -Dmain=run sum.c -o libsum.so")
        self.assertEqual(self.output("python3 -c 'import ctypes; ctypes.CDLL(\"./libsum.so\").run()'"),
                         SUM_OUTPUT)

    def test_a_missing_or_damaged_maths_library(self) -> None:
        self.write("wave.c", "#include <math.h>\nint main(void) {\n  double x = 1;\n"
                             "#pragma omp target map(x)\n  x = sin(x);\n}\n")
        self.write("rocm/amdgcn/bitcode/README", "")
        command = "ompc --offload-arch=gfx90a --rocm-path=rocm wave.c"
        self.refuse(command, "no-device-math", "wave.c:5:7: error: 'sin' needs")
        self.write("rocm/amdgcn/bitcode/ocml.bc", "not bitcode")
        self.refuse(command, "unreadable-device-library", "ocml.bc")

    def test_the_simulator_has_maths_without_a_toolkit(self) -> None:
        self.write("wave.c", "#include <math.h>\nint main(void) {\n  double x = 1;\n"
                             "#pragma omp target map(x)\n  x = sin(x);\nreturn x != sin(1);\n}\n")
        built = self.succeed("ompc --offload-arch=sm_90 --cuda-path=/nowhere wave.c")
        self.assertIn("simulator-only-math", built.stderr)
        self.succeed("env OMPC_SIMULATE=1 ./a.out")

    def test_a_gpu_prints_more_than_its_log_holds(self) -> None:
        self.write("long.c", "#include <stdio.h>\n#include <string.h>\nchar text[SIZE];\nint main(void) {\n"
                             "memset(text, 'x', SIZE - 1);\n#pragma omp target teams distribute parallel for\n"
                             'for (int i = 0; i < 1500; i++) RESULT printf("%d %s\\n", i, text);\n}\n')
        build = "ompc -O2 --offload-arch=sm_90 long.c "
        self.succeed(build + "-DSIZE=4000 -DRESULT=")
        lines = self.output("env OMPC_SIMULATE=1 ./a.out").splitlines()
        self.assertEqual(sorted(lines), sorted(f"{i} {'x' * 3999}" for i in range(1500)))
        self.refuse(build + "-DSIZE=4 -DRESULT=text[0]=", "printf-result")

    def test_a_global_in_another_files_device_function(self) -> None:
        self.write("lib.c", "int scale = 1;\nint scaled(int x) { return scale++ * x; }\n"
                            "#pragma omp declare target(scaled)\n")
        self.write("main.c", "int scaled(int);\nextern int scale;\nint main(void) {\nint r;\nscale = 5;\n"
                             "#pragma omp target map(from: r)\nr = scaled(4);\nreturn r != 20 || scale != 6;\n}\n")
        self.succeed("ompc -c lib.c")
        self.succeed("ompc main.c lib.o")
        self.succeed("./a.out")
