"""Prints LLVM IR with a kernel for each operation in the table below, on each type that it takes."""

import re

REALS = ["half", "bfloat", "float", "double", "<2 x half>", "<3 x float>"]
SCALAR_REALS = ["half", "bfloat", "float", "double", "fp128"]
INTEGERS = ["i7", "i16", "i64", "i65", "i128", "<3 x i8>"]
WORDS = ["i8", "i16", "i32", "i64"]
VECTORS = ["<4 x float>", "<4 x i16>"]
ONCE = [""]

# Each row has types for T, words for NAME, the result's type, and the instruction. A ? stands for an operand of the
# type before it, which differs from thread to thread.
TABLE = [
    (REALS + ["fp128"], "fadd fsub fmul fdiv frem", "T", "NAME T ?, %0"),
    (
        REALS + ["fp128"],
        "fabs sqrt floor ceil trunc rint nearbyint round roundeven canonicalize arithmetic.fence",
        "T",
        "call T @llvm.NAME(T ?)",
    ),
    (
        ["half", "<2 x double>", "fp128"],
        "acos asin atan cos cosh exp exp10 exp2 log log10 log2 sin sinh tan tanh",
        "T",
        "call T @llvm.NAME(T ?)",
    ),
    (
        REALS + ["fp128"],
        "copysign minnum maxnum minimum maximum minimumnum maximumnum pow atan2",
        "T",
        "call T @llvm.NAME(T ?, T ?)",
    ),
    (REALS + ["fp128"], "fma fmuladd", "T", "call T @llvm.NAME(T ?, T ?, T ?)"),
    (
        SCALAR_REALS + ["<3 x float>"],
        "modf sincos sincospi",
        "{T, T}",
        "call {T, T} @llvm.NAME(T ?)",
    ),
    (SCALAR_REALS, "frexp", "{T, i32}", "call {T, i32} @llvm.NAME(T ?)"),
    (SCALAR_REALS, "ldexp powi", "T", "call T @llvm.NAME(T ?, i32 ?)"),
    (["float"], "i8 i64", "T", "call T @llvm.ldexp(T ?, NAME ?)"),
    (
        SCALAR_REALS,
        "lrint llrint lround llround fptosi.sat fptoui.sat",
        "i64",
        "call i64 @llvm.NAME(T ?)",
    ),
    (SCALAR_REALS, "is.fpclass", "i1", "call i1 @llvm.NAME(T ?, i32 144)"),
    (SCALAR_REALS, "olt uno", "i1", "fcmp NAME T ?, %0"),
    (SCALAR_REALS, "i8 i64 i100 i128", "T", "sitofp NAME ? to T"),
    (SCALAR_REALS, "i8 i64 i100 i128", "NAME", "fptoui T ? to NAME"),
    (["double", "fp128"], "half bfloat float", "NAME", "fptrunc T ? to NAME"),
    (["double", "fp128"], "half bfloat float", "T", "fpext NAME ? to T"),
    (
        ["float", "fp128"],
        "fadd frem pow",
        "T",
        'call T @llvm.experimental.constrained.NAME(T ?, T ?, metadata !"round.dynamic", metadata !"fpexcept.strict")',
    ),
    (INTEGERS, "mul sdiv udiv srem urem shl ashr", "T", "NAME T ?, %0"),
    (INTEGERS, "bitreverse ctpop", "T", "call T @llvm.NAME(T ?)"),
    (["i16", "i48", "i128"], "bswap", "T", "call T @llvm.NAME(T ?)"),
    (INTEGERS, "abs ctlz cttz", "T", "call T @llvm.NAME(T ?, i1 false)"),
    (
        INTEGERS,
        "smax smin umax umin sadd.sat ssub.sat uadd.sat usub.sat sshl.sat ushl.sat scmp ucmp",
        "T",
        "call T @llvm.NAME(T ?, T ?)",
    ),
    (WORDS, "clmul", "T", "call T @llvm.NAME(T ?, T ?)"),
    (INTEGERS, "fshl fshr", "T", "call T @llvm.NAME(T ?, T ?, T ?)"),
    (
        INTEGERS[:-1],
        "sadd ssub smul uadd usub umul",
        "{T, i1}",
        "call {T, i1} @llvm.NAME.with.overflow(T ?, T ?)",
    ),
    # Clang needs 129 bits to mix signed and unsigned __int128.
    (
        ["i129"],
        "sadd ssub smul",
        "i1",
        (
            "%a = sext i128 ? to T; %b = zext i128 ? to T; %c = call {T, i1} @llvm.NAME.with.overflow(T %a, T %b); "
            "extractvalue {T, i1} %c, 1"
        ),
    ),
    (
        WORDS,
        "xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap",
        "T",
        "atomicrmw NAME ptr ?, T ? seq_cst, align 1",
    ),
    (
        SCALAR_REALS[:-1],
        "xchg fadd fsub fmax fmin fmaximum fminimum",
        "T",
        "atomicrmw NAME ptr ?, T ? seq_cst",
    ),
    (
        WORDS + ["ptr"],
        "cmpxchg",
        "{T, i1}",
        "NAME ptr ?, T ?, T ? seq_cst seq_cst, align 1",
    ),
    (
        WORDS + ["ptr", "half", "double"],
        "load",
        "T",
        "NAME atomic T, ptr ? acquire, align 1",
    ),
    (
        WORDS + ["ptr", "half", "double"],
        "store",
        "",
        "NAME atomic T ?, ptr ? release, align 1",
    ),
    (
        VECTORS,
        "masked.load masked.expandload",
        "T",
        "call T @llvm.NAME(ptr ?, <4 x i1> ?, T ?)",
    ),
    (
        VECTORS,
        "masked.store masked.compressstore",
        "",
        "call void @llvm.NAME(T ?, ptr ?, <4 x i1> ?)",
    ),
    (VECTORS, "masked.gather", "T", "call T @llvm.NAME(<4 x ptr> ?, <4 x i1> ?, T ?)"),
    (
        VECTORS,
        "masked.scatter",
        "",
        "call void @llvm.NAME(T ?, <4 x ptr> ?, <4 x i1> ?)",
    ),
    (
        VECTORS,
        "experimental.vector.compress",
        "T",
        "call T @llvm.NAME(T ?, <4 x i1> ?, T ?)",
    ),
    (VECTORS, "matrix.transpose", "T", "call T @llvm.NAME(T ?, i32 2, i32 2)"),
    (
        VECTORS,
        "matrix.multiply",
        "T",
        "call T @llvm.NAME(T ?, T ?, i32 2, i32 2, i32 2)",
    ),
    (
        ["i1", "i8", "i64"],
        "add mul and or xor smax smin umax umin",
        "T",
        "call T @llvm.vector.reduce.NAME(<5 x T> ?)",
    ),
    (
        SCALAR_REALS[:-1],
        "fmax fmin fmaximum fminimum",
        "T",
        "call T @llvm.vector.reduce.NAME(<5 x T> ?)",
    ),
    (
        SCALAR_REALS[:-1],
        "fadd fmul",
        "T",
        "call T @llvm.vector.reduce.NAME(T ?, <5 x T> ?)",
    ),
    (
        ONCE,
        "memcpy memmove memcpy.inline",
        "",
        "call void @llvm.NAME(ptr ?, ptr ?, i64 ?, i1 false)",
    ),
    (
        ONCE,
        "memset memset.inline",
        "",
        "call void @llvm.NAME(ptr ?, i8 ?, i64 ?, i1 false)",
    ),
    (ONCE, "16 4096", "ptr", "alloca i8, i64 ?, align NAME"),
    (ONCE, "ptrmask", "ptr", "call ptr @llvm.NAME(ptr ?, i64 ?)"),
    (ONCE, "prefetch", "", "call void @llvm.NAME(ptr ?, i32 0, i32 3, i32 1)"),
    (ONCE, "va_copy clear_cache", "", "call void @llvm.NAME(ptr ?, ptr ?)"),
    (ONCE, "readcyclecounter readsteadycounter", "i64", "call i64 @llvm.NAME()"),
    (ONCE, "returnaddress frameaddress", "ptr", "call ptr @llvm.NAME(i32 1)"),
    (
        ONCE,
        "stacksave stackaddress addressofreturnaddress",
        "ptr",
        "call ptr @llvm.NAME()",
    ),
    (ONCE, "launder strip", "ptr", "call ptr @llvm.NAME.invariant.group(ptr ?)"),
    (ONCE, "get.rounding", "i32", "call i32 @llvm.NAME()"),
    (ONCE, "is.constant", "i1", "call i1 @llvm.NAME(i32 ?)"),
    (
        ONCE,
        "objectsize",
        "i64",
        "call i64 @llvm.NAME(ptr ?, i1 false, i1 true, i1 false)",
    ),
    (ONCE, "allow.runtime.check", "i1", 'call i1 @llvm.NAME(metadata !"bounds")'),
    (ONCE, "trap debugtrap sideeffect donothing", "", "call void @llvm.NAME()"),
]


