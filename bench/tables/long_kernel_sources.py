"""HIP kernels of any length, one for each kind of code that a compiler may be slow to handle."""

from collections.abc import Callable

Statement = Callable[[int], str]  # From its number.
Body = Callable[[int], str]  # From the count of statements.

PRELUDE = """#include <hip/hip_runtime.h>
#include <cassert>
__device__ float helper(float a, float b) { return a > b ? a * b + 1 : a - b; }
"""

KERNEL = """extern "C" __global__ void {name}(float* out, const float* in, int* counts, int n) {{
  __shared__ float tile[256];
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  float x = in[i], y = in[i + n], own[16] = {{}};
  unsigned h = counts[i];
{body}
  out[i] = x + y + h + own[n & 15];
}}
"""

STATEMENTS: dict[str, Statement] = {
    "arithmetic": lambda k: f"x = x * {k}.5f + y; y = y * x - {k};",
    "integers": lambda k: f"h = (h ^ (h >> {k % 13 + 3})) * {2 * k + 3}u + i;",
    "maths": lambda k: f"x = {('sinf', 'expf', 'sqrtf', 'logf')[k % 4]}(x + {k}) + y;",
    "loads": lambda k: f"x += in[i + {k} * n] * {k}.5f;",
    "stores": lambda k: f"out[i + {256 * k}] = in[i + {256 * k}] * x + {k};",
    "updates": lambda k: f"out[i + {k} * n] += x * {k};",
    "gathers": lambda k: f"h = counts[(h + {k}) & 1023];",
    "scatters": lambda k: f"out[(h * {2 * k + 1}) & 1023] = x + {k};",
    "selects": lambda k: f"if (x > {k}) x = x * 0.5f + y; else y += x;",
    "branches": lambda k: (
        f"if (x > {k}) {{ x = x * 0.5f + in[i + {k}]; }} else {{ out[i + {k}] = y; y += x; }}"
    ),
    "uniform_branches": lambda k: (
        f"if (counts[{k}] > n) {{ x = x * y + in[i + {k}]; }} else {{ y += x; }}"
    ),
    "returns": lambda k: f"x = x * y + in[i + {k}]; if (x == {k}) return;",
    "loops": lambda k: f"for (int j = 0; j < n; ++j) x = x * {k}.5f + in[j];",
    "divergent_loops": lambda k: (
        f"while (x > {k + 1}) x = x * 0.5f - y; x += in[i + {k}];"
    ),
    "lane_loops": lambda k: (
        f"for (int j = counts[i + {k}]; j < counts[i + {k + 1}]; ++j) x += in[j];"
    ),
    "barriers": lambda k: (
        f"tile[t] = x; __syncthreads(); x += tile[(t + {k + 1}) & 255] * y; __syncthreads();"
    ),
    "shuffles": lambda k: f"x += __shfl_xor(x, {k % 31 + 1}) * {k}.5f;",
    "ballots": lambda k: f"h += __popcll(__ballot(h & {k + 1}));",
    "atomics": lambda k: f"atomicAdd(&counts[(h + {k}) & 1023], {k + 1});",
    "shared_atomics": lambda k: f"x += atomicAdd(&tile[(h + {k}) & 255], y);",
    "shared_memory": lambda k: (
        f"tile[(t + {k}) & 255] = x; x += tile[(t + {3 * k + 1}) & 255];"
    ),
    "exchanges": lambda k: (
        f"if (x > {k}) tile[t] = x + y; x += tile[t ^ {k % 31 + 1}];"
    ),
    "branching_shuffles": lambda k: (
        f"if (x > {k} || in[i + {k}] > y) x += __shfl_xor(x, {k % 31 + 1});"
    ),
    "waits": lambda k: (
        f"while (atomicAdd(&counts[t + {k}], 0) == 0) {{}} atomicExch(&counts[i], {k});"
    ),
    "private_arrays": lambda k: f"own[(h + {k}) & 15] += x; x += own[(n + {k}) & 15];",
    "calls": lambda k: f"x = helper(x, y + {k});",
    "asserts": lambda k: f"x = x * y + {k}; assert(x != {k});",
}


def sequence(statement: Statement) -> Body:
    return lambda length: "\n".join(map(statement, range(length)))


def mixed(k: int) -> str:
    # So many waits would leave the whole kernel in scalar mode.
    statements = [each for name, each in STATEMENTS.items() if name != "waits"]
    return statements[7 * k % len(statements)](k)


def nest(condition: Statement) -> Body:
    """Ten nests, each a tenth of the length deep."""

    def one(first: int, depth: int) -> str:
        opening = (
            f"if ({condition(k)}) {{ x = x * y + in[i + {k}];\n"
            for k in range(first, first + depth)
        )
        return "".join(opening) + "y += x; }" * depth

    return lambda length: "\n".join(
        one(index * length, length // 10) for index in range(10)
    )


def switch(selector: str) -> Body:
    cases = sequence(
        lambda k: f"case {k}: x = x * {k}.5f + in[i + {k}]; y -= x * x; break;"
    )
    return lambda length: f"switch ({selector}) {{\n{cases(length)}\n}}"


def live_values(between: str) -> Body:
    """All values are loaded before any is used, and `between` follows every tenth load."""
    loads = sequence(
        lambda k: f"float v{k} = in[i + {k}] * x; {between if k % 10 == 9 else ''}"
    )
    uses = sequence(lambda k: f"y = y * x + v{k};")
    return lambda length: f"{loads(length)}\n{uses(length)}"


def in_loop(body: Body) -> Body:
    return lambda length: (
        f"for (int round = 0; round < n; ++round) {{\n{body(length)}\n}}"
    )


KINDS: dict[str, Body] = {
    **{name: sequence(statement) for name, statement in STATEMENTS.items()},
    "mixture": sequence(mixed),
    "nests": nest(lambda k: f"x > {k}"),
    "uniform_nests": nest(lambda k: f"counts[{k}] > n"),
    "cases": switch("h"),
    "uniform_cases": switch("n"),
    "live_values": live_values("out[i] = x;"),
    "live_at_barriers": live_values("__syncthreads();"),
    "long_loop": in_loop(sequence(STATEMENTS["branches"])),
}


def source(kinds: list[str], length: int) -> str:
    return PRELUDE + "".join(
        KERNEL.format(name=kind, body=KINDS[kind](length)) for kind in kinds
    )
