; A marked call is an error if the kernel can reach it, and otherwise becomes a trap.
; RUN: heddle-kernelc opt --passes=reject-refusals --isa=avx2 --warp-size=32 "%s" | FileCheck "%s"
; RUN: not heddle-kernelc opt --passes=reject-refusals --isa=avx2 --warp-size=64 "%s" 2>&1 \
; RUN:   | FileCheck "%s" --check-prefix=REACHED
target triple = "nvptx64-nvidia-cuda"

declare i32 @__heddle_warp_size()

; CHECK: wide:
; CHECK-NEXT: call void @llvm.trap()
; REACHED: error: the reason, in helper
; REACHED: the kernel kernel needs it
define void @helper(i32 %lanes) {
  %is_wide = icmp eq i32 %lanes, 64
  br i1 %is_wide, label %wide, label %done
wide:
  call void asm sideeffect "anything", ""() "heddle-refused"="the reason"
  br label %done
done:
  ret void
}

define ptx_kernel void @kernel() {
  %lanes = call i32 @__heddle_warp_size()
  call void @helper(i32 %lanes)
  ret void
}
