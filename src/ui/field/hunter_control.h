/* The player's hold on the dog or the falcon, by keys and by pointer, and the adding of agents by
 * hand. It turns those into commands: at once for a press, and before each step for what is held.
 *
 * Keys give a dog a direction. A falcon has depth to find too, so keys and the pointer both choose
 * a place in the picture, and at each step it is sent to the birds that are seen there. */
#ifndef DROVER_UI_HUNTER_CONTROL_H
#define DROVER_UI_HUNTER_CONTROL_H

#include "arrow_keys.h"
#include "ui/picture/picture.h"

/* All zeros has not been touched. Times are on the session's seconds, and places in cells. */
typedef struct {
    const FieldPicture *picture; /* the screen sets this whenever a field starts */

    ArrowKeys arrows;
    Vec2 steered; /* the direction that a dog was last given */
    Vec2 aim;
    bool aiming;              /* a falcon is following that */
    bool has_moved;           /* the player has found out how */
    double lie_repeats_until; /* on the context's clock */

    bool adding;      /* the button is down */
    double adds_from; /* when holding it begins to add agents */

    /* One that the pointer has brought, or keys on a sign, is visiting: it leaves once they stop.
     */
    double visit_ends; /* 0 unless it is */
    bool sent_away;    /* so the pointer does not bring it back */
} HunterControl;

void hunter_control_follow(HunterControl *control, const Context *context, ViewEvent event);
void hunter_control_give_commands(HunterControl *control, Context *context, Vec2 pointer);

void hunter_control_steer(HunterControl *control, Context *context, Vec2 direction);
bool hunter_control_add_agent(const HunterControl *control, Context *context, Vec2 place);

/* Handlers of keys. The screen's state must begin with its HunterControl. */
void hunter_control_toggle_automatic(KeyPress press);
void hunter_control_bark(KeyPress press);
void hunter_control_toggle_lying(KeyPress press);
void hunter_control_call(KeyPress press); /* or sends it away */

/* In a scene for watching, a hunter would spoil what is being measured. So the pointer brings it
 * only for a visit, and only if `may_visit`. */
void hunter_control_point(HunterControl *control, Context *context, const Event *event,
                          Vec2 pointer, bool may_visit);
void hunter_control_end_visit(HunterControl *control, const Context *context);

void hunter_control_add_status(const Context *context, Strip *strip);

#endif
