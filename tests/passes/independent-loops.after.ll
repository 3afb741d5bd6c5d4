define void @change_innermost(ptr %a, i64 %n) {
entry:
  br label %turn

turn:                                             ; preds = %turn, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store float 1.000000e+00, ptr %at, align 4, !llvm.access.group
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop

done:                                             ; preds = %turn
  ret void
}
; the accesses of the loop that ends at turn are parallel

define void @change_fmax(ptr %a, i64 %n, float %start) {
entry:
  br label %turn

turn:                                             ; preds = %turn, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ 0xFFF0000000000000, %entry ], [ %0, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at, align 4, !llvm.access.group
  %0 = call float @llvm.maximumnum.f32(float %best, float %x)
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop

done:                                             ; preds = %turn
  ret void
}
; the accesses of the loop that ends at turn are parallel

define void @change_minimum(ptr %a, i64 %n, float %start) {
entry:
  br label %turn

turn:                                             ; preds = %turn, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ 0x7FF0000000000000, %entry ], [ %0, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at, align 4, !llvm.access.group
  %0 = call float @llvm.minimumnum.f32(float %best, float %x)
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop

done:                                             ; preds = %turn
  ret void
}
; the accesses of the loop that ends at turn are parallel

define void @change_but_for_a_nan_that_wins(ptr %a, i64 %n, float %start) {
entry:
  br label %turn

turn:                                             ; preds = %turn, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ 0xFFF0000000000000, %entry ], [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at, align 4, !llvm.access.group
  %is.more = fcmp ugt float %x, %best
  %new = select i1 %is.more, float %x, float %best
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop

done:                                             ; preds = %turn
  ret void
}
; the accesses of the loop that ends at turn are parallel

define void @change_but_for_a_start_that_may_be_nan(ptr %a, i64 %n, float %start) {
entry:
  br label %turn

turn:                                             ; preds = %turn, %entry
  %i = phi i64 [ 0, %entry ], [ %next, %turn ]
  %best = phi float [ %start, %entry ], [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  %x = load float, ptr %at, align 4, !llvm.access.group
  %is.more = fcmp ogt float %x, %best
  %new = select i1 %is.more, float %x, float %best
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  br i1 %more, label %turn, label %done, !llvm.loop

done:                                             ; preds = %turn
  ret void
}
; the accesses of the loop that ends at turn are parallel

define void @change_jammed(ptr %a, i64 %n, float %term) {
entry:
  br label %row

row:                                              ; preds = %end, %entry
  %i = phi i64 [ 0, %entry ], [ %next.7, %end ]
  %next = add nuw nsw i64 %i, 1
  %next.1 = add nuw nsw i64 %i, 2
  %next.2 = add nuw nsw i64 %i, 3
  %next.3 = add nuw nsw i64 %i, 4
  %next.4 = add nuw nsw i64 %i, 5
  %next.5 = add nuw nsw i64 %i, 6
  %next.6 = add nuw nsw i64 %i, 7
  %next.7 = add nuw nsw i64 %i, 8
  br label %turn

turn:                                             ; preds = %turn, %row
  %k = phi i64 [ 0, %row ], [ %after, %turn ]
  %sum = phi float [ 0.000000e+00, %row ], [ %new, %turn ]
  %sum.1 = phi float [ 0.000000e+00, %row ], [ %new.1, %turn ]
  %sum.2 = phi float [ 0.000000e+00, %row ], [ %new.2, %turn ]
  %sum.3 = phi float [ 0.000000e+00, %row ], [ %new.3, %turn ]
  %sum.4 = phi float [ 0.000000e+00, %row ], [ %new.4, %turn ]
  %sum.5 = phi float [ 0.000000e+00, %row ], [ %new.5, %turn ]
  %sum.6 = phi float [ 0.000000e+00, %row ], [ %new.6, %turn ]
  %sum.7 = phi float [ 0.000000e+00, %row ], [ %new.7, %turn ]
  %new = fadd float %sum, %term
  %after = add nuw nsw i64 %k, 1
  %new.1 = fadd float %sum.1, %term
  %new.2 = fadd float %sum.2, %term
  %new.3 = fadd float %sum.3, %term
  %new.4 = fadd float %sum.4, %term
  %new.5 = fadd float %sum.5, %term
  %new.6 = fadd float %sum.6, %term
  %new.7 = fadd float %sum.7, %term
  %goes.on.7 = icmp slt i64 %after, %n
  br i1 %goes.on.7, label %turn, label %end

end:                                              ; preds = %turn
  %result = phi float [ %new, %turn ]
  %result.1 = phi float [ %new.1, %turn ]
  %result.2 = phi float [ %new.2, %turn ]
  %result.3 = phi float [ %new.3, %turn ]
  %result.4 = phi float [ %new.4, %turn ]
  %result.5 = phi float [ %new.5, %turn ]
  %result.6 = phi float [ %new.6, %turn ]
  %result.7 = phi float [ %new.7, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store float %result, ptr %at, align 4
  %at.1 = getelementptr inbounds float, ptr %a, i64 %next
  store float %result.1, ptr %at.1, align 4
  %at.2 = getelementptr inbounds float, ptr %a, i64 %next.1
  store float %result.2, ptr %at.2, align 4
  %at.3 = getelementptr inbounds float, ptr %a, i64 %next.2
  store float %result.3, ptr %at.3, align 4
  %at.4 = getelementptr inbounds float, ptr %a, i64 %next.3
  store float %result.4, ptr %at.4, align 4
  %at.5 = getelementptr inbounds float, ptr %a, i64 %next.4
  store float %result.5, ptr %at.5, align 4
  %at.6 = getelementptr inbounds float, ptr %a, i64 %next.5
  store float %result.6, ptr %at.6, align 4
  %at.7 = getelementptr inbounds float, ptr %a, i64 %next.6
  store float %result.7, ptr %at.7, align 4
  %more.7 = icmp samesign ult i64 %next.7, 16
  br i1 %more.7, label %row, label %done, !llvm.loop

done:                                             ; preds = %end
  ret void
}
