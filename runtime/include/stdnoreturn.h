/* Functions that do not return (C11 7.23). */
#ifndef __OMPC_STDNORETURN_H
#define __OMPC_STDNORETURN_H

#define noreturn _Noreturn

#endif
