; Shared variables leave their address space, and all extern arrays become one.
; RUN: heddle-kernelc opt --passes=make-thread-function --isa=avx2 "%s" | FileCheck "%s" --implicit-check-not=@second
target triple = "nvptx64-nvidia-cuda"

; CHECK: @tile = global [8 x i32] undef, align 4 [[SHARED:#[0-9]+]]
; CHECK: @first = external global [0 x i32], align 16 [[SHARED]]
; CHECK: attributes [[SHARED]] = { "heddle-shared" }
@tile = internal addrspace(3) global [8 x i32] undef, align 4
@first = external addrspace(3) global [0 x i32], align 4
@second = external addrspace(3) global [0 x i32], align 16

define ptx_kernel void @kernel() {
  store i32 1, ptr addrspace(3) @tile
  store i32 1, ptr addrspace(3) @first
  store i32 1, ptr addrspace(3) @second
  ret void
}
