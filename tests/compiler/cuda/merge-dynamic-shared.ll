; Two names for dynamic shared memory become one, with the greater alignment.
; RUN: heddle-kernelc opt --passes=merge-dynamic-shared --sm=90 "%s" | FileCheck "%s" --implicit-check-not=@second

; CHECK: @first = external addrspace(3) global [0 x i32], align 16
@first = external addrspace(3) global [0 x i32], align 4
@second = external addrspace(3) global [0 x i8], align 16

; CHECK: load i32, ptr addrspace(3) @first
define ptx_kernel void @kernel(ptr %out) {
  store i32 1, ptr addrspace(3) @first
  %same = load i32, ptr addrspace(3) @second
  store i32 %same, ptr %out
  ret void
}
