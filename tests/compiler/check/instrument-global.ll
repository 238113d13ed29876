; The checker hears of an access to global memory, with the object that its address comes from, before it happens.
; RUN: heddle-kernelc opt --passes=instrument --check=full --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[OBJECT:%.*]] = getelementptr i8, ptr %out,
; CHECK: [[ADDRESS:%.*]] = getelementptr i8, ptr %at,
; CHECK: call void @heddle_check_thread({{.*}} [[OBJECT]], ptr [[ADDRESS]], i64 1)
; CHECK-NEXT: store i32 1, ptr [[ADDRESS]]
define ptx_kernel void @kernel(ptr %out, i64 %index) {
  %at = getelementptr i32, ptr %out, i64 %index
  store i32 1, ptr %at
  ret void
}
