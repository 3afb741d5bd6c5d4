define ptx_kernel void @change_one_byte_more() {
  call void @uses_tile()
  %bytes = freeze i64 4097
  %x = call align 4 ptr @__kmpc_alloc_shared(i64 %bytes)
  store i32 1, ptr %x, align 4
  call void @__kmpc_free_shared(ptr %x, i64 4097)
  ret void
}

define ptx_kernel void @change_the_second() {
  call void @uses_tile()
  %bytes = freeze i64 4096
  %x = call align 4 ptr @__kmpc_alloc_shared(i64 %bytes)
  store i32 1, ptr %x, align 4
  call void @__kmpc_free_shared(ptr %x, i64 4096)
  %y = call align 4 ptr @__kmpc_alloc_shared(i64 4)
  store i32 1, ptr %y, align 4
  call void @__kmpc_free_shared(ptr %y, i64 4)
  ret void
}
