define dso_local void @f() {
entry:
  %i.addr = alloca i32
  %j.addr = alloca i32
  %j.next = alloca i32
  br i1 true, label %any.rows.then, label %any.rows.end

any.rows.then:
  br label %row.test

row.test:
  %row = phi i64 [ 0, %any.rows.then ], [ %row.next, %omp_j.after ]
  %0 = icmp ult i64 %row, 200
  br i1 %0, label %row.body, label %row.end

row.body:
  %from = call i64 @llvm.umax.i64(i64 %row, i64 0)
  %1 = add nuw i64 %row, 20
  %to = call i64 @llvm.umin.i64(i64 %1, i64 200)
  %j.index = urem i64 %from, 20
  %2 = udiv i64 %from, 20
  %3 = sub nuw i64 %to, %from
  %4 = trunc i64 %2 to i32
  store i32 %4, ptr %i.addr
  %5 = trunc i64 %j.index to i32
  store i32 %5, ptr %j.next
  br label %omp_j.preheader

omp_j.preheader:
  br label %omp_j.header

omp_j.header:
  %omp_j.iv = phi i64 [ 0, %omp_j.preheader ], [ %omp_j.next, %omp_j.inc ]
  br label %omp_j.cond

omp_j.cond:
  %omp_j.cmp = icmp ult i64 %omp_j.iv, %3
  br i1 %omp_j.cmp, label %omp_j.body, label %omp_j.exit

omp_j.body:
  %value = load i32, ptr %j.next
  store i32 %value, ptr %j.addr
  %6 = add nsw i32 %value, 1
  store i32 %6, ptr %j.next
  %iteration = add nuw i64 %from, %omp_j.iv
  %i = load i32, ptr %i.addr
  %j = load i32, ptr %j.addr
  call void @work(i32 %i, i32 %j)
  br label %omp_j.inc

omp_j.inc:
  %omp_j.next = add nuw i64 %omp_j.iv, 1
  br label %omp_j.header

omp_j.exit:
  br label %omp_j.after

omp_j.after:
  %row.next = add nuw i64 %row, 20
  br label %row.test

row.end:
  br label %any.rows.end

any.rows.end:
  ret void
}
