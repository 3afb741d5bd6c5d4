; ModuleID = 'state_machine.c'
source_filename = "state_machine.c"
target datalayout = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%struct.DynamicEnvironmentTy = type { i16 }
%struct.KernelEnvironmentTy = type { %struct.ConfigurationEnvironmentTy, ptr, ptr }
%struct.ConfigurationEnvironmentTy = type { i8, i8, i8, i32, i32, i32, i32, i32, i32 }
%struct.ident_t = type { i32, i32, i32, i32, ptr }
%"struct.ompc::abi::DeviceEnvironment" = type { i32, i32, i32, i32, i64, i64, i64, i64 }
%"struct.(anonymous namespace)::SharedStack" = type { [2048 x i8] }
%"struct.ompc::TeamState" = type { ptr, i8, i32, i32, i32, i32, i32, i32, ptr, ptr, i32, i64 }
%"struct.ompc::ThreadState" = type { i8, i8 }
%"struct.ompc::abi::PrintState" = type { ptr, i64 }
%"struct.ompc::machine::FailureArguments" = type { i32, i32, ptr }

@__omp_offloading_d226e50c_kernel_l8_dynamic_environment = weak_odr protected global %struct.DynamicEnvironmentTy zeroinitializer
@__omp_offloading_d226e50c_kernel_l8_kernel_environment = weak_odr protected constant %struct.KernelEnvironmentTy { %struct.ConfigurationEnvironmentTy { i8 0, i8 1, i8 1, i32 1, i32 0, i32 1, i32 1, i32 0, i32 0 }, ptr @.ident, ptr @__omp_offloading_d226e50c_kernel_l8_dynamic_environment }
@.string = private unnamed_addr constant [31 x i8] c";state_machine.c;kernel;8;13;;\00", align 1
@.ident = private unnamed_addr constant %struct.ident_t { i32 0, i32 2, i32 0, i32 30, ptr @.string }, align 8
@.str = private unnamed_addr constant [45 x i8] c"ompc device runtime: team %u, thread %u: %s\0A\00", align 1
@__omp_rtl_device_environment = protected local_unnamed_addr global %"struct.ompc::abi::DeviceEnvironment" zeroinitializer, align 8
@_ZN12_GLOBAL__N_15stackE = internal addrspace(3) global %"struct.(anonymous namespace)::SharedStack" undef, align 16
@.str18 = private unnamed_addr constant [70 x i8] c"the device's heap has no room for a local variable that threads share\00", align 1
@_ZN4ompcL4teamE = internal unnamed_addr addrspace(3) global %"struct.ompc::TeamState" undef, align 8
@_ZN4ompcL7threadsE = internal unnamed_addr addrspace(3) global [1088 x %"struct.ompc::ThreadState"] undef, align 1
@__ompc_print = protected global %"struct.ompc::abi::PrintState" zeroinitializer, align 8

; Function Attrs: convergent nounwind
define weak_odr protected ptx_kernel void @__omp_offloading_d226e50c_kernel_l8(ptr %launch.environment) local_unnamed_addr #0 {
entry:
  %0 = tail call range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %1 = tail call noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %sub.i.i = add nsw i32 %1, -1
  %and.i52.i = and i32 %sub.i.i, -32
  %cmp.i = icmp eq i32 %0, %and.i52.i
  %idxprom.i.i = zext nneg i32 %0 to i64
  %arrayidx.i.i = getelementptr inbounds nuw %"struct.ompc::ThreadState", ptr addrspace(3) @_ZN4ompcL7threadsE, i64 %idxprom.i.i
  %2 = addrspacecast ptr addrspace(3) %arrayidx.i.i to ptr
  store i8 0, ptr %2, align 1
  %ref.tmp.sroa.4.0.call10.sroa_idx.i = getelementptr inbounds nuw i8, ptr %2, i64 1
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i, align 1
  br i1 %cmp.i, label %if.then12.i, label %__kmpc_target_init.exit

