; With -g -O0, the user's function gets locals that stand for its thread's position.
; RUN: heddle-kernelc opt --passes=describe-for-debugger --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: call i32 @__heddle_thread_id_x()
; CHECK: "heddle-debuggable"
; CHECK-DAG: !DILocalVariable(name: "threadIdx"
; CHECK-DAG: !DILocalVariable(name: "gridDim"
define ptx_kernel void @kernel() !dbg !3 {
  ret void, !dbg !4
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: FullDebug, isOptimized: false)
!1 = !DIFile(filename: "kernel.hip", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "kernel", file: !1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 2, scope: !3)
!5 = !DISubroutineType(types: !{null})
