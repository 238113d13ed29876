; Each use of an always-inline wrapper gets a shared variable of its own, with the size and alignment that it asks for.
; RUN: heddle-kernelc opt --passes=declare-local-memory --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-COUNT-2: = internal addrspace(3) global [24 x i8] undef, align 8
define internal ptr @wrapper() alwaysinline {
  %memory = call ptr @__heddle_declare_local_memory(i64 24, i64 8)
  ret ptr %memory
}

; CHECK-LABEL: @kernel(
; CHECK-NEXT: store i32 1, ptr addrspacecast (ptr addrspace(3) [[FIRST:@local_memory[.0-9]*]] to ptr)
; CHECK-NOT: [[FIRST]] to
; CHECK: store i32 2, ptr addrspacecast (ptr addrspace(3) @local_memory
; CHECK-NOT: [[FIRST]] to
define ptx_kernel void @kernel() {
  %first = call ptr @wrapper()
  %second = call ptr @wrapper()
  store i32 1, ptr %first
  store i32 2, ptr %second
  ret void
}

declare ptr @__heddle_declare_local_memory(i64, i64)
