; Shared memory within the limit stays static, and dynamic memory is aligned for any type.
; RUN: heddle-kernelc opt --passes=place-shared-memory --sm=90 "%s" | FileCheck "%s" \
; RUN:   --implicit-check-not=@heddle_shared
target triple = "nvptx64-nvidia-cuda"

; CHECK: @tile = internal addrspace(3) global [1024 x i8]
; CHECK: @dynamic = external addrspace(3) global [0 x i8], align 16
@tile = internal addrspace(3) global [1024 x i8] undef
@dynamic = external addrspace(3) global [0 x i8], align 1

define ptx_kernel void @kernel() {
  ret void
}