if.then12.i:                                      ; preds = %entry
  store ptr @__omp_offloading_d226e50c_kernel_l8_kernel_environment, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), align 8
  store i8 0, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 8), align 8
  tail call void @llvm.memset.p0.i64(ptr noundef nonnull align 1 dereferenceable(11) getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 9), i8 0, i64 11, i1 false)
  store i32 1, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 20), align 4
  store i32 0, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 24), align 8
  store i32 1, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 28), align 4
  tail call void @llvm.memset.p0.i64(ptr noundef nonnull align 8 dereferenceable(40) getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 32), i8 0, i64 40, i1 false)
  br label %__kmpc_target_init.exit

__kmpc_target_init.exit:                          ; preds = %entry, %if.then12.i
  %retval.1.i = phi i32 [ -1, %if.then12.i ], [ %0, %entry ]
  %thread.is_worker.not = icmp eq i32 %retval.1.i, -1
  br i1 %thread.is_worker.not, label %user_code.entry, label %is_worker_check

is_worker_check:                                  ; preds = %__kmpc_target_init.exit
  %block.size = add nsw i32 %1, -32
  %thread.is_main_or_worker = icmp slt i32 %retval.1.i, %block.size
  br i1 %thread.is_main_or_worker, label %worker_state_machine.begin, label %common.ret2

worker_state_machine.begin:                       ; preds = %is_worker_check, %worker_state_machine.done.barrier
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %3 = load ptr, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 40), align 8
  %tobool.not.i = icmp ne ptr %3, null
  %4 = load i32, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 12), align 4
  %cmp.i6 = icmp ult i32 %0, %4
  %5 = select i1 %tobool.not.i, i1 %cmp.i6, i1 false
  br i1 %5, label %if.then.i, label %__kmpc_kernel_parallel.exit

if.then.i:                                        ; preds = %worker_state_machine.begin
  store i8 1, ptr %2, align 1
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i, align 1
  br label %__kmpc_kernel_parallel.exit

__kmpc_kernel_parallel.exit:                      ; preds = %worker_state_machine.begin, %if.then.i
  %worker.is_done = icmp eq ptr %3, null
  br i1 %worker.is_done, label %common.ret2, label %worker_state_machine.is_active.check

common.ret2:                                      ; preds = %__kmpc_kernel_parallel.exit, %if.end.i12, %__kmpc_parallel_60.exit, %is_worker_check
  ret void

worker_state_machine.is_active.check:             ; preds = %__kmpc_kernel_parallel.exit
  br i1 %5, label %worker_state_machine.parallel_region.execute, label %worker_state_machine.done.barrier

worker_state_machine.parallel_region.execute:     ; preds = %worker_state_machine.is_active.check
  tail call void @work() #15
  store i8 0, ptr %2, align 1
  br label %worker_state_machine.done.barrier

worker_state_machine.done.barrier:                ; preds = %worker_state_machine.parallel_region.execute, %worker_state_machine.is_active.check
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  br label %worker_state_machine.begin

user_code.entry:                                  ; preds = %__kmpc_target_init.exit
  tail call void @prepare() #16
  %6 = load i8, ptr %2, align 1
  %cmp.not.i = icmp eq i8 %6, 0
  br i1 %cmp.not.i, label %if.end.i, label %_ZN4ompc5checkEbPKc.exit.i

_ZN4ompc5checkEbPKc.exit.i:                       ; preds = %user_code.entry
  %outer.sroa.6.0.copyload.i47.i = load i8, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i, align 1
  %add.i49.i = add i8 %6, 1
  store i8 %add.i49.i, ptr %2, align 1
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i, align 1
  tail call void @work() #15
  store i8 %6, ptr %2, align 1
  store i8 %outer.sroa.6.0.copyload.i47.i, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i, align 1
  br label %__kmpc_parallel_60.exit

if.end.i:                                         ; preds = %user_code.entry
  %7 = load i32, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 20), align 4
  %cmp.i68.not.i = icmp eq i32 %7, 0
  %.pre.i = load i8, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 8), align 8, !range !0
  br i1 %cmp.i68.not.i, label %if.end._ZL12grantThreadsbi.exit_crit_edge.i, label %if.end.i70.i

if.end._ZL12grantThreadsbi.exit_crit_edge.i:      ; preds = %if.end.i
  %.pre129.i = trunc nuw i8 %.pre.i to i1
  br label %_ZL12grantThreadsbi.exit.i

