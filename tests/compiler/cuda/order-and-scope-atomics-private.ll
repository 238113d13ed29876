; An update of a thread's own memory is a plain load and store.
; RUN: heddle-kernelc opt --passes=order-and-scope-atomics --sm=90 "%s" | FileCheck "%s" --implicit-check-not=atomicrmw
target triple = "nvptx64-nvidia-cuda"

; CHECK: load i32, ptr %local
; CHECK: store i32 %{{.*}}, ptr %local
define ptx_kernel void @kernel() {
  %local = alloca i32
  %old = atomicrmw add ptr %local, i32 1 seq_cst
  ret void
}
