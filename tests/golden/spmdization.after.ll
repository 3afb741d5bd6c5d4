@__omp_offloading_e2a5936e_0_f_l9_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 3, i32 1, i32 0, i32 1, i32 0, i32 0, i32 0 }, ptr @.ident, ptr @__omp_offloading_e2a5936e_0_f_l9_dynamic_environment }

define protected ptx_kernel void @__omp_offloading_e2a5936e_0_f_l9(ptr readnone captures(none) %launch.environment) {
entry:
  %0 = tail call range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %cmp.i = icmp eq i32 %0, 0
  %idxprom.i.i = zext nneg i32 %0 to i64
  %arrayidx.i.i = getelementptr inbounds nuw %"struct.ompc::ThreadState", ptr addrspace(3) @_ZN4ompcL7threadsE, i64 %idxprom.i.i
  %1 = addrspacecast ptr addrspace(3) %arrayidx.i.i to ptr
  store i8 0, ptr %1
  %ref.tmp.sroa.4.0.call10.sroa_idx.i = getelementptr inbounds nuw i8, ptr %1, i64 1
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  br i1 %cmp.i, label %if.then22.i, label %__kmpc_target_init.exit

if.then22.i:
  store ptr @__omp_offloading_e2a5936e_0_f_l9_kernel_environment, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr)
  store i8 1, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 8)
  tail call void @llvm.memset.p0.i64(ptr noundef nonnull align 1 dereferenceable(31) getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 9), i8 0, i64 31, i1 false)
  br label %__kmpc_target_init.exit

__kmpc_target_init.exit:
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  br i1 %cmp.i, label %region.guarded, label %region.barrier

region.guarded:
  store i32 42, ptr addrspacecast (ptr addrspace(3) @count.shared_shared to ptr)
  br label %region.barrier

region.barrier:
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %2 = load i8, ptr %1
  %cmp.not.i = icmp eq i8 %2, 0
  %3 = load i8, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 8)
  %loadedv7.i = trunc nuw i8 %3 to i1
  %4 = select i1 %cmp.not.i, i1 %loadedv7.i, i1 false
  %5 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %spec.select.i54.i.i = select i1 %loadedv7.i, i32 0, i32 -32
  %sub.i55.i.i = add nsw i32 %spec.select.i54.i.i, %5
  br i1 %cmp.not.i, label %land.lhs.true.i, label %if.end.i

land.lhs.true.i:
  %sub.i.i90.i = add nsw i32 %5, -1
  %and.i.i.i = and i32 %sub.i.i90.i, -32
  %spec.select.i.i = select i1 %loadedv7.i, i32 0, i32 %and.i.i.i
  %cmp.i91.i = icmp eq i32 %0, %spec.select.i.i
  br i1 %cmp.i91.i, label %if.then.i, label %if.end.i

if.then.i:
  store i32 %sub.i55.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 12)
  br label %if.end.i

if.end.i:
  %or.cond.i = phi i1 [ %4, %if.then.i ], [ %4, %land.lhs.true.i ], [ true, %region.barrier ]
  %cmp20.i = icmp ult i32 %sub.i55.i.i, 2
  %or.cond42.not.i = or i1 %cmp20.i, %or.cond.i
  br i1 %or.cond42.not.i, label %if.end22.i, label %_ZN4ompc6TracedC2EPKc.exit.i.i.i

_ZN4ompc6TracedC2EPKc.exit.i.i.i:
  br i1 %cmp.not.i, label %land.lhs.true.i.i.i, label %if.end.i.i.i

land.lhs.true.i.i.i:
  %sub.i.i.i.i.i = add nsw i32 %5, -1
  %and.i.i.i.i.i = and i32 %sub.i.i.i.i.i, -32
  %spec.select.i.i.i.i = select i1 %loadedv7.i, i32 0, i32 %and.i.i.i.i.i
  %cmp.i40.i.i.i = icmp eq i32 %0, %spec.select.i.i.i.i
  br i1 %cmp.i40.i.i.i, label %land.lhs.true3.i.i.i, label %if.end.i.i.i

