; The back end finds the entry by an alias, and the function keeps the kernel's name for profilers.
; RUN: heddle-kernelc opt --passes=export-entry --scalar --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: @heddle_{{[a-z_]+}} = weak_odr alias void (ptr), ptr @kernel
; CHECK: define internal void @kernel(ptr
define ptx_kernel void @kernel() {
  ret void
}
