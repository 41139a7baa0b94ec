/* Whatever a terminal sends, however it is cut into reads, makes only sensible events and cannot
 * leave the keyboard dead. */
#include <stdlib.h>

#include "drover/term/input.h"
#include "fuzz.h"

#define LONG_SILENCE 100.0

/* Returns the last key pressed, or 0. The room is exact, so that the sanitizer sees an overrun. */
static int read_bytes(Decoder *decoder, const uint8_t *bytes, int length, double now) {
    Decoded *out = malloc((size_t)(length + 1) * sizeof *out);
    const int count = decoder_read(decoder, bytes, length, now, out);
    int key = 0;
    for (const Decoded *item = out; item < out + count; item++) {
        REQUIRE(item->kind != DECODED_NOTHING && item->event.kind <= EVENT_WHEEL_DOWN);
        if (item->kind != DECODED_EVENT) continue;
        REQUIRE(item->event.column >= 0 && item->event.row >= 0);
        if (item->event.kind == EVENT_KEY) key = item->event.key;
        REQUIRE(key >= 0 && (key & ~INPUT_SHIFT) <= INPUT_OTHER);
    }
    free(out);
    return key;
}

/* The bytes from the far end say how long each read is, and how long the wait before it. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const double waits[] = {0, 0.001, 0.01, 0.03, 0.1, 0.3, 1, 10};
    Decoder decoder = {0};
    double now = 1;
    for (int at = 0, end = (int)size; at < end;) {
        const int plan = data[--end], length = min_int(plan / LENGTH(waits), end - at);
        now += waits[plan % LENGTH(waits)];
        read_bytes(&decoder, data + at, length, now);
        at += length;
    }
    read_bytes(&decoder, data, 0, now + LONG_SILENCE);
    REQUIRE(read_bytes(&decoder, (const uint8_t *)"q", 1, now + 2 * LONG_SILENCE) == 'q');
    return 0;
}
