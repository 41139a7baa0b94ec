#include "wire.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"
#include "drover/base/common.h"

void wire_put(Wire *wire, const char *bytes, int length, double now) {
    for (int done = 0; done < length; done += PACKET_SIZE) {
        Packet *packet = malloc(sizeof *packet);
        CHECK(packet);
        packet->next = NULL;
        packet->length = min_int(length - done, PACKET_SIZE);
        memcpy(packet->bytes, bytes + done, (size_t)packet->length);
        wire->free_at =
            fmax(wire->free_at, now) + (wire->rate > 0 ? packet->length / wire->rate : 0);
        packet->due = wire->free_at + wire->delay;
        *(wire->first ? &wire->last->next : &wire->first) = packet;
        wire->last = packet;
    }
}

double wire_due(const Wire *wire) {
    return wire->first ? wire->first->due : INFINITY;
}

int wire_take(Wire *wire, char bytes[PACKET_SIZE], double now) {
    Packet *packet = wire->first;
    if (!packet || packet->due > now) return 0;
    const int length = packet->length;
    memcpy(bytes, packet->bytes, (size_t)length);
    wire->first = packet->next;
    free(packet);
    return length;
}

void wire_empty(Wire *wire) {
    char bytes[PACKET_SIZE];
    while (wire_take(wire, bytes, INFINITY)) continue;
}
