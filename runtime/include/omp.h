/* The OpenMP 5.2 runtime routines. Types and values agree with LLVM's libomp. */
#ifndef __OMPC_OMP_H
#define __OMPC_OMP_H

#include <stddef.h>
#include <stdint.h>
/* LLVM's <omp.h> includes it, and programs that were written for clang lean on that. */
#include <stdlib.h>

/* Threads and teams. */
typedef enum omp_sched_t {
  omp_sched_static = 1,
  omp_sched_dynamic = 2,
  omp_sched_guided = 3,
  omp_sched_auto = 4,
  omp_sched_monotonic = 0x80000000u
} omp_sched_t;

void omp_set_num_threads(int);
int omp_get_num_threads(void);
int omp_get_max_threads(void);
int omp_get_thread_num(void);
int omp_get_thread_limit(void);
int omp_get_num_procs(void);
int omp_in_parallel(void);
void omp_set_dynamic(int);
int omp_get_dynamic(void);
void omp_set_nested(int);
int omp_get_nested(void);
int omp_get_cancellation(void);
void omp_set_schedule(omp_sched_t, int);
void omp_get_schedule(omp_sched_t *, int *);
int omp_get_supported_active_levels(void);
void omp_set_max_active_levels(int);
int omp_get_max_active_levels(void);
int omp_get_level(void);
int omp_get_active_level(void);
int omp_get_ancestor_thread_num(int);
int omp_get_team_size(int);
int omp_get_num_teams(void);
int omp_get_team_num(void);
void omp_set_num_teams(int);
int omp_get_max_teams(void);
void omp_set_teams_thread_limit(int);
int omp_get_teams_thread_limit(void);

/* Affinity. libomp's C versions of the string routines have a prefix, to keep clear of Fortran. */
typedef enum omp_proc_bind_t {
  omp_proc_bind_false,
  omp_proc_bind_true,
  omp_proc_bind_primary,
  omp_proc_bind_master = omp_proc_bind_primary,
  omp_proc_bind_close,
  omp_proc_bind_spread
} omp_proc_bind_t;

omp_proc_bind_t omp_get_proc_bind(void);
int omp_get_num_places(void);
int omp_get_place_num_procs(int);
void omp_get_place_proc_ids(int, int *);
int omp_get_place_num(void);
int omp_get_partition_num_places(void);
void omp_get_partition_place_nums(int *);
void omp_set_affinity_format(const char *) __asm__("ompc_set_affinity_format");
size_t omp_get_affinity_format(char *, size_t) __asm__("ompc_get_affinity_format");
void omp_display_affinity(const char *) __asm__("ompc_display_affinity");
size_t omp_capture_affinity(char *, size_t, const char *) __asm__("ompc_capture_affinity");

/* Tasks. */
typedef void *omp_depend_t;
typedef enum omp_event_handle_t { __omp_last_event = UINTPTR_MAX } omp_event_handle_t;

int omp_get_max_task_priority(void);
int omp_in_explicit_task(void);
int omp_in_final(void);
void omp_fulfill_event(omp_event_handle_t);

/* Devices and their memory. */
enum { omp_initial_device = -1, omp_invalid_device = -2 };

void omp_set_default_device(int);
int omp_get_default_device(void);
int omp_get_num_devices(void);
int omp_get_device_num(void);
int omp_is_initial_device(void);
int omp_get_initial_device(void);
void *omp_target_alloc(size_t, int);
void omp_target_free(void *, int);
int omp_target_is_present(const void *, int);
int omp_target_is_accessible(const void *, size_t, int);
void *omp_target_memset(void *, int, size_t, int);
int omp_target_memcpy(void *, const void *, size_t, size_t, size_t, int, int);
int omp_target_memcpy_async(void *, const void *, size_t, size_t, size_t, int, int, int,
                            omp_depend_t *);
int omp_target_memcpy_rect(void *, const void *, size_t, int, const size_t *, const size_t *,
                           const size_t *, const size_t *, const size_t *, int, int);
int omp_target_memcpy_rect_async(void *, const void *, size_t, int, const size_t *, const size_t *,
                                 const size_t *, const size_t *, const size_t *, int, int, int,
                                 omp_depend_t *);
int omp_target_associate_ptr(const void *, const void *, size_t, size_t, int);
int omp_target_disassociate_ptr(const void *, int);
void *omp_get_mapped_ptr(const void *, int);

/* Interoperability. */
typedef void *omp_interop_t;
#define omp_interop_none ((omp_interop_t)0)
typedef intptr_t omp_intptr_t;

typedef enum omp_interop_property_t {
  omp_ipr_fr_id = -1,
  omp_ipr_fr_name = -2,
  omp_ipr_vendor = -3,
  omp_ipr_vendor_name = -4,
  omp_ipr_device_num = -5,
  omp_ipr_platform = -6,
  omp_ipr_device = -7,
  omp_ipr_device_context = -8,
  omp_ipr_targetsync = -9,
  omp_ipr_first = -9
} omp_interop_property_t;

typedef enum omp_interop_rc_t {
  omp_irc_no_value = 1,
  omp_irc_success = 0,
  omp_irc_empty = -1,
  omp_irc_out_of_range = -2,
  omp_irc_type_int = -3,
  omp_irc_type_ptr = -4,
  omp_irc_type_str = -5,
  omp_irc_other = -6
} omp_interop_rc_t;

typedef enum omp_interop_fr_t {
  omp_ifr_cuda = 1,
  omp_ifr_cuda_driver,
  omp_ifr_opencl,
  omp_ifr_sycl,
  omp_ifr_hip,
  omp_ifr_level_zero,
  omp_ifr_last
} omp_interop_fr_t;

