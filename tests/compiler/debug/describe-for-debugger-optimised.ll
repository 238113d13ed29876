; An optimised module is left alone.
; RUN: heddle-kernelc opt --passes=describe-for-debugger --isa=avx2 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not=threadIdx --implicit-check-not=heddle-debuggable
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel(
; CHECK-NEXT: ret void, !dbg
define ptx_kernel void @kernel() !dbg !3 {
  ret void, !dbg !4
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, isOptimized: true)
!1 = !DIFile(filename: "kernel.hip", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "kernel", file: !1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, scope: !3)
!5 = !DISubroutineType(types: !{null})