def kernel(name, result, instruction):
    """%0 is one more operand, of the type of the first. Semicolons part the steps before the last instruction."""
    lines = ["%thread = call i32 @__heddle_thread_id_x()"]
    types = []

    def load(type):
        index = len(types)
        types.append(type)
        lines.append(
            f"%at{index} = getelementptr [256 x [32 x i8]], ptr %in, i32 {index}, i32 %thread"
        )
        lines.append(f"%x{index} = load {type}, ptr %at{index}")
        return f"%x{index}"

    instruction = re.sub(
        r"(<[^>]*>|\w+) \?", lambda match: f"{match[1]} {load(match[1])}", instruction
    )
    if "%0" in instruction:
        instruction = instruction.replace("%0", load(types[0]))
    *steps, instruction = instruction.split("; ")
    lines += steps
    if result:
        lines += [
            f"%result = {instruction}",
            f"%to = getelementptr {result}, ptr %out, i32 %thread",
            f"store {result} %result, ptr %to",
        ]
    else:
        lines.append(instruction)
    body = "".join(f"  {line}\n" for line in lines)
    return f"define ptx_kernel void @{name}(ptr %in, ptr %out) {{\n{body}  ret void\n}}"


print('target triple = "nvptx64-nvidia-cuda"\ndeclare i32 @__heddle_thread_id_x()')
for row, (types, names, result, instruction) in enumerate(TABLE):
    for type in types:
        for name in names.split():

            def fill(text, type=type, name=name):
                return re.sub(r"\bT\b", type, text).replace("NAME", name)

            print(
                kernel(
                    re.sub(r"\W+", "_", f"row{row} {name} {type}"),
                    fill(result),
                    fill(instruction),
                )
            )
print(kernel("the_last", "i32", "add i32 ?, %0"))