if.end.i70.i:                                     ; preds = %if.end.i
  %8 = load i32, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 16), align 8
  %tobool.not.i72.i = icmp eq i32 %8, 0
  %loadedv.i12.i.i = trunc nuw i8 %.pre.i to i1
  %spec.select.i13.i.i = select i1 %loadedv.i12.i.i, i32 0, i32 -32
  %sub.i14.i.i = add nsw i32 %spec.select.i13.i.i, %1
  %cond.i.i.i = tail call i32 @llvm.umin.i32(i32 %8, i32 %sub.i14.i.i)
  %spec.select.i73.i = select i1 %tobool.not.i72.i, i32 %sub.i14.i.i, i32 %cond.i.i.i
  br label %_ZL12grantThreadsbi.exit.i

_ZL12grantThreadsbi.exit.i:                       ; preds = %if.end.i70.i, %if.end._ZL12grantThreadsbi.exit_crit_edge.i
  %loadedv.i.pre-phi.i = phi i1 [ %.pre129.i, %if.end._ZL12grantThreadsbi.exit_crit_edge.i ], [ %loadedv.i12.i.i, %if.end.i70.i ]
  %retval.0.i69.i = phi i32 [ 1, %if.end._ZL12grantThreadsbi.exit_crit_edge.i ], [ %spec.select.i73.i, %if.end.i70.i ]
  %sub.i.i.i = add nsw i32 %1, -1
  %and.i.i74.i = and i32 %sub.i.i.i, -32
  %spec.select.i75.i = select i1 %loadedv.i.pre-phi.i, i32 0, i32 %and.i.i74.i
  %cmp.i76.i = icmp eq i32 %0, %spec.select.i75.i
  br i1 %cmp.i76.i, label %if.then7.i, label %if.end9.i

if.then7.i:                                       ; preds = %_ZL12grantThreadsbi.exit.i
  store i32 %retval.0.i69.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 12), align 4
  br label %if.end9.i

if.end9.i:                                        ; preds = %if.then7.i, %_ZL12grantThreadsbi.exit.i
  br i1 %loadedv.i.pre-phi.i, label %if.end14.i, label %if.then12.i5

if.then12.i5:                                     ; preds = %if.end9.i
  %cmp13.i = icmp eq i32 %retval.0.i69.i, 1
  br i1 %cmp13.i, label %_ZN4ompc5checkEbPKc.exit87.i, label %land.lhs.true.i.i.i

_ZN4ompc5checkEbPKc.exit87.i:                     ; preds = %if.then12.i5
  %outer.sroa.6.0.copyload.i34.i = load i8, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i, align 1
  store i8 1, ptr %2, align 1
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i, align 1
  tail call void @work() #15
  store i8 0, ptr %2, align 1
  store i8 %outer.sroa.6.0.copyload.i34.i, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i, align 1
  br label %__kmpc_parallel_60.exit

land.lhs.true.i.i.i:                              ; preds = %if.then12.i5
  %loadedv.i.i.i.i = trunc nuw i8 %.pre.i to i1
  %spec.select.i.i.i.i = select i1 %loadedv.i.i.i.i, i32 0, i32 %and.i.i74.i
  %cmp.i26.i.i.i = icmp eq i32 %0, %spec.select.i.i.i.i
  br i1 %cmp.i26.i.i.i, label %land.lhs.true3.i.i.i, label %if.end.i.i.i

land.lhs.true3.i.i.i:                             ; preds = %land.lhs.true.i.i.i
  %9 = load i32, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 56), align 4
  %10 = add i32 %9, -2033
  %cmp6.not.i.i.i = icmp ult i32 %10, 16
  br i1 %cmp6.not.i.i.i, label %if.end.i.i.i, label %if.then.i.i.i

if.then.i.i.i:                                    ; preds = %land.lhs.true3.i.i.i
  %conv9.i.i.i = add i32 %9, 16
  store i32 %conv9.i.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 56), align 4
  %idx.ext.i.i.i = zext i32 %conv9.i.i.i to i64
  %add.ptr.i.i.i = getelementptr inbounds nuw i8, ptr addrspacecast (ptr addrspace(3) @_ZN12_GLOBAL__N_15stackE to ptr), i64 %idx.ext.i.i.i
  %add.ptr13.i.i.i = getelementptr inbounds i8, ptr %add.ptr.i.i.i, i64 -16
  br label %for.cond.cleanup.i.i

