define internal void @f_parallel(ptr %thread, ptr %bound.thread, ptr %captures) {
entry:
  %sum.part = alloca [80 x i8]
  %partial = alloca [64 x i8]
  %total = alloca [64 x i8]
  %received = alloca [64 x i8]
  %0 = getelementptr inbounds ptr, ptr %captures, i64 0
  %sum = load ptr, ptr %0
  store double -0.000000e+00, ptr %sum.part
  %sum1 = getelementptr inbounds i8, ptr %sum.part, i64 16
  call void @llvm.memset.p0.i64(ptr align 16 %sum1, i8 0, i64 64, i1 false)
  %value = load double, ptr %sum.part
  %sum2 = fadd double %value, 1.000000e-01
  call void @__ompc_sum_add(ptr %sum1, double %sum2)
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %partial, ptr align 16 %sum1, i64 64, i1 false)
  call void @llvm.memset.p0.i64(ptr align 16 %total, i8 0, i64 64, i1 false)
  call void @__ompc_reduce_threads(ptr @.ident, ptr %total, ptr %partial, i64 1, i64 64, ptr @__ompc_sum_merge, ptr %received)
  call void @__ompc_sum_to_double(ptr %total, ptr %sum)
  ret void
}
