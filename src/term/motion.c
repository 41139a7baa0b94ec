#include "motion.h"

#include <stdlib.h>

/* No terminal of the ANSI family goes to a row and a column in fewer bytes. */
enum { SHORTEST_JUMP = 6 };

/* An empty sequence is one that the terminal lacks, so it is never the shorter. */
static bool is_shorter(const Sequence *a, const Sequence *b) {
    return a->length > 0 && (b->length == 0 || a->length < b->length);
}

static void spell_distances(Sequence *table, Speller *spell, Control by_distance, Control by_one) {
    const Sequence one = spell(by_one, 0, 0);
    Sequence steps = {0};
    table[0] = steps;
    for (int distance = 1; distance < MOTION_REACH; distance++) {
        const bool fits = sequence_append(&steps, one.bytes, one.length);
        table[distance] = spell(by_distance, distance, 0);
        if (fits && is_shorter(&steps, &table[distance])) table[distance] = steps;
    }
}

void motions_init(Motions *motions, Speller *spell) {
    motions->spell = spell;
    spell_distances(motions->left, spell, CONTROL_LEFT, CONTROL_LEFT_ONE);
    spell_distances(motions->right, spell, CONTROL_RIGHT, CONTROL_RIGHT_ONE);
    spell_distances(motions->up, spell, CONTROL_UP, CONTROL_UP_ONE);
    spell_distances(motions->down, spell, CONTROL_DOWN, CONTROL_DOWN_ONE);
    motions->to_column[0] = spell(CONTROL_RETURN, 0, 0);
    for (int column = 1; column < MOTION_REACH; column++)
        motions->to_column[column] = spell(CONTROL_TO_COLUMN, column, 0);
}

static const Sequence *look_up(const Sequence *table, int index) {
    static const Sequence lacking = {0};
    return index < MOTION_REACH ? &table[index] : &lacking;
}

static const Sequence *vertical(const Motions *motions, int from, int to) {
    return look_up(to < from ? motions->up : motions->down, abs(to - from));
}

static const Sequence *horizontal(const Motions *motions, int from, int to) {
    const Sequence *slide = look_up(to < from ? motions->left : motions->right, abs(to - from));
    const Sequence *jump = look_up(motions->to_column, to);
    return from != to && is_shorter(jump, slide) ? jump : slide;
}

static bool spell_relative(const Motions *motions, Spot from, Spot to, Sequence *out) {
    if (from.column == NOWHERE) return false;
    const Sequence *across = horizontal(motions, from.column, to.column);
    *out = *vertical(motions, from.row, to.row);
    if (out->length == 0 && from.row != to.row) return false;
    if (across->length == 0 && from.column != to.column) return false;
    return sequence_append(out, across->bytes, across->length);
}

Sequence motions_between(const Motions *motions, Spot from, Spot to) {
    Sequence relative;
    const bool possible = spell_relative(motions, from, to, &relative);
    if (possible && relative.length < SHORTEST_JUMP) return relative;
    const Sequence jump = motions->spell(CONTROL_MOVE_TO, to.row, to.column);
    return possible && relative.length < jump.length ? relative : jump;
}
