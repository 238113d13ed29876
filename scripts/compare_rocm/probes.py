"""Turns each public declaration of ROCm's headers into C++ that compiles only if Heddle's agree."""

import importlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

cindex = importlib.import_module("clang.cindex")
Kind = cindex.CursorKind
Cursor = Any

PUBLIC_NAMESPACES = {"cooperative_groups"}
RECORDS = {Kind.STRUCT_DECL, Kind.CLASS_DECL, Kind.UNION_DECL}
# Of these, only the name is compared.
NAMED_ONLY = {
    Kind.FUNCTION_TEMPLATE,
    Kind.CLASS_TEMPLATE,
    Kind.TYPE_ALIAS_TEMPLATE_DECL,
    Kind.VAR_DECL,
}
NUMBER = re.compile(r"[-+~()|<\s]*(\d[\w.+-]*[-+~()|<\s]*)+")

PREAMBLE = """
#define SAME(...) static_assert(__is_same(__VA_ARGS__));
#define OFFSET(type, member, bytes) static_assert(__builtin_offsetof(type, member) == bytes);
"""


@dataclass(frozen=True)
class Probe:
    name: str  # Such as "function hipMalloc(void **, size_t)". The table of known differences matches this.
    code: str


def is_unnamed(spelling: str) -> bool:
    return not spelling or "(unnamed" in spelling or "(anonymous" in spelling


def macro_probes(macro: Cursor) -> Iterator[Probe]:
    name = macro.spelling
    value = "".join(token.spelling for token in macro.get_tokens()).removeprefix(name)
    check = (
        f"static_assert(({name}) == ({value}));\n" if NUMBER.fullmatch(value) else ""
    )
    yield Probe(
        f"macro {name}", f"#ifdef {name}\n{check}#else\n#error not defined\n#endif"
    )


def field_probes(
    owner: str, record: Any, path: str = "", start: int = 0
) -> Iterator[Probe]:
    for field in record.get_fields():
        offset = start + field.get_field_offsetof() // 8
        member = "" if is_unnamed(field.spelling) else path + field.spelling
        is_nested = (
            is_unnamed(field.type.spelling)
            or "::" in field.type.get_canonical().spelling
        )
        if is_nested and field.type.get_canonical().kind == cindex.TypeKind.RECORD:
            yield from field_probes(
                owner,
                field.type.get_canonical(),
                member + "." if member else path,
                offset,
            )
        elif member and field.access_specifier == cindex.AccessSpecifier.PUBLIC:
            same = (
                ""
                if is_unnamed(field.type.spelling)
                else f"SAME(decltype({owner}::{member}), {field.type.spelling})"
            )
            place = (
                "" if field.is_bitfield() else f"OFFSET({owner}, {member}, {offset})"
            )
            yield Probe(f"field {owner}::{member}", place + same)


def call_probes(function: Cursor, scope: str, owner: str = "") -> Iterator[Probe]:
    """Calls the function on each side where ROCm has it, and compares the type of the result."""
    types = [
        (each.type.get_canonical() if owner else each.type).spelling
        for each in function.get_arguments()
    ]
    parameters = [f"__typeof__({type}) a{index}" for index, type in enumerate(types)]
    arguments = [
        f"static_cast<decltype(a{index})&&>(a{index})" for index in range(len(types))
    ]
    name = function.spelling
    if function.kind == Kind.CONSTRUCTOR:
        call = f"{owner}({', '.join(arguments)})"
    elif owner:
        parameters.append(
            f"{'const ' if function.is_const_method() else ''}{owner}& object"
        )
        call = f"object.{name}({', '.join(arguments)})"
        if function.kind == Kind.CONVERSION_FUNCTION:
            call = f"static_cast<{function.result_type.spelling}>(object)"
    else:
        call = f"{name}({', '.join(arguments)})"
    body = f"(void){call};"
    if function.kind != Kind.CONSTRUCTOR:
        body += f" SAME(__remove_cvref(decltype({call})), __remove_cvref({function.result_type.spelling}))"
    if function.mangled_name == name and name.startswith("hip"):
        body += f" (void)static_cast<__typeof__({function.type.spelling})*>(&{name});"

    marks = {child.kind for child in function.get_children()}
    on_device = Kind.CUDADEVICE_ATTR in marks
    sides = ["device"] * on_device + ["host"] * (
        Kind.CUDAHOST_ATTR in marks or not on_device
    )
    using = f"using namespace {scope[:-2]}; " if scope else ""
    code = " ".join(
        f"__attribute__(({side})) void on_{side}({', '.join(parameters)}) {{ {body} }}"
        for side in sides
    )
    yield Probe(
        f"function {owner + '::' if owner else scope}{name}({', '.join(types)})",
        using + code,
    )


