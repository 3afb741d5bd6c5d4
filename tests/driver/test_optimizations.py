"""Each optimisation has a switch, and the pipeline shows its steps."""

import re

from harness import ROOT

from .support import DriverTest

GPU = "--offload-arch=sm_90 --offload-device-only -S"
CPU = "--offload-arch=cpu --offload-device-only -S"
LOOP = "#pragma omp target teams distribute parallel for"

# For each switch, a device and a kernel whose code it changes.
KERNELS = {
    "flat": (GPU, f"{LOOP}\nfor (int i = 0; i < n; i++) a[i] = 1;"),
    "independence": (CPU, f"{LOOP}\nfor (int i = 0; i < n; i++) a[i] = b[i];"),
    "reassociation": (CPU, f"{LOOP} reduction(+ : x)\nfor (int i = 0; i < n; i++) x += a[i];"),
    "grouped-loads": (GPU, f"{LOOP} reduction(+ : x)\nfor (int i = 0; i < n; i++) x += a[i];"),
    "extrema": (CPU, f"{LOOP} reduction(max : x)\nfor (int i = 0; i < n; i++) if (a[i] > x) x = a[i];"),
    **{name: (device, f"{LOOP}\nfor (int i = 0; i < n; i++)\n"
                      "for (int k = 0; k < n; k++) b[i] += a[k * n + i];")
       for name, device in [("lanes", CPU), ("slabs", GPU), ("no-loop", GPU),
                            ("distinct-pointers", GPU), ("stepped-pointers", GPU)]},
    "host-bounds": ("-S -emit-llvm", f"{LOOP}\nfor (int i = 0; i < n; i++) a[i] = 1;"),
    "locals-to-stack": (GPU, "#pragma omp target parallel\na[0] = forks();"),
    **{name: (GPU, "#pragma omp target teams distribute\nfor (int row = 0; row < n; row++) {\n"
                   "float first = a[row];\n#pragma omp parallel for\n"
                   "for (int i = 0; i < n; i++) b[row * n + i] = first; }")
       for name in ("spmdization", "by-value", "state-machines", "lean", "barriers")},
}
FORKS = "static int forks(void) { int k = 0;\n#pragma omp parallel\nk++;\nreturn k; }\n"


class OptimizationsTest(DriverTest):
    def test_each_switch_changes_the_code(self):
        for name, (device, kernel) in KERNELS.items():
            with self.subTest(name):
                self.write("k.c", FORKS + f"float f(float *a, float *b, int n, float x) {{\n{kernel}\nreturn x; }}")
                command = f"ompc -O2 -w {device} -o - k.c"
                code = [re.sub(r".*ompc\.device.*|.*module asm.*", "", self.output(command + switch))
                        for switch in ("", f" -fompc-disable={name}")]
                self.assertNotEqual(*code)

    def test_a_program_is_right_with_all_of_them_off(self):
        program = ROOT / "tests/programs/optimiser/switch_beside_reduction"
        self.output(f"ompc -O2 -c -fompc-disable={','.join(KERNELS)} {program}.c -o p.o")
        self.output("ompc p.o -o p")
        self.assertEqual(self.output("./p"), program.with_suffix(".out").read_text())

    def test_the_pipeline_shows_each_step(self):
        self.write("k.c", f"void f(float *a, float *b, int n) {{\n{KERNELS['lean'][1]}\n}}")
        shown = self.succeed(f"ompc -O2 {GPU} -fompc-print-after=all k.c").stderr
        parts = re.split(r"; ==== after (\S+) ====", shown)
        steps = dict(zip(parts[1::2], parts[2::2]))
        manual = (ROOT / "docs/pipeline.md").read_text()
        self.assertEqual([step for step in re.findall(r"^\| `([a-z-]+)` \| `\w+/", manual, re.M)
                          if step != "retarget"], list(steps))
        self.assertIn("@__kmpc_parallel_60", steps["lowering"])
        self.assertNotIn("@__kmpc_", steps["lean"])
        self.assertLess(*(steps[name].count("compilers_barrier") for name in ("barriers", "lean")))

    def test_explain_says_what_stood_in_the_way(self):
        self.write("k.c", f"void f(int *p, int n) {{ int h[8];\n{LOOP} reduction(+ : h)\n"
                          "for (int i = 0; i < n; i++) h[p[i]]++;\n}")
        said = " ".join(self.output("ompc --explain --offload-arch=cpu k.c").split())
        self.assertIn("Granted: deal the iterations straight to the grid.", said)
        self.assertIn("since the lanes would share one copy of 'h'", said)
