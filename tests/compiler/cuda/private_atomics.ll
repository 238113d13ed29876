; Atomics on a thread's own array become plain accesses, since PTX has none for local memory.
; RUN: heddle-kernelc compile --sm=90 %s | FileCheck %s --implicit-check-not=atom.
target triple = "nvptx64-nvidia-cuda"

; CHECK: st.local
define ptx_kernel void @tally(ptr %out, i64 %index) {
  %bins = alloca [4 x i32]
  store [4 x i32] zeroinitializer, ptr %bins
  %bin = getelementptr i32, ptr %bins, i64 %index
  %old = atomicrmw add ptr %bin, i32 1 monotonic
  %outcome = cmpxchg ptr %bin, i32 1, i32 2 monotonic monotonic
  %first = load i32, ptr %bins
  store i32 %first, ptr %out
  ret void
}
