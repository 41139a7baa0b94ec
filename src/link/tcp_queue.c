/* sock_diag(7) answers for one socket, where /proc/net/tcp would list all of a busy server's. */
#include "drover/link/tcp_queue.h"

#if defined __linux__ && __has_include(<linux/inet_diag.h>)

#include <arpa/inet.h>
#include <net/if.h>
#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <linux/tcp.h>

enum { ESTABLISHED = 1, ATTRIBUTE_ALIGNMENT = 4 };

typedef struct {
    struct nlmsghdr header;
    struct inet_diag_req_v2 body;
} DiagRequest;

typedef struct {
    struct nlmsghdr header;
    struct inet_diag_msg body;
    char attributes[2048];
} DiagReply;

/* A link-local address ends with % and the name of its interface. */
static bool parse_address(char *text, struct inet_diag_req_v2 *request, void *address) {
    char *scope = strchr(text, '%');
    if (scope) *scope = '\0';
    if (scope) request->id.idiag_if = if_nametoindex(scope + 1);
    request->sdiag_family = strchr(text, ':') ? AF_INET6 : AF_INET;
    return inet_pton(request->sdiag_family, text, address) == 1;
}

static bool parse_connection(const char *connection, struct inet_diag_req_v2 *request) {
    char words[4][64];
    if (sscanf(connection, "%63s %63s %63s %63s", words[0], words[1], words[2], words[3]) != 4)
        return false;
    request->id.idiag_dport = htons((uint16_t)strtol(words[1], NULL, 10));
    request->id.idiag_sport = htons((uint16_t)strtol(words[3], NULL, 10));
    return parse_address(words[0], request, request->id.idiag_dst) &&
           parse_address(words[2], request, request->id.idiag_src);
}

/* Returns the length of the reply's attributes, which is negative if it failed. */
static int ask_kernel(const DiagRequest *request, DiagReply *reply) {
    const int kernel = socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG);
    if (kernel < 0) return -1;
    const bool asked = send(kernel, request, sizeof *request, 0) > 0;
    const ssize_t length = asked ? recv(kernel, reply, sizeof *reply, MSG_DONTWAIT) : 0;
    close(kernel);
    const bool found = length > 0 && reply->header.nlmsg_type == SOCK_DIAG_BY_FAMILY;
    return found ? (int)length - (int)offsetof(DiagReply, attributes) : -1;
}

/* Other kernels than the headers' have a longer or a shorter tcp_info. */
static bool find_info(const DiagReply *reply, int length, struct tcp_info *info) {
    const size_t needed = offsetof(struct tcp_info, tcpi_min_rtt) + sizeof info->tcpi_min_rtt;
    struct nlattr attribute;
    for (int at = 0; at + (int)(sizeof attribute + needed) <= length;) {
        memcpy(&attribute, reply->attributes + at, sizeof attribute);
        if (attribute.nla_type == INET_DIAG_INFO) {
            memcpy(info, reply->attributes + at + sizeof attribute, needed);
            return attribute.nla_len >= sizeof attribute + needed;
        }
        at += (attribute.nla_len - 1) / ATTRIBUTE_ALIGNMENT * ATTRIBUTE_ALIGNMENT +
              ATTRIBUTE_ALIGNMENT;
    }
    return false;
}

bool tcp_queue_read(const char *connection, TcpQueue *queue) {
    DiagRequest request = {{.nlmsg_len = sizeof request,
                            .nlmsg_type = SOCK_DIAG_BY_FAMILY,
                            .nlmsg_flags = NLM_F_REQUEST},
                           {.sdiag_protocol = IPPROTO_TCP,
                            .idiag_ext = 1 << (INET_DIAG_INFO - 1),
                            .id.idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}}};
    DiagReply reply;
    struct tcp_info info;
    if (!parse_connection(connection, &request.body) ||
        !find_info(&reply, ask_kernel(&request, &reply), &info) ||
        reply.body.idiag_state != ESTABLISHED)
        return false;
    queue->acknowledged = (double)info.tcpi_bytes_acked;
    queue->written = queue->acknowledged + reply.body.idiag_wqueue;
    queue->transmitted = queue->written - info.tcpi_notsent_bytes;
    queue->round_trip = info.tcpi_min_rtt / 1e6;
    return true;
}

#else

bool tcp_queue_read(const char *connection, TcpQueue *queue) {
    (void)connection;
    *queue = (TcpQueue){0};
    return false;
}

#endif
