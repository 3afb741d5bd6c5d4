"""A run harms no input, leaves nothing half-made, and gives the same bytes each time."""

import os
import signal
import subprocess

from harness import COMPILER

from .support import HELLO, SUM, DriverTest


class Outputs(DriverTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.c", '#include "a.h"\n' + HELLO)
        self.write("a.h", "// a header\n")

    def test_inputs_are_never_overwritten(self) -> None:
        self.succeed("ompc -c a.c")
        self.succeed("ar rcs liba.a a.o")
        self.succeed("ln -s a.c alias")
        before = {name: self.read_bytes(name) for name in self.files()}
        for arguments in ("a.c -o a.c", "-E a.c -o ./a.c", "-c a.c -o alias", "-S a.c -o a.h",
                          "a.o -o a.o", "-L. -la -o liba.a", "-M a.c -MF a.c"):
            with self.subTest(arguments):
                self.refuse(f"ompc {arguments}", "output-is-input")
        self.assertEqual({name: self.read_bytes(name) for name in self.files()}, before)

    def test_outputs_that_cannot_be_written(self) -> None:
        self.refuse("ompc a.c -o nowhere/a", "cannot-write-output", "No such file")
        self.refuse("ompc -c a.c -o .", "cannot-write-output", "directory")
        self.refuse("ompc -E a.c -o /dev/full", "cannot-write-output", "No space")

    def test_a_write_that_stops_halfway_keeps_the_old_file(self) -> None:
        self.write("a.o", "old")
        self.refuse("prlimit --fsize=200 ompc -c a.c", "cannot-write-output", "'a.o'")
        self.refuse("prlimit --fsize=200 ompc a.c -o a.o", "cannot-write-output")
        self.assertEqual(self.read("a.o"), "old")

    def test_streams_are_written_in_place(self) -> None:
        self.succeed("ompc a.c -o /dev/null")
        self.assertIn("main:", self.output("ompc -S a.c -o /dev/stdout"))
        self.assertEqual(self.files(), ["a.c", "a.h"])

    def test_the_same_command_gives_the_same_bytes(self) -> None:
        self.write("sum.c", SUM)
        for flags in ("-c -g", "-O2", "-g", "-O2 -shared -fPIC", "-O2 --offload-arch=gfx90a"):
            with self.subTest(flags):
                self.succeed(f"ompc {flags} sum.c -o result")
                first = self.read_bytes("result")
                self.succeed(f"ompc {flags} sum.c -o result")
                self.assertEqual(self.read_bytes("result"), first)


class Signals(DriverTest):
    def signal_midway(self, number: signal.Signals) -> tuple[int, str]:
        """ompc has made temporary files, and cannot finish while its warnings fill the pipe."""
        self.write("first.s", "")
        self.write("second.c", "int before;\n" + "#warning slow\n" * 20_000)
        with subprocess.Popen([COMPILER, "first.s", "second.c"], cwd=self.folder, text=True,
                              env={**os.environ, **self.environment}, stderr=subprocess.PIPE) as ompc:
            assert ompc.stderr
            ompc.stderr.read(1)
            temporaries = list(self.temporaries.iterdir())
            # Linux offers a signal first to the thread that it is sent to: here, the working one.
            threads = {int(thread) for thread in os.listdir(f"/proc/{ompc.pid}/task")}
            os.kill(min(threads - {ompc.pid}), number)
            errors = ompc.stderr.read()
        self.assertNotEqual(temporaries, [])
        self.assertEqual(self.files(), ["first.s", "second.c"])
        return ompc.returncode, errors[-300:]

    def test_an_interrupt_leaves_nothing(self) -> None:
        self.assertEqual(self.signal_midway(signal.SIGTERM)[0], -signal.SIGTERM)

    def test_a_crash_says_whose_fault_it_is_and_where(self) -> None:
        status, errors = self.signal_midway(signal.SIGSEGV)
        self.assertEqual(status, 70)
        self.assertRegex(errors, r"second\.c:\d+:\d+: internal error: .*\n.*fault in ompc")
