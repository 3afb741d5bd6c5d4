define ptx_kernel void @change_guard(ptr %a) {
  %me = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %is.first = icmp eq i32 %me, 0
  call void @__kmpc_barrier_simple_spmd(ptr null, i32 0)
  br i1 %is.first, label %first, label %all

first:                                            ; preds = %0
  store i32 1, ptr %a, align 4
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 4, i1 false)
  br label %all

all:                                              ; preds = %first, %0
  ret void
}

define ptx_kernel void @change_stack_writes(ptr %a) {
  %own = alloca i32, align 4
  %me = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %is.first = icmp eq i32 %me, 0
  call void @__kmpc_barrier_simple_spmd(ptr null, i32 0)
  br i1 %is.first, label %first, label %all

first:                                            ; preds = %0
  %x = load i32, ptr %a, align 4
  store i32 %x, ptr %own, align 4
  br label %all

all:                                              ; preds = %first, %0
  store i32 1, ptr %own, align 4
  call void @llvm.memset.p0.i64(ptr %own, i8 0, i64 4, i1 false)
  ret void
}

define ptx_kernel void @change_memset(ptr %a) {
  call void @__kmpc_barrier_simple_spmd(ptr null, i32 0)
  %1 = call i32 @__kmpc_get_hardware_thread_id_in_block()
  %2 = icmp eq i32 %1, 0
  br i1 %2, label %3, label %4

3:                                                ; preds = %0
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 4, i1 false)
  br label %4

4:                                                ; preds = %0, %3
  call void @__kmpc_barrier_simple_spmd(ptr null, i32 0)
  ret void
}

define ptx_kernel void @change_allocation(i64 %n) {
  %p = call ptr @__ompc_alloc_shared_by_all(i64 %n)
  call void @__ompc_free_shared_by_all(ptr %p, i64 %n)
  ret void
}
