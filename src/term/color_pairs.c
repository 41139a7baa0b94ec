#include "color_pairs.h"

#include <curses.h>

/* A slot is encoded as two digits in this base, past the colours that entries spell otherwise. */
enum { BASE = 128, FIRST_DIGIT = 16 };

static bool pairs_match(ColorPair a, ColorPair b) {
    return a.color == b.color && a.background == b.background;
}

short color_pairs_find(ColorPairs *pairs, ColorPair colors) {
    if (colors.background == COLOR_DEFAULT) {
        const short number = (short)(colors.color + 1);
        if (number > 0) init_pair(number, (short)colors.color, COLOR_DEFAULT);
        return number;
    }
    const uint32_t hash =
        ((uint32_t)colors.color * 40503u + (uint32_t)colors.background) * 2654435761u;
    int slot = (int)(hash >> 16) % ENCODED_PAIRS;
    /* A picture with more pairs than there are slots gets some wrong colours. */
    while (pairs->count < ENCODED_PAIRS && pairs->taken[slot] &&
           !pairs_match(pairs->colors[slot], colors))
        slot = (slot + 1) % ENCODED_PAIRS;
    if (!pairs->taken[slot]) {
        pairs->colors[slot] = colors;
        pairs->taken[slot] = true;
        pairs->count++;
        init_pair((short)(PLAIN_PAIRS + slot), (short)(FIRST_DIGIT + slot / BASE),
                  (short)(FIRST_DIGIT + slot % BASE));
    }
    return (short)(PLAIN_PAIRS + slot);
}

ColorPair color_pairs_decode(const ColorPairs *pairs, ColorPair sent) {
    const int slot = (sent.color - FIRST_DIGIT) * BASE + sent.background - FIRST_DIGIT;
    return sent.background >= FIRST_DIGIT && slot >= 0 && slot < ENCODED_PAIRS ? pairs->colors[slot]
                                                                               : sent;
}

void color_pairs_make_room(ColorPairs *pairs, const short *shown, int count) {
    if (pairs->count < ENCODED_PAIRS / 2) return;
    memset(pairs->taken, 0, sizeof pairs->taken);
    pairs->count = 0;
    for (int i = 0; i < count; i++) {
        const int slot = shown[i] - PLAIN_PAIRS;
        if (slot < 0 || pairs->taken[slot]) continue;
        pairs->taken[slot] = true;
        pairs->count++;
    }
}
