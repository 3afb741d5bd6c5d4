; Serial code moves into its kernel. What the plan has not passed gets a call that stops OpenMPOpt.
declare i1 @start()
declare void @work(ptr)

define internal void @passed(ptr %a) "ompc-obstacle-to-spmd"="" {
  call void @work(ptr %a)
  ret void
}

define internal void @not_passed(ptr %a) "ompc-obstacle-to-spmd"="3:5" {
  call void @work(ptr %a)
  ret void
}

define internal void @never_judged(ptr %a) {
  call void @work(ptr %a)
  ret void
}

define void @amenable(ptr %a) "llvm.assume"="ompx_spmd_amenable" {
  call void @work(ptr %a)
  ret void
}

define weak void @replaceable(ptr %a) "ompc-obstacle-to-spmd"="" {
  call void @work(ptr %a)
  ret void
}

define ptx_kernel void @keep_passed(ptr %a) "generic" "ompc-obstacle-to-spmd"="" {
entry:
  %is.main = call i1 @start()
  br i1 %is.main, label %serial, label %done
serial:
  call void @work(ptr %a)
  br label %done
done:
  ret void
}

define ptx_kernel void @change_not_passed(ptr %a) "generic" "ompc-obstacle-to-spmd"="3:5" {
entry:
  %is.main = call i1 @start()
  br i1 %is.main, label %serial, label %done
serial:
  call void @work(ptr %a)
  br label %done
done:
  ret void
}

define ptx_kernel void @change_calls_passed(ptr %a) "generic" "ompc-obstacle-to-spmd"="" {
entry:
  %is.main = call i1 @start()
  br i1 %is.main, label %serial, label %done
serial:
  call void @passed(ptr %a)
  br label %done
done:
  ret void
}

define ptx_kernel void @change_calls_not_passed(ptr %a) "generic" "ompc-obstacle-to-spmd"="" {
entry:
  %is.main = call i1 @start()
  br i1 %is.main, label %serial, label %done
serial:
  call void @not_passed(ptr %a)
  br label %done
done:
  ret void
}

define ptx_kernel void @change_calls_never_judged(ptr %a) "generic" "ompc-obstacle-to-spmd"="" {
entry:
  %is.main = call i1 @start()
  br i1 %is.main, label %serial, label %done
serial:
  call void @never_judged(ptr %a)
  br label %done
done:
  ret void
}

; The program vouches for it.
define ptx_kernel void @keep_calls_amenable(ptr %a) "generic" "ompc-obstacle-to-spmd"="" {
entry:
  %is.main = call i1 @start()
  br i1 %is.main, label %serial, label %done
serial:
  call void @amenable(ptr %a)
  br label %done
done:
  ret void
}

define ptx_kernel void @keep_calls_replaceable(ptr %a) "generic" "ompc-obstacle-to-spmd"="" {
entry:
  %is.main = call i1 @start()
  br i1 %is.main, label %serial, label %done
serial:
  call void @replaceable(ptr %a)
  br label %done
done:
  ret void
}

define ptx_kernel void @keep_spmd(ptr %a) "ompc-obstacle-to-spmd"="3:5" {
entry:
  %is.main = call i1 @start()
  br i1 %is.main, label %serial, label %done
serial:
  call void @work(ptr %a)
  br label %done
done:
  ret void
}

define internal void @ping(ptr %a) "ompc-obstacle-to-spmd"="" {
  call void @pong(ptr %a)
  ret void
}

define internal void @pong(ptr %a) "ompc-obstacle-to-spmd"="" {
  call void @work(ptr %a)
  call void @ping(ptr %a)
  ret void
}

; Each function of a ring is inlined once.
define ptx_kernel void @change_calls_ring(ptr %a) "generic" "ompc-obstacle-to-spmd"="" {
entry:
  %is.main = call i1 @start()
  br i1 %is.main, label %serial, label %done
serial:
  call void @ping(ptr %a)
  br label %done
done:
  ret void
}