if.end.i.i.i:                                     ; preds = %land.lhs.true3.i.i.i, %land.lhs.true.i.i.i
  %call.i.i.i.i = tail call noundef dereferenceable_or_null(16) ptr @malloc(i64 noundef 16) #17
  %tobool.not.i.i.i = icmp eq ptr %call.i.i.i.i, null
  br i1 %tobool.not.i.i.i, label %if.then16.i.i.i, label %for.cond.cleanup.i.i

if.then16.i.i.i:                                  ; preds = %if.end.i.i.i
  tail call fastcc void @_ZN4ompc4failEPKc() #18
  unreachable

for.cond.cleanup.i.i:                             ; preds = %if.end.i.i.i, %if.then.i.i.i
  %retval.0.i.i.i = phi ptr [ %add.ptr13.i.i.i, %if.then.i.i.i ], [ %call.i.i.i.i, %if.end.i.i.i ]
  store ptr @kernel_parallel_wrapper, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 40), align 8
  store ptr %retval.0.i.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 48), align 8
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %11 = ptrtoint ptr %retval.0.i.i.i to i64
  %sub.i19.i.i = sub i64 %11, ptrtoint (ptr addrspacecast (ptr addrspace(3) @_ZN12_GLOBAL__N_15stackE to ptr) to i64)
  %cmp.i20.i.i = icmp ugt i64 %sub.i19.i.i, 2047
  br i1 %cmp.i20.i.i, label %if.then.i29.i.i, label %_ZN4ompc5checkEbPKc.exit.i.i.i

if.then.i29.i.i:                                  ; preds = %for.cond.cleanup.i.i
  tail call void @free(ptr noundef %retval.0.i.i.i) #17
  br label %__kmpc_parallel_60.exit

_ZN4ompc5checkEbPKc.exit.i.i.i:                   ; preds = %for.cond.cleanup.i.i
  %conv5.i24.i.i = trunc nuw nsw i64 %sub.i19.i.i to i32
  store i32 %conv5.i24.i.i, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 56), align 8
  br label %__kmpc_parallel_60.exit

if.end14.i:                                       ; preds = %if.end9.i
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  %cmp16.i = icmp ult i32 %0, %retval.0.i69.i
  br i1 %cmp16.i, label %_ZN4ompc5checkEbPKc.exit116.i, label %if.end18.i

_ZN4ompc5checkEbPKc.exit116.i:                    ; preds = %if.end14.i
  %outer.sroa.0.0.copyload.i.i = load i8, ptr %2, align 1
  %outer.sroa.6.0.copyload.i.i = load i8, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i, align 1
  %add.i.i = add i8 %outer.sroa.0.0.copyload.i.i, 1
  store i8 %add.i.i, ptr %2, align 1
  store i8 0, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i, align 1
  tail call void @work() #15
  store i8 %outer.sroa.0.0.copyload.i.i, ptr %2, align 1
  store i8 %outer.sroa.6.0.copyload.i.i, ptr %ref.tmp.sroa.4.0.call10.sroa_idx.i, align 1
  br label %if.end18.i

if.end18.i:                                       ; preds = %_ZN4ompc5checkEbPKc.exit116.i, %if.end14.i
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  br label %__kmpc_parallel_60.exit

__kmpc_parallel_60.exit:                          ; preds = %_ZN4ompc5checkEbPKc.exit.i, %_ZN4ompc5checkEbPKc.exit87.i, %if.then.i29.i.i, %_ZN4ompc5checkEbPKc.exit.i.i.i, %if.end18.i
  %.pre11.i = load i8, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 8), align 8, !range !0
  %extract.t.i = trunc nuw i8 %.pre11.i to i1
  br i1 %extract.t.i, label %common.ret2, label %if.end.i12

