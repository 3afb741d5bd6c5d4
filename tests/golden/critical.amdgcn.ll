define protected void @f() {
entry:
  %0 = call i64 @__kmpc_warp_active_thread_mask()
  %1 = call i32 @__ompc_lane()
  %2 = call i32 @__kmpc_get_warp_size()
  br label %omp_turn.preheader

omp_turn.preheader:
  br label %omp_turn.header

omp_turn.header:
  %omp_turn.iv = phi i32 [ 0, %omp_turn.preheader ], [ %omp_turn.next, %omp_turn.inc ]
  br label %omp_turn.cond

omp_turn.cond:
  %omp_turn.cmp = icmp ult i32 %omp_turn.iv, %2
  br i1 %omp_turn.cmp, label %omp_turn.body, label %omp_turn.exit

omp_turn.body:
  %3 = icmp eq i32 %omp_turn.iv, %1
  br i1 %3, label %my.turn.then, label %my.turn.end

my.turn.then:
  %omp_global_thread_num = call i32 @__kmpc_global_thread_num(ptr addrspacecast (ptr addrspace(1) @1 to ptr))
  call void @__kmpc_critical(ptr addrspacecast (ptr addrspace(1) @1 to ptr), i32 %omp_global_thread_num, ptr @.gomp_critical_user_.var)
  call void @work()
  br label %omp_region.finalize

omp_region.finalize:
  call void @__kmpc_end_critical(ptr addrspacecast (ptr addrspace(1) @1 to ptr), i32 %omp_global_thread_num, ptr @.gomp_critical_user_.var)
  br label %my.turn.end

my.turn.end:
  call void @__kmpc_syncwarp(i64 %0)
  br label %omp_turn.inc

omp_turn.inc:
  %omp_turn.next = add nuw i32 %omp_turn.iv, 1
  br label %omp_turn.header

omp_turn.exit:
  br label %omp_turn.after

omp_turn.after:
  ret void
}
