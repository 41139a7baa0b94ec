/* The player's hold on the dog, by keys and by pointer, and the adding of agents by hand. */
#ifndef DROVER_UI_DOG_CONTROL_H
#define DROVER_UI_DOG_CONTROL_H

#include "arrow_keys.h"
#include "ui/view.h"
#include "visit.h"

/* All zeros has not been touched. Times are on the session's seconds. */
typedef struct {
    ArrowKeys arrows;
    Vec2 steered;     /* the direction that the dog was last given */
    bool has_moved;   /* the player has found out how */
    bool adding;      /* the button is down */
    double adds_from; /* when holding it begins to add agents */
    Visit visit;
    double lie_repeats_until; /* on the context's clock */
} DogControl;

void dog_control_follow(DogControl *control, Context *context, ViewEvent event);

void dog_control_steer(DogControl *control, Context *context, Vec2 direction);
void dog_control_toggle_automatic(DogControl *control, Context *context);
void dog_control_bark(DogControl *control, Context *context);
void dog_control_toggle_lying(DogControl *control, Context *context);
void dog_control_call(DogControl *control, Context *context, Vec2 place); /* or sends it away */

/* In a scene for watching, a dog would spoil what is being measured. So the pointer brings it only
 * for a visit, and only if `may_visit`. */
void dog_control_point(DogControl *control, Context *context, const Event *event, Vec2 pointer,
                       bool may_visit);
void dog_control_end_visit(DogControl *control, const Context *context);

/* A step has been taken, with the pointer there. */
void dog_control_step(DogControl *control, Context *context, Vec2 pointer);

void dog_control_add_status(const Context *context, Strip *strip);

bool add_agent_by_hand(Context *context, Vec2 near);

#endif
