; Neighbouring elements are one load, and elements at indices from memory are a gather.
; RUN: heddle-kernelc opt --passes=linearize --block=64 --isa=avx512 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: call <16 x i32> @llvm.masked.load
; CHECK: call <16 x float> @llvm.{{.*}}gather
define ptx_kernel void @kernel(ptr %indices, ptr %values) "heddle-layout"="16,16,0,0" {
  %id = call i32 @__heddle_thread_id_x()
  %wide_id = sext i32 %id to i64
  %own = getelementptr i32, ptr %indices, i64 %wide_id
  %index = load i32, ptr %own
  %wide_index = sext i32 %index to i64
  %address = getelementptr float, ptr %values, i64 %wide_index
  %value = load float, ptr %address
  store float %value, ptr %own
  ret void
}

declare i32 @__heddle_thread_id_x()
