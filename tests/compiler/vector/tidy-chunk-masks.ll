; Masks leave their variables, and a store under a full mask becomes a plain one.
; RUN: heddle-kernelc opt --passes=tidy-chunk --isa=avx2 "%s" | FileCheck "%s" --implicit-check-not=alloca
target triple = "nvptx64-nvidia-cuda"

; CHECK: store <8 x i32> %values, ptr %out
define ptx_kernel void @kernel(<8 x i32> %values, ptr %out) {
  %variable = alloca <8 x i1>
  store <8 x i1> splat (i1 true), ptr %variable
  %mask = load <8 x i1>, ptr %variable
  call void @llvm.masked.store.v8i32.p0(<8 x i32> %values, ptr align 4 %out, <8 x i1> %mask)
  ret void
}
