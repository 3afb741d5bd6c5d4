; A temporary leaves the main thread's stack if a worker may get its address.
@seen = global ptr null
declare void @__kmpc_parallel_60(ptr)

define internal void @publishes(ptr %a) {
  store ptr %a, ptr @seen
  ret void
}

define internal void @reads(ptr %a) {
  %x = load i32, ptr %a
  ret void
}

define internal ptr @same(ptr %a) {
  ret ptr %a
}

define void @change_stored() {
  %own = alloca i32
  store ptr %own, ptr @seen
  call void @__kmpc_parallel_60(ptr null)
  ret void
}

define void @change_through_a_local() {
  %own = alloca i32
  %p = alloca ptr
  store ptr %own, ptr %p
  %q = load ptr, ptr %p
  store ptr %q, ptr @seen
  call void @__kmpc_parallel_60(ptr null)
  ret void
}

define void @change_through_a_callee() {
  %own = alloca i32
  call void @publishes(ptr %own)
  call void @__kmpc_parallel_60(ptr null)
  ret void
}

define void @change_through_a_result() {
  %own = alloca i32
  %p = call ptr @same(ptr %own)
  store ptr %p, ptr @seen
  call void @__kmpc_parallel_60(ptr null)
  ret void
}

define void @change_through_a_pointer(ptr %f) {
  %own = alloca i32
  call void %f(ptr %own)
  call void @__kmpc_parallel_60(ptr null)
  ret void
}

define void @keep_only_used() {
  %own = alloca i32
  store i32 1, ptr %own
  call void @reads(ptr %own)
  call void @__kmpc_parallel_60(ptr null)
  ret void
}

define void @keep_without_workers() {
  %own = alloca i32
  store ptr %own, ptr @seen
  ret void
}
