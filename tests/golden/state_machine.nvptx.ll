@__omp_offloading_e98b7fd1_0_f_l9_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 1, i32 1, i32 0, i32 1, i32 1, i32 0, i32 0 }, ptr @.ident, ptr @__omp_offloading_e98b7fd1_0_f_l9_dynamic_environment }

define protected ptx_kernel void @__omp_offloading_e98b7fd1_0_f_l9(ptr readnone captures(none) %launch.environment) {
entry:
  %0 = tail call range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %1 = tail call range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %sub.i.i = add nsw i32 %1, -1
  %and.i72.i = and i32 %sub.i.i, -32
  %cmp.i = icmp eq i32 %0, %and.i72.i
  %idxprom.i.i = zext nneg i32 %0 to i64
  %arrayidx.i.i = getelementptr inbounds nuw %"struct.ompc::ThreadState", ptr addrspace(3) @_ZN4ompcL7threadsE, i64 %idxprom.i.i
  %2 = addrspacecast ptr addrspace(3) %arrayidx.i.i to ptr
  store i8 0, ptr %2
  %ref.tmp.sroa.4.0.call10.sroa_idx.i = getelementptr inbounds nuw i8, ptr %2, i64 1
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  br i1 %cmp.i, label %if.then22.i, label %__kmpc_target_init.exit

if.then22.i:
  store ptr @__omp_offloading_e98b7fd1_0_f_l9_kernel_environment, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr)
  store i8 0, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 8)
  tail call void @llvm.memset.p0.i64(ptr noundef nonnull align 1 dereferenceable(31) getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 9), i8 0, i64 31, i1 false)
  br label %__kmpc_target_init.exit

__kmpc_target_init.exit:
  %retval.1.i = phi i32 [ -1, %if.then22.i ], [ %0, %entry ]
  %thread.is_worker.not = icmp eq i32 %retval.1.i, -1
  br i1 %thread.is_worker.not, label %user_code.entry, label %is_worker_check

is_worker_check:
  %block.size = add nsw i32 %1, -32
  %thread.is_main_or_worker = icmp slt i32 %retval.1.i, %block.size
  br i1 %thread.is_main_or_worker, label %worker_state_machine.begin, label %common.ret2

worker_state_machine.begin:
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %3 = load ptr, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 16)
  %tobool.not.i = icmp ne ptr %3, null
  %4 = load i32, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 12)
  %cmp.i5 = icmp ult i32 %0, %4
  %5 = select i1 %tobool.not.i, i1 %cmp.i5, i1 false
  br i1 %5, label %if.then.i7, label %__kmpc_kernel_parallel.exit

if.then.i7:
  store i8 1, ptr %2
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  br label %__kmpc_kernel_parallel.exit

__kmpc_kernel_parallel.exit:
  %worker.is_done = icmp eq ptr %3, null
  br i1 %worker.is_done, label %common.ret2, label %worker_state_machine.is_active.check

common.ret2:
  ret void

worker_state_machine.is_active.check:
  br i1 %5, label %worker_state_machine.parallel_region.execute, label %worker_state_machine.done.barrier

worker_state_machine.parallel_region.execute:
  tail call void @work()
  store i8 0, ptr %2
  br label %worker_state_machine.done.barrier

worker_state_machine.done.barrier:
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  br label %worker_state_machine.begin

user_code.entry:
  tail call void @prepare()
  %6 = load i8, ptr %2
  %cmp.not.i = icmp eq i8 %6, 0
  %7 = load i8, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 8)
  %loadedv7.i = trunc nuw i8 %7 to i1
  %8 = select i1 %cmp.not.i, i1 %loadedv7.i, i1 false
  %spec.select.i54.i.i = select i1 %loadedv7.i, i32 0, i32 -32
  %sub.i55.i.i = add nsw i32 %spec.select.i54.i.i, %1
  br i1 %cmp.not.i, label %land.lhs.true.i, label %if.end.i

land.lhs.true.i:
  %spec.select.i.i = select i1 %loadedv7.i, i32 0, i32 %and.i72.i
  %cmp.i91.i = icmp eq i32 %0, %spec.select.i.i
  br i1 %cmp.i91.i, label %if.then.i, label %if.end.i

if.then.i:
  store i32 %sub.i55.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 12)
  br label %if.end.i

