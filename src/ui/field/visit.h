/* A dog or a falcon that comes only because the pointer moved leaves soon after it stops. */
#ifndef DROVER_UI_VISIT_H
#define DROVER_UI_VISIT_H

#include "ui/view.h"

#define VISIT_SECONDS 4.0

typedef struct {
    double ends;    /* on the session's seconds; 0 unless it is visiting */
    bool sent_away; /* so the pointer does not bring it back */
} Visit;

/* Whether the pointer may lead it now. That begins a visit if it is away, and lengthens one. */
static inline bool visit_admits_pointer(Visit *visit, const Context *context, bool may_visit) {
    const bool away = !dog_body(game_dog(context->game));
    if (away && (visit->sent_away || !may_visit)) return false;
    if (away || visit->ends > 0) visit->ends = context->state->seconds + VISIT_SECONDS;
    return true;
}

static inline bool visit_is_over(const Visit *visit, const Context *context) {
    return visit->ends > 0 && context->state->seconds >= visit->ends;
}

#endif
