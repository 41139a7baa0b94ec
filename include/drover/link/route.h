/* What stands between the program and the user's screen. */
#ifndef DROVER_LINK_ROUTE_H
#define DROVER_LINK_ROUTE_H

#include <sys/types.h>

#include "drover/base/common.h"

typedef struct {
    bool remote;
    bool hidden;          /* a multiplexer or mosh answers queries, so they do not cross the link */
    char connection[160]; /* the last hop, as SSH_CONNECTION spells it; or "" */
    pid_t client;         /* of the last multiplexer, or mosh's server; 0 if there is none */
} Route;

/* The answer changes when a multiplexer's session is attached from somewhere else. */
Route route_find(void);

/* Whether its client has exited. This takes one system call, where a search reads all of /proc. */
bool route_has_ended(const Route *route);

#endif
