; Only a pointer can be given shared memory.
; RUN: not heddle-kernelc opt --passes=bind-shared-parameters --isa=avx2 "%s" 2>&1 | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: error: parameter 0 is given shared memory, but is not a pointer
define ptx_kernel void @kernel(i32 %count) "heddle-shared-parameters"="0" {
  ret void
}
