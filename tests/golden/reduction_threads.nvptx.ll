define internal void @f_parallel(ptr %thread, ptr %bound.thread, ptr %captures) {
entry:
  %sum.addr = alloca i32
  %partial = alloca i32
  %received = alloca [4 x i8]
  %0 = getelementptr inbounds ptr, ptr %captures, i64 0
  %sum = load ptr, ptr %0
  store i32 0, ptr %sum.addr
  %sum1 = load i32, ptr %sum.addr
  %sum2 = add nsw i32 %sum1, 1
  store i32 %sum2, ptr %sum.addr
  %sum3 = load i32, ptr %sum.addr
  store i32 %sum3, ptr %partial
  call void @__ompc_reduce_threads(ptr @.ident, ptr %sum, ptr %partial, i64 1, i64 4, ptr @combine, ptr %received)
  ret void
}
