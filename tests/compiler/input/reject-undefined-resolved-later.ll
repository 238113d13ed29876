; Primitives, the driver's functions, dynamic shared memory and unused declarations need no definition.
; RUN: heddle-kernelc opt --passes=reject-undefined --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

@dynamic = external addrspace(3) global [0 x i32]

; CHECK: call ptr @malloc(i64 4)
define ptx_kernel void @kernel() {
  %id = call i32 @__heddle_thread_id_x()
  store i32 %id, ptr addrspace(3) @dynamic
  %memory = call ptr @malloc(i64 4)
  ret void
}

declare void @unused()
declare ptr @malloc(i64)
declare i32 @__heddle_thread_id_x()