int omp_get_num_interop_properties(omp_interop_t);
omp_intptr_t omp_get_interop_int(omp_interop_t, omp_interop_property_t, int *);
void *omp_get_interop_ptr(omp_interop_t, omp_interop_property_t, int *);
const char *omp_get_interop_str(omp_interop_t, omp_interop_property_t, int *);
const char *omp_get_interop_name(omp_interop_t, omp_interop_property_t);
const char *omp_get_interop_type_desc(omp_interop_t, omp_interop_property_t);
const char *omp_get_interop_rc_desc(omp_interop_t, omp_interop_rc_t);

/* Locks. */
typedef struct omp_lock_t {
  void *__state;
} omp_lock_t;

typedef struct omp_nest_lock_t {
  void *__state;
} omp_nest_lock_t;

typedef enum omp_sync_hint_t {
  omp_sync_hint_none = 0,
  omp_sync_hint_uncontended = 1,
  omp_sync_hint_contended = 2,
  omp_sync_hint_nonspeculative = 4,
  omp_sync_hint_speculative = 8,
  omp_lock_hint_none = omp_sync_hint_none,
  omp_lock_hint_uncontended = omp_sync_hint_uncontended,
  omp_lock_hint_contended = omp_sync_hint_contended,
  omp_lock_hint_nonspeculative = omp_sync_hint_nonspeculative,
  omp_lock_hint_speculative = omp_sync_hint_speculative
} omp_sync_hint_t;
typedef omp_sync_hint_t omp_lock_hint_t;

void omp_init_lock(omp_lock_t *);
void omp_init_lock_with_hint(omp_lock_t *, omp_sync_hint_t);
void omp_destroy_lock(omp_lock_t *);
void omp_set_lock(omp_lock_t *);
void omp_unset_lock(omp_lock_t *);
int omp_test_lock(omp_lock_t *);
void omp_init_nest_lock(omp_nest_lock_t *);
void omp_init_nest_lock_with_hint(omp_nest_lock_t *, omp_sync_hint_t);
void omp_destroy_nest_lock(omp_nest_lock_t *);
void omp_set_nest_lock(omp_nest_lock_t *);
void omp_unset_nest_lock(omp_nest_lock_t *);
int omp_test_nest_lock(omp_nest_lock_t *);

/* Allocators. */
typedef uintptr_t omp_uintptr_t;

typedef enum omp_memspace_handle_t {
  omp_default_mem_space,
  omp_large_cap_mem_space,
  omp_const_mem_space,
  omp_high_bw_mem_space,
  omp_low_lat_mem_space,
  __omp_last_memspace = UINTPTR_MAX
} omp_memspace_handle_t;

typedef enum omp_allocator_handle_t {
  omp_null_allocator,
  omp_default_mem_alloc,
  omp_large_cap_mem_alloc,
  omp_const_mem_alloc,
  omp_high_bw_mem_alloc,
  omp_low_lat_mem_alloc,
  omp_cgroup_mem_alloc,
  omp_pteam_mem_alloc,
  omp_thread_mem_alloc,
  __omp_last_allocator = UINTPTR_MAX
} omp_allocator_handle_t;

typedef enum omp_alloctrait_key_t {
  omp_atk_sync_hint = 1,
  omp_atk_alignment,
  omp_atk_access,
  omp_atk_pool_size,
  omp_atk_fallback,
  omp_atk_fb_data,
  omp_atk_pinned,
  omp_atk_partition
} omp_alloctrait_key_t;

typedef enum omp_alloctrait_value_t {
  omp_atv_false,
  omp_atv_true,
  omp_atv_contended = 3,
  omp_atv_uncontended,
  omp_atv_serialized,
  omp_atv_sequential = omp_atv_serialized,
  omp_atv_private,
  omp_atv_all,
  omp_atv_thread,
  omp_atv_pteam,
  omp_atv_cgroup,
  omp_atv_default_mem_fb,
  omp_atv_null_fb,
  omp_atv_abort_fb,
  omp_atv_allocator_fb,
  omp_atv_environment,
  omp_atv_nearest,
  omp_atv_blocked,
  omp_atv_interleaved
} omp_alloctrait_value_t;
#define omp_atv_default ((omp_uintptr_t) - 1)

typedef struct omp_alloctrait_t {
  omp_alloctrait_key_t key;
  omp_uintptr_t value;
} omp_alloctrait_t;

omp_allocator_handle_t omp_init_allocator(omp_memspace_handle_t, int, const omp_alloctrait_t[]);
void omp_destroy_allocator(omp_allocator_handle_t);
void omp_set_default_allocator(omp_allocator_handle_t);
omp_allocator_handle_t omp_get_default_allocator(void);
void *omp_alloc(size_t, omp_allocator_handle_t);
void *omp_aligned_alloc(size_t, size_t, omp_allocator_handle_t);
void *omp_calloc(size_t, size_t, omp_allocator_handle_t);
void *omp_aligned_calloc(size_t, size_t, size_t, omp_allocator_handle_t);
void *omp_realloc(void *, size_t, omp_allocator_handle_t, omp_allocator_handle_t);
void omp_free(void *, omp_allocator_handle_t);

/* Time, resources and tools. */
typedef enum omp_pause_resource_t { omp_pause_soft = 1, omp_pause_hard } omp_pause_resource_t;

double omp_get_wtime(void);
double omp_get_wtick(void);
int omp_pause_resource(omp_pause_resource_t, int);
int omp_pause_resource_all(omp_pause_resource_t);
int omp_control_tool(int, int, void *);
void omp_display_env(int);

#endif
