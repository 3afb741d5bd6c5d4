define internal void @f_parallel(ptr %thread, ptr %bound.thread, ptr %captures) {
entry:
  %sum.addr = alloca i32
  %partial = alloca i32
  %captures4 = alloca [2 x ptr]
  %captures5 = alloca [2 x ptr]
  %red.array = alloca [1 x ptr]
  %0 = getelementptr inbounds ptr, ptr %captures, i64 0
  %sum = load ptr, ptr %0
  store i32 0, ptr %sum.addr
  %sum1 = load i32, ptr %sum.addr
  %sum2 = add nsw i32 %sum1, 1
  store i32 %sum2, ptr %sum.addr
  %sum3 = load i32, ptr %sum.addr
  store i32 %sum3, ptr %partial
  %1 = getelementptr inbounds ptr, ptr %captures4, i64 0
  store ptr %sum, ptr %1
  %2 = getelementptr inbounds ptr, ptr %captures4, i64 1
  store i64 1, ptr %2
  %3 = getelementptr inbounds ptr, ptr %captures5, i64 0
  store ptr %partial, ptr %3
  %4 = getelementptr inbounds ptr, ptr %captures5, i64 1
  store i64 1, ptr %4
  %red.array.elem.0 = getelementptr inbounds [1 x ptr], ptr %red.array, i64 0, i64 0
  store ptr %captures5, ptr %red.array.elem.0
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @1)
  %reduce = call i32 @__kmpc_reduce_nowait(ptr @1, i32 %omp_global_thread_num, i32 1, i64 8, ptr %red.array, ptr @.omp.reduction.func, ptr @.gomp_critical_user_.reduction.var)
  switch i32 %reduce, label %reduce.finalize [
    i32 1, label %reduce.switch.nonatomic
    i32 2, label %reduce.switch.atomic
  ]

reduce.finalize:
  ret void

reduce.switch.nonatomic:
  %red.value.0 = load { ptr, i64 }, ptr %captures4
  %red.private.value.0 = load { ptr, i64 }, ptr %captures5
  %5 = extractvalue { ptr, i64 } %red.value.0, 0
  %6 = extractvalue { ptr, i64 } %red.private.value.0, 0
  %7 = extractvalue { ptr, i64 } %red.private.value.0, 1
  call void @combine_all(ptr %5, ptr %6, i64 %7)
  store { ptr, i64 } %red.value.0, ptr %captures4
  call void @__kmpc_end_reduce_nowait(ptr @1, i32 %omp_global_thread_num, ptr @.gomp_critical_user_.reduction.var)
  br label %reduce.finalize

reduce.switch.atomic:
  unreachable
}

define internal void @.omp.reduction.func(ptr %0, ptr %1) {
  %3 = getelementptr inbounds [1 x ptr], ptr %0, i64 0, i64 0
  %4 = load ptr, ptr %3
  %5 = load { ptr, i64 }, ptr %4
  %6 = getelementptr inbounds [1 x ptr], ptr %1, i64 0, i64 0
  %7 = load ptr, ptr %6
  %8 = load { ptr, i64 }, ptr %7
  %9 = extractvalue { ptr, i64 } %5, 0
  %10 = extractvalue { ptr, i64 } %8, 0
  %11 = extractvalue { ptr, i64 } %8, 1
  call void @combine_all(ptr %9, ptr %10, i64 %11)
  store { ptr, i64 } %5, ptr %4
  ret void
}
