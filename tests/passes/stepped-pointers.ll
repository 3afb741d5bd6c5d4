; Lets an address take the steps of its subscript.

define void @change_column(ptr %a, i32 %n, i32 %j) {
entry:
  br label %turn
turn:
  %k = phi i32 [ 0, %entry ], [ %next, %turn ]
  %row = mul nsw i32 %k, %n
  %subscript = add nsw i32 %row, %j
  %wide = sext i32 %subscript to i64
  %at = getelementptr inbounds float, ptr %a, i64 %wide
  store float 1.0, ptr %at
  %next = add nuw nsw i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %turn, label %done
done:
  ret void
}

define void @keep_product_that_may_wrap(ptr %a, i32 %n, i32 %j) {
entry:
  br label %turn
turn:
  %k = phi i32 [ 0, %entry ], [ %next, %turn ]
  %row = mul i32 %k, %n
  %subscript = add nsw i32 %row, %j
  %wide = sext i32 %subscript to i64
  %at = getelementptr inbounds float, ptr %a, i64 %wide
  store float 1.0, ptr %at
  %next = add nuw nsw i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %turn, label %done
done:
  ret void
}

define void @keep_sum_that_may_wrap(ptr %a, i32 %n, i32 %j) {
entry:
  br label %turn
turn:
  %k = phi i32 [ 0, %entry ], [ %next, %turn ]
  %row = mul nsw i32 %k, %n
  %subscript = add i32 %row, %j
  %wide = sext i32 %subscript to i64
  %at = getelementptr inbounds float, ptr %a, i64 %wide
  store float 1.0, ptr %at
  %next = add nuw nsw i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %turn, label %done
done:
  ret void
}

; It becomes an offset in the instruction.
define void @keep_constant_step(ptr %a, i32 %n, i32 %j) {
entry:
  br label %turn
turn:
  %k = phi i32 [ 0, %entry ], [ %next, %turn ]
  %row = mul nsw i32 %k, 3
  %subscript = add nsw i32 %row, %j
  %wide = sext i32 %subscript to i64
  %at = getelementptr inbounds float, ptr %a, i64 %wide
  store float 1.0, ptr %at
  %next = add nuw nsw i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %turn, label %done
done:
  ret void
}

define void @keep_uneven_steps(ptr %a, i32 %n, i32 %j) {
entry:
  br label %turn
turn:
  %k = phi i32 [ 0, %entry ], [ %next, %turn ]
  %row = mul nsw i32 %k, %k
  %subscript = add nsw i32 %row, %j
  %wide = sext i32 %subscript to i64
  %at = getelementptr inbounds float, ptr %a, i64 %wide
  store float 1.0, ptr %at
  %next = add nuw nsw i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %turn, label %done
done:
  ret void
}

define void @change_difference(ptr %a, i32 %n, i32 %j) {
entry:
  br label %turn
turn:
  %k = phi i32 [ 0, %entry ], [ %next, %turn ]
  %row = mul nsw i32 %k, %n
  %subscript = sub nsw i32 %row, %j
  %wide = sext i32 %subscript to i64
  %at = getelementptr inbounds float, ptr %a, i64 %wide
  store float 1.0, ptr %at
  %next = add nuw nsw i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %turn, label %done
done:
  ret void
}

define void @keep_difference_that_may_wrap(ptr %a, i32 %n, i32 %j) {
entry:
  br label %turn
turn:
  %k = phi i32 [ 0, %entry ], [ %next, %turn ]
  %row = mul nsw i32 %k, %n
  %subscript = sub i32 %row, %j
  %wide = sext i32 %subscript to i64
  %at = getelementptr inbounds float, ptr %a, i64 %wide
  store float 1.0, ptr %at
  %next = add nuw nsw i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %turn, label %done
done:
  ret void
}

define void @keep_unsigned_subscript(ptr %a, i32 %n, i32 %j) {
entry:
  br label %turn
turn:
  %k = phi i32 [ 0, %entry ], [ %next, %turn ]
  %row = mul nsw i32 %k, %n
  %subscript = add nsw i32 %row, %j
  %wide = zext i32 %subscript to i64
  %at = getelementptr inbounds float, ptr %a, i64 %wide
  store float 1.0, ptr %at
  %next = add nuw nsw i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %turn, label %done
done:
  ret void
}

define void @keep_two_subscripts(ptr %a, i32 %n, i32 %j) {
entry:
  br label %turn
turn:
  %k = phi i32 [ 0, %entry ], [ %next, %turn ]
  %row = mul nsw i32 %k, %n
  %subscript = add nsw i32 %row, %j
  %wide = sext i32 %subscript to i64
  %at = getelementptr inbounds <4 x float>, ptr %a, i64 %wide, i64 1
  store float 1.0, ptr %at
  %next = add nuw nsw i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %turn, label %done
done:
  ret void
}

define void @keep_changing_base(ptr %a, i32 %n, i32 %j) {
entry:
  br label %turn
turn:
  %k = phi i32 [ 0, %entry ], [ %next, %turn ]
  %row = mul nsw i32 %k, %n
  %subscript = add nsw i32 %row, %j
  %wide = sext i32 %subscript to i64
  %base = load ptr, ptr %a
  %at = getelementptr inbounds float, ptr %base, i64 %wide
  store float 1.0, ptr %at
  %next = add nuw nsw i32 %k, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %turn, label %done
done:
  ret void
}

define void @keep_counter_itself(ptr %a, i32 %n, i32 %j) {
entry:
  br label %turn
turn:
  %k = phi i32 [ 0, %entry ], [ %next, %turn ]
  %row = mul nsw i32 %k, %n
  %subscript = add nsw i32 %row, %j
  %wide = sext i32 %k to i64
  %at = getelementptr inbounds float, ptr %a, i64 %wide
  store float 1.0, ptr %at
  %next = add nsw i32 %k, %j
  %more = icmp slt i32 %next, %n
  br i1 %more, label %turn, label %done
done:
  ret void
}