if.end.i:
  %or.cond.i = phi i1 [ %8, %if.then.i ], [ %8, %land.lhs.true.i ], [ true, %user_code.entry ]
  %cmp20.i = icmp ult i32 %sub.i55.i.i, 2
  %or.cond42.not.i = or i1 %cmp20.i, %or.cond.i
  br i1 %or.cond42.not.i, label %if.end22.i, label %_ZN4ompc6TracedC2EPKc.exit.i.i.i

_ZN4ompc6TracedC2EPKc.exit.i.i.i:
  %spec.select.i.i.i.i = select i1 %loadedv7.i, i32 0, i32 %and.i72.i
  %cmp.i40.i.i.i = icmp eq i32 %0, %spec.select.i.i.i.i
  %or.cond = select i1 %cmp.not.i, i1 %cmp.i40.i.i.i, i1 false
  br i1 %or.cond, label %land.lhs.true3.i.i.i, label %if.end.i.i.i

land.lhs.true3.i.i.i:
  %9 = load i32, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 32)
  %10 = add i32 %9, -2033
  %cmp6.not.i.i.i = icmp ult i32 %10, 16
  br i1 %cmp6.not.i.i.i, label %if.end.i.i.i, label %if.then.i.i.i

if.then.i.i.i:
  %conv9.i.i.i = add i32 %9, 16
  store i32 %conv9.i.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 32)
  %idx.ext.i.i.i = zext i32 %conv9.i.i.i to i64
  %add.ptr.i.i.i = getelementptr inbounds nuw i8, ptr addrspacecast (ptr addrspace(3) @_ZN12_GLOBAL__N_15stackE to ptr), i64 %idx.ext.i.i.i
  %add.ptr13.i.i.i = getelementptr inbounds i8, ptr %add.ptr.i.i.i, i64 -16
  br label %for.cond.cleanup.i.i

if.end.i.i.i:
  %call.i = tail call noalias noundef dereferenceable_or_null(16) ptr @malloc(i64 noundef 16)
  %tobool.not.i.i106.i = icmp eq ptr %call.i, null
  br i1 %tobool.not.i.i106.i, label %if.then16.i.i.i, label %for.cond.cleanup.i.i

if.then16.i.i.i:
  tail call fastcc void @_ZN4ompc4failEPKc()
  unreachable

for.cond.cleanup.i.i:
  %retval.0.i.i.i = phi ptr [ %add.ptr13.i.i.i, %if.then.i.i.i ], [ %call.i, %if.end.i.i.i ]
  store ptr @f_parallel_wrapper, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 16)
  store ptr %retval.0.i.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 24)
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %11 = ptrtoint ptr %retval.0.i.i.i to i64
  %sub.i26.i.i = sub i64 %11, ptrtoint (ptr addrspacecast (ptr addrspace(3) @_ZN12_GLOBAL__N_15stackE to ptr) to i64)
  %cmp.i27.i.i = icmp ugt i64 %sub.i26.i.i, 2047
  br i1 %cmp.i27.i.i, label %if.then.i40.i.i, label %_ZN4ompc5checkEbPKc.exit.i.i.i

if.then.i40.i.i:
  tail call void @free(ptr noundef nonnull %retval.0.i.i.i)
  br label %__kmpc_parallel_60.exit

_ZN4ompc5checkEbPKc.exit.i.i.i:
  %conv5.i35.i.i = trunc nuw nsw i64 %sub.i26.i.i to i32
  store i32 %conv5.i35.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 32)
  br label %__kmpc_parallel_60.exit

if.end22.i:
  br i1 %8, label %if.then24.i, label %if.then33.i

if.then24.i:
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  br label %if.then33.i

if.then33.i:
  %outer.sroa.0.0.copyload.i.i = load i8, ptr %2
  %outer.sroa.6.0.copyload.i.i = load i8, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  %add.i.i = add i8 %outer.sroa.0.0.copyload.i.i, 1
  store i8 %add.i.i, ptr %2
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  tail call void @work()
  store i8 %outer.sroa.0.0.copyload.i.i, ptr %2
  store i8 %outer.sroa.6.0.copyload.i.i, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  br i1 %8, label %if.then36.i, label %__kmpc_parallel_60.exit

if.then36.i:
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  br label %__kmpc_parallel_60.exit

__kmpc_parallel_60.exit:
  %12 = load i8, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 8)
  %loadedv.i.i12 = trunc nuw i8 %12 to i1
  br i1 %loadedv.i.i12, label %common.ret2, label %if.end.i13

if.end.i13:
  store ptr null, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 16)
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  br label %common.ret2
}
