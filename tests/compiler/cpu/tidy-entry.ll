; Values and functions that nothing uses go.
; RUN: heddle-kernelc opt --passes=tidy-entry --isa=avx2 "%s" | FileCheck "%s" --implicit-check-not=unused

; CHECK: store i32 1
define ptx_kernel void @kernel(ptr %out) {
  %unused_value = load i32, ptr %out
  store i32 1, ptr %out
  ret void
}

declare void @unused_function()
