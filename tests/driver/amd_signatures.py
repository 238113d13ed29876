"""Checks that the device library defines AMD's builtins with the types that the clang plug-in declares.

With clang's list of builtins, it prints a source that names them all. With that source's IR and the library's, it
compares the two.
"""

import re
import sys
from pathlib import Path

OVERLOADED = ("_update_dpp", "_mov_dpp", "_mov_dpp8", "_fence")


def signatures(path, keyword):
    """Maps the name of each builtin in an IR file to the types of its result and parameters."""
    found = {}
    for result, name, parameters in re.findall(
        rf"^{keyword} (.*)@(__builtin_amdgcn_\w+)(.*)",
        Path(path).read_text(),
        re.MULTILINE,
    ):
        plain = re.sub(r"range\([^)]*\)", "", result + parameters)
        found[name] = re.findall(
            r"<\d+ x \w+>|\b(?:i\d+|half|bfloat|float|double|ptr|void)\b", plain
        )
    return found


if len(sys.argv) == 2:
    names = re.findall(
        r"^\w*BUILTIN\((__builtin_amdgcn_\w+)",
        Path(sys.argv[1]).read_text(),
        re.MULTILINE,
    )
    uses = "".join(
        f"  *out++ = (void*)&{name};\n"
        for name in names
        if not name.endswith(OVERLOADED)
    )
    print(f"__device__ void name_all(void** out) {{\n{uses}}}")
else:
    declared, defined = (
        signatures(sys.argv[1], "declare"),
        signatures(sys.argv[2], "define"),
    )
    shared = declared.keys() & defined.keys()
    wrong = {
        name: (declared[name], defined[name])
        for name in shared
        if declared[name] != defined[name]
    }
    assert len(shared) > 400 and not wrong, (len(shared), wrong)
