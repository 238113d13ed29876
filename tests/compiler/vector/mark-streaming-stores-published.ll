; Streaming stores are weakly ordered, so a kernel with a fence has none, even if the source asks.
; RUN: heddle-kernelc opt --passes=mark-streaming-stores --isa=avx2 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not=nontemporal
target triple = "nvptx64-nvidia-cuda"

; CHECK: store i32 1, ptr
define ptx_kernel void @kernel(ptr %out) {
  store i32 1, ptr %out, !nontemporal !{i32 1}
  fence release
  ret void
}
