; A written __restrict__ pointer is read again after a barrier. One that is only read uses the read-only cache.
; RUN: heddle-kernelc compile --sm=90 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: ld.global.nc.b32
; CHECK: st.global.b32
; CHECK: bar.sync
; CHECK: ld.global.b32
; CHECK: bar.sync
; CHECK: ld.global.b32
define ptx_kernel void @exchange(ptr noalias %data, ptr noalias %in, ptr %other, ptr %out) {
  %value = load i32, ptr %in
  store i32 %value, ptr %data
  call void @__heddle_barrier()
  %first = load i32, ptr %data
  %second = call i32 @inlined(ptr %other, i32 %first)
  store i32 %second, ptr %out
  ret void
}

define internal i32 @inlined(ptr noalias %data, i32 %value) convergent {
  store i32 %value, ptr %data
  call void @__heddle_barrier()
  %seen = load i32, ptr %data
  ret i32 %seen
}

declare void @__heddle_barrier() convergent
