; A kernel that reads an offset gets four more parameters, and passes them to its callees through shared memory.
; RUN: heddle-kernelc opt --passes=lower-global-offsets --sm=90 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @helper(
; CHECK-NEXT: load i64, ptr addrspace(3) @global_offset
define internal i64 @helper() {
  %offset = call i64 @__heddle_global_offset_y()
  ret i64 %offset
}

; CHECK: @kernel(ptr [[OUT:%0]], i64 %1, i64 [[Y:%2]], i64 %3, i64 %4)
; CHECK-NEXT: store i64 [[Y]], ptr addrspace(3) @global_offset
; CHECK-NEXT: store i64 [[Y]], ptr [[OUT]]
define ptx_kernel void @kernel(ptr %out) {
  %offset = call i64 @__heddle_global_offset_y()
  store i64 %offset, ptr %out
  %again = call i64 @helper()
  ret void
}

declare i64 @__heddle_global_offset_y()
