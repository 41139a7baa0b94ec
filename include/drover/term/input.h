/* Turns the bytes that a terminal sends into events and replies. It does no I/O and reads no
 * clock, and the bytes may be cut into reads anywhere. */
#ifndef DROVER_TERM_INPUT_H
#define DROVER_TERM_INPUT_H

#include "drover/base/event.h"

typedef enum {
    DECODED_NOTHING,
    DECODED_EVENT,
    DECODED_POSITION,  /* answers a cursor-position query, in the event's column and row */
    DECODED_ATTRIBUTES /* answers a device-attributes query */
} DecodedKind;

typedef struct {
    DecodedKind kind;
    Event event;
} Decoded;

typedef enum {
    DECODER_GROUND,
    DECODER_ESCAPE,       /* after ESC, which is a key or the start of a sequence */
    DECODER_AFTER_ESCAPE, /* it was reported as a key, but the rest may just be late */
    DECODER_SEQUENCE,     /* after ESC [ or ESC O */
    DECODER_FINAL,        /* one more byte ends a sequence that means nothing here */
    DECODER_MOUSE,        /* within the three raw bytes of a legacy mouse report */
    DECODER_STRING,       /* within a control string, such as the answer to a colour query */
    DECODER_PASTE
} DecoderState;

enum { DECODER_NUMBERS = 3 };

/* All zeros is a fresh decoder. */
typedef struct {
    DecoderState state;
    double since;           /* when the sequence began, or the paste last grew */
    double unmarked_until;  /* text before this time is the tail of an unmarked paste */
    uint8_t opener, marker; /* '[' or 'O', and the likes of '<' and '?' */
    bool doubtful;          /* the opener came so long after ESC that it may be a key */
    int numbers[DECODER_NUMBERS];
    int count; /* of numbers begun, or of bytes matched */
    bool held;
} Decoder;

/* Decodes one read, made at `now` seconds, and returns how many items it put in `out`, which needs
 * room for length + 1. None is DECODED_NOTHING. A read of no bytes says that nothing has come. */
int decoder_read(Decoder *decoder, const uint8_t *bytes, int length, double now, Decoded *out);

/* When a read of no bytes would settle what is pending, such as a lone Esc; or INFINITY. */
double decoder_deadline(const Decoder *decoder);

#endif
