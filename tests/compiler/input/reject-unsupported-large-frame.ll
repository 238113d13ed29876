; Local variables that every thread of a block could not hold at once are refused.
; RUN: not heddle-kernelc opt --passes=reject-unsupported --isa=avx2 "%s" 2>&1 | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: error: the local variables of kernel take more than 16 MiB
define ptx_kernel void @kernel() {
  %first = alloca [10000000 x i8]
  %second = alloca [10000000 x i8]
  ret void
}
