; A large struct that is passed by value is copied by its caller. A small one stays as it is.
; RUN: heddle-kernelc opt --passes=pass-large-values-by-address "%s" | FileCheck "%s"
target triple = "nvptx64-nvidia-cuda"

; CHECK: define void @take(ptr {{(align [0-9]+ )?}}%large, ptr byval([8 x i8]) %small)
define void @take(ptr byval([100000 x i8]) %large, ptr byval([8 x i8]) %small) {
  ret void
}

; CHECK: memcpy{{.*}} %[[COPY:[0-9]+]], ptr {{.*}}%place, i64 100000
; CHECK: call void @take(ptr %[[COPY]], ptr byval([8 x i8]) %place)
define void @call(ptr %place) {
  call void @take(ptr byval([100000 x i8]) %place, ptr byval([8 x i8]) %place)
  ret void
}
