"""The checker as tools and classes use it: its settings, its report file, and the debugger."""

import json

from .support import SUM, DriverTest

STALE = """\
int main(void) {
  int é[2] = {0};
#pragma omp target map(to: é)
  é[1] = 1;
  return /* é */ é[1];
}
"""

STOPS = """\
#include <assert.h>
#include <omp.h>
static void check(int team, int thread, int *p) {
  if (team == 2 && thread == 5)
    FAILURE;
}
int main(void) {
#pragma omp target teams num_teams(3) thread_limit(8)
#pragma omp parallel
  check(omp_get_team_num(), omp_get_thread_num(), 0);
}
"""

BYTES = """\
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
int main(void) {
  enum { N = 8 << 20 };
  char *text = calloc(N, 1);
#pragma omp target teams distribute parallel for map(text[:N])
  for (int i = 0; i < N; i++) text[i] += 1;
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  printf("%ld", usage.ru_maxrss * 1024 / N);
}
"""


class Settings(DriverTest):
    def test_sarif_and_status(self) -> None:
        self.write("a b.c", STALE)
        self.succeed("ompc -fsanitize=offload 'a b.c'")
        for words, status in {"": 1, "status=7": 7, "status=0,report=out.sarif": 0}.items():
            self.assertEqual(self.attempt(f"env OMPC_CHECK={words} ./a.out").returncode, status)
        log = json.loads(self.read("out.sarif"))
        [result] = log["runs"][0]["results"]
        self.assertEqual([log["version"], result["ruleId"], result["level"]], ["2.1.0", "offload-stale", "error"])
        self.assertEqual(result["locations"][0]["physicalLocation"],
                         {"artifactLocation": {"uri": "a%20b.c"},
                          "region": {"startLine": 5, "startColumn": 18, "endColumn": 22}})
        self.assertIn("use map(tofrom: é)", result["message"]["text"])
        self.assertEqual([each["physicalLocation"]["region"]["startLine"] for each in result["relatedLocations"]], [4, 3])

    def test_a_clean_run_leaves_an_empty_report(self) -> None:
        self.write("sum.c", SUM)
        self.succeed("ompc -fsanitize=offload sum.c")
        self.succeed("env OMPC_CHECK=report=out.sarif,nan ./a.out")
        self.assertEqual(json.loads(self.read("out.sarif"))["runs"][0]["results"], [])
        for words, saying in {"report=sum.c": "has the word", "status=256": "has the word",
                              "report=no/out.sarif": "cannot write"}.items():
            result = self.attempt(f"env OMPC_CHECK={words} ./a.out")
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertIn(saying, result.stderr)

    def test_the_environment_overrides_a_makefiles_devices(self) -> None:
        self.write("sum.c", SUM)
        self.write("more.c", "int more;")
        result = self.succeed("env OMPC_ARCH=vgpu ompc -Werror --offload-arch=sm_80 -fsanitize=offload sum.c more.c")
        self.assertEqual(result.stderr, "ompc: note: OMPC_ARCH=vgpu takes the place of sm_80\n")
        self.assertEqual(self.output("./a.out"), "500500 device\n")
        self.assertEqual(self.succeed("env OMPC_ARCH=vgpu ompc sum.c").stderr, "")

    def test_gdb_stops_where_a_kernel_fails(self) -> None:
        self.write("stops.c", STOPS)
        for failure in ("assert(p)", "*p=1", "p+=team/(thread-5)"):
            with self.subTest(failure):
                self.succeed(f"ompc -g -DFAILURE={failure} stops.c")
                session = self.output("gdb -batch -nx -ex run -ex backtrace -ex 'print (int)ompc_team_num' "
                                      "-ex 'print (int)ompc_thread_num' ./a.out")
                self.assertRegex(session, r"(?s)check \(team=2, thread=5.*stops.c:5.*stops.c:10.*= 2\n.*= 5\n")

    def test_memory_for_bytes(self) -> None:
        self.write("bytes.c", BYTES)
        self.succeed("ompc -O2 -fsanitize=offload bytes.c")
        self.assertLessEqual(int(self.output("./a.out")) - 2, 16)  # less the two copies themselves

    def test_a_comment_that_swallows_a_line(self) -> None:
        self.write("p.c", "int x; // C:\\out\\\r\nint y;\n// a \\\n// b\n")
        self.assertEqual(self.succeed("ompc -Wall -fsyntax-only p.c").stderr.count("[-Wcomment]"), 1)

    def test_a_kernel_cannot_call_a_shared_library(self) -> None:
        self.write("lib.c", "int twice(int x) { return 2 * x; }\n#pragma omp declare target(twice)\n")
        self.write("main.c", "int twice(int);\n#pragma omp declare target(twice)\nint main(void) {\nint r;\n"
                             "#pragma omp target map(from: r)\nr = twice(4);\nreturn r != 8;\n}\n")
        self.succeed("ompc -fPIC -shared lib.c -o libtwice.so")
        self.refuse("ompc main.c -L. -ltwice", "undefined-on-device", "it is 'declare target' here")
        self.succeed("ompc main.c lib.c")
        self.succeed("./a.out")
