; Atomics on 16 bytes are refused only for the GPUs that have none.
; RUN: not heddle-kernelc opt --passes=reject-wide-atomics --sm=80 "%s" 2>&1 | FileCheck "%s"
; RUN: heddle-kernelc compile --sm=90 "%s" | FileCheck "%s" --check-prefix=PTX
; RUN: heddle-kernelc compile --isa=sse2 "%s" | FileCheck "%s" --check-prefix=X86
target triple = "nvptx64-nvidia-cuda"

; CHECK: error: an atomic operation on 16 bytes needs an sm_90 GPU
; PTX: cas.b128
; X86: cmpxchg16b
define ptx_kernel void @kernel(ptr %sum) {
  %old = atomicrmw add ptr %sum, i128 1 monotonic
  ret void
}
