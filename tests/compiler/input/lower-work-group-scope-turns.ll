; The first thread runs the code of work-group scope, on shared variables, and all threads run the work-items.
; RUN: heddle-kernelc opt --passes=lower-work-group-scope --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: @work_group_scope = internal addrspace(3) global [4 x i8]
; CHECK-LABEL: @kernel(
; CHECK: start:
; CHECK-NEXT: store i32 7, ptr addrspacecast (ptr addrspace(3) @work_group_scope to ptr)
; CHECK: turn:
; CHECK: call i32 @__heddle_thread_id_x()
; CHECK: br i1 %{{.*}}, label %resume, label %meet
; CHECK: meet:
; CHECK-NEXT: call void @__heddle_barrier()
; CHECK: work_items:
; CHECK-NEXT: call void @items(ptr addrspacecast (ptr addrspace(3) @work_group_scope to ptr))
define ptx_kernel void @kernel() "sycl_work_group_scope" {
  %variable = alloca i32
  store i32 7, ptr %variable
  call void @items(ptr %variable)
  ret void
}

declare void @items(ptr) "sycl_work_items"
