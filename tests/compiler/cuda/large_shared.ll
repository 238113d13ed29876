; Static shared memory beyond the driver's limit moves to the start of the dynamic memory.
; RUN: heddle-kernelc compile --sm=90 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [15000 x i32] undef
@more = external addrspace(3) global [0 x i32]

; CHECK: .extern .shared .align 16 .b8 heddle_shared[];
; CHECK-NOT: .shared .align
; CHECK: st.volatile.shared.b32 [heddle_shared], 1;
; CHECK: st.volatile.shared.b32 [heddle_shared+60000], 2;
define ptx_kernel void @large(i64 %index) {
  store volatile i32 1, ptr addrspace(3) @tile
  store volatile i32 2, ptr addrspace(3) @more
  %slot = getelementptr i32, ptr addrspace(3) @tile, i64 %index
  store volatile i32 3, ptr addrspace(3) %slot
  ret void
}
