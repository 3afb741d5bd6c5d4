/* Boolean type and values (C11 7.18). Since C23 they are keywords. */
#ifndef __OMPC_STDBOOL_H
#define __OMPC_STDBOOL_H

#if __STDC_VERSION__ < 202311L
#define bool _Bool
#define true 1
#define false 0
#endif
#define __bool_true_false_are_defined 1

#endif
