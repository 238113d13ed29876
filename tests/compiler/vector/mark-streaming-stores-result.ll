; A result that is written once and never read may go round the caches, and one that is also read may not.
; RUN: heddle-kernelc opt --passes=mark-streaming-stores --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: store i32 %old, ptr %{{.*}}, align 4, !nontemporal
; CHECK: store i32 0, ptr %{{.*}}, align 4{{$}}
define ptx_kernel void @kernel(ptr %written, ptr %updated) {
  %old = load i32, ptr %updated
  store i32 %old, ptr %written
  store i32 0, ptr %updated
  ret void
}
