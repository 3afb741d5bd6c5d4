define protected void @f() {
entry:
  %i.addr = alloca i64
  %is.last = alloca i32
  %chunk.first = alloca i64
  %chunk.last = alloca i64
  %chunk.stride = alloca i64
  br i1 true, label %any.iterations.then, label %any.iterations.end

any.iterations.then:
  store i64 0, ptr %chunk.first
  store i64 999, ptr %chunk.last
  store i64 1, ptr %chunk.stride
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_for_static_init_8u(ptr @.ident, i32 %omp_global_thread_num, i32 33, ptr %is.last, ptr %chunk.first, ptr %chunk.last, ptr %chunk.stride, i64 1, i64 1)
  %first = load i64, ptr %chunk.first
  %0 = load i64, ptr %chunk.last
  %first.end = add i64 %0, 1
  %stride = load i64, ptr %chunk.stride
  br label %iteration.test

iteration.test:
  %iteration = phi i64 [ %first, %any.iterations.then ], [ %iteration.next, %iteration.body ]
  %1 = icmp ult i64 %iteration, 1000
  br i1 %1, label %iteration.body, label %iteration.end

iteration.body:
  store i64 %iteration, ptr %i.addr
  %i = load i64, ptr %i.addr
  call void @work(i64 %i)
  %iteration.next = add nuw i64 %iteration, %stride
  br label %iteration.test

iteration.end:
  %omp_global_thread_num1 = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_for_static_fini(ptr @.ident, i32 %omp_global_thread_num1)
  br label %any.iterations.end

any.iterations.end:
  ret void
}
