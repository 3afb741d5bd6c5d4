define void @change_sum(ptr %a, ptr %b, i64 %n) {
entry:
  %lanes.addr.i = alloca i64, align 8
  %smax = call i64 @llvm.smax.i64(i64 %n, i64 1)
  %0 = add nsw i64 %smax, -1
  br label %row

row:                                              ; preds = %together, %end, %entry
  %round = phi i64 [ 0, %entry ], [ %round.next, %end ], [ %13, %together ]
  %i = phi i64 [ 0, %entry ], [ %next, %end ], [ %14, %together ]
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
  br i1 %8, label %lanes22.i, label %lanes.end25.i, !llvm.loop

lanes.end25.i:                                    ; preds = %lanes22.i
  br label %turn.i

turn.i:                                           ; preds = %lanes.end31.i, %lanes.end25.i
  %round.i = phi i64 [ 0, %lanes.end25.i ], [ %round.next.i, %lanes.end31.i ]
  %k.i = phi i64 [ 0, %lanes.end25.i ], [ %after.i, %lanes.end31.i ]
  %sum.i = phi float [ 0.000000e+00, %lanes.end25.i ], [ %new.i, %lanes.end31.i ]
  %from.i = getelementptr inbounds float, ptr %b, i64 %k.i
  %x.i = load float, ptr %from.i, align 4
  %new.i = fadd float %sum.i, %x.i
  %after.i = add nuw nsw i64 %k.i, 1
  %goes.on.i = icmp slt i64 %after.i, %n
  %round.next.i = add nuw i64 %round.i, 1
  br label %lanes28.i

lanes28.i:                                        ; preds = %lanes28.i, %turn.i
  %lane32.i = phi i64 [ 0, %turn.i ], [ %lane.next33.i, %lanes28.i ]
  %lane.next33.i = add nuw nsw i64 %lane32.i, 1
  %9 = icmp ult i64 %lane.next33.i, %6
  br i1 %9, label %lanes28.i, label %lanes.end31.i, !llvm.loop

lanes.end31.i:                                    ; preds = %lanes28.i
  br i1 %goes.on.i, label %turn.i, label %end.i

end.i:                                            ; preds = %lanes.end31.i
  br label %lanes34.i

lanes34.i:                                        ; preds = %lanes34.i, %end.i
  %lane38.i = phi i64 [ 0, %end.i ], [ %lane.next39.i, %lanes34.i ]
  %10 = add i64 %i, %lane38.i
  %at.i = getelementptr inbounds float, ptr %a, i64 %10
  store float %new.i, ptr %at.i, align 4, !llvm.access.group
  %next.i = add nuw nsw i64 %10, 1
  %more.i = icmp slt i64 %next.i, %n
  %lane.next39.i = add nuw nsw i64 %lane38.i, 1
  %11 = icmp ult i64 %lane.next39.i, %6
  br i1 %11, label %lanes34.i, label %lanes.end37.i, !llvm.loop

lanes.end37.i:                                    ; preds = %lanes34.i
  br label %strip.exit

strip.exit:                                       ; preds = %lanes.end7.i, %lanes.end37.i
  %lane.next21.i = add nuw nsw i64 0, 1
  %12 = icmp eq i64 %6, 0
  br i1 %12, label %alone, label %together

together:                                         ; preds = %strip.exit
  %13 = add i64 %round, %6
  %14 = add i64 %i, %6
  %15 = icmp eq i64 %6, %left
  br i1 %15, label %done, label %row

alone:                                            ; preds = %strip.exit
  br label %turn

turn:                                             ; preds = %turn, %alone
  %k = phi i64 [ 0, %alone ], [ %after, %turn ]
  %sum = phi float [ 0.000000e+00, %alone ], [ %new, %turn ]
  %from = getelementptr inbounds float, ptr %b, i64 %k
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
  %common.addr.i = alloca i64, align 8
  %lanes.addr.i = alloca i64, align 8
  %smax = call i64 @llvm.smax.i64(i64 %n, i64 1)
  %0 = add nsw i64 %smax, -1
  br label %row

row:                                              ; preds = %together, %end, %entry
  %round = phi i64 [ 0, %entry ], [ %round.next, %end ], [ %31, %together ]
  %i = phi i64 [ 0, %entry ], [ %next, %end ], [ %32, %together ]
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
  br i1 %17, label %lanes46.i, label %lanes.end49.i, !llvm.loop

lanes.end49.i:                                    ; preds = %lanes46.i
  br i1 %16, label %turn1.preheader.i, label %20

turn1.preheader.i:                                ; preds = %lanes.end49.i
  br label %lanes52.i

lanes52.i:                                        ; preds = %lanes52.i, %turn1.preheader.i
  %lane56.i = phi i64 [ 0, %turn1.preheader.i ], [ %lane.next57.i, %lanes52.i ]
  %lane.next57.i = add nuw nsw i64 %lane56.i, 1
  %18 = icmp ult i64 %lane.next57.i, %6
  br i1 %18, label %lanes52.i, label %lanes.end55.i, !llvm.loop

lanes.end55.i:                                    ; preds = %lanes52.i
  br label %turn1.i

.loopexit.i:                                      ; preds = %lanes.end78.i
  br label %lanes58.i

lanes58.i:                                        ; preds = %lanes58.i, %.loopexit.i
  %lane62.i = phi i64 [ 0, %.loopexit.i ], [ %lane.next63.i, %lanes58.i ]
  %lane.next63.i = add nuw nsw i64 %lane62.i, 1
  %19 = icmp ult i64 %lane.next63.i, %6
  br i1 %19, label %lanes58.i, label %lanes.end61.i, !llvm.loop

lanes.end61.i:                                    ; preds = %lanes58.i
  br label %20

20:                                               ; preds = %lanes.end61.i, %lanes.end49.i
  %k9.i = phi i64 [ 0, %lanes.end49.i ], [ %after7.i, %lanes.end61.i ]
  %sum10.i = phi float [ 0.000000e+00, %lanes.end49.i ], [ %new6.i, %lanes.end61.i ]
  br label %lanes64.i

lanes64.i:                                        ; preds = %end.lane.i, %20
  %lane67.i = phi i64 [ 0, %20 ], [ %lane.next68.i, %end.lane.i ]
  %21 = add i64 %i, %lane67.i
  br label %turn.i

turn.i:                                           ; preds = %turn.i, %lanes64.i
  %k.i = phi i64 [ %k9.i, %lanes64.i ], [ %after.i, %turn.i ]
  %sum.i = phi float [ %sum10.i, %lanes64.i ], [ %new.i, %turn.i ]
  %from.i = getelementptr inbounds float, ptr %b, i64 %k.i
  %x.i = load float, ptr %from.i, align 4, !llvm.access.group
  %new.i = fadd float %sum.i, %x.i
  %after.i = add nuw nsw i64 %k.i, 1
  %goes.on.i = icmp slt i64 %after.i, %21
  br i1 %goes.on.i, label %turn.i, label %end.lane.i

end.lane.i:                                       ; preds = %turn.i
  %lane.next68.i = add nuw nsw i64 %lane67.i, 1
  %22 = icmp ult i64 %lane.next68.i, %6
  %23 = getelementptr inbounds float, ptr %result.lanes.i, i64 %lane67.i
  store float %new.i, ptr %23, align 4, !llvm.access.group
  br i1 %22, label %lanes64.i, label %lanes.end66.i, !llvm.loop

lanes.end66.i:                                    ; preds = %end.lane.i
  br label %lanes69.i

lanes69.i:                                        ; preds = %lanes69.i, %lanes.end66.i
  %lane73.i = phi i64 [ 0, %lanes.end66.i ], [ %lane.next74.i, %lanes69.i ]
  %24 = getelementptr inbounds float, ptr %result.lanes.i, i64 %lane73.i
  %result.i = load float, ptr %24, align 4, !llvm.access.group
  %25 = add i64 %i, %lane73.i
  %at.i = getelementptr inbounds float, ptr %a, i64 %25
  store float %result.i, ptr %at.i, align 4, !llvm.access.group
  %next.i = add nuw nsw i64 %25, 1
  %more.i = icmp slt i64 %next.i, %n
  %lane.next74.i = add nuw nsw i64 %lane73.i, 1
  %26 = icmp ult i64 %lane.next74.i, %6
  br i1 %26, label %lanes69.i, label %lanes.end72.i, !llvm.loop

lanes.end72.i:                                    ; preds = %lanes69.i
  br label %strip.exit

turn1.i:                                          ; preds = %lanes.end78.i, %lanes.end55.i
  %round11.i = phi i64 [ 0, %lanes.end55.i ], [ %round.next12.i, %lanes.end78.i ]
  %round.i = phi i64 [ %round.next.i, %lanes.end78.i ], [ 0, %lanes.end55.i ]
  %k2.i = phi i64 [ %after7.i, %lanes.end78.i ], [ 0, %lanes.end55.i ]
  %sum3.i = phi float [ %new6.i, %lanes.end78.i ], [ 0.000000e+00, %lanes.end55.i ]
  %from4.i = getelementptr inbounds float, ptr %b, i64 %k2.i
  %x5.i = load float, ptr %from4.i, align 4
  %new6.i = fadd float %sum3.i, %x5.i
  %after7.i = add nuw nsw i64 %k2.i, 1
  %round.next.i = add nuw i64 %round.i, 1
  %27 = icmp ult i64 %round.next.i, %common.i
  %round.next12.i = add nuw i64 %round11.i, 1
  br label %lanes75.i

lanes75.i:                                        ; preds = %lanes75.i, %turn1.i
  %lane79.i = phi i64 [ 0, %turn1.i ], [ %lane.next80.i, %lanes75.i ]
  %28 = add i64 %i, %lane79.i
  %goes.on8.i = icmp slt i64 %after7.i, %28
  %lane.next80.i = add nuw nsw i64 %lane79.i, 1
  %29 = icmp ult i64 %lane.next80.i, %6
  br i1 %29, label %lanes75.i, label %lanes.end78.i, !llvm.loop

lanes.end78.i:                                    ; preds = %lanes75.i
  br i1 %27, label %turn1.i, label %.loopexit.i

strip.exit:                                       ; preds = %lanes.end19.i, %lanes.end72.i
  %lane.next33.i = add nuw nsw i64 0, 1
  %30 = icmp eq i64 %6, 0
  br i1 %30, label %alone, label %together

together:                                         ; preds = %strip.exit
  %31 = add i64 %round, %6
  %32 = add i64 %i, %6
  %33 = icmp eq i64 %6, %left
  br i1 %33, label %done, label %row

alone:                                            ; preds = %strip.exit
  br label %turn

turn:                                             ; preds = %turn, %alone
  %k = phi i64 [ 0, %alone ], [ %after, %turn ]
  %sum = phi float [ 0.000000e+00, %alone ], [ %new, %turn ]
  %from = getelementptr inbounds float, ptr %b, i64 %k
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
