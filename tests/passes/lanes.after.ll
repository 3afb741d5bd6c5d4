define void @change_sum(ptr %a, ptr %b, i64 %n) {
entry:
  %sum.lanes.i = alloca [256 x float], align 64
  %lanes.addr.i = alloca i64, align 8
  %smax = call i64 @llvm.smax.i64(i64 %n, i64 1)
  %0 = add nsw i64 %smax, -1
  br label %row

row:                                              ; preds = %together, %end, %entry
  %round = phi i64 [ 0, %entry ], [ %round.next, %end ], [ %18, %together ]
  %i = phi i64 [ 0, %entry ], [ %next, %end ], [ %19, %together ]
  %1 = sub i64 %0, %round
  %left = add i64 %1, 1
  %2 = call i64 @llvm.umin.i64(i64 %left, i64 256)
  store i64 %2, ptr %lanes.addr.i, align 4, !llvm.access.group
  %lane.next3.i = add nuw nsw i64 0, 1
  br label %lanes4.i

lanes4.i:                                         ; preds = %lanes4.i, %row
  %lane8.i = phi i64 [ 0, %row ], [ %lane.next9.i, %lanes4.i ]
  %3 = add i64 %i, %lane8.i
  %lane.next9.i = add nuw nsw i64 %lane8.i, 1
  %4 = icmp ult i64 %lane.next9.i, %2
  br i1 %4, label %lanes4.i, label %lanes.end7.i, !llvm.loop

lanes.end7.i:                                     ; preds = %lanes4.i
  %lanes.i = load i64, ptr %lanes.addr.i, align 4
  %5 = icmp uge i64 %lanes.i, 4
  %6 = select i1 %5, i64 %lanes.i, i64 0
  %7 = icmp ne i64 %6, 0
  %lane.next15.i = add nuw nsw i64 0, 1
  br i1 %7, label %row.i, label %strip.exit

row.i:                                            ; preds = %lanes.end7.i
  br label %lanes22.i

lanes22.i:                                        ; preds = %lanes22.i, %row.i
  %lane26.i = phi i64 [ 0, %row.i ], [ %lane.next27.i, %lanes22.i ]
  %lane.next27.i = add nuw nsw i64 %lane26.i, 1
  %8 = icmp ult i64 %lane.next27.i, %6
  %9 = getelementptr inbounds float, ptr %sum.lanes.i, i64 %lane26.i
  store float 0.000000e+00, ptr %9, align 4, !llvm.access.group
  br i1 %8, label %lanes22.i, label %lanes.end25.i, !llvm.loop

lanes.end25.i:                                    ; preds = %lanes22.i
  br label %turn.i

turn.i:                                           ; preds = %lanes.end31.i, %lanes.end25.i
  %k.i = phi i64 [ 0, %lanes.end25.i ], [ %after.i, %lanes.end31.i ]
  %after.i = add nuw nsw i64 %k.i, 1
  %goes.on.i = icmp slt i64 %after.i, %n
  br label %lanes28.i

lanes28.i:                                        ; preds = %lanes28.i, %turn.i
  %lane32.i = phi i64 [ 0, %turn.i ], [ %lane.next33.i, %lanes28.i ]
  %10 = getelementptr inbounds float, ptr %sum.lanes.i, i64 %lane32.i
  %sum.i = load float, ptr %10, align 4, !llvm.access.group
  %11 = add i64 %i, %lane32.i
  %from.i = getelementptr inbounds [64 x float], ptr %b, i64 %k.i, i64 %11
  %x.i = load float, ptr %from.i, align 4, !llvm.access.group
  %new.i = fadd float %sum.i, %x.i
  %lane.next33.i = add nuw nsw i64 %lane32.i, 1
  %12 = icmp ult i64 %lane.next33.i, %6
  %13 = getelementptr inbounds float, ptr %sum.lanes.i, i64 %lane32.i
  store float %new.i, ptr %13, align 4, !llvm.access.group
  br i1 %12, label %lanes28.i, label %lanes.end31.i, !llvm.loop

lanes.end31.i:                                    ; preds = %lanes28.i
  br i1 %goes.on.i, label %turn.i, label %end.i

end.i:                                            ; preds = %lanes.end31.i
  br label %lanes34.i

lanes34.i:                                        ; preds = %lanes34.i, %end.i
  %lane38.i = phi i64 [ 0, %end.i ], [ %lane.next39.i, %lanes34.i ]
  %14 = add i64 %i, %lane38.i
  %15 = getelementptr inbounds float, ptr %sum.lanes.i, i64 %lane38.i
  %new40.i = load float, ptr %15, align 4, !llvm.access.group
  %at.i = getelementptr inbounds float, ptr %a, i64 %14
  store float %new40.i, ptr %at.i, align 4, !llvm.access.group
  %next.i = add nuw nsw i64 %14, 1
  %more.i = icmp slt i64 %next.i, %n
  %lane.next39.i = add nuw nsw i64 %lane38.i, 1
  %16 = icmp ult i64 %lane.next39.i, %6
  br i1 %16, label %lanes34.i, label %lanes.end37.i, !llvm.loop

lanes.end37.i:                                    ; preds = %lanes34.i
  br label %strip.exit

strip.exit:                                       ; preds = %lanes.end7.i, %lanes.end37.i
  %lane.next21.i = add nuw nsw i64 0, 1
  %17 = icmp eq i64 %6, 0
  br i1 %17, label %alone, label %together

together:                                         ; preds = %strip.exit
  %18 = add i64 %round, %6
  %19 = add i64 %i, %6
  %20 = icmp eq i64 %6, %left
  br i1 %20, label %done, label %row

alone:                                            ; preds = %strip.exit
  br label %turn

turn:                                             ; preds = %turn, %alone
  %k = phi i64 [ 0, %alone ], [ %after, %turn ]
  %sum = phi float [ 0.000000e+00, %alone ], [ %new, %turn ]
  %from = getelementptr inbounds [64 x float], ptr %b, i64 %k, i64 %i
  %x = load float, ptr %from, align 4
  %new = fadd float %sum, %x
  %after = add nuw nsw i64 %k, 1
  %goes.on = icmp slt i64 %after, %n
  br i1 %goes.on, label %turn, label %end

end:                                              ; preds = %turn
  %result = phi float [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store float %result, ptr %at, align 4
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  %round.next = add nuw i64 %round, 1
  br i1 %more, label %row, label %done, !llvm.loop

done:                                             ; preds = %together, %end
  ret void
}
; the accesses of the loop that ends at lanes4.i are parallel
; the accesses of the loop that ends at lanes22.i are parallel
; the accesses of the loop that ends at lanes28.i are parallel
; the accesses of the loop that ends at lanes34.i are parallel

define void @change_triangle(ptr %a, ptr %b, i64 %n) {
entry:
  %.lanes.i = alloca [32 x i64], align 64
  %result.lanes.i = alloca [32 x float], align 64
  %sum10.lanes.i = alloca [32 x float], align 64
  %sum3.lanes.i = alloca [32 x float], align 64
  %common.addr.i = alloca i64, align 8
  %lanes.addr.i = alloca i64, align 8
  %smax = call i64 @llvm.smax.i64(i64 %n, i64 1)
  %0 = add nsw i64 %smax, -1
  br label %row

row:                                              ; preds = %together, %end, %entry
  %round = phi i64 [ 0, %entry ], [ %round.next, %end ], [ %38, %together ]
  %i = phi i64 [ 0, %entry ], [ %next, %end ], [ %39, %together ]
  %1 = sub i64 %0, %round
  %left = add i64 %1, 1
  %2 = call i64 @llvm.umin.i64(i64 %left, i64 32)
  store i64 %2, ptr %lanes.addr.i, align 4, !llvm.access.group
  %lane.next15.i = add nuw nsw i64 0, 1
  br label %lanes16.i

lanes16.i:                                        ; preds = %lanes16.i, %row
  %lane20.i = phi i64 [ 0, %row ], [ %lane.next21.i, %lanes16.i ]
  %3 = add i64 %i, %lane20.i
  %lane.next21.i = add nuw nsw i64 %lane20.i, 1
  %4 = icmp ult i64 %lane.next21.i, %2
  br i1 %4, label %lanes16.i, label %lanes.end19.i, !llvm.loop

lanes.end19.i:                                    ; preds = %lanes16.i
  %lanes.i = load i64, ptr %lanes.addr.i, align 4
  %5 = icmp uge i64 %lanes.i, 4
  %6 = select i1 %5, i64 %lanes.i, i64 0
  %7 = icmp ne i64 %6, 0
  %lane.next27.i = add nuw nsw i64 0, 1
  br i1 %7, label %row.i, label %strip.exit

row.i:                                            ; preds = %lanes.end19.i
  br label %lanes34.i

lanes34.i:                                        ; preds = %lanes34.i, %row.i
  %lane38.i = phi i64 [ 0, %row.i ], [ %lane.next39.i, %lanes34.i ]
  %8 = add i64 %i, %lane38.i
  %smax.i = call i64 @llvm.smax.i64(i64 %8, i64 1)
  %9 = add nsw i64 %smax.i, -1
  %10 = getelementptr inbounds i64, ptr %.lanes.i, i64 %lane38.i
  store i64 %9, ptr %10, align 4, !llvm.access.group
  store i64 -1, ptr %common.addr.i, align 4, !llvm.access.group
  %lane.next39.i = add nuw nsw i64 %lane38.i, 1
  %11 = icmp ult i64 %lane.next39.i, %6
  br i1 %11, label %lanes34.i, label %lanes.end37.i, !llvm.loop

lanes.end37.i:                                    ; preds = %lanes34.i
  br label %lanes40.i

lanes40.i:                                        ; preds = %lanes40.i, %lanes.end37.i
  %lane44.i = phi i64 [ 0, %lanes.end37.i ], [ %lane.next45.i, %lanes40.i ]
  %12 = getelementptr inbounds i64, ptr %.lanes.i, i64 %lane44.i
  %13 = load i64, ptr %12, align 4, !llvm.access.group
  %least.i = load i64, ptr %common.addr.i, align 4, !llvm.access.group
  %14 = call i64 @llvm.umin.i64(i64 %least.i, i64 %13)
  store i64 %14, ptr %common.addr.i, align 4, !llvm.access.group
  %lane.next45.i = add nuw nsw i64 %lane44.i, 1
  %15 = icmp ult i64 %lane.next45.i, %6
  br i1 %15, label %lanes40.i, label %lanes.end43.i, !llvm.loop

lanes.end43.i:                                    ; preds = %lanes40.i
  %common.i = load i64, ptr %common.addr.i, align 4
  %16 = icmp ult i64 0, %common.i
  br label %lanes46.i

lanes46.i:                                        ; preds = %lanes46.i, %lanes.end43.i
  %lane50.i = phi i64 [ 0, %lanes.end43.i ], [ %lane.next51.i, %lanes46.i ]
  %lane.next51.i = add nuw nsw i64 %lane50.i, 1
  %17 = icmp ult i64 %lane.next51.i, %6
  %18 = getelementptr inbounds float, ptr %sum10.lanes.i, i64 %lane50.i
  store float 0.000000e+00, ptr %18, align 4, !llvm.access.group
  br i1 %17, label %lanes46.i, label %lanes.end49.i, !llvm.loop

lanes.end49.i:                                    ; preds = %lanes46.i
  br i1 %16, label %turn1.preheader.i, label %24

turn1.preheader.i:                                ; preds = %lanes.end49.i
  br label %lanes52.i

lanes52.i:                                        ; preds = %lanes52.i, %turn1.preheader.i
  %lane56.i = phi i64 [ 0, %turn1.preheader.i ], [ %lane.next57.i, %lanes52.i ]
  %lane.next57.i = add nuw nsw i64 %lane56.i, 1
  %19 = icmp ult i64 %lane.next57.i, %6
  %20 = getelementptr inbounds float, ptr %sum3.lanes.i, i64 %lane56.i
  store float 0.000000e+00, ptr %20, align 4, !llvm.access.group
  br i1 %19, label %lanes52.i, label %lanes.end55.i, !llvm.loop

lanes.end55.i:                                    ; preds = %lanes52.i
  br label %turn1.i

.loopexit.i:                                      ; preds = %lanes.end78.i
  br label %lanes58.i

lanes58.i:                                        ; preds = %lanes58.i, %.loopexit.i
  %lane62.i = phi i64 [ 0, %.loopexit.i ], [ %lane.next63.i, %lanes58.i ]
  %21 = getelementptr inbounds float, ptr %sum3.lanes.i, i64 %lane62.i
  %new681.i = load float, ptr %21, align 4, !llvm.access.group
  %lane.next63.i = add nuw nsw i64 %lane62.i, 1
  %22 = icmp ult i64 %lane.next63.i, %6
  %23 = getelementptr inbounds float, ptr %sum10.lanes.i, i64 %lane62.i
  store float %new681.i, ptr %23, align 4, !llvm.access.group
  br i1 %22, label %lanes58.i, label %lanes.end61.i, !llvm.loop

lanes.end61.i:                                    ; preds = %lanes58.i
  br label %24

24:                                               ; preds = %lanes.end61.i, %lanes.end49.i
  %k9.i = phi i64 [ 0, %lanes.end49.i ], [ %after7.i, %lanes.end61.i ]
  br label %lanes64.i

lanes64.i:                                        ; preds = %end.lane.i, %24
  %lane67.i = phi i64 [ 0, %24 ], [ %lane.next68.i, %end.lane.i ]
  %25 = getelementptr inbounds float, ptr %sum10.lanes.i, i64 %lane67.i
  %sum10.i = load float, ptr %25, align 4, !llvm.access.group
  %26 = add i64 %i, %lane67.i
  br label %turn.i

turn.i:                                           ; preds = %turn.i, %lanes64.i
  %k.i = phi i64 [ %k9.i, %lanes64.i ], [ %after.i, %turn.i ]
  %sum.i = phi float [ %sum10.i, %lanes64.i ], [ %new.i, %turn.i ]
  %from.i = getelementptr inbounds [64 x float], ptr %b, i64 %k.i, i64 %26
  %x.i = load float, ptr %from.i, align 4, !llvm.access.group
  %new.i = fadd float %sum.i, %x.i
  %after.i = add nuw nsw i64 %k.i, 1
  %goes.on.i = icmp slt i64 %after.i, %26
  br i1 %goes.on.i, label %turn.i, label %end.lane.i

end.lane.i:                                       ; preds = %turn.i
  %lane.next68.i = add nuw nsw i64 %lane67.i, 1
  %27 = icmp ult i64 %lane.next68.i, %6
  %28 = getelementptr inbounds float, ptr %result.lanes.i, i64 %lane67.i
  store float %new.i, ptr %28, align 4, !llvm.access.group
  br i1 %27, label %lanes64.i, label %lanes.end66.i, !llvm.loop

lanes.end66.i:                                    ; preds = %end.lane.i
  br label %lanes69.i

lanes69.i:                                        ; preds = %lanes69.i, %lanes.end66.i
  %lane73.i = phi i64 [ 0, %lanes.end66.i ], [ %lane.next74.i, %lanes69.i ]
  %29 = getelementptr inbounds float, ptr %result.lanes.i, i64 %lane73.i
  %result.i = load float, ptr %29, align 4, !llvm.access.group
  %30 = add i64 %i, %lane73.i
  %at.i = getelementptr inbounds float, ptr %a, i64 %30
  store float %result.i, ptr %at.i, align 4, !llvm.access.group
  %next.i = add nuw nsw i64 %30, 1
  %more.i = icmp slt i64 %next.i, %n
  %lane.next74.i = add nuw nsw i64 %lane73.i, 1
  %31 = icmp ult i64 %lane.next74.i, %6
  br i1 %31, label %lanes69.i, label %lanes.end72.i, !llvm.loop

lanes.end72.i:                                    ; preds = %lanes69.i
  br label %strip.exit

turn1.i:                                          ; preds = %lanes.end78.i, %lanes.end55.i
  %round.i = phi i64 [ %round.next.i, %lanes.end78.i ], [ 0, %lanes.end55.i ]
  %k2.i = phi i64 [ %after7.i, %lanes.end78.i ], [ 0, %lanes.end55.i ]
  %after7.i = add nuw nsw i64 %k2.i, 1
  %round.next.i = add nuw i64 %round.i, 1
  %32 = icmp ult i64 %round.next.i, %common.i
  br label %lanes75.i

lanes75.i:                                        ; preds = %lanes75.i, %turn1.i
  %lane79.i = phi i64 [ 0, %turn1.i ], [ %lane.next80.i, %lanes75.i ]
  %33 = getelementptr inbounds float, ptr %sum3.lanes.i, i64 %lane79.i
  %sum3.i = load float, ptr %33, align 4, !llvm.access.group
  %34 = add i64 %i, %lane79.i
  %from4.i = getelementptr inbounds [64 x float], ptr %b, i64 %k2.i, i64 %34
  %x5.i = load float, ptr %from4.i, align 4, !llvm.access.group
  %new6.i = fadd float %sum3.i, %x5.i
  %goes.on8.i = icmp slt i64 %after7.i, %34
  %lane.next80.i = add nuw nsw i64 %lane79.i, 1
  %35 = icmp ult i64 %lane.next80.i, %6
  %36 = getelementptr inbounds float, ptr %sum3.lanes.i, i64 %lane79.i
  store float %new6.i, ptr %36, align 4, !llvm.access.group
  br i1 %35, label %lanes75.i, label %lanes.end78.i, !llvm.loop

lanes.end78.i:                                    ; preds = %lanes75.i
  br i1 %32, label %turn1.i, label %.loopexit.i

strip.exit:                                       ; preds = %lanes.end19.i, %lanes.end72.i
  %lane.next33.i = add nuw nsw i64 0, 1
  %37 = icmp eq i64 %6, 0
  br i1 %37, label %alone, label %together

together:                                         ; preds = %strip.exit
  %38 = add i64 %round, %6
  %39 = add i64 %i, %6
  %40 = icmp eq i64 %6, %left
  br i1 %40, label %done, label %row

alone:                                            ; preds = %strip.exit
  br label %turn

turn:                                             ; preds = %turn, %alone
  %k = phi i64 [ 0, %alone ], [ %after, %turn ]
  %sum = phi float [ 0.000000e+00, %alone ], [ %new, %turn ]
  %from = getelementptr inbounds [64 x float], ptr %b, i64 %k, i64 %i
  %x = load float, ptr %from, align 4
  %new = fadd float %sum, %x
  %after = add nuw nsw i64 %k, 1
  %goes.on = icmp slt i64 %after, %i
  br i1 %goes.on, label %turn, label %end

end:                                              ; preds = %turn
  %result = phi float [ %new, %turn ]
  %at = getelementptr inbounds float, ptr %a, i64 %i
  store float %result, ptr %at, align 4
  %next = add nuw nsw i64 %i, 1
  %more = icmp slt i64 %next, %n
  %round.next = add nuw i64 %round, 1
  br i1 %more, label %row, label %done, !llvm.loop

done:                                             ; preds = %together, %end
  ret void
}
; the accesses of the loop that ends at lanes16.i are parallel
; the accesses of the loop that ends at lanes34.i are parallel
; the accesses of the loop that ends at lanes40.i are parallel
; the accesses of the loop that ends at lanes46.i are parallel
; the accesses of the loop that ends at lanes52.i are parallel
; the accesses of the loop that ends at lanes58.i are parallel
; the accesses of the loop that ends at end.lane.i are parallel
; the accesses of the loop that ends at lanes69.i are parallel
; the accesses of the loop that ends at lanes75.i are parallel
