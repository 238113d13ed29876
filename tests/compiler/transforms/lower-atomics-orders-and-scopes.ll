; Each primitive becomes LLVM's instruction, with its order and its scope.
; RUN: heddle-kernelc opt --passes=lower-atomics --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @kernel(
; CHECK-NEXT: load atomic i32, ptr %at syncscope("block") acquire
; CHECK-NEXT: store atomic i32 5, ptr %at syncscope("device") release
; CHECK-NEXT: atomicrmw add ptr %at, i32 1 monotonic
; CHECK-NEXT: atomicrmw fadd ptr %at, float 1.0{{.*}} syncscope("device") seq_cst
; CHECK-NEXT: cmpxchg ptr %at, i32 0, i32 1 syncscope("device") acq_rel acquire
define ptx_kernel void @kernel(ptr %at) {
  %loaded = call i32 @__heddle_atomic_u32(i32 0, ptr %at, i32 0, i32 2, i32 2)
  %stored = call i32 @__heddle_atomic_u32(i32 1, ptr %at, i32 5, i32 3, i32 3)
  %added = call i32 @__heddle_atomic_u32(i32 3, ptr %at, i32 1, i32 0, i32 4)
  %real = call float @__heddle_atomic_f32(i32 3, ptr %at, float 1.0, i32 5, i32 3)
  %swapped = call i32 @__heddle_compare_swap_u32(ptr %at, i32 0, i32 1, i32 4, i32 3)
  ret void
}

declare i32 @__heddle_atomic_u32(i32, ptr, i32, i32, i32)
declare float @__heddle_atomic_f32(i32, ptr, float, i32, i32)
declare i32 @__heddle_compare_swap_u32(ptr, i32, i32, i32, i32)
