/* Whatever a terminal sends, however it is cut into reads, makes only sensible events and cannot
 * leave the keyboard dead. */
#include "fuzz.h"
#include "support/typist.h"

#define LONG_SILENCE 100.0

/* Returns the last key pressed, or 0. */
static int read_bytes(const InputReader *reader, const uint8_t *bytes, int length, double now) {
    typist_send(bytes, length, now);
    REQUIRE(reader->count <= length + INPUT_ITEMS_MAX - INPUT_BATCH);
    int key = 0;
    for (const InputItem *item = reader->items; item < reader->items + reader->count; item++) {
        if (item->is_answer) continue;
        REQUIRE(item->event.kind <= EVENT_PASTE);
        REQUIRE(item->event.column >= 0 && item->event.row >= 0);
        if (item->event.kind == EVENT_KEY) key = item->event.key;
        REQUIRE(key >= 0 && (key & ~(INPUT_SHIFT | INPUT_CONTROL | INPUT_ALT)) <= INPUT_OTHER);
    }
    return key;
}

/* The bytes from the far end say how long each read is, and how long the wait before it. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const double waits[] = {0, 0.001, 0.01, 0.03, 0.1, 0.3, 1, 10};
    const InputReader *reader = typist_start("xterm-256color");
    double now = 1;
    for (int at = 0, end = (int)size; at < end;) {
        const int plan = data[--end], length = min_int(plan / LENGTH(waits), end - at);
        now += waits[plan % LENGTH(waits)];
        read_bytes(reader, data + at, length, now);
        at += length;
    }
    read_bytes(reader, data, 0, now + LONG_SILENCE);
    REQUIRE(read_bytes(reader, (const uint8_t *)"q", 1, now + 2 * LONG_SILENCE) == 'q');
    return 0;
}
