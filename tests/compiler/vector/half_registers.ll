; AVX-512 keeps its masks and scatters when a kernel uses only half of each register.
; RUN: heddle-kernelc compile --isa=avx512 --block=64 %s | FileCheck %s --implicit-check-not=zmm --implicit-check-not=maskmov
target triple = "nvptx64-nvidia-cuda"

declare i32 @__heddle_thread_id_x()

; CHECK: vpscatter{{.*}}{%k
define ptx_kernel void @mark(ptr %to, ptr %from) "prefer-vector-width"="256" {
  %thread = call i32 @__heddle_thread_id_x()
  %source = getelementptr i32, ptr %from, i32 %thread
  %index = load i32, ptr %source
  %is_valid = icmp sge i32 %index, 0
  br i1 %is_valid, label %write, label %done
write:
  %target = getelementptr i32, ptr %to, i32 %index
  store i32 %thread, ptr %target
  br label %done
done:
  ret void
}
