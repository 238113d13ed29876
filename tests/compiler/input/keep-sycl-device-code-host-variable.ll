; A kernel that uses a variable of the host's is refused.
; RUN: not heddle-kernelc opt --passes=keep-sycl-device-code --isa=avx2 "%s" 2>&1 | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

@counter = global i32 0

; CHECK: error: a kernel cannot use the host's variable counter
define ptx_kernel void @kernel() {
  store i32 1, ptr @counter
  ret void
}
