"""`tile` and `unroll` between a directive and its loops."""

from dataclasses import dataclass
from math import prod

from loops import Nest
from scope import Scope, part
from text import pragma


@dataclass(frozen=True)
class Transformation:
    # How many loops the directive above it is associated with.
    collapsed: int
    # The directives before the outermost loop, and before the innermost.
    outermost: tuple[str, ...] = ()
    innermost: tuple[str, ...] = ()
    # How many of the written iterations make one logical iteration, or 0 if that varies.
    factor: int = 1
    keeps_order: bool = True

    @property
    def is_identity(self) -> bool:
        return not self.outermost and not self.innermost


def one_dimension(scope: Scope, count: int) -> tuple[tuple[str, ...], int]:
    """Directives that turn one loop into another, and how many iterations they join."""
    sizes = [2, 4, 1, 3, 8]
    if scope.chance(0.6):
        sizes = [size for size in sizes if count % size == 0]
    factors = [scope.random.choice(sizes) for _ in range(2 if scope.chance(0.1) else 1)]
    directives = [scope.random.choice([f"unroll partial({factor})", f"tile sizes({factor})"])
                  for factor in factors]
    return tuple(map(pragma, directives)), prod(factors)


def tiles(scope: Scope, dimensions: int) -> str:
    sizes = [str(scope.random.choice([2, 1, 3, 4, 16])) for _ in range(dimensions)]
    return pragma(f"tile sizes({', '.join(sizes)})")


@part
def random_transformation(scope: Scope, nest: Nest, probability: float) -> Transformation:
    depth = len(nest.loops)
    if not nest.is_rectangular or not scope.sometimes(probability):
        return Transformation(depth)
    if depth > 1 and scope.chance(0.8):
        directives = tuple(tiles(scope, depth) for _ in range(2 if scope.chance(0.1) else 1))
        return Transformation(scope.random.between(1, depth), directives, factor=0,
                              keeps_order=False)
    directives, factor = one_dimension(scope, nest.loops[-1].most)
    if not nest.is_exact or nest.loops[-1].most % factor:
        factor = 0
    if depth > 1:
        return Transformation(depth, innermost=directives, factor=factor)
    return Transformation(depth, outermost=directives, factor=factor)
