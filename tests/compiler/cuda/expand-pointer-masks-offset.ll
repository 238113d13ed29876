; Masking a pointer becomes subtracting the bits that the mask clears.
; RUN: heddle-kernelc opt --passes=expand-pointer-masks --sm=90 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[BITS:%.*]] = ptrtoint ptr %pointer to i64
; CHECK: [[CLEARED:%.*]] = and i64 [[BITS]], 15
; CHECK: [[BACK:%.*]] = sub i64 0, [[CLEARED]]
; CHECK: [[ALIGNED:%.*]] = getelementptr i8, ptr %pointer, i64 [[BACK]]
; CHECK: store i8 1, ptr [[ALIGNED]]
define ptx_kernel void @kernel(ptr %pointer) {
  %aligned = call ptr @llvm.ptrmask.p0.i64(ptr %pointer, i64 -16)
  store i8 1, ptr %aligned
  ret void
}
