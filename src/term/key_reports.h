/* The kitty keyboard protocol, by which a terminal reports each key going down, repeating and
 * coming up, and says where the key is on a Latin keyboard. */
#ifndef DROVER_TERM_KEY_REPORTS_H
#define DROVER_TERM_KEY_REPORTS_H

#include "drover/base/event.h"

/* Only a terminal that has the protocol answers the query. Turning it on asks for all five of its
 * features and for reports of focus, and then asks which features were granted. */
#define KEY_REPORTS_QUERY "\033[?u"
#define KEY_REPORTS_ON "\033[>31u\033[?1004h" KEY_REPORTS_QUERY
#define KEY_REPORTS_OFF "\033[<u\033[?1004l"

enum { KEYS_DOWN_MAX = 8 };

/* All zeros has heard nothing from the terminal. */
typedef struct {
    bool offered;  /* the terminal has answered the query */
    bool releases; /* it is reporting the release of every key */

    /* What a key means can change with Shift while it is down, but its release must match. */
    struct {
        int code, key;
    } down[KEYS_DOWN_MAX];
    int down_count;
} KeyReports;

typedef struct {
    Event events[KEYS_DOWN_MAX];
    int count;
} KeyEvents;

/* `sequence` runs from ESC to its final byte. False if it is no part of the protocol. */
bool key_reports_decode(KeyReports *reports, const char *sequence, KeyEvents *out);

/* `modifiers` are the bits of the protocol, of which xterm has the first three. */
int key_with_modifiers(int key, int modifiers);

/* The press of a key that came in the form which every terminal uses. */
void key_reports_press(KeyReports *reports, int key, KeyEvents *out);

#endif