if.end.i12:                                       ; preds = %__kmpc_parallel_60.exit
  store ptr null, ptr getelementptr inbounds nuw (i8, ptr addrspacecast (ptr addrspace(3) @_ZN4ompcL4teamE to ptr), i64 40), align 8
  tail call void @llvm.nvvm.barrier.cta.sync.all(i32 0)
  br label %common.ret2
}

; Function Attrs: convergent nounwind
declare !ompc.use !1 void @prepare() local_unnamed_addr #1

; Function Attrs: convergent nounwind
declare !ompc.use !2 void @work() local_unnamed_addr #2

; Function Attrs: convergent nounwind
define internal void @kernel_parallel_wrapper(i16 zeroext %level, i32 %thread) #3 {
entry:
  tail call void @work() #15
  ret void
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 1, 1025) i32 @llvm.nvvm.read.ptx.sreg.ntid.x() #4

; Function Attrs: convergent nocallback nounwind
declare void @llvm.nvvm.barrier.cta.sync.all(i32) #5

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x() #4

; Function Attrs: mustprogress nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #6

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x() #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #7

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #7

; Function Attrs: cold mustprogress noreturn nounwind memory(readwrite, target_mem0: none, target_mem1: none)
define internal fastcc void @_ZN4ompc4failEPKc() unnamed_addr #8 {
entry:
  %ref.tmp = alloca %"struct.ompc::machine::FailureArguments", align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %ref.tmp) #19
  %0 = tail call noundef range(i32 0, 2147483647) i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  store i32 %0, ptr %ref.tmp, align 8
  %thread = getelementptr inbounds nuw i8, ptr %ref.tmp, i64 4
  %1 = tail call noundef range(i32 0, 1024) i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  store i32 %1, ptr %thread, align 4
  %message2 = getelementptr inbounds nuw i8, ptr %ref.tmp, i64 8
  store ptr @.str18, ptr %message2, align 8
  call fastcc void @_ZN4ompc7machine13reportFailureEPKcRKNS0_16FailureArgumentsE(ptr noundef nonnull align 8 dereferenceable(16) %ref.tmp) #20
  call void @llvm.lifetime.end.p0(ptr nonnull %ref.tmp) #19
  tail call void @llvm.trap()
  unreachable
}

; Function Attrs: mustprogress nofree norecurse nounwind memory(readwrite, target_mem0: none, target_mem1: none)
define internal fastcc void @_ZN4ompc7machine13reportFailureEPKcRKNS0_16FailureArgumentsE(ptr noundef nonnull readonly align 8 captures(none) dereferenceable(16) %arguments) unnamed_addr #9 {
entry:
  %0 = load ptr, ptr @__ompc_print, align 8
  br label %do.body.i

do.body.i:                                        ; preds = %do.cond.i, %entry
  %is.on.stack = call i1 @llvm.nvvm.isspacep.local(ptr %0)
  br i1 %is.on.stack, label %1, label %3

1:                                                ; preds = %do.body.i
  %2 = load volatile i64, ptr %0, align 8
  br label %5

3:                                                ; preds = %do.body.i
  %4 = load atomic volatile i64, ptr %0 acquire, align 8
  br label %5

5:                                                ; preds = %3, %1
  %6 = phi i64 [ %2, %1 ], [ %4, %3 ]
  %7 = load atomic i64, ptr getelementptr inbounds nuw (i8, ptr @__ompc_print, i64 8) syncscope("device") monotonic, align 8
  %add2.i = add i64 %7, 264
  %sub3.i = sub i64 %add2.i, %6
  %cmp4.i = icmp ult i64 %sub3.i, 4194305
  br i1 %cmp4.i, label %do.cond.i, label %if.then.i

if.then.i:                                        ; preds = %5
  %overflowed.i = getelementptr inbounds nuw i8, ptr %0, i64 8
  store i64 1, ptr %overflowed.i, align 8
  br label %"_ZN4ompc7machineL9addRecordIZNS0_13reportFailureEPKcRKNS0_16FailureArgumentsEE3$_0EEiyyT_.exit"

do.cond.i:                                        ; preds = %5
  %8 = cmpxchg ptr getelementptr inbounds nuw (i8, ptr @__ompc_print, i64 8), i64 %7, i64 %add2.i syncscope("device") monotonic monotonic, align 8
  %cmpxchg.bool.0.in.i.i = extractvalue { i64, i1 } %8, 1
  br i1 %cmpxchg.bool.0.in.i.i, label %do.end.i, label %do.body.i, !llvm.loop !3

