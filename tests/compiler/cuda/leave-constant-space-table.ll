; Constants and the pointers to them move to global memory, and shared memory stays where it is.
; RUN: heddle-kernelc opt --passes=leave-constant-space --sm=90 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not='addrspace(4)'
target triple = "nvptx64-nvidia-cuda"

; CHECK-DAG: @table = internal addrspace(1) constant [2 x i32] [i32 1, i32 2]
; CHECK-DAG: @tile = internal addrspace(3) global i32
@table = internal addrspace(4) constant [2 x i32] [i32 1, i32 2]
@tile = internal addrspace(3) global i32 undef

; CHECK: getelementptr i32, ptr addrspace(1) @table
; CHECK: load i32, ptr addrspace(1) %entry
define ptx_kernel void @kernel(i64 %index) {
  %entry = getelementptr i32, ptr addrspace(4) @table, i64 %index
  %value = load i32, ptr addrspace(4) %entry
  store i32 %value, ptr addrspace(3) @tile
  ret void
}
