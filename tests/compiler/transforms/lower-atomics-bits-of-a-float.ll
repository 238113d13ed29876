; A bitwise update of a float is refused.
; RUN: not heddle-kernelc opt --passes=lower-atomics --isa=avx2 "%s" 2>&1 | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: error: this atomic operation needs an integer
define ptx_kernel void @kernel(ptr %at) {
  %old = call float @__heddle_atomic_f32(i32 9, ptr %at, float 1.0, i32 0, i32 3)
  ret void
}

declare float @__heddle_atomic_f32(i32, ptr, float, i32, i32)
