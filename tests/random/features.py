"""The directives, clauses and modifiers of docs/openmp.md, and which of them may go together.

A feature is a clause, or `clause:modifier`. `tile` and `unroll` also count as features of the loop
directive above them.
"""

from itertools import combinations

Pair = tuple[str, str]

MAP = "map map:always map:close map:present map:mapper map:iterator"
MOTION = "to to:present to:mapper to:iterator from from:present from:mapper from:iterator"
LOOP = "collapse tile unroll private lastprivate"
TASK = ("if final priority untied mergeable default shared private firstprivate in_reduction "
        "allocate")
ORDERS = "relaxed acquire release acq_rel seq_cst"

CLAUSES = {name: text.split() for name, text in {
    "target": f"{MAP} defaultmap private firstprivate is_device_ptr has_device_addr device if "
              "thread_limit nowait depend in_reduction allocate uses_allocators",
    "target data": f"{MAP} use_device_ptr use_device_addr device if",
    "target enter data": f"{MAP} device if nowait depend",
    "target exit data": f"{MAP} device if nowait depend",
    "target update": f"{MOTION} device if nowait depend",
    "teams": "num_teams thread_limit if default shared private firstprivate reduction allocate",
    "distribute": f"{LOOP} dist_schedule order firstprivate allocate",
    "parallel": "num_threads if proc_bind default shared private firstprivate reduction "
                "reduction:task copyin allocate",
    "for": f"{LOOP} lastprivate:conditional schedule ordered ordered:n order nowait firstprivate "
           "linear reduction reduction:inscan reduction:task allocate",
    "simd": f"{LOOP} lastprivate:conditional safelen simdlen aligned nontemporal if order linear "
            "reduction reduction:inscan",
    "loop": f"{LOOP} bind order reduction",
    "sections": "private firstprivate lastprivate lastprivate:conditional reduction reduction:task "
                "allocate nowait",
    "single": "private firstprivate copyprivate allocate nowait",
    "scope": "private firstprivate reduction allocate nowait",
    "masked": "filter", "master": "", "critical": "hint", "barrier": "",
    "flush": "acquire release acq_rel seq_cst",
    "ordered": "threads simd depend doacross",
    "scan": "inclusive exclusive",
    "atomic": f"read write update capture compare weak fail hint {ORDERS}",
    "task": f"{TASK} depend depend:iterator affinity detach",
    "taskloop": f"{TASK} {LOOP} grainsize num_tasks nogroup reduction",
    "taskgroup": "task_reduction allocate", "taskwait": "depend", "taskyield": "",
    "depobj": "depend update destroy",
    "cancel": "parallel for sections taskgroup if",
    "cancellation point": "parallel for sections taskgroup",
    "dispatch": "device is_device_ptr novariants nocontext depend nowait",
    "interop": "init use destroy device depend nowait",
    "tile": "sizes", "unroll": "full partial",
    "declare target": "enter to link device_type indirect", "begin declare target": "",
    "groupprivate": "device_type", "threadprivate": "", "allocate": "allocator align",
    "declare mapper": "map map:iterator", "declare reduction": "initializer",
    "declare simd": "uniform aligned simdlen linear inbranch notinbranch",
    "metadirective": "when otherwise",
    "declare variant": "match adjust_args append_args", "begin declare variant": "match",
    "requires": "unified_shared_memory unified_address dynamic_allocators atomic_default_mem_order",
    "assume": "holds absent contains no_openmp no_openmp_routines no_parallelism",
    "begin assumes": "ext_spmd_amenable", "error": "at severity message", "nothing": "",
}.items()}

COMBINED = ["target teams distribute parallel for simd", "target teams loop",
            "target parallel for simd", "target parallel for", "target parallel loop",
            "parallel for simd", "parallel for", "parallel loop", "parallel sections",
            "parallel masked taskloop simd", "taskloop simd"]

# What a leaf keeps off any combined directive that it is a part of.
LEAF_EXCLUDES = {
    "distribute": "linear ordered ordered:n lastprivate:conditional reduction:inscan",
    "taskloop": "linear lastprivate:conditional reduction:inscan reduction:task",
    "simd": "reduction:task ordered:n",
    "loop": "reduction:task",
    "target": "copyin",
    "masked": "nogroup in_reduction"}

# Of each of these groups, a directive can have only one.
ALTERNATIVES = [
    ORDERS, "read write update", "read write compare", "read write capture", "grainsize num_tasks",
    "parallel for sections taskgroup", "inclusive exclusive", "full partial", "enter to link",
    "init use destroy", "depend update destroy", "inbranch notinbranch", "copyprivate nowait",
    "order ordered ordered:n reduction:inscan", "order safelen", "schedule reduction:inscan",
    "reduction:task reduction:inscan", "linear ordered:n", "nogroup reduction",
    "detach mergeable", "link indirect", "threads depend doacross", "simd depend doacross",
    "read release", "write acquire", "weak read", "weak write", "fail read", "fail write",
    # An iteration of the generated loop would run several `ordered` or `scan` directives.
    "tile ordered ordered:n reduction:inscan", "unroll ordered ordered:n reduction:inscan"]

# The pairs of clauses that may name the same variable.
ON_ONE_VARIABLE = [
    ("firstprivate", "lastprivate"), ("firstprivate", "lastprivate:conditional"),
    *(("allocate", clause) for clause in (
        "private", "firstprivate", "lastprivate", "lastprivate:conditional", "linear", "reduction",
        "reduction:inscan", "reduction:task", "task_reduction")),
    *((first, second) for first in ("map", "nontemporal") for second in (
        "shared", "lastprivate", "lastprivate:conditional", "linear", "reduction",
        "reduction:inscan")),
    ("map", "reduction:task"), ("map", "use_device_addr"), ("map", "use_device_ptr"),
    ("aligned", "map"), ("aligned", "nontemporal"), ("aligned", "shared"),
    ("nontemporal", "private"), ("nontemporal", "firstprivate")]


def on_directive(first: str, second: str) -> Pair:
    return "together", " + ".join(sorted([first, second]))


def on_variable(first: str, second: str) -> Pair:
    return "on one variable", " + ".join(sorted([first, second]))


def allowed_pairs() -> set[Pair]:
    """Each directive alone and with each of its features, and each two features that can meet."""
    pairs = {on_variable(*pair) for pair in ON_ONE_VARIABLE}
    for name, features in CLAUSES.items():
        pairs |= {(name, feature) for feature in ["", *features]}
    for leaves in [[name] for name in CLAUSES] + [name.split() for name in COMBINED]:
        features = {feature for leaf in leaves for feature in CLAUSES[leaf]}
        features -= {each for leaf in leaves for each in LEAF_EXCLUDES.get(leaf, "").split()}
        if leaves[0] == "parallel":
            features.discard("nowait")
        pairs |= {on_directive(*pair) for pair in combinations(features, 2)}
    return pairs - {on_directive(*pair) for group in ALTERNATIVES
                    for pair in combinations(group.split(), 2)}
