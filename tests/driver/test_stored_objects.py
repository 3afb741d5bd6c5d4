"""Objects that earlier releases made still link and run.

stored/N holds objects in version N of the format, made from programs in tests/programs with
`ompc -O2 -c --offload-arch=vgpu`. They are never rebuilt: a new version gets a folder of its own.
"""

from pathlib import Path

from .support import DriverTest


class StoredObjects(DriverTest):
    def test_each_links_and_passes_its_own_assertions(self) -> None:
        objects = sorted((Path(__file__).parent / "stored").glob("*/*.o"))
        self.assertTrue(objects)
        for stored in objects:
            with self.subTest(stored.name):
                self.succeed(f"ompc '{stored}' -lm")
                self.succeed("./a.out")
