; Completes the guards in kernels that OpenMPOpt has turned SPMD.
declare i32 @__kmpc_get_hardware_thread_id_in_block()
declare ptr @__kmpc_alloc_shared(i64)
declare void @__kmpc_free_shared(ptr, i64)

; It gets a barrier before it, and the writes inside need no second guard.
define ptx_kernel void @change_guard(ptr %a) "turned" {
  %me = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %is.first = icmp eq i32 %me, 0
  br i1 %is.first, label %first, label %all
first:
  store i32 1, ptr %a
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 4, i1 false)
  br label %all
all:
  ret void
}

; Each thread writes its own stack, but for a value that only thread 0 has.
define ptx_kernel void @change_stack_writes(ptr %a) "turned" {
  %own = alloca i32
  %me = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %is.first = icmp eq i32 %me, 0
  br i1 %is.first, label %first, label %all
first:
  store i32 1, ptr %own
  call void @llvm.memset.p0.i64(ptr %own, i8 0, i64 4, i1 false)
  %x = load i32, ptr %a
  store i32 %x, ptr %own
  br label %all
all:
  ret void
}

define ptx_kernel void @change_memset(ptr %a) "turned" {
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 4, i1 false)
  ret void
}

define ptx_kernel void @keep_memset_of_stack(ptr %a) "turned" {
  %own = alloca i32
  call void @llvm.memset.p0.i64(ptr %own, i8 0, i64 4, i1 false)
  ret void
}

define ptx_kernel void @change_allocation(i64 %n) "turned" {
  %p = call ptr @__kmpc_alloc_shared(i64 %n)
  call void @__kmpc_free_shared(ptr %p, i64 %n)
  ret void
}

define ptx_kernel void @keep_users_test(ptr %a, i32 %me) "turned" {
  %is.first = icmp eq i32 %me, 0
  br i1 %is.first, label %first, label %all
first:
  store i32 1, ptr %a
  br label %all
all:
  ret void
}

define ptx_kernel void @keep_generic(ptr %a) "generic" {
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 4, i1 false)
  ret void
}

define ptx_kernel void @keep_spmd(ptr %a) {
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 4, i1 false)
  ret void
}
