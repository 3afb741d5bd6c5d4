@__omp_offloading_e2a5936e_0_f_l9_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 3, i32 1, i32 0, i32 1, i32 0, i32 0, i32 0 }, ptr @.ident, ptr @__omp_offloading_e2a5936e_0_f_l9_dynamic_environment }

define weak_odr protected ptx_kernel void @__omp_offloading_e2a5936e_0_f_l9(ptr %launch.environment) {
entry:
  %0 = tail call range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %idxprom.i.i = zext nneg i32 %0 to i64
  %arrayidx.i.i = getelementptr inbounds nuw %"struct.ompc::ThreadState", ptr addrspace(3) @_ZN4ompcL7threadsE, i64 %idxprom.i.i
  %1 = addrspacecast ptr addrspace(3) %arrayidx.i.i to ptr
  store i8 0, ptr %1
  %ref.tmp.sroa.4.0.call10.sroa_idx.i = getelementptr inbounds nuw i8, ptr %1, i64 1
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  %cmp.i = icmp eq i32 %0, 0
  br i1 %cmp.i, label %if.then21.i, label %__kmpc_target_init.exit

if.then21.i:
  store ptr @__omp_offloading_e2a5936e_0_f_l9_kernel_environment, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr)
  store i8 1, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 8)
  tail call void @llvm.memset.p0.i64(ptr noundef nonnull align 1 dereferenceable(39) getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 9), i8 0, i64 39, i1 false)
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
  br i1 %cmp.not.i, label %cond.end.i.i, label %if.then.i

if.then.i:
  %outer.sroa.6.0.copyload.i54.i = load i8, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  %add.i58.i = add i8 %2, 1
  store i8 %add.i58.i, ptr %1
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  tail call void @work(ptr addrspacecast (ptr addrspace(3) @count.shared_shared to ptr))
  store i8 %2, ptr %1
  store i8 %outer.sroa.6.0.copyload.i54.i, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  br label %__kmpc_parallel_60.exit

cond.end.i.i:
  %3 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %4 = load i8, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 8)
  %loadedv.i34.i.i = trunc nuw i8 %4 to i1
  %spec.select.i35.i.i = select i1 %loadedv.i34.i.i, i32 0, i32 -32
  %sub.i36.i.i = add nsw i32 %spec.select.i35.i.i, %3
  %sub.i.i.i = add nsw i32 %3, -1
  %and.i.i98.i = and i32 %sub.i.i.i, -32
  %spec.select.i99.i = select i1 %loadedv.i34.i.i, i32 0, i32 %and.i.i98.i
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
  store i8 1, ptr %1
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  tail call void @work(ptr addrspacecast (ptr addrspace(3) @count.shared_shared to ptr))
  store i8 0, ptr %1
  store i8 %outer.sroa.6.0.copyload.i35.i, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  br label %__kmpc_parallel_60.exit

land.lhs.true.i.i.i:
  %cmp.i26.i.i.i = icmp eq i32 %0, %and.i.i98.i
  br i1 %cmp.i26.i.i.i, label %land.lhs.true3.i.i.i, label %if.end.i.i.i

land.lhs.true3.i.i.i:
  %5 = load i32, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 32)
  %6 = add i32 %5, -2033
  %cmp6.not.i.i.i = icmp ult i32 %6, 16
  br i1 %cmp6.not.i.i.i, label %if.end.i.i.i, label %if.then.i.i.i

if.then.i.i.i:
  %conv9.i.i.i = add i32 %5, 16
  store i32 %conv9.i.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 32)
  %idx.ext.i.i.i = zext i32 %conv9.i.i.i to i64
  %add.ptr.i.i.i = getelementptr inbounds nuw i8, ptr addrspacecast (ptr addrspace(3) @_ZN12_GLOBAL__N_15stackE to ptr), i64 %idx.ext.i.i.i
  %add.ptr13.i.i.i = getelementptr inbounds i8, ptr %add.ptr.i.i.i, i64 -16
  br label %for.body.i.i

if.end.i.i.i:
  %call.i.i.i.i = tail call noundef dereferenceable_or_null(16) ptr @malloc(i64 noundef 16)
  %tobool.not.i.i155.i = icmp eq ptr %call.i.i.i.i, null
  br i1 %tobool.not.i.i155.i, label %if.then16.i.i.i, label %for.body.i.i

if.then16.i.i.i:
  tail call fastcc void @_ZN4ompc4failEPKc()
  unreachable

if.then.i29.i.i:
  tail call void @free(ptr noundef %retval.0.i.i.i)
  br label %__kmpc_parallel_60.exit

_ZN4ompc5checkEbPKc.exit.i.i.i:
  %conv5.i24.i.i = trunc nuw nsw i64 %sub.i19.i.i to i32
  store i32 %conv5.i24.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 32)
  br label %__kmpc_parallel_60.exit

for.body.i.i:
  %retval.0.i.i.i = phi ptr [ %add.ptr13.i.i.i, %if.then.i.i.i ], [ %call.i.i.i.i, %if.end.i.i.i ]
  store ptr addrspacecast (ptr addrspace(3) @count.shared_shared to ptr), ptr %retval.0.i.i.i
  store ptr @f_parallel_wrapper, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 16)
  store ptr %retval.0.i.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 24)
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %7 = ptrtoint ptr %retval.0.i.i.i to i64
  %sub.i19.i.i = sub i64 %7, ptrtoint (ptr addrspacecast (ptr addrspace(3) @_ZN12_GLOBAL__N_15stackE to ptr) to i64)
  %cmp.i20.i.i = icmp ugt i64 %sub.i19.i.i, 2047
  br i1 %cmp.i20.i.i, label %if.then.i29.i.i, label %_ZN4ompc5checkEbPKc.exit.i.i.i

if.end14.i:
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %cmp16.i = icmp ult i32 %0, %sub.i36.i.i
  br i1 %cmp16.i, label %if.then17.i, label %if.end18.i

if.then17.i:
  %outer.sroa.0.0.copyload.i.i = load i8, ptr %1
  %outer.sroa.6.0.copyload.i.i = load i8, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  %add.i.i = add i8 %outer.sroa.0.0.copyload.i.i, 1
  store i8 %add.i.i, ptr %1
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  tail call void @work(ptr addrspacecast (ptr addrspace(3) @count.shared_shared to ptr))
  store i8 %outer.sroa.0.0.copyload.i.i, ptr %1
  store i8 %outer.sroa.6.0.copyload.i.i, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i
  br label %if.end18.i

if.end18.i:
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  br label %__kmpc_parallel_60.exit

__kmpc_parallel_60.exit:
  %.pre11.i = load i8, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 8)
  %extract.t.i = trunc nuw i8 %.pre11.i to i1
  br i1 %extract.t.i, label %__kmpc_target_deinit.exit, label %if.end.i

if.end.i:
  store ptr null, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 16)
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  br label %__kmpc_target_deinit.exit

__kmpc_target_deinit.exit:
  ret void
}
