; OpenMPOpt may put a kernel's locals in shared memory until 36 KiB are taken.
@tile = addrspace(3) global [32768 x i8] poison
@table = global [32768 x i8] zeroinitializer
declare ptr @__kmpc_alloc_shared(i64)
declare void @__kmpc_free_shared(ptr, i64)

define internal void @uses_tile() {
  store i8 1, ptr addrspace(3) @tile
  ret void
}

define ptx_kernel void @keep_all_of_it() "generic" {
  store i8 1, ptr @table
  call void @uses_tile()
  %x = call align 4 ptr @__kmpc_alloc_shared(i64 4096)
  store i32 1, ptr %x
  call void @__kmpc_free_shared(ptr %x, i64 4096)
  ret void
}

define ptx_kernel void @change_one_byte_more() "generic" {
  call void @uses_tile()
  %x = call align 4 ptr @__kmpc_alloc_shared(i64 4097)
  store i32 1, ptr %x
  call void @__kmpc_free_shared(ptr %x, i64 4097)
  ret void
}

define ptx_kernel void @change_the_second() "generic" {
  call void @uses_tile()
  %x = call align 4 ptr @__kmpc_alloc_shared(i64 4096)
  store i32 1, ptr %x
  call void @__kmpc_free_shared(ptr %x, i64 4096)
  %y = call align 4 ptr @__kmpc_alloc_shared(i64 4)
  store i32 1, ptr %y
  call void @__kmpc_free_shared(ptr %y, i64 4)
  ret void
}

define ptx_kernel void @keep_spmd() {
  call void @uses_tile()
  %x = call align 4 ptr @__kmpc_alloc_shared(i64 4097)
  store i32 1, ptr %x
  call void @__kmpc_free_shared(ptr %x, i64 4097)
  ret void
}
