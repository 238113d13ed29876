; All debug information goes, and the code stays.
; RUN: heddle-kernelc opt --passes=strip-debug-information --sm=90 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not=DICompileUnit
target triple = "nvptx64-nvidia-cuda"

; CHECK: store i32 1, ptr %out, align 4{{$}}
define ptx_kernel void @kernel(ptr %out) !dbg !3 {
  store i32 1, ptr %out, !dbg !4
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, isOptimized: true)
!1 = !DIFile(filename: "kernel.hip", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "kernel", file: !1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, scope: !3)
!5 = !DISubroutineType(types: !{null})
