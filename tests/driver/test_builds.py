"""ompc as the C compiler of make and CMake."""

import os

from .support import DriverTest

KERNEL = """\
#include "size.h"
long total(void) {
  long sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum)
  for (int i = 0; i < SIZE; i++)
    sum += i;
  return sum;
}
"""

MAIN = '#include <stdio.h>\nlong total(void);\nint main(void) { printf("%ld\\n", total()); }\n'


class Builds(DriverTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("size.h", "#define SIZE 10\n")
        self.write("kernel.c", KERNEL)
        self.write("main.c", MAIN)

    def test_make_follows_headers(self) -> None:
        self.write("Makefile", "CFLAGS = -std=gnu99 -Wall -O2 -fopenmp -flto -MMD -MP\n"
                               "LDLIBS = -lm\nmain: main.o kernel.o\n-include *.d\n")
        self.succeed("make -j4 CC=ompc")
        self.assertEqual(self.output("./main"), "45\n")
        header = self.write("size.h", "#define SIZE 100\n")
        later = (self.folder / "main").stat().st_mtime + 1
        os.utime(header, (later, later))
        self.assertNotIn("main.c", self.output("make CC=ompc"))
        self.assertEqual(self.output("./main"), "4950\n")

    def test_cmake_finds_openmp(self) -> None:
        self.write("CMakeLists.txt", """
            cmake_minimum_required(VERSION 3.20)
            project(user C)
            find_package(OpenMP 4.5 REQUIRED)
            find_package(Threads REQUIRED)
            add_library(kernel STATIC kernel.c)
            target_compile_features(kernel PUBLIC c_std_11)
            target_link_libraries(kernel PUBLIC OpenMP::OpenMP_C Threads::Threads)
            add_executable(main main.c)
            target_link_libraries(main kernel)
        """)
        self.succeed("env CC=ompc cmake -B build -G Ninja -DCMAKE_BUILD_TYPE=RelWithDebInfo")
        self.succeed("cmake --build build")
        self.assertEqual(self.output("build/main"), "45\n")
