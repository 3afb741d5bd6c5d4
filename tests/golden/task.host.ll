define dso_local void @f(i64 %n) {
entry:
  %structArg = alloca { i64 }
  %n.addr = alloca i64
  store i64 %n, ptr %n.addr
  %n1 = load i64, ptr %n.addr
  %0 = freeze i64 %n1
  %1 = call i32 @omp_get_level()
  %2 = icmp ne i32 %1, 0
  %deferred = and i1 %2, true
  br label %codeRepl

codeRepl:
  %gep_ = getelementptr { i64 }, ptr %structArg, i32 0, i32 0
  store i64 %0, ptr %gep_
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr @1)
  %3 = call ptr @__kmpc_omp_task_alloc(ptr @1, i32 %omp_global_thread_num, i32 1, i64 40, i64 8, ptr @f..omp_par)
  %4 = load ptr, ptr %3
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %4, ptr align 1 %structArg, i64 8, i1 false)
  br i1 %deferred, label %5, label %7

5:
  %6 = call i32 @__kmpc_omp_task(ptr @.ident, i32 %omp_global_thread_num, ptr %3)
  br label %8

7:
  call void @__kmpc_omp_task_begin_if0(ptr @1, i32 %omp_global_thread_num, ptr %3)
  call void @f..omp_par(i32 %omp_global_thread_num, ptr %3)
  call void @__kmpc_omp_task_complete_if0(ptr @1, i32 %omp_global_thread_num, ptr %3)
  br label %8

8:
  br label %if.end

if.end:
  br label %task.exit

task.exit:
  ret void
}

define internal void @f..omp_par(i32 %global.tid.val, ptr %0) {
task.alloca:
  %1 = load ptr, ptr %0
  %gep_ = getelementptr { i64 }, ptr %1, i32 0, i32 0
  %loadgep_ = load i64, ptr %gep_
  call void @f_task(i64 %loadgep_)
  br label %task.exit.exitStub

task.exit.exitStub:
  ret void
}

define internal void @f_task(i64 %n) {
entry:
  %n.addr = alloca i64
  store i64 %n, ptr %n.addr
  %n1 = load i64, ptr %n.addr
  call void @work(i64 %n1)
  ret void
}
