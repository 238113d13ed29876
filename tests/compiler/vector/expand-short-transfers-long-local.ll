; A long fill of a local becomes a loop, so that the local can be interleaved.
; RUN: heddle-kernelc opt --passes=expand-short-transfers --isa=avx2 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not='call{{.*}}memset'
target triple = "nvptx64-nvidia-cuda"

; CHECK: phi i64
; CHECK: store i32 0, ptr
; CHECK: icmp eq i64 %{{.*}}, 100
define ptx_kernel void @kernel() {
  %local = alloca [100 x i32]
  call void @llvm.memset.p0.i64(ptr align 4 %local, i8 0, i64 400, i1 false)
  ret void
}
