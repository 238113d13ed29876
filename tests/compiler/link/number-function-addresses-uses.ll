; A function's address becomes one number, in variables and in code, and a direct call stays.
; RUN: heddle-kernelc opt --passes=number-function-addresses --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: @table = global ptr inttoptr (i64 [[NUMBER:[0-9]+]] to ptr)
@table = global ptr @taken

; CHECK: define void @taken() [[TAKEN:#[0-9]+]]
define void @taken() {
  ret void
}

; CHECK: define void @only_called() {
define void @only_called() {
  ret void
}

; CHECK: store ptr inttoptr (i64 [[NUMBER]] to ptr), ptr %out
; CHECK-NEXT: call void @taken()
; CHECK: attributes [[TAKEN]] = { "heddle-address"="[[NUMBER]]" }
define ptx_kernel void @kernel(ptr %out) {
  store ptr @taken, ptr %out
  call void @taken()
  call void @only_called()
  ret void
}
