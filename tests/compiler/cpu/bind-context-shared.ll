; Shared variables become offsets into the block's memory. Arrays start on cache lines, and dynamic memory comes last.
; RUN: heddle-kernelc opt --passes=bind-context --scalar --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

@dynamic = external addrspace(3) global [0 x i32]
@flag = internal addrspace(3) global i8 undef
@tile = internal addrspace(3) global [20 x i32] undef

; CHECK-DAG: [[TILE:%.*]] = getelementptr inbounds i8, ptr %{{.*}}, i64 64
; CHECK-DAG: [[DYNAMIC:%.*]] = getelementptr inbounds i8, ptr %{{.*}}, i64 192
; CHECK: store i32 2, ptr [[TILE]]
; CHECK: store i32 3, ptr [[DYNAMIC]]
define ptx_kernel void @kernel() {
  store i8 1, ptr addrspacecast (ptr addrspace(3) @flag to ptr)
  store i32 2, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  store i32 3, ptr addrspacecast (ptr addrspace(3) @dynamic to ptr)
  ret void
}
