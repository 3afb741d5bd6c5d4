@resident = dso_local global i32 0
@linked = dso_local global [100 x i32] zeroinitializer
@.offloading.entry.resident = weak constant %struct.__tgt_offload_entry { i64 0, i16 1, i16 1, i32 0, ptr @resident, ptr @.offloading.entry_name, i64 4, i64 0, ptr null }, section "llvm_offload_entries"
@linked_decl_tgt_ref_ptr = weak global ptr @linked
@.offloading.entry.linked_decl_tgt_ref_ptr = weak constant %struct.__tgt_offload_entry { i64 0, i16 1, i16 1, i32 1, ptr @linked_decl_tgt_ref_ptr, ptr @.offloading.entry_name.1, i64 8, i64 0, ptr null }, section "llvm_offload_entries"