def record_probes(record: Cursor, scope: str) -> Iterator[Probe]:
    name = record.type.spelling.removeprefix("struct ").removeprefix("union ")
    if is_unnamed(name) or "<" in name or not record.is_definition():
        return
    size, alignment = record.type.get_size(), record.type.get_align()
    yield Probe(
        f"layout {name}",
        f"static_assert(sizeof({name}) == {size} && alignof({name}) == {alignment});",
    )
    yield from field_probes(name, record.type)
    for member in record.get_children():
        is_call = member.kind in (
            Kind.CXX_METHOD,
            Kind.CONSTRUCTOR,
            Kind.CONVERSION_FUNCTION,
        )
        if (
            is_call
            and member.access_specifier == cindex.AccessSpecifier.PUBLIC
            and not member.is_deleted_method()
        ):
            yield from call_probes(member, scope, name)


def declaration_probes(cursor: Cursor, scope: str = "") -> Iterator[Probe]:
    name = scope + cursor.spelling
    if cursor.kind == Kind.MACRO_DEFINITION:
        yield from macro_probes(cursor)
    elif cursor.kind == Kind.LINKAGE_SPEC or (
        cursor.kind == Kind.NAMESPACE and name in PUBLIC_NAMESPACES
    ):
        for child in cursor.get_children():
            yield from declaration_probes(
                child, name + "::" if cursor.kind == Kind.NAMESPACE else scope
            )
    elif cursor.kind == Kind.ENUM_DECL:
        inner = name + "::" if cursor.is_scoped_enum() else scope
        for item in cursor.get_children():
            if item.kind == Kind.ENUM_CONSTANT_DECL:
                yield Probe(
                    f"value {item.spelling}",
                    f"static_assert(long({inner}{item.spelling}) == {item.enum_value});",
                )
    elif cursor.kind in RECORDS:
        yield from record_probes(cursor, scope)
    elif cursor.kind in (Kind.TYPEDEF_DECL, Kind.TYPE_ALIAS_DECL):
        other = cursor.underlying_typedef_type.spelling
        is_own = is_unnamed(other) or other.split()[-1] == name
        yield Probe(
            f"type {name}",
            f"using ::{name};" + ("" if is_own else f" SAME({name}, {other})"),
        )
    elif cursor.kind == Kind.FUNCTION_DECL and cursor.get_num_template_arguments() <= 0:
        yield from call_probes(cursor, scope)
    elif cursor.kind in NAMED_ONLY and cursor.semantic_parent.kind not in (
        *RECORDS,
        Kind.CLASS_TEMPLATE,
    ):
        yield Probe(f"name {name}", f"using ::{name};")


def read_probes(rocm: Path, source: str, llvm: Path) -> list[Probe]:
    """The probes for all that `source`, a list of #include lines, gets from the tree's include/hip."""
    cindex.Config.set_library_file(str(llvm / "lib/libclang.so"))
    resources = next((llvm / "lib/clang").iterdir())
    flags = [
        "-xhip",
        "-std=c++17",
        "--offload-arch=gfx942",
        "--offload-device-only",
        "-nogpulib",
        "-nogpuinc",
        "-w",
    ]
    flags += [
        f"-resource-dir={resources}",
        f"-I{resources}/include/cuda_wrappers",
        f"-I{rocm}/include",
    ]
    flags += [
        "-include",
        "__clang_hip_runtime_wrapper.h",
        "-ferror-limit=0",
        "-D__AMDGCN_WAVEFRONT_SIZE=64",
    ]
    options = (
        cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
        | cindex.TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
    )
    unit = cindex.Index.create().parse("all.hip", flags, [("all.hip", source)], options)
    for diagnostic in unit.diagnostics:
        print(f"warning: in ROCm's headers: {diagnostic}")

    probes: dict[str, Probe] = {}
    for cursor in unit.cursor.get_children():
        file = cursor.location.file
        if file and (
            file.name.startswith(f"{rocm}/include") or "__clang_hip_" in file.name
        ):
            probes.update({probe.name: probe for probe in declaration_probes(cursor)})
    return list(probes.values())
