define void @change_omp_get_level() {
  %is.lean = icmp ne ptr null, null
  %state = select i1 false, ptr null, ptr @shared.state
  store i32 1, ptr %state, align 4
  ret void
}

define ptx_kernel void @change_lean() {
  call void @recursive_without_state()
  ret void
}

; not lean: its main thread hands work to the others through that state
define ptx_kernel void @change_generic() {
  call void @level()
  ret void
}

; not lean: 'recursive' uses OpenMP and cannot be inlined, as a recursive function cannot
define ptx_kernel void @change_recursive() {
  call void @recursive()
  ret void
}

; not lean: 'replaceable' uses OpenMP and cannot be inlined, as a recursive function cannot
define ptx_kernel void @change_replaceable() {
  call void @replaceable()
  ret void
}

; not lean: 'elsewhere' is defined in another file
define ptx_kernel void @change_other_file() {
  call void @elsewhere()
  ret void
}

; not lean: a call through a pointer may reach a function that uses OpenMP
define ptx_kernel void @change_pointer(ptr %f) {
  call void %f()
  ret void
}

; not lean: it has very many reductions, or one whose combiner uses OpenMP
define ptx_kernel void @change_combiner() {
  call void @__ompc_reduce_threads(ptr @level)
  ret void
}

; not lean: 'ping' uses OpenMP and cannot be inlined, as a recursive function cannot
define ptx_kernel void @change_mutually_recursive() {
  call void @ping()
  ret void
}

; not lean: it has very many reductions, or one whose combiner uses OpenMP
define ptx_kernel void @change_reduction_out_of_line() {
  call void @__ompc_reduce_threads(ptr null)
  ret void
}
