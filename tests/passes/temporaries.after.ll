define void @change_stored() {
  %chain = alloca ptr, align 8
  store ptr null, ptr %chain, align 8
  %own1 = call ptr @__ompc_chain_allocate(ptr %chain, i64 4, i64 4)
  %own = alloca i32, align 4
  store ptr %own1, ptr @seen, align 8
  call void @__kmpc_parallel_60(ptr null)
  call void @__ompc_chain_free(ptr %chain)
  ret void
}

define void @change_through_a_local() {
  %chain = alloca ptr, align 8
  store ptr null, ptr %chain, align 8
  %own1 = call ptr @__ompc_chain_allocate(ptr %chain, i64 4, i64 4)
  %own = alloca i32, align 4
  %p = alloca ptr, align 8
  store ptr %own1, ptr %p, align 8
  %q = load ptr, ptr %p, align 8
  store ptr %q, ptr @seen, align 8
  call void @__kmpc_parallel_60(ptr null)
  call void @__ompc_chain_free(ptr %chain)
  ret void
}

define void @change_through_a_callee() {
  %chain = alloca ptr, align 8
  store ptr null, ptr %chain, align 8
  %own1 = call ptr @__ompc_chain_allocate(ptr %chain, i64 4, i64 4)
  %own = alloca i32, align 4
  call void @publishes(ptr %own1)
  call void @__kmpc_parallel_60(ptr null)
  call void @__ompc_chain_free(ptr %chain)
  ret void
}

define void @change_through_a_result() {
  %chain = alloca ptr, align 8
  store ptr null, ptr %chain, align 8
  %own1 = call ptr @__ompc_chain_allocate(ptr %chain, i64 4, i64 4)
  %own = alloca i32, align 4
  %p = call ptr @same(ptr %own1)
  store ptr %p, ptr @seen, align 8
  call void @__kmpc_parallel_60(ptr null)
  call void @__ompc_chain_free(ptr %chain)
  ret void
}

define void @change_through_a_pointer(ptr %f) {
  %chain = alloca ptr, align 8
  store ptr null, ptr %chain, align 8
  %own1 = call ptr @__ompc_chain_allocate(ptr %chain, i64 4, i64 4)
  %own = alloca i32, align 4
  call void %f(ptr %own1)
  call void @__kmpc_parallel_60(ptr null)
  call void @__ompc_chain_free(ptr %chain)
  ret void
}
