define internal void @f_parallel(ptr %thread, ptr %bound.thread, ptr %captures) {
entry:
  %p.addr = alloca ptr
  %p.part = alloca [32 x i8]
  %p.addr5 = alloca ptr
  %received = alloca [8 x i8]
  %0 = getelementptr inbounds ptr, ptr %captures, i64 0
  %p = load ptr, ptr %0
  store ptr %p, ptr %p.addr
  %p1 = load ptr, ptr %p.addr
  %element.addr = getelementptr inbounds i64, ptr %p1, i64 0
  %p2 = load ptr, ptr %p.addr
  %p3 = load ptr, ptr %p.addr
  %element.addr4 = getelementptr inbounds i64, ptr %p3, i64 0
  %1 = ptrtoint ptr %p2 to i64
  %2 = ptrtoint ptr %element.addr4 to i64
  %3 = sub i64 %1, %2
  %4 = sdiv exact i64 %3, ptrtoint (ptr getelementptr (i8, ptr null, i32 1) to i64)
  %p.shifted = getelementptr i8, ptr %p.part, i64 %4
  store ptr %p.shifted, ptr %p.addr5
  br label %omp_element.preheader

omp_element.preheader:
  br label %omp_element.header

omp_element.header:
  %omp_element.iv = phi i64 [ 0, %omp_element.preheader ], [ %omp_element.next, %omp_element.inc ]
  br label %omp_element.cond

omp_element.cond:
  %omp_element.cmp = icmp ult i64 %omp_element.iv, 4
  br i1 %omp_element.cmp, label %omp_element.body, label %omp_element.exit

omp_element.body:
  %5 = mul nuw i64 %omp_element.iv, 8
  %6 = getelementptr inbounds i8, ptr %p.part, i64 %5
  %7 = getelementptr inbounds i8, ptr %element.addr, i64 %5
  store i64 0, ptr %6
  br label %omp_element.inc

omp_element.inc:
  %omp_element.next = add nuw i64 %omp_element.iv, 1
  br label %omp_element.header

omp_element.exit:
  br label %omp_element.after

omp_element.after:
  %p6 = load ptr, ptr %p.addr5
  %element.addr7 = getelementptr inbounds i64, ptr %p6, i64 1
  %element = load i64, ptr %element.addr7
  %sum = add nsw i64 %element, 1
  store i64 %sum, ptr %element.addr7
  call void @__ompc_reduce_threads(ptr @.ident, ptr %element.addr, ptr %p.part, i64 4, i64 8, ptr @combine, ptr %received)
  ret void
}
