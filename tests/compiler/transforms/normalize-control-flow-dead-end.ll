; A failed assert rejoins the path that survives, so that what follows does not look divergent.
; RUN: heddle-kernelc opt --passes=normalize-control-flow --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: failed:
; CHECK-NEXT: call void @llvm.trap()
; CHECK-NEXT: br label %passed.survived
define ptx_kernel void @kernel(i1 %holds, ptr %out) {
  br i1 %holds, label %passed, label %failed
failed:
  call void @llvm.trap()
  unreachable
passed:
  store i32 1, ptr %out
  ret void
}
