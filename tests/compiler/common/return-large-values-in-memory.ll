; A large struct is returned and passed through memory, and never becomes a value.
; RUN: heddle-kernelc opt --passes=return-large-values-in-memory,pass-large-values-by-address %s \
; RUN:   | FileCheck %s --implicit-check-not=load --implicit-check-not=store --implicit-check-not=byval
target triple = "nvptx64-nvidia-cuda"

%Large = type {[100000 x i8]}

; CHECK: define void @same(ptr %[[VALUE:.*]], ptr %[[RESULT:.*]])
; CHECK: memcpy{{.*}} %[[RESULT]], ptr align 1 %[[VALUE]], i64 100000
define %Large @same(ptr byval(%Large) %value) {
  %whole = load %Large, ptr %value
  ret %Large %whole
}

; CHECK: memcpy{{.*}} %[[COPY:[0-9]+]], ptr %place
; CHECK: call void @same(ptr %[[COPY]], ptr
; CHECK: memcpy{{.*}} %place, ptr
define void @call(ptr %place) {
  %whole = call %Large @same(ptr byval(%Large) %place)
  %bytes = extractvalue %Large %whole, 0
  store [100000 x i8] %bytes, ptr %place
  ret void
}
