"""`--profile`: its counts beside published ones, its settings, and its page."""

import json
import os
import pty
import shutil
import subprocess
import sys
import unittest
from pathlib import Path
from typing import Any

from harness import COMPILER, ROOT, execute

from .browser import CHROMIUM, Browser
from .support import DriverTest

sys.path.append(str(ROOT / "bench"))
from published import EXPERIMENTS  # noqa: E402

STEPS = """\
#include <stdio.h>
static float a[4096];
void add(void) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 4096; i++) a[i] += 1;
}
void scale(void) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 4096; i++) a[i] *= 1;
}
int main(int argc, char **argv) {
  for (int step = 0; step < (argc > 1 ? 3000 : 5); step++) add(), scale();
  printf("%g\\n", a[0]);
}
"""


def total(profile: Any, function: str, kind: str, counter: str) -> int:
    [kernel] = [each for each in profile["kernels"] if each["function"] == function]
    return sum(line[kind][counter] for line in kernel["lines"])


class PublishedFigures(DriverTest):
    """Counts that Nsight Compute reports, divided by how much smaller the programs here are."""

    def repeat(self, title: str) -> Any:
        [experiment] = [each for each in EXPERIMENTS if each.title == title]
        profile = experiment.profile(COMPILER, self.folder)
        for name, (published, estimated) in experiment.ratios(profile).items():
            self.assertTrue(0.5 < estimated / published < 2, f"{name}: {estimated} for {published}")
            if published < 1.05:
                self.assertLess(estimated, 1.05, f"{name} should be no slower")
        return profile

    def test_sums_of_columns_and_rows(self) -> None:
        profile = self.repeat("sums of a matrix")
        for function, sectors in {"columns": 33_554_432, "rows": 268_435_456}.items():
            self.assertEqual(64 * total(profile, function, "global_load", "requests"), 8_388_608)
            self.assertEqual(64 * total(profile, function, "global_load", "sectors"), sectors)

    def test_transpose_of_doubles(self) -> None:
        profile = self.repeat("transpose of doubles")
        for function, kind, counter, count in [
            ("stridedStores", "global_load", "requests", 524_288),
            ("stridedStores", "global_load", "sectors", 4_194_304),
            ("stridedStores", "global_store", "sectors", 16_777_216),
            ("stridedLoads", "global_load", "sectors", 16_777_216),
            ("columnsStored", "global_store", "sectors", 4_194_304),
            ("columnsStored", "shared_store", "ideal_wavefronts", 1_048_576),
            ("columnsStored", "shared_store", "wavefronts", 1_048_576 + 15_728_640),
            ("padded", "shared_load", "wavefronts", 1_048_576),
            ("padded", "shared_store", "wavefronts", 1_048_576),
        ]:
            self.assertEqual(4 * total(profile, function, kind, counter), count, (function, kind, counter))

    def test_structs(self) -> None:
        profile = self.repeat("structs of doubles")
        for function, sectors in {"structEach": 2_359_296, "doubleEach": 786_432}.items():
            for kind in ("global_load", "global_store"):
                self.assertEqual([total(profile, function, kind, each) for each in ("requests", "sectors", "ideal_sectors")],
                                 [98_304, sectors, 786_432])
        self.assertEqual(profile["findings"], [])

    def test_transpose_of_floats(self) -> None:
        profile = self.repeat("transpose of floats")
        for function, wavefronts in {"columnsLoaded": 69_206_016, "padded": 4_194_304}.items():
            self.assertEqual(16 * total(profile, function, "global_store", "requests"), 2_097_152)
            self.assertEqual(16 * total(profile, function, "global_load", "sectors"), 8_388_608)
            self.assertEqual(16 * sum(total(profile, function, kind, "wavefronts")
                                      for kind in ("shared_load", "shared_store")), wavefronts)

    def test_other_rankings(self) -> None:
        for title in ("transpose in tiles of 16", "sum by atomics", "loads from L1", "Jacobi, in OpenMP"):
            self.repeat(title)


