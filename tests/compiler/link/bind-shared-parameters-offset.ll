; A chosen parameter is an offset into dynamic shared memory, and the others stay addresses.
; RUN: heddle-kernelc opt --passes=bind-shared-parameters --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[OFFSET:%.*]] = ptrtoint ptr %local to i64
; CHECK: [[ADDRESS:%.*]] = getelementptr i8, ptr {{.*}}@heddle_dynamic_shared to ptr), i64 [[OFFSET]]
; CHECK: store i32 1, ptr %global
; CHECK: store i32 2, ptr [[ADDRESS]]
define ptx_kernel void @kernel(ptr %global, ptr %local) "heddle-shared-parameters"="1" {
  store i32 1, ptr %global
  store i32 2, ptr %local
  ret void
}