do.end.i:                                         ; preds = %do.cond.i
  %records.i = getelementptr inbounds nuw i8, ptr %0, i64 16
  %rem.i = and i64 %7, 4194303
  %add.ptr.i = getelementptr inbounds nuw i8, ptr %records.i, i64 %rem.i
  %add.ptr7.i = getelementptr inbounds nuw i8, ptr %add.ptr.i, i64 8
  br label %do.body.i.i.i

do.body.i.i.i:                                    ; preds = %do.body.i.i.i, %do.end.i
  %writer.sroa.7.0.i.i = phi i64 [ 0, %do.end.i ], [ %add6.i.i.i.i, %do.body.i.i.i ]
  %text.addr.0.i.i.i = phi ptr [ @.str, %do.end.i ], [ %incdec.ptr.i.i.i, %do.body.i.i.i ]
  %.pre.i.i = load i8, ptr %text.addr.0.i.i.i, align 1
  %add.ptr.i.i.i.i = getelementptr inbounds nuw i8, ptr %add.ptr7.i, i64 %writer.sroa.7.0.i.i
  store i8 %.pre.i.i, ptr %add.ptr.i.i.i.i, align 1
  %add6.i.i.i.i = add nuw nsw i64 %writer.sroa.7.0.i.i, 1
  %incdec.ptr.i.i.i = getelementptr inbounds nuw i8, ptr %text.addr.0.i.i.i, i64 1
  %exitcond = icmp eq i64 %add6.i.i.i.i, 45
  br i1 %exitcond, label %_ZN4ompc3abi12RecordWriter9putStringEPKc.exit.i.i, label %do.body.i.i.i, !llvm.loop !6

_ZN4ompc3abi12RecordWriter9putStringEPKc.exit.i.i: ; preds = %do.body.i.i.i
  %add.ptr.i.i.i = getelementptr i8, ptr %add.ptr.i, i64 56
  %9 = load i32, ptr %arguments, align 8
  store i32 %9, ptr %add.ptr.i.i.i, align 1
  %add.ptr.i10.i.i = getelementptr inbounds nuw i8, ptr %add.ptr.i, i64 60
  %thread.i.i = getelementptr inbounds nuw i8, ptr %arguments, i64 4
  %10 = load i32, ptr %thread.i.i, align 4
  store i32 %10, ptr %add.ptr.i10.i.i, align 1
  %message.i.i = getelementptr inbounds nuw i8, ptr %arguments, i64 8
  %11 = load ptr, ptr %message.i.i, align 8
  br label %do.body.i16.i.i

do.body.i16.i.i:                                  ; preds = %do.body.i16.i.i, %_ZN4ompc3abi12RecordWriter9putStringEPKc.exit.i.i
  %writer.sroa.7.1.i.i = phi i64 [ 56, %_ZN4ompc3abi12RecordWriter9putStringEPKc.exit.i.i ], [ %add6.i.i24.i.i, %do.body.i16.i.i ]
  %text.addr.0.i18.i.i = phi ptr [ %11, %_ZN4ompc3abi12RecordWriter9putStringEPKc.exit.i.i ], [ %incdec.ptr.i25.i.i, %do.body.i16.i.i ]
  %.pre38.i.i = load i8, ptr %text.addr.0.i18.i.i, align 1
  %add.ptr.i.i21.i.i = getelementptr inbounds nuw i8, ptr %add.ptr7.i, i64 %writer.sroa.7.1.i.i
  store i8 %.pre38.i.i, ptr %add.ptr.i.i21.i.i, align 1
  %add6.i.i24.i.i = add i64 %writer.sroa.7.1.i.i, 1
  %incdec.ptr.i25.i.i = getelementptr inbounds nuw i8, ptr %text.addr.0.i18.i.i, i64 1
  %tobool.not.i26.i.i = icmp eq i8 %.pre38.i.i, 0
  br i1 %tobool.not.i26.i.i, label %"_ZZN4ompc7machine13reportFailureEPKcRKNS0_16FailureArgumentsEENK3$_0clEPc.exit.i", label %do.body.i16.i.i, !llvm.loop !6

