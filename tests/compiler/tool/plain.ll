; A kernel with shared memory, a barrier, a divergent branch and library maths goes through each whole pipeline.
; The other tests of this folder use it too.
; RUN: heddle-kernelc opt --isa=avx2 --block=64 "%s" | %check VECTOR
; RUN: heddle-kernelc opt --isa=avx2 --scalar "%s" | %check SCALAR
; RUN: heddle-kernelc opt --sm=90 "%s" | %check GPU

; VECTOR: define internal void @reverse(ptr
; VECTOR: <8 x float>
; SCALAR: define internal void @reverse(ptr
; SCALAR: call {{.*}}@heddle_cpu_
; GPU: define ptx_kernel void @reverse(
; GPU: call void @llvm.nvvm.barrier
target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [64 x float] undef, align 4

define ptx_kernel void @reverse(ptr %data, i32 %count) {
entry:
  %id = call i32 @__heddle_thread_id_x()
  %shared = addrspacecast ptr addrspace(3) @tile to ptr
  %own = getelementptr float, ptr %data, i32 %id
  %value = load float, ptr %own
  %grown = call float @llvm.exp.f32(float %value)
  %slot = getelementptr float, ptr %shared, i32 %id
  store float %grown, ptr %slot
  call void @__heddle_barrier()
  %is_inside = icmp ult i32 %id, %count
  br i1 %is_inside, label %inside, label %done
inside:
  %mirror = sub i32 63, %id
  %other = getelementptr float, ptr %shared, i32 %mirror
  %result = load float, ptr %other
  store float %result, ptr %own
  br label %done
done:
  ret void
}

declare i32 @__heddle_thread_id_x()
declare void @__heddle_barrier() convergent
