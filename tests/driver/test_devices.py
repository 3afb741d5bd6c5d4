"""Choosing devices, looking at their code, and making their images."""

import os
import unittest

from harness import lacks

from .support import SUM, SUM_OUTPUT, DriverTest

GENERIC = """\
int main(void) {
  int values[8];
#pragma omp target teams num_teams(1) map(from : values)
  {
    values[0] = 0;
#pragma omp parallel for
    for (int i = 1; i < 8; i++)
      values[i] = i;
  }
  return values[7] != 7;
}
"""

# Answers the two questions that ompc asks of NVIDIA's driver, as a GPU of capability 8.6.
MOCK_DRIVER = """\
int cuInit(unsigned flags) { return 0; }
int cuDeviceGetAttribute(int *value, int attribute, int device) {
  *value = attribute == 75 ? 8 : 6;
  return 0;
}
"""


class Devices(DriverTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("sum.c", SUM)

    def device_text(self, flags: str) -> str:
        return self.output(f"ompc -S --offload-device-only sum.c -o - {flags}")

    def test_spellings_of_other_compilers(self) -> None:
        for flags, pattern in [
            ("--offload-arch=sm_90", r"\.target sm_90"),
            ("--offload-arch sm_90", r"\.target sm_90"),
            ("-fopenmp-targets=nvptx64-nvidia-cuda", r"\.target sm_"),
            ("-fopenmp-targets=nvptx64-nvidia-cuda -Xopenmp-target -march=sm_75", r"\.target sm_75"),
            ("-fopenmp-targets=amdgcn-amd-amdhsa -Xopenmp-target=amdgcn-amd-amdhsa -march=gfx942",
             r"amdgcn_target .*gfx942"),
            ("-foffload=nvptx-none -foffload-options=nvptx-none=-misa=sm_80", r"\.target sm_80"),
            ("-foffload=amdgcn-amdhsa=-march=gfx90a", r"amdgcn_target .*gfx90a"),
            ("-fopenmp-targets=x86_64-pc-linux-gnu", r"%rdi"),
        ]:
            with self.subTest(flags):
                self.assertRegex(self.device_text("-O1 " + flags), pattern)

    def test_ir_before_and_after_the_runtime_is_linked(self) -> None:
        declared = r"declare .*@__kmpc_target_init"
        self.assertRegex(self.device_text("-emit-llvm"), declared)
        optimised = self.device_text("-emit-llvm -O2")
        self.assertNotRegex(optimised, declared)
        self.assertIn("_kernel_environment", optimised)
        self.assertIn('target triple = "nvptx64', optimised)

    def test_ptx_has_no_atomics_on_the_stack(self) -> None:
        self.write("sum.c", """
            int main(int count, char **words) {
              int mapped[4] = {0};
            #pragma omp target teams distribute parallel for
              for (int i = 0; i < 64; i++) {
                int own[4] = {1, 2, 3, 4}, *target = TARGET;
            #pragma omp atomic
                target[i % 4] *= 3;
                if (own[count] == 0)
                  __builtin_trap();
              }
            }""")
        for target, is_atomic, is_tested in [("own", False, False), ("mapped", True, False),
                                             ("i<count?own:mapped", True, True)]:
            with self.subTest(target):
                ptx = self.device_text(f"-O2 --offload-arch=sm_90 -DTARGET={target}")
                self.assertEqual(("atom." in ptx, "isspacep.local" in ptx), (is_atomic, is_tested))

    def test_remarks(self) -> None:
        self.write("generic.c", GENERIC)
        remark = r"generic\.c:3:\d+: remark: .*SPMD.* \[-Rpass=openmp-opt\]"
        for stage in ("", "-c"):
            self.assertRegex(self.succeed(f"ompc -O2 {stage} -Rpass=openmp-opt generic.c").stderr, remark)
        self.assertEqual(self.succeed("ompc -O2 generic.c").stderr, "")
        self.assertIn("[-Rpass-missed=", self.succeed("ompc -O2 -Rpass-missed=.* sum.c").stderr)

    def test_an_object_remembers_its_options(self) -> None:
        self.write("generic.c", GENERIC)
        for flags, is_transformed in [("-O2", True), ("-O0", False),
                                      ("-O2 -fopenmp-no-spmdization", False)]:
            with self.subTest(flags):
                self.succeed(f"ompc -c {flags} generic.c")
                remarks = self.succeed("ompc -Rpass=openmp-opt generic.o").stderr
                self.assertEqual("to SPMD" in remarks, is_transformed, remarks)
                self.succeed("./a.out")

    def test_native_and_doctor_see_the_driver(self) -> None:
        self.write("driver.c", MOCK_DRIVER)
        self.succeed("cc -shared -fPIC driver.c -o libcuda.so.1")
        self.environment["LD_LIBRARY_PATH"] = str(self.folder)
        self.assertIn(".target sm_86", self.device_text("--offload-arch=native"))
        report = self.output("ompc --doctor --cuda-path=nowhere")
        self.assertIn("vgpu and cpu: ready", report)
        self.assertRegex(report, r"missing +ptxas +without the CUDA toolkit")
        self.assertIn("native means sm_86", report)

    def test_native_runs_here(self) -> None:
        self.succeed("ompc -O2 --offload-arch=native sum.c")
        self.assertEqual(self.output("./a.out"), SUM_OUTPUT)

    def test_only_its_own_flags_need_ptxas(self) -> None:
        self.succeed("ompc -c --offload-arch=sm_90 --cuda-path=nowhere sum.c")
        self.refuse("ompc --cuda-path=nowhere -Xcuda-ptxas -v sum.o", "missing-tool", "install the CUDA toolkit")
        self.succeed("ompc --cuda-path=nowhere sum.o")

    def test_libdevice_is_found_when_ptxas_is_a_script(self) -> None:
        self.write("scripts/bin/ptxas", "#!/bin/sh\n").chmod(0o755)
        named = self.write("named/nvvm/libdevice/libdevice.10.bc", "")
        self.environment["PATH"] = f"{self.folder}/scripts/bin:{os.environ['PATH']}"
        self.environment["CUDA_HOME"] = str(self.folder / "named")
        self.assertIn(str(named), self.output("ompc --doctor"))

        own = self.write("scripts/nvvm/libdevice/libdevice.10.bc", "")
        self.assertIn(str(own.resolve()), self.output("ompc --doctor"))
        self.assertRegex(self.output("ompc --doctor --cuda-path=nowhere"), "missing +libdevice")

    def test_unused_maths_libraries_leave_no_trace(self) -> None:
        for device in ("sm_90", "gfx90a"):
            with self.subTest(device):
                flags = f"-O2 -emit-llvm --offload-arch={device}"
                self.assertEqual(self.device_text(flags),
                                 self.device_text(flags + " --cuda-path=nowhere --rocm-path=nowhere"))

    def test_amd_code_objects(self) -> None:
        for device in ("gfx90a", "gfx942", "gfx1100"):
            with self.subTest(device):
                self.succeed(f"ompc -O2 --offload-arch={device} sum.c")
                self.assertIn(f"amdgcn-amd-amdhsa--{device}".encode(), self.read_bytes("a.out"))

    def test_what_a_back_end_refuses_is_an_error(self) -> None:
        self.write("large.c", """
            int main(int count, char **words) {
            #pragma omp target teams distribute parallel for
              for (int i = 0; i < 8; i++) {
                volatile char beyondTheStack[1 << 20];
                beyondTheStack[count] = 1;
              }
            }""")
        self.refuse("ompc -O2 --offload-arch=gfx90a large.c", "back-end", "stack")

    def test_a_fat_binary_runs_on_the_device_that_is_here(self) -> None:
        self.succeed("ompc -O2 --offload-arch=gfx90a,cpu sum.c")
        self.assertEqual(self.output("./a.out"), SUM_OUTPUT)
        self.assertIn(b"gfx90a", self.read_bytes("a.out"))

    @unittest.skipIf(lacks("ptxas"), "ptxas is not installed")
    def test_nvidia_images(self) -> None:
        report = self.succeed("ompc -O2 --offload-arch=sm_80,sm_90,vgpu -Xcuda-ptxas -v sum.c").stderr
        self.assertRegex(report, r"(?s)for 'sm_80'.*for 'sm_90'")
        self.assertEqual(self.output("./a.out"), SUM_OUTPUT)
        for flags in ("-g", "-g -O2"):
            self.succeed(f"ompc {flags} --offload-arch=sm_90 sum.c -o first")
            self.succeed(f"ompc {flags} --offload-arch=sm_90 sum.c -o second")
            self.assertEqual(self.read_bytes("first"), self.read_bytes("second"))

    def test_gdb_stops_in_a_kernel(self) -> None:
        self.succeed("ompc -g sum.c")
        session = self.output("gdb -batch -nx -ex 'set breakpoint pending on' "
                              "-ex 'break sum.c:8 if i == 42' -ex run -ex 'print i * 2' ./a.out")
        self.assertIn("sum.c:8", session)
        self.assertIn("$1 = 84", session)
