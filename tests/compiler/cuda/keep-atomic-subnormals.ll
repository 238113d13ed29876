; Only an addend that may be small, outside shared memory, gets the slow way.
; RUN: heddle-kernelc opt --passes=keep-atomic-subnormals --sm=90 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: atomicrmw fadd ptr %at, float 1.0
; CHECK-NEXT: atomicrmw fadd ptr addrspace(3) %shared, float %value
; CHECK-NEXT: @llvm.fabs.f32(float %value)
; CHECK: [[SLOW:%.*]] = call float asm sideeffect "{{.*}}atom.relaxed.gpu.cas.b32
; CHECK: %old = atomicrmw fadd ptr %at, float %value
; CHECK: [[EITHER:%.*]] = phi float [ [[SLOW]], {{.*}} ], [ %old,
; CHECK: store float [[EITHER]]
define ptx_kernel void @kernel(ptr %at, ptr addrspace(3) %shared, float %value) {
  %large = atomicrmw fadd ptr %at, float 1.0 syncscope("device") monotonic
  %exact = atomicrmw fadd ptr addrspace(3) %shared, float %value syncscope("block") monotonic
  %old = atomicrmw fadd ptr %at, float %value syncscope("device") monotonic
  store float %old, ptr %at
  ret void
}
