"""Includes point one way, between folders at every depth."""

import graphlib
import re
import unittest
from collections import defaultdict

from harness import ROOT

# What may not be included, although it would close no ring.
APART = [("runtime/host", "runtime/vgpu"), ("src/codegen/openmp", "src/codegen/host"),
         ("src/codegen/host", "src/codegen/offload"), ("src/driver/system", "src/driver/options"),
         ("src/frontend", "src/codegen"), ("runtime", "src")]


def includes():
    for source in [*ROOT.glob("src/**/*"), *ROOT.glob("runtime/**/*")]:
        if source.suffix in (".h", ".cpp"):
            for name in re.findall(r'^#include "(.+)"', source.read_text(), re.MULTILINE):
                for header in (ROOT / "src" / name, ROOT / "runtime" / name):
                    if header.exists():
                        yield source.relative_to(ROOT), header.relative_to(ROOT)


def where_they_part(first, second):
    """The two entries of one folder that hold the files. A folder's own files count as one entry."""
    ways = [(*path.parent.parts, "*") for path in (first, second)]
    depth = next(depth for depth, (a, b) in enumerate(zip(*ways)) if a != b)
    return ["/".join(way[:depth + 1]) for way in ways]


class LayersTest(unittest.TestCase):
    def test_no_folders_include_each_other(self):
        needs = defaultdict(set)
        for source, header in includes():
            if source.parent != header.parent:
                user, used = where_they_part(source, header)
                needs[user].add(used)
        self.assertIn("src/codegen/openmp", needs["src/codegen/offload"])
        try:
            graphlib.TopologicalSorter(needs).prepare()
        except graphlib.CycleError as ring:
            self.fail(f"each of these includes the one before it: {ring.args[1]}")

    def test_lower_layers_do_not_know_higher_ones(self):
        self.assertEqual([(str(source), str(header)) for source, header in includes() for user, used in APART
                          if source.is_relative_to(user) and header.is_relative_to(used)], [])

    def test_no_two_headers_define_one_type(self):
        """A template's instances for the two would have one symbol, and the linker keeps either."""
        homes = defaultdict(list)
        for header in ROOT.glob("src/**/*.h"):
            text = header.read_text()
            for name in re.findall(r"^(?:struct|class) (\w+) [:{]", text, re.MULTILINE):
                homes[re.search(r"^namespace (\S+)", text, re.MULTILINE)[1], name].append(header.name)
        self.assertEqual({name: files for name, files in homes.items() if len(files) > 1}, {})
