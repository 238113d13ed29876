; Assumptions and lifetimes go, and a hint whose result is used stays.
; RUN: heddle-kernelc opt --passes=drop-hints --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: %local = alloca i32
; CHECK-NEXT: %bytes = call i64 @llvm.objectsize
; CHECK-NEXT: store i64 %bytes
; CHECK-NEXT: ret void
define ptx_kernel void @kernel(i1 %holds, ptr %out) {
  %local = alloca i32
  call void @llvm.lifetime.start.p0(ptr %local)
  call void @llvm.assume(i1 %holds)
  %bytes = call i64 @llvm.objectsize.i64.p0(ptr %out, i1 false, i1 false, i1 false)
  store i64 %bytes, ptr %out
  call void @llvm.lifetime.end.p0(ptr %local)
  ret void
}
