; Static shared memory beyond the driver's limit becomes the start of the dynamic memory.
; RUN: heddle-kernelc opt --passes=place-shared-memory --sm=90 "%s" | FileCheck "%s" --implicit-check-not=@tile
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [60000 x i8] undef
@dynamic = external addrspace(3) global [0 x i8]

; CHECK: store i8 1, ptr addrspace(3) @heddle_shared
; CHECK: store i8 2, ptr addrspace(3) getelementptr (i8, ptr addrspace(3) @heddle_shared, i64 60000)
define ptx_kernel void @kernel() {
  store i8 1, ptr addrspace(3) @tile
  store i8 2, ptr addrspace(3) @dynamic
  ret void
}
