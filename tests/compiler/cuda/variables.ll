; Each variable is one entry of the table, however it is used, and a __constant__ one is read as read-only data.
; RUN: heddle-kernelc compile --sm=90 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@pair = internal addrspace(1) externally_initialized global { i32, i32 } zeroinitializer
@weight = addrspace(4) externally_initialized constant i32 7

; CHECK: .visible .const .align 8 .b8 heddle_variable_table[16];
; CHECK: ld.global.nc.b32
; CHECK: st.global.b32 [[[PAIR:%rd[0-9]+]]],
; CHECK: st.volatile.global.b32 [[[PAIR]]+4], 2;
define ptx_kernel void @both() {
  %weight = load i32, ptr addrspacecast (ptr addrspace(4) @weight to ptr)
  %pair = addrspacecast ptr addrspace(1) @pair to ptr
  store i32 %weight, ptr %pair
  %second = getelementptr i32, ptr %pair, i64 1
  store volatile i32 2, ptr %second
  ret void
}