class Settings(DriverTest):
    def profile(self, words: str = "", command: str = "./a.out") -> Any:
        self.environment["OMPC_PROFILE"] = f"p.json,{words}".rstrip(",")
        self.result = self.succeed(command)
        return json.loads(self.read("p.json"))

    def setUp(self) -> None:
        super().setUp()
        self.write("steps.c", STEPS)
        self.succeed("ompc --profile steps.c")

    def test_a_file_name_that_ptx_cannot_hold(self) -> None:
        name = 'é "实验\\.c'
        self.write(name, STEPS)
        result = execute([COMPILER, "-O0", "--profile", name], self.folder)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual([each["file"] for each in self.profile()["kernels"]], [name, name])

    def test_chosen_kernels_and_first_launches(self) -> None:
        for words, expected in {"": [("add", 5, 5), ("scale", 5, 5)], "kernel=scale": [("scale", 5, 5)],
                                "kernel=4,launches=2": [("add", 5, 2)], "kernel=steps.c:8": [("scale", 5, 5)],
                                "kernel=scale,launches=2,stop": [("scale", 2, 2)], "kernel=none": []}.items():
            kernels = self.profile(words)["kernels"]
            self.assertEqual(sorted((k["function"], k["launches"], k["measured_launches"]) for k in kernels), expected)
            self.assertEqual(self.result.stdout, "" if "stop" in words else "5\n")

    def test_a_run_repeats_and_its_record_is_bounded(self) -> None:
        self.assertEqual(self.profile(), self.profile())
        self.assertEqual(len(self.profile("launches=1", "./a.out long")["timeline"]), 2000)

    def test_objects_remember_the_flag_and_the_model(self) -> None:
        self.succeed("ompc --profile=v100 --offload-arch=cpu --cuda-path=/nowhere -c steps.c")
        self.succeed("ompc --cuda-path=/nowhere --ship-runtime steps.o")
        self.assertEqual(self.profile("p.html")["model"]["name"], "V100")
        self.assertRegex(self.result.stderr, r"an estimated \d+ registers")

    def test_refusals(self) -> None:
        self.refuse("ompc --profile=h200 steps.c", "bad-option-value", "h100")
        self.refuse("ompc --profile -fsanitize=offload steps.c", "option-conflict")
        for words, saying in {"p.txt": "has the word 'p.txt'", "launches=0": "launches=NUMBER",
                              "missing/p.json": "cannot write 'missing/p.json'"}.items():
            self.environment["OMPC_PROFILE"] = words
            result = self.attempt("./a.out")
            self.assertEqual(result.returncode, 1)
            self.assertIn(saying, result.stderr)
        self.assertEqual(self.files(), ["a.out", "steps.c"])

    def test_a_long_run_shows_its_progress_on_a_terminal(self) -> None:
        self.write("slow.c", STEPS.replace("add(), scale();", "add(), sleep(step == 0 ? 3 : 0);"))
        self.succeed("ompc --profile -include unistd.h slow.c")
        ours, theirs = pty.openpty()
        subprocess.run([self.folder / "a.out"], stdout=subprocess.DEVNULL, stderr=theirs, check=True)
        self.assertIn(b"ompc: profiling slow.c:4, team ", os.read(ours, 4096))


NVCC = shutil.which("nvcc")


@unittest.skipUnless(NVCC, "the CUDA toolkit is not installed")
class Occupancy(DriverTest):
    def test_it_agrees_with_nvidias_calculator(self) -> None:
        clients = Path(__file__).parent / "clients"
        self.succeed(f"nvcc -std=c++20 -cudart=none -I {ROOT}/runtime {clients}/occupancy.cpp")
        self.assertEqual(self.output("./a.out"), "0 of 327680 differ\n")


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class Page(DriverTest):
    def open(self, program: str) -> Browser:
        self.write("<b>.c", "// </script><img src=x>\r\n" + (ROOT / "tests/profile" / program).read_text())
        self.succeed("ompc --profile <b>.c")
        self.environment["OMPC_PROFILE"] = "page.html"
        self.succeed("./a.out")
        page = Browser()
        self.addCleanup(page.close)
        self.addCleanup(lambda: self.assertEqual((page.errors, len(page.requests)), ([], 1)))
        page.open(self.folder / "page.html")
        return page

    def test_by_keyboard(self) -> None:
        page = self.open("transpose_naive.c")
        self.assertEqual(page.each("#source [aria-selected]", "dataset.number"), ["16"])
        self.assertEqual(page.each("#source .line")[0], "// </script><img src=x>")
        widths = page.each("#source .heat", "offsetWidth")
        self.assertEqual(page.each("#source .flagged .heat", "offsetWidth"), [max(widths)])
        self.assertEqual(page.each(".finding .badge"), ["uncoalesced"])
        page.press("2")
        self.assertEqual([len(page.each(".lane")), len(page.each(".sector"))], [32, 32])
        page.press("ArrowUp")
        self.assertEqual(len(page.each(".sector")), 8)
        page.press("3")
        self.assertEqual(page.each(".kernel title", "textContent") + page.each("ol .place"), ["<b>.c:12"])
        page.press("4")
        self.assertEqual(len(page.each(".event")), 3)

    def test_banks_in_the_dark_and_in_small_windows(self) -> None:
        page = self.open("transpose_tiles.c")
        page.press("Home", "]", "2")
        self.assertEqual(len(set(page.each(".word rect", "getAttribute('x')"))), 1)
        page.prefer("dark")
        self.assertEqual(page.evaluate("getComputedStyle(document.body).backgroundColor"), "rgb(14, 18, 24)")
        for key in "1234":
            page.press(key)
            self.assertEqual(page.faults_in_small_windows(), [])