land.lhs.true3.i.i.i:
  %6 = load i32, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 32)
  %7 = add i32 %6, -2033
  %cmp6.not.i.i.i = icmp ult i32 %7, 16
  br i1 %cmp6.not.i.i.i, label %if.end.i.i.i, label %if.then.i.i.i

if.then.i.i.i:
  %conv9.i.i.i = add i32 %6, 16
  store i32 %conv9.i.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 32)
  %idx.ext.i.i.i = zext i32 %conv9.i.i.i to i64
  %add.ptr.i.i.i = getelementptr inbounds nuw i8, ptr addrspacecast (ptr addrspace(3) @_ZN12_GLOBAL__N_15stackE to ptr), i64 %idx.ext.i.i.i
  %add.ptr13.i.i.i = getelementptr inbounds i8, ptr %add.ptr.i.i.i, i64 -16
  br label %for.body.i.i

if.end.i.i.i:
  %call.i = tail call noalias noundef dereferenceable_or_null(16) ptr @malloc(i64 noundef 16)
  %tobool.not.i.i106.i = icmp eq ptr %call.i, null
  br i1 %tobool.not.i.i106.i, label %if.then16.i.i.i, label %for.body.i.i

if.then16.i.i.i:
  tail call fastcc void @_ZN4ompc4failEPKc()
  unreachable

if.then.i40.i.i:
  tail call void @free(ptr noundef nonnull %retval.0.i.i.i)
  br label %__kmpc_parallel_60.exit

_ZN4ompc5checkEbPKc.exit.i.i.i:
  %conv5.i35.i.i = trunc nuw nsw i64 %sub.i26.i.i to i32
  store i32 %conv5.i35.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 32)
  br label %__kmpc_parallel_60.exit

for.body.i.i:
  %retval.0.i.i.i = phi ptr [ %add.ptr13.i.i.i, %if.then.i.i.i ], [ %call.i, %if.end.i.i.i ]
  store ptr addrspacecast (ptr addrspace(3) @count.shared_shared to ptr), ptr %retval.0.i.i.i
  store ptr @f_parallel_wrapper, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 16)
  store ptr %retval.0.i.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 24)
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %8 = ptrtoint ptr %retval.0.i.i.i to i64
  %sub.i26.i.i = sub i64 %8, ptrtoint (ptr addrspacecast (ptr addrspace(3) @_ZN12_GLOBAL__N_15stackE to ptr) to i64)
  %cmp.i27.i.i = icmp ugt i64 %sub.i26.i.i, 2047
  br i1 %cmp.i27.i.i, label %if.then.i40.i.i, label %_ZN4ompc5checkEbPKc.exit.i.i.i

if.end22.i:
  br i1 %4, label %if.then24.i, label %if.then33.i

if.then24.i:
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  br label %if.then33.i

if.then33.i:
  %outer.sroa.0.0.copyload.i.i = load i8, ptr %1
  %outer.sroa.6.0.copyload.i.i = load i8, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  %add.i.i = add i8 %outer.sroa.0.0.copyload.i.i, 1
  store i8 %add.i.i, ptr %1
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  tail call void @work(ptr addrspacecast (ptr addrspace(3) @count.shared_shared to ptr))
  store i8 %outer.sroa.0.0.copyload.i.i, ptr %1
  store i8 %outer.sroa.6.0.copyload.i.i, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  br i1 %4, label %if.then36.i, label %__kmpc_parallel_60.exit

if.then36.i:
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  br label %__kmpc_parallel_60.exit

__kmpc_parallel_60.exit:
  %9 = load i8, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 8)
  %loadedv.i.i3 = trunc nuw i8 %9 to i1
  br i1 %loadedv.i.i3, label %__kmpc_target_deinit.exit, label %if.end.i4

if.end.i4:
  store ptr null, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 16)
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  br label %__kmpc_target_deinit.exit

__kmpc_target_deinit.exit:
  ret void
}
