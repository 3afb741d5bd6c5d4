define protected void @f() {
entry:
  %i.addr = alloca i64
  %is.last = alloca i32
  %chunk.first = alloca i64
  %chunk.last = alloca i64
  %chunk.stride = alloca i64
  store i64 0, ptr %chunk.first
  store i64 999, ptr %chunk.last
  store i64 1, ptr %chunk.stride
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_for_static_init_8u(ptr @.ident, i32 %omp_global_thread_num, i32 33, ptr %is.last, ptr %chunk.first, ptr %chunk.last, ptr %chunk.stride, i64 1, i64 1)
  %first = load i64, ptr %chunk.first
  %0 = load i64, ptr %chunk.last
  %first.end = add i64 %0, 1
  %stride = load i64, ptr %chunk.stride
  %1 = trunc i64 %first to i32
  %2 = trunc i64 %stride to i32
  br label %iteration.test

iteration.test:
  %iteration = phi i32 [ %1, %entry ], [ %iteration.next, %iteration.body ]
  %3 = icmp ult i32 %iteration, 1000
  br i1 %3, label %iteration.body, label %iteration.end

iteration.body:
  %4 = zext i32 %iteration to i64
  store i64 %4, ptr %i.addr
  %i = load i64, ptr %i.addr
  call void @work(i64 %i)
  %iteration.next = add nuw i32 %iteration, %2
  br label %iteration.test

iteration.end:
  %omp_global_thread_num1 = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_for_static_fini(ptr @.ident, i32 %omp_global_thread_num1)
  ret void
}
