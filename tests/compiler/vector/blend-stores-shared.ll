; With AVX2, a masked store to shared memory becomes a load, a blend and a whole store.
; RUN: heddle-kernelc opt --passes=blend-stores --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[BEFORE:%.*]] = load volatile <8 x i32>, ptr [[ADDRESS:%[0-9]+]]
; CHECK-NEXT: [[BLEND:%.*]] = select <8 x i1> %mask, <8 x i32> %values, <8 x i32> [[BEFORE]]
; CHECK-NEXT: store <8 x i32> [[BLEND]], ptr [[ADDRESS]]
; CHECK-NEXT: ret void
@tile = global [8 x i32] undef "heddle-shared"

define ptx_kernel void @kernel(<8 x i32> %values, <8 x i1> %mask) {
  call void @llvm.masked.store.v8i32.p0(<8 x i32> %values, ptr align 4 @tile, <8 x i1> %mask)
  ret void
}
