; PTX has no atomic instructions for a thread's stack.
@count = global i32 0

define i32 @change_on_stack() {
  %own = alloca i32
  %old = atomicrmw add ptr %own, i32 1 monotonic
  ret i32 %old
}

define i32 @change_unknown(ptr %a) {
  %old = atomicrmw add ptr %a, i32 1 monotonic
  ret i32 %old
}

define i32 @keep_global() {
  %old = atomicrmw add ptr @count, i32 1 monotonic
  ret i32 %old
}

define ptx_kernel void @keep_kernels_argument(ptr %a) {
  store atomic i32 1, ptr %a monotonic, align 4
  ret void
}
