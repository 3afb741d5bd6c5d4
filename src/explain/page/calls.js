// A line on each runtime call that ompc or OpenMPOpt can put into a program. A name that ends in an
// underscore stands for all that start with it.
const runtimeCalls = new Map(Object.entries({
  // Offloading, on the host
  __tgt_target_kernel: "Maps the data, launches the kernel, waits and unmaps. Non-zero asks for the host's fallback.",
  __tgt_target_data_begin_mapper: "Counts a reference to each item; a new one is allocated, and copied if it is mapped 'to'.",
  __tgt_target_data_end_mapper: "Drops a reference to each item; at the last it is copied back if mapped 'from', and freed.",
  __tgt_target_data_update_mapper: "Copies items that are mapped already, to the device or from it.",
  __ompc_device_address: "Looks up the device's address for a host address.",
  __ompc_push_component: "A mapper adds one part of a struct to the list of what is mapped.",
  __ompc_allocate_copy: "Takes a thread's copy of a large reduction from the heap.",
  __ompc_own_state: "Gives this thread its own copy of the team's state, in a lean kernel.",
  __ompc_fold_threads: "Combines the threads' copies of a reduction, where the machine has a quick way.",
  __ompc_check_file: "Tells the checker of this file's static variables and directives.",
  __ompc_new_list: "Starts a list for the items that an iterator stands for.",
  __ompc_list_item: "Adds the item for one value of an iterator to such a list.",
  __ompc_free_list: "Frees such a list, once its construct is over.",
  __ompc_run_on_host: "Runs the region's fallback, alone in a team of its own.",
  __ompc_group_variable: "Finds this host team's copy of a groupprivate variable.",
  __ompc_allocate_local: "Takes a variable's room from its allocator, or stops if there is none.",
  __tgt_interop_: "Makes an interop object, or waits for the work on its stream.",
  __ompc_save_controls: "Notes the control variables before a task, which may change its own.",
  __ompc_restore_controls: "Gives the creator of a task its control variables back.",
  __kmpc_cancel: "Cancels the construct, if OMP_CANCELLATION is true. Non-zero sends this thread to its end.",
  __kmpc_cancellationpoint: "Asks whether the construct has been cancelled.",

  // A kernel's start and end
  __kmpc_target_init: "Sets the team up as the kernel environment says. Returns -1 to the threads that run your code.",
  __kmpc_target_deinit: "Ends the kernel. A generic kernel's main thread tells its workers to leave.",
  __kmpc_kernel_parallel: "A worker fetches the region that the main thread posted, and learns if it takes part.",
  __kmpc_kernel_end_parallel: "A worker leaves the region, to wait for the next.",
  __kmpc_get_shared_variables: "A worker fetches the variables that the main thread posted with the region.",
  __kmpc_get_hardware_thread_id_in_block: "This thread's number in its team, from the hardware.",
  __kmpc_get_hardware_num_threads_in_block: "How many threads the team was launched with.",
  __kmpc_get_warp_size: "How many lanes a warp has.",
  __ompc_sync_team: "Waits for the whole team, because the program has asked for it.",
  __ompc_compilers_barrier: "Waits for the whole team. ompc removes it if it orders nothing.",
  __ompc_keep_generic: "Does nothing, but keeps OpenMPOpt from turning this kernel into SPMD.",
  __ompc_push_array: "Finds room for a variable-length array, in the frame or on the heap.",
  __ompc_pop_arrays: "Frees the variable-length arrays of a block that has ended.",
  __ompc_check_stack: "Stops the kernel if this thread's stack has run out.",
  __ompc_trap: "Stops the kernel, and tells the host so.",
  __ompc_heap_allocate: "The GPU's malloc.",
  __ompc_heap_release: "The GPU's free.",
  __ompc_log_print: "Writes a call of printf into the log that the host reads.",
  __ompc_grid_thread: "This thread's number among all threads of all teams.",
  __ompc_grid_threads: "The number of threads in all teams together.",
  __ompc_lane: "This thread's number in its warp.",

  // Regions
  __kmpc_global_thread_num: "The runtime's number for this thread, which its other calls take.",
  __kmpc_parallel_60: "Runs an outlined parallel region on the team's threads, and waits for them.",
  __kmpc_fork_call: "Runs an outlined parallel region on a team of host threads, and waits for them.",
  __ompc_fork_teams: "Runs an outlined teams region on the host, once in each team.",
  __ompc_fork_call: "Runs a parallel region on the host, and tells its threads which team they are in.",
  __ompc_get_team_num: "The number of this thread's team on the host.",
  __ompc_get_num_teams: "The number of teams on the host.",
  __ompc_distribute_static_init: "Gives this team on the host its first chunk and its stride.",
  __ompc_enter_cancellable: "Notes that this thread is in a parallel region that may be cancelled.",
  __ompc_leave_cancellable: "Notes that this thread has left such a region.",
  __ompc_cancelling_barrier: "Waits for the team, and says whether the region has been cancelled.",
  __ompc_before_orphaned_barrier: "Lets a barrier in a called function learn that its region is cancelled.",
  __ompc_register: "Hands the program's images to the host runtime, as the program starts.",
  __ompc_unregister: "Takes the program's images back, as the program ends.",
  __ompc_profile_: "Tells the profiler of the program's files and accesses.",
  __kmpc_push_num_threads: "Sets the number of threads for the next parallel region.",
  __kmpc_push_num_teams: "Sets the number of teams, and their thread limit, for the next teams region.",
  __kmpc_push_num_teams_51: "Sets the number of teams, and their thread limit, for the next teams region.",
  __kmpc_push_proc_bind: "Sets how the next parallel region's threads are placed on the cores.",
  __kmpc_single: "True for the one thread that is to run the block.",
  __kmpc_end_single: "That thread has finished the block.",
  __kmpc_masked: "True for the thread that the filter names.",
  __kmpc_end_masked: "That thread has finished the block.",
  __kmpc_copyprivate: "Copies one host thread's variable to the others of its team.",
  __ompc_broadcast: "Copies one thread's variable to the others, through the team's memory.",
  __kmpc_error: "Prints the message of an 'error' directive, and stops the program if it is fatal.",

  // Loops
  __ompc_grid_static_init: "Gives this thread its first chunk and its stride, among all threads of all teams.",
  __kmpc_distribute_static_init_8u: "Gives this team its first chunk of the iterations, and the stride to its next.",
  __kmpc_distribute_static_fini: "This team has run its iterations.",
  __kmpc_for_static_init_8u: "Gives this thread its first chunk of the iterations, and the stride to its next.",
  __kmpc_for_static_fini: "This thread has run its iterations.",
  __ompc_default_chunk: "The chunk for a loop with no schedule: 0 for blocks, or 1 with OMPC_VGPU=cyclic.",
  __ompc_runtime_chunk: "The chunk for schedule(runtime), from omp_set_schedule.",
  __kmpc_dispatch_init_8u: "Starts a loop whose chunks libomp hands out as threads ask.",
  __kmpc_dispatch_next_8u: "Asks for this thread's next chunk. Zero means that none is left.",
  __kmpc_dispatch_fini_8u: "Ends an iteration of an ordered loop.",
  __kmpc_ordered: "Waits until all earlier iterations have passed their ordered region.",
  __kmpc_end_ordered: "Lets the next iteration into its ordered region.",
  __ompc_ordered_start: "Gives the first turn of an ordered loop to iteration 0.",
  __ompc_ordered_wait: "Waits until it is this chunk's turn.",
  __ompc_ordered_pass: "Passes the turn to the next chunk.",

  // Reductions
  __ompc_reduce_threads: "Combines the threads' copies: by shuffles in a warp, then through the team's memory.",
  __ompc_reduce_teams: "Writes this team's copy to its slot. The last team to finish folds all slots.",
  __ompc_reduce_grid: "Combines the copies in each warp and team; the last team to finish folds the teams' slots.",
  __kmpc_reduce_nowait: "Combines the copies of host threads. It returns 1 to each thread that must fold its own into the original.",
  __kmpc_end_reduce_nowait: "That thread has done so.",
  __ompc_sum_add: "Adds a term to a reproducible sum's wide accumulator.",
  __ompc_sum_add_all: "Adds several terms to such an accumulator.",
  __ompc_sum_merge: "Merges two accumulators, exactly.",
  __ompc_sum_gather: "A host thread hands in its accumulator. The last gets back the total.",
  __ompc_sum_to_float: "Adds the accumulator to the original, and rounds once.",
  __ompc_sum_to_double: "Adds the accumulator to the original, and rounds once.",

  // Waiting
  __kmpc_barrier: "Waits for every thread of the parallel region.",
  __kmpc_barrier_simple_spmd: "Waits for the whole team. OpenMPOpt puts it around a guarded write.",
  __kmpc_barrier_simple_generic: "Where the workers wait for the main thread, and it for them.",
  __kmpc_critical: "Takes a lock, waiting while another thread has it.",
  __kmpc_end_critical: "Releases the lock.",
  __kmpc_flush: "A memory fence.",
  __kmpc_warp_active_thread_mask: "Which lanes of this warp are running here.",
  __kmpc_syncwarp: "Waits for those lanes of the warp.",

  // Memory
  __kmpc_alloc_shared: "Makes room in the team's memory for a local that other threads may see.",
  __kmpc_free_shared: "Gives that room back.",
  __ompc_alloc_shared_by_all: "In a kernel turned SPMD, thread 0 makes such room, and every thread gets its address.",
  __ompc_chain_allocate: "Puts a temporary of the main thread on the heap, where the workers can reach it.",
  __ompc_chain_free: "Frees all such temporaries of this function.",
  __ompc_free_shared_by_all: "Waits for the team, and then thread 0 gives the room back.",
  __kmpc_aligned_alloc: "Allocates a variable with the allocator that 'allocate' names, or a task's copy of one.",
  __kmpc_free: "Frees such a variable.",

  // Tasks
  __kmpc_omp_task_alloc: "Allocates a task, with room for the values that it carries.",
  __kmpc_omp_target_task_alloc: "Allocates a target task, with room for the values from which it makes its own map arrays.",
  __kmpc_omp_task: "Queues the task, for some thread to run.",
  __kmpc_omp_task_with_deps: "Queues the task, to run when those that it depends on are done.",
  __kmpc_omp_task_begin_if0: "Starts a task that runs at once, on this thread.",
  __kmpc_omp_task_complete_if0: "Ends that task.",
  __kmpc_omp_taskwait: "Waits for this task's children.",
  __kmpc_omp_taskwait_deps_51: "Waits for the tasks that the 'depend' clauses name.",
  __kmpc_omp_taskyield: "Lets this thread run another task.",
  __kmpc_taskgroup: "Starts a group of tasks.",
  __kmpc_end_taskgroup: "Waits for the group's tasks and their descendants.",
  __kmpc_task_allow_completion_event: "Makes the event that must be fulfilled before a detached task completes.",

  // The instructions of the virtual GPU
  __ompc_vgpu_reach: "Stops the program unless a real GPU could reach this address.",
  __ompc_vgpu_thread: "This thread's number in its team: threadIdx.x on a GPU.",
  __ompc_vgpu_threads: "The size of the team: blockDim.x on a GPU.",
  __ompc_vgpu_team: "This team's number: blockIdx.x on a GPU.",
  __ompc_vgpu_teams: "The number of teams: gridDim.x on a GPU.",
  __ompc_vgpu_warp_size: "32, or 64 with OMPC_VGPU=warp=64.",
  __ompc_vgpu_is_cyclic: "True with OMPC_VGPU=cyclic.",
  __ompc_vgpu_sync_team: "Waits for the whole team: bar.sync on a GPU.",
  __ompc_vgpu_sync_threads: "Waits for the team's first so many threads.",
  __ompc_vgpu_shuffle_down: "Fetches a word from a lane further on in the warp: shfl.sync.down on a GPU.",
  __ompc_vgpu_fold: "Combines the copies of a reduction for the whole team, in one loop.",
  __ompc_vgpu_poll: "This thread may be waiting for memory to change, so the others get their turn.",
  __ompc_vgpu_allocate: "The device's malloc.",
  __ompc_vgpu_free: "The device's free.",
  __ompc_vgpu_print: "The device's printf.",
  __ompc_vgpu_report: "Prints a message of the device runtime.",
  __ompc_vgpu_seconds: "The device's clock.",
  __ompc_vgpu_trap: "Stops the kernel and the program.",

  // -fsanitize=offload
  __ompc_check_: "Tells the checker of this access, object or synchronisation.",
  __ompc_checked_: "Makes the call that the rest of its name gives, and tells the checker.",

  // OpenMP's own routines
  omp_get_thread_num: "This thread's number in its parallel region.",
  omp_get_num_threads: "How many threads the parallel region has.",
  omp_get_team_num: "This team's number.",
  omp_get_level: "How many parallel regions enclose this code.",
  omp_get_num_teams: "How many teams there are.",
  omp_is_initial_device: "True on the host.",
}));

function purposeOf(name) {
  return runtimeCalls.get(name) ?? runtimeCalls.get(name.match(/^__[a-z]+_[a-z]+_/)?.[0]);
}

/** The runtime function that a line of IR or PTX calls, if any. */
function runtimeCallIn(line) {
  const callee =
    line.match(/^\s.*?\bcall\b.*?@([\w.]+)\(/) ?? line.match(/^\s+call\S* (?:\(\w+\), +)?(\w+)/);
  return callee && purposeOf(callee[1]) ? callee[1] : null;
}
