"""An installation, the Debian package and the GPU archive all work away from the build tree."""

import shlex

from harness import COMPILER, ROOT

from .support import SUM, SUM_OUTPUT, DriverTest

BUILD = COMPILER.parent.parent


def quoted(path: object) -> str:
    return shlex.quote(str(path))


class Delivery(DriverTest):
    def assert_stands_alone(self, compiler: str) -> None:
        self.write("sum.c", SUM)
        commands = self.succeed(f"{compiler} -v -MD sum.c").stderr
        self.assertEqual(self.output("./a.out"), SUM_OUTPUT)
        self.assertNotIn(str(BUILD), commands + self.read("sum.d") + self.output("readelf -d a.out"))

    def test_installation_can_be_moved(self) -> None:
        self.succeed(f"cmake --install {quoted(BUILD)} --prefix first")
        self.succeed("mv first 'moved, here'")
        self.succeed("ln -s 'moved, here/bin/ompc' link")
        self.assert_stands_alone("./link")
        self.assertIn(".B \\-\\-offload\\-arch NAME", self.read("moved, here/share/man/man1/ompc.1"))

    def test_debian_package(self) -> None:
        self.succeed(f"cpack --config {quoted(BUILD / 'CPackConfig.cmake')} -B {quoted(self.folder)}")
        package = quoted(next(self.folder.glob("ompc_*.deb")))
        dependencies = self.output(f"dpkg-deb --field {package} Depends")
        for name in ("gcc", "libomp-22-dev", "libzstd1"):
            self.assertIn(name, dependencies)
        self.succeed(f"dpkg-deb --extract {package} root")
        self.assert_stands_alone("root/usr/bin/ompc")

    def test_gpu_archive(self) -> None:
        self.write("cases/sum.c", SUM)
        self.write("cases/sum.out", SUM_OUTPUT)
        self.environment["XZ_OPT"] = "-0"
        self.succeed(f"python3 -B {quoted(ROOT / 'scripts/gpu-bundle')} vgpu cases -o ompc-vgpu.tar.xz")
        self.succeed("tar xf ompc-vgpu.tar.xz")
        self.assertRegex(self.output("ompc-vgpu/run"), r"^cases-sum +ok\n1 passed, 0 failed\n$")

        loaded = self.output("ompc-vgpu/lib/ld-linux-x86-64.so.2 --library-path ompc-vgpu/lib "
                             "--list ompc-vgpu/programs/cases-sum")
        self.assertNotIn("=> /", loaded)

        # No such GPU is here, so this program could only fall back to the host.
        self.succeed("ompc --offload-arch=gfx906 cases/sum.c -o ompc-vgpu/programs/cases-sum")
        self.assertRegex(self.attempt("ompc-vgpu/run").stdout, r"cases-sum +FAIL")