"_ZZN4ompc7machine13reportFailureEPKcRKNS0_16FailureArgumentsEENK3$_0clEPc.exit.i": ; preds = %do.body.i16.i.i
  %is.on.stack4 = call i1 @llvm.nvvm.isspacep.local(ptr %add.ptr.i)
  br i1 %is.on.stack4, label %12, label %13

12:                                               ; preds = %"_ZZN4ompc7machine13reportFailureEPKcRKNS0_16FailureArgumentsEENK3$_0clEPc.exit.i"
  store volatile i64 265, ptr %add.ptr.i, align 8
  br label %14

13:                                               ; preds = %"_ZZN4ompc7machine13reportFailureEPKcRKNS0_16FailureArgumentsEENK3$_0clEPc.exit.i"
  store atomic volatile i64 265, ptr %add.ptr.i release, align 8
  br label %14

14:                                               ; preds = %13, %12
  br label %"_ZN4ompc7machineL9addRecordIZNS0_13reportFailureEPKcRKNS0_16FailureArgumentsEE3$_0EEiyyT_.exit"

"_ZN4ompc7machineL9addRecordIZNS0_13reportFailureEPKcRKNS0_16FailureArgumentsEE3$_0EEiyyT_.exit": ; preds = %if.then.i, %14
  ret void
}

; Function Attrs: cold noreturn nounwind memory(inaccessiblemem: write)
declare void @llvm.trap() #10

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.umin.i32(i32, i32) #11

; Function Attrs: convergent mustprogress nofree nounwind willreturn allockind("alloc,uninitialized") allocsize(0) memory(inaccessiblemem: readwrite)
declare dso_local noalias noundef ptr @malloc(i64 noundef) local_unnamed_addr #12

; Function Attrs: convergent mustprogress nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite)
declare dso_local void @free(ptr allocptr noundef captures(none)) local_unnamed_addr #13

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i1 @llvm.nvvm.isspacep.local(ptr captures(none)) #14

attributes #0 = { convergent nounwind "kernel" "omp_target_num_teams"="1" "target-cpu"="sm_90" "target-features"="+ptx78" }
attributes #1 = { convergent nounwind "llvm.assume"="omp_no_parallelism" }
attributes #2 = { convergent nounwind }
attributes #3 = { convergent nounwind "target-cpu"="sm_90" "target-features"="+ptx78" }
attributes #4 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { convergent nocallback nounwind }
attributes #6 = { mustprogress nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #7 = { mustprogress nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #8 = { cold mustprogress noreturn nounwind memory(readwrite, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx78" }
attributes #9 = { mustprogress nofree norecurse nounwind memory(readwrite, target_mem0: none, target_mem1: none) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="sm_90" "target-features"="+ptx78" }
attributes #10 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #11 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #12 = { convergent mustprogress nofree nounwind willreturn allockind("alloc,uninitialized") allocsize(0) memory(inaccessiblemem: readwrite) "alloc-family"="malloc" "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #13 = { convergent mustprogress nounwind willreturn allockind("free") memory(argmem: readwrite, inaccessiblemem: readwrite) "alloc-family"="malloc" "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #14 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #15 = { nobuiltin }
attributes #16 = { nobuiltin nounwind "llvm.assume"="omp_no_parallelism" }
attributes #17 = { convergent nobuiltin nounwind "no-builtins" }
attributes #18 = { nobuiltin noreturn "no-builtins" }
attributes #19 = { nounwind }
attributes #20 = { nobuiltin "no-builtins" }

!llvm.module.flags = !{}

!0 = !{i8 0, i8 2}
!1 = !{!"prepare", !"state_machine.c", !"10", !"5", !"7", !"    prepare();", !"0"}
!2 = !{!"work", !"state_machine.c", !"12", !"5", !"4", !"    work();", !"0"}
!3 = distinct !{!3, !4, !5}
!4 = !{!"llvm.loop.mustprogress"}
!5 = !{!"llvm.loop.unroll.disable"}
!6 = distinct !{!6, !4, !5}
