/* Corrects the habits of curses that cannot be turned off. */
#ifndef DROVER_TERM_CURSES_OUTPUT_H
#define DROVER_TERM_CURSES_OUTPUT_H

#include "drover/base/common.h"

/* All zeros is an empty one. The owner frees `bytes`. */
typedef struct {
    char *bytes;
    size_t length, capacity;
} ByteBuffer;

/* Makes room for so many bytes after its length. */
bool buffer_reserve(ByteBuffer *buffer, size_t more);

/* Replaces `out` by bytes that draw what `text` does, which must start and end with the plain pen.
 * It fails only for lack of memory. */
bool curses_output_correct(const char *text, ByteBuffer *out);

#endif
