; Lanes part at a branch on their ids and meet again at its join, and a branch on an argument keeps them together.
; RUN: heddle-kernelc opt --passes=print-divergence --block=64 --isa=avx2 "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: ; %body: all lanes, divergent branch
; CHECK-NEXT: ; %odd: some lanes
; CHECK-NEXT: ; %meet: all lanes, join, uniform branch
; CHECK-NEXT: ; %wanted: all lanes
define ptx_kernel void @kernel(i1 %is_wanted) "heddle-layout"="8,8,0,0" {
  %id = call i32 @__heddle_thread_id_x()
  %is_odd = trunc i32 %id to i1
  br i1 %is_odd, label %odd, label %meet
odd:
  br label %meet
meet:
  br i1 %is_wanted, label %wanted, label %done
wanted:
  br label %done
done:
  ret void
}

declare i32 @__heddle_thread_id_x()
