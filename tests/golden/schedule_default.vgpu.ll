define protected void @f() {
entry:
  %i.addr = alloca i64
  %is.last = alloca i32
  %chunk.first = alloca i64
  %chunk.last = alloca i64
  %chunk.stride = alloca i64
  %i.next = alloca i64
  %0 = call i64 @__ompc_default_chunk()
  br i1 true, label %any.iterations.then, label %any.iterations.end

any.iterations.then:
  store i64 0, ptr %chunk.first
  store i64 999, ptr %chunk.last
  store i64 1, ptr %chunk.stride
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_for_static_init_8u(ptr @.ident, i32 %omp_global_thread_num, i32 33, ptr %is.last, ptr %chunk.first, ptr %chunk.last, ptr %chunk.stride, i64 1, i64 %0)
  %first = load i64, ptr %chunk.first
  %1 = load i64, ptr %chunk.last
  %first.end = add i64 %1, 1
  %stride = load i64, ptr %chunk.stride
  %chunk.size = sub i64 %first.end, %first
  br label %chunk.test

chunk.test:
  %chunk = phi i64 [ %first, %any.iterations.then ], [ %chunk.next, %omp_i.after ]
  %2 = icmp ult i64 %chunk, 1000
  br i1 %2, label %chunk.body, label %chunk.end

chunk.body:
  %3 = add nuw i64 %chunk, %chunk.size
  %chunk.end1 = call i64 @llvm.umin.i64(i64 %3, i64 1000)
  %length = sub nuw i64 %chunk.end1, %chunk
  store i64 %chunk, ptr %i.next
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
  %4 = add nsw i64 %value, 1
  store i64 %4, ptr %i.next
  %iteration = add nuw i64 %chunk, %omp_i.iv
  %i = load i64, ptr %i.addr
  call void @work(i64 %i)
  br label %omp_i.inc

omp_i.inc:
  %omp_i.next = add nuw i64 %omp_i.iv, 1
  br label %omp_i.header

omp_i.exit:
  br label %omp_i.after

omp_i.after:
  %chunk.next = add nuw i64 %chunk, %stride
  br label %chunk.test

chunk.end:
  %omp_global_thread_num2 = call i32 @__kmpc_global_thread_num(ptr @.ident)
  call void @__kmpc_for_static_fini(ptr @.ident, i32 %omp_global_thread_num2)
  br label %any.iterations.end

any.iterations.end:
  ret void
}
