define dso_local void @f(ptr %v, i64 %n) {
entry:
  %structArg = alloca { ptr, ptr, i64 }
  %v.addr = alloca ptr
  %n.addr = alloca i64
  store ptr %v, ptr %v.addr
  store i64 %n, ptr %n.addr
  %v1 = load ptr, ptr %v.addr
  %v2 = load ptr, ptr %v.addr
  %element.addr = getelementptr inbounds %struct.Vector, ptr %v2, i64 0
  %n3 = load i64, ptr %n.addr
  %bytes = mul i64 %n3, 16
  br label %codeRepl

codeRepl:
  %gep_v1 = getelementptr { ptr, ptr, i64 }, ptr %structArg, i32 0, i32 0
  store ptr %v1, ptr %gep_v1
  %gep_element.addr = getelementptr { ptr, ptr, i64 }, ptr %structArg, i32 0, i32 1
  store ptr %element.addr, ptr %gep_element.addr
  %gep_bytes = getelementptr { ptr, ptr, i64 }, ptr %structArg, i32 0, i32 2
  store i64 %bytes, ptr %gep_bytes
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @1)
  %0 = call ptr @__kmpc_omp_target_task_alloc(ptr @1, i32 %omp_global_thread_num, i32 0, i64 40, i64 24, ptr @.omp_target_task_proxy_func, i64 -1)
  %1 = getelementptr inbounds nuw %struct.kmp_task_ompbuilder_t, ptr %0, i32 0, i32 0
  %2 = load ptr, ptr %1
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %2, ptr align 1 %structArg, i64 24, i1 false)
  %3 = call i32 @__kmpc_omp_task(ptr @.ident, i32 %omp_global_thread_num, ptr %0)
  br label %target.task.cont

target.task.cont:
  ret void
}

define internal void @f..omp_par(i32 %global.tid.val, ptr %0) {
target.task.alloca:
  %gep_v1 = getelementptr { ptr, ptr, i64 }, ptr %0, i32 0, i32 0
  %loadgep_v1 = load ptr, ptr %gep_v1
  %gep_element.addr = getelementptr { ptr, ptr, i64 }, ptr %0, i32 0, i32 1
  %loadgep_element.addr = load ptr, ptr %gep_element.addr
  %gep_bytes = getelementptr { ptr, ptr, i64 }, ptr %0, i32 0, i32 2
  %loadgep_bytes = load i64, ptr %gep_bytes
  %.offload_baseptrs = alloca [1 x ptr]
  %.offload_ptrs = alloca [1 x ptr]
  %.offload_mappers = alloca [1 x ptr]
  %.offload_sizes = alloca [1 x i64]
  %1 = getelementptr inbounds [1 x ptr], ptr %.offload_baseptrs, i32 0, i32 0
  store ptr %loadgep_v1, ptr %1
  %2 = getelementptr inbounds [1 x ptr], ptr %.offload_ptrs, i32 0, i32 0
  store ptr %loadgep_element.addr, ptr %2
  %3 = getelementptr inbounds [1 x i64], ptr %.offload_sizes, i32 0, i32 0
  store i64 %loadgep_bytes, ptr %3
  %4 = getelementptr inbounds [1 x ptr], ptr %.offload_mappers, i64 0, i64 0
  store ptr @mapper_default, ptr %4
  %5 = getelementptr inbounds [1 x ptr], ptr %.offload_baseptrs, i32 0, i32 0
  %6 = getelementptr inbounds [1 x ptr], ptr %.offload_ptrs, i32 0, i32 0
  %7 = getelementptr inbounds [1 x i64], ptr %.offload_sizes, i32 0, i32 0
  call void @__tgt_target_data_begin_mapper(ptr @.ident, i64 -1, i32 1, ptr %5, ptr %6, ptr %7, ptr @.offload_maptypes, ptr @.offload_mapnames, ptr %.offload_mappers)
  br label %target.task.cont.exitStub

target.task.cont.exitStub:
  ret void
}
