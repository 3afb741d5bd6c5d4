; A lean kernel gets its own copy of the team's state. The others only get the reason why not.
@shared.state = global i32 0
@pointer = global ptr @level
declare ptr @__ompc_own_state()
declare void @elsewhere()
declare void @__ompc_reduce_threads(ptr)

define void @change_omp_get_level() {
  %own = call ptr @__ompc_own_state()
  %is.lean = icmp ne ptr %own, null
  %state = select i1 %is.lean, ptr %own, ptr @shared.state
  store i32 1, ptr %state
  ret void
}

define internal void @level() {
  call void @change_omp_get_level()
  ret void
}

define internal void @recursive() {
  call void @level()
  call void @recursive()
  ret void
}

define weak void @replaceable() {
  call void @level()
  ret void
}

define internal void @recursive_without_state() {
  call void @recursive_without_state()
  ret void
}

define ptx_kernel void @change_lean() {
  call void @level()
  call void @recursive_without_state()
  ret void
}

define ptx_kernel void @change_generic() "generic" {
  call void @level()
  ret void
}

define ptx_kernel void @change_recursive() {
  call void @recursive()
  ret void
}

define ptx_kernel void @change_replaceable() {
  call void @replaceable()
  ret void
}

define ptx_kernel void @change_other_file() {
  call void @elsewhere()
  ret void
}

define ptx_kernel void @change_pointer(ptr %f) {
  call void %f()
  ret void
}

define ptx_kernel void @change_combiner() {
  call void @__ompc_reduce_threads(ptr @level)
  ret void
}

define internal void @ping() {
  call void @level()
  call void @pong()
  ret void
}

define internal void @pong() {
  call void @ping()
  ret void
}

define ptx_kernel void @change_mutually_recursive() {
  call void @ping()
  ret void
}

define ptx_kernel void @change_reduction_out_of_line() {
  call void @__ompc_reduce_threads(ptr null) noinline
  ret void
}
