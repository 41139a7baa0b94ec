/* What stands between the program and the user's screen. */
#ifndef DROVER_TERM_ROUTE_H
#define DROVER_TERM_ROUTE_H

#include "drover/base/common.h"

typedef struct {
    bool remote;
    bool hidden;          /* a multiplexer or mosh answers queries, so they do not cross the link */
    char connection[160]; /* the last hop, as SSH_CONNECTION spells it; or "" */
} Route;

/* The answer changes when a multiplexer's session is attached from somewhere else. */
Route route_find(void);

#endif
