/* One direction of a link, on the caller's clock. Like sshd, it queues whatever it is given. */
#ifndef TESTS_WIRE_H
#define TESTS_WIRE_H

enum { PACKET_SIZE = 512 };

typedef struct Packet {
    struct Packet *next;
    double due;
    int length;
    char bytes[PACKET_SIZE];
} Packet;

/* All zeros is an instant link. */
typedef struct {
    double rate;    /* bytes a second; 0 for no limit */
    double delay;   /* seconds */
    double free_at; /* when it has sent all it has; set it ahead to stall the link */
    Packet *first, *last;
} Wire;

void wire_put(Wire *wire, const char *bytes, int length, double now);

/* When the next packet arrives, or INFINITY. */
double wire_due(const Wire *wire);

/* Takes a packet that has arrived by `now`, and returns its length, or 0 if there is none. */
int wire_take(Wire *wire, char bytes[PACKET_SIZE], double now);

void wire_empty(Wire *wire);

#endif
