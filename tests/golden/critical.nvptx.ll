define protected void @f() {
entry:
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @1)
  call void @__kmpc_critical(ptr @1, i32 %omp_global_thread_num, ptr @.gomp_critical_user_.var)
  call void @work()
  br label %omp_region.finalize

omp_region.finalize:
  call void @__kmpc_end_critical(ptr @1, i32 %omp_global_thread_num, ptr @.gomp_critical_user_.var)
  ret void
}
