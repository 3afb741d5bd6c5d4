@__omp_offloading_e98b7fd1_0_f_l9_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 1, i32 1, i32 0, i32 1, i32 1, i32 0, i32 0 }, ptr @.ident, ptr @__omp_offloading_e98b7fd1_0_f_l9_dynamic_environment }

define weak_odr protected ptx_kernel void @__omp_offloading_e98b7fd1_0_f_l9(ptr %launch.environment) {
entry:
  %0 = tail call range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %1 = tail call range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %sub.i.i = add nsw i32 %1, -1
  %and.i61.i = and i32 %sub.i.i, -32
  %cmp.i = icmp eq i32 %0, %and.i61.i
  %idxprom.i.i = zext nneg i32 %0 to i64
  %arrayidx.i.i = getelementptr inbounds nuw %"struct.ompc::ThreadState", ptr addrspace(3) @_ZN4ompcL7threadsE, i64 %idxprom.i.i
  %2 = addrspacecast ptr addrspace(3) %arrayidx.i.i to ptr
  store i8 0, ptr %2
  %ref.tmp.sroa.4.0.call10.sroa_idx.i = getelementptr inbounds nuw i8, ptr %2, i64 1
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  br i1 %cmp.i, label %if.then21.i, label %__kmpc_target_init.exit

if.then21.i:
  store ptr @__omp_offloading_e98b7fd1_0_f_l9_kernel_environment, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr)
  store i8 0, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 8)
  tail call void @llvm.memset.p0.i64(ptr noundef nonnull align 1 dereferenceable(39) getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 9), i8 0, i64 39, i1 false)
  br label %__kmpc_target_init.exit

__kmpc_target_init.exit:
  %retval.1.i = phi i32 [ -1, %if.then21.i ], [ %0, %entry ]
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
  br i1 %5, label %if.then.i6, label %__kmpc_kernel_parallel.exit

if.then.i6:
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
  br i1 %cmp.not.i, label %cond.end.i.i, label %if.then.i

if.then.i:
  %outer.sroa.6.0.copyload.i54.i = load i8, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  %add.i58.i = add i8 %6, 1
  store i8 %add.i58.i, ptr %2
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  tail call void @work()
  store i8 %6, ptr %2
  store i8 %outer.sroa.6.0.copyload.i54.i, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  br label %__kmpc_parallel_60.exit

cond.end.i.i:
  %7 = load i8, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 8)
  %loadedv.i34.i.i = trunc nuw i8 %7 to i1
  %spec.select.i35.i.i = select i1 %loadedv.i34.i.i, i32 0, i32 -32
  %sub.i36.i.i = add nsw i32 %spec.select.i35.i.i, %1
  %spec.select.i99.i = select i1 %loadedv.i34.i.i, i32 0, i32 %and.i61.i
  %cmp.i100.i = icmp eq i32 %0, %spec.select.i99.i
  br i1 %cmp.i100.i, label %if.then7.i, label %if.end9.i

if.then7.i:
  store i32 %sub.i36.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 12)
  br label %if.end9.i

if.end9.i:
  br i1 %loadedv.i34.i.i, label %if.end14.i, label %if.then12.i

if.then12.i:
  %cmp13.i = icmp eq i32 %sub.i36.i.i, 1
  br i1 %cmp13.i, label %_ZN4ompc5checkEbPKc.exit132.i, label %land.lhs.true.i.i.i

_ZN4ompc5checkEbPKc.exit132.i:
  %outer.sroa.6.0.copyload.i35.i = load i8, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  store i8 1, ptr %2
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  tail call void @work()
  store i8 0, ptr %2
  store i8 %outer.sroa.6.0.copyload.i35.i, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  br label %__kmpc_parallel_60.exit

land.lhs.true.i.i.i:
  br i1 %cmp.i, label %land.lhs.true3.i.i.i, label %if.end.i.i.i

land.lhs.true3.i.i.i:
  %8 = load i32, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 32)
  %9 = add i32 %8, -2033
  %cmp6.not.i.i.i = icmp ult i32 %9, 16
  br i1 %cmp6.not.i.i.i, label %if.end.i.i.i, label %if.then.i.i.i

if.then.i.i.i:
  %conv9.i.i.i = add i32 %8, 16
  store i32 %conv9.i.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 32)
  %idx.ext.i.i.i = zext i32 %conv9.i.i.i to i64
  %add.ptr.i.i.i = getelementptr inbounds nuw i8, ptr addrspacecast (ptr addrspace(3) @_ZN12_GLOBAL__N_15stackE to ptr), i64 %idx.ext.i.i.i
  %add.ptr13.i.i.i = getelementptr inbounds i8, ptr %add.ptr.i.i.i, i64 -16
  br label %for.cond.cleanup.i.i

if.end.i.i.i:
  %call.i.i.i.i = tail call noundef dereferenceable_or_null(16) ptr @malloc(i64 noundef 16)
  %tobool.not.i.i155.i = icmp eq ptr %call.i.i.i.i, null
  br i1 %tobool.not.i.i155.i, label %if.then16.i.i.i, label %for.cond.cleanup.i.i

if.then16.i.i.i:
  tail call fastcc void @_ZN4ompc4failEPKc()
  unreachable

for.cond.cleanup.i.i:
  %retval.0.i.i.i = phi ptr [ %add.ptr13.i.i.i, %if.then.i.i.i ], [ %call.i.i.i.i, %if.end.i.i.i ]
  store ptr @f_parallel_wrapper, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 16)
  store ptr %retval.0.i.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 24)
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %10 = ptrtoint ptr %retval.0.i.i.i to i64
  %sub.i19.i.i = sub i64 %10, ptrtoint (ptr addrspacecast (ptr addrspace(3) @_ZN12_GLOBAL__N_15stackE to ptr) to i64)
  %cmp.i20.i.i = icmp ugt i64 %sub.i19.i.i, 2047
  br i1 %cmp.i20.i.i, label %if.then.i29.i.i, label %_ZN4ompc5checkEbPKc.exit.i.i.i

if.then.i29.i.i:
  tail call void @free(ptr noundef %retval.0.i.i.i)
  br label %__kmpc_parallel_60.exit

_ZN4ompc5checkEbPKc.exit.i.i.i:
  %conv5.i24.i.i = trunc nuw nsw i64 %sub.i19.i.i to i32
  store i32 %conv5.i24.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 32)
  br label %__kmpc_parallel_60.exit

if.end14.i:
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %cmp16.i = icmp ult i32 %0, %sub.i36.i.i
  br i1 %cmp16.i, label %if.then17.i, label %if.end18.i

if.then17.i:
  %outer.sroa.0.0.copyload.i.i = load i8, ptr %2
  %outer.sroa.6.0.copyload.i.i = load i8, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  %add.i.i = add i8 %outer.sroa.0.0.copyload.i.i, 1
  store i8 %add.i.i, ptr %2
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  tail call void @work()
  store i8 %outer.sroa.0.0.copyload.i.i, ptr %2
  store i8 %outer.sroa.6.0.copyload.i.i, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  br label %if.end18.i

if.end18.i:
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  br label %__kmpc_parallel_60.exit

__kmpc_parallel_60.exit:
  %.pre11.i = load i8, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 8)
  %extract.t.i = trunc nuw i8 %.pre11.i to i1
  br i1 %extract.t.i, label %common.ret2, label %if.end.i

if.end.i:
  store ptr null, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 16)
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  br label %common.ret2
}
