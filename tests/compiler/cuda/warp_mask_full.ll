; Where every lane that has not returned must arrive, a maskless operation gets the full mask.
; RUN: heddle-kernelc compile --sm=90 %s | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-NOT: activemask
; CHECK: shfl.sync.idx.b32 {{.*}}, 31, -1;
define ptx_kernel void @after_join(ptr %out, i32 %count) {
  %t = call i32 @__heddle_thread_id_x()
  %inside = icmp ult i32 %t, %count
  br i1 %inside, label %body, label %done
body:
  %first = icmp eq i32 %t, 0
  br i1 %first, label %mark, label %join
mark:
  store volatile i32 1, ptr %out
  br label %join
join:
  %other = call i32 @__heddle_shuffle(i64 0, i32 %t, i32 1)
  store i32 %other, ptr %out
  br label %done
done:
  ret void
}

declare i32 @__heddle_thread_id_x()
declare i32 @__heddle_shuffle(i64, i32, i32) convergent
