; A local leaves the team's memory if no main thread runs its function.
@pointer = global ptr @keep_address_taken
declare void @__kmpc_parallel_60(ptr)
declare ptr @__kmpc_alloc_shared(i64)
declare void @__kmpc_free_shared(ptr, i64)

define ptx_kernel void @generic() "generic" {
  call void @keep_serial()
  call void @__kmpc_parallel_60(ptr @change_region)
  ret void
}

define ptx_kernel void @spmd() {
  call void @change_in_spmd_kernel()
  call void @keep_varying(i64 8)
  ret void
}

define internal void @change_region() {
  %x = call align 4 ptr @__kmpc_alloc_shared(i64 4)
  store i32 1, ptr %x
  call void @__kmpc_free_shared(ptr %x, i64 4)
  ret void
}

define internal void @change_in_spmd_kernel() {
  %x = call align 4 ptr @__kmpc_alloc_shared(i64 4)
  store i32 1, ptr %x
  call void @__kmpc_free_shared(ptr %x, i64 4)
  ret void
}

define internal void @keep_serial() {
  %x = call align 4 ptr @__kmpc_alloc_shared(i64 4)
  store i32 1, ptr %x
  call void @__kmpc_free_shared(ptr %x, i64 4)
  ret void
}

define internal void @keep_varying(i64 %n) {
  %x = call align 4 ptr @__kmpc_alloc_shared(i64 %n)
  store i32 1, ptr %x
  call void @__kmpc_free_shared(ptr %x, i64 %n)
  ret void
}

define internal void @keep_address_taken() {
  %x = call align 4 ptr @__kmpc_alloc_shared(i64 4)
  store i32 1, ptr %x
  call void @__kmpc_free_shared(ptr %x, i64 4)
  ret void
}

; Another file may call it from serial code.
define void @keep_exported() {
  %x = call align 4 ptr @__kmpc_alloc_shared(i64 4)
  store i32 1, ptr %x
  call void @__kmpc_free_shared(ptr %x, i64 4)
  ret void
}
