define dso_local void @f() {
entry:
  %i.addr = alloca i64
  %is.last = alloca i32
  %chunk.first = alloca i64
  %chunk.last = alloca i64
  %chunk.stride = alloca i64
  %i.next = alloca i64
  br i1 true, label %any.iterations.then, label %any.iterations.end

any.iterations.then:
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_dispatch_init_8u(ptr @.ident, i32 %omp_global_thread_num, i32 536870949, i64 0, i64 999, i64 1, i64 1)
  br label %dispatch.next

dispatch.next:
  %omp_global_thread_num1 = call i32 @__kmpc_global_thread_num(ptr @.ident)
  %0 = call i32 @__kmpc_dispatch_next_8u(ptr @.ident, i32 %omp_global_thread_num1, ptr %is.last, ptr %chunk.first, ptr %chunk.last, ptr %chunk.stride)
  %1 = icmp ne i32 %0, 0
  br i1 %1, label %dispatch.then, label %dispatch.end

dispatch.then:
  %first = load i64, ptr %chunk.first
  %2 = load i64, ptr %chunk.last
  %first.end = add i64 %2, 1
  %stride = load i64, ptr %chunk.stride
  %length = sub nuw i64 %first.end, %first
  store i64 %first, ptr %i.next
  br label %omp_i.preheader

omp_i.preheader:
  br label %omp_i.header

omp_i.header:
  %omp_i.iv = phi i64 [ 0, %omp_i.preheader ], [ %omp_i.next, %omp_i.inc ]
  br label %omp_i.cond

omp_i.cond:
  %omp_i.cmp = icmp ult i64 %omp_i.iv, %length
  br i1 %omp_i.cmp, label %omp_i.body, label %omp_i.exit

omp_i.body:
  %value = load i64, ptr %i.next
  store i64 %value, ptr %i.addr
  %3 = add nsw i64 %value, 1
  store i64 %3, ptr %i.next
  %iteration = add nuw i64 %first, %omp_i.iv
  %i = load i64, ptr %i.addr
  call void @work(i64 %i)
  br label %omp_i.inc

omp_i.inc:
  %omp_i.next = add nuw i64 %omp_i.iv, 1
  br label %omp_i.header

omp_i.exit:
  br label %omp_i.after

omp_i.after:
  br label %dispatch.next

dispatch.end:
  br label %any.iterations.end

any.iterations.end:
  ret void
}
