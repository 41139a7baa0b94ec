/* The sending side of another process's TCP connection, which Linux shows to any user. */
#ifndef DROVER_LINK_TCP_QUEUE_H
#define DROVER_LINK_TCP_QUEUE_H

#include "drover/base/common.h"

/* The counts are of bytes since the connection was made, so each is at least the next. */
typedef struct {
    double written, transmitted, acknowledged;
    double round_trip; /* the quickest seen, in seconds */
} TcpQueue;

/* `connection` is "CLIENT PORT SERVER PORT", as in SSH_CONNECTION. False if there is no such
 * connection, or the system does not show it. */
bool tcp_queue_read(const char *connection, TcpQueue *queue);

#endif
