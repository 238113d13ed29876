; A lane loop is inlined and erased, and any other function stays.
; RUN: heddle-kernelc opt --passes=inline-lane-loops --isa=avx2 "%s" | FileCheck "%s" --implicit-check-not=@loop
target triple = "nvptx64-nvidia-cuda"

define internal void @loop(ptr %out) "heddle-lane-loop" {
  store i32 1, ptr %out
  ret void
}

define internal void @other() {
  ret void
}

; CHECK-LABEL: @kernel(
; CHECK-NEXT: store i32 1, ptr %out
; CHECK-NEXT: call void @other()
define ptx_kernel void @kernel(ptr %out) {
  call void @loop(ptr %out)
  call void @other()
  ret void
}
