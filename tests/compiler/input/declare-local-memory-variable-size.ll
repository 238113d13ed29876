; A size that is not a constant is refused.
; RUN: not heddle-kernelc opt --passes=declare-local-memory --isa=avx2 "%s" 2>&1 | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: error: the size and alignment of work-group memory must be constants
define ptx_kernel void @kernel(i64 %bytes) {
  %memory = call ptr @__heddle_declare_local_memory(i64 %bytes, i64 8)
  ret void
}

declare ptr @__heddle_declare_local_memory(i64, i64)
