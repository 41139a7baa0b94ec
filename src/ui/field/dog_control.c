#include "dog_control.h"

#define VISIT_SECONDS 4.0
#define HOLD_SECONDS 0.4

static void send_direction(DogControl *control, Context *context) {
    const Vec2 direction = arrow_keys_direction(&control->arrows, &context->keyboard, context->now);
    if (direction.x == control->steered.x && direction.y == control->steered.y) return;
    control->steered = direction;
    context_apply(context, (Command){COMMAND_STEER, .vector = direction});
}

static void forget_keys(DogControl *control) {
    arrow_keys_release(&control->arrows);
    control->steered = vec2(0, 0);
}

void dog_control_follow(DogControl *control, Context *context, ViewEvent event) {
    switch (event) {
    case ON_SCENE_OPENED:
        *control = (DogControl){control->arrows, .has_moved = control->has_moved};
        break;
    case ON_FIELD_STARTED: forget_keys(control); break;
    case ON_RESTACKED: dog_control_end_visit(control, context); break;
    case ON_TICK: send_direction(control, context); break;
    case ON_RESUMED: arrow_keys_release(&control->arrows); break;
    default: break;
    }
}

static void take_dog(DogControl *control, Context *context) {
    if (dog_is_automatic(game_dog(context->game)))
        context_notice(context, INK_PLAIN, "You have the dog; a hands it back");
    control->has_moved = true;
}

void dog_control_steer(DogControl *control, Context *context, Vec2 direction) {
    arrow_keys_press(&control->arrows, &context->keyboard, direction, context->now);
    take_dog(control, context);
    control->sent_away = false;
    control->visit_ends = 0;
    send_direction(control, context);
}

static void let_go(DogControl *control, Context *context) {
    arrow_keys_release(&control->arrows);
    send_direction(control, context);
    control->visit_ends = 0;
}

void dog_control_toggle_automatic(DogControl *control, Context *context) {
    const bool wanted = !dog_is_automatic(game_dog(context->game));
    let_go(control, context);
    context_apply(context, (Command){COMMAND_AUTO, .value = wanted});
}

void dog_control_call(DogControl *control, Context *context, Vec2 place) {
    if (!context_is_watching(context)) {
        context_notice(context, INK_PLAIN, "The dog stays while there is work to do");
        return;
    }
    let_go(control, context);
    control->sent_away = dog_body(game_dog(context->game)) != NULL;
    context_apply(context,
                  (Command){control->sent_away ? COMMAND_DISMISS : COMMAND_DOG, .vector = place});
}

void dog_control_lead(DogControl *control, Context *context, Vec2 pointer, bool may_visit) {
    const bool away = !dog_body(game_dog(context->game));
    if (away && (control->sent_away || !may_visit)) return;
    if (away || control->visit_ends > 0)
        control->visit_ends = context->state->seconds + VISIT_SECONDS;
    forget_keys(control);
    take_dog(control, context);
    context_apply(context, (Command){COMMAND_DOG, .vector = pointer});
}

void dog_control_end_visit(DogControl *control, const Context *context) {
    if (control->visit_ends > 0) control->visit_ends = context->state->seconds;
}

bool add_agent_by_hand(Context *context, Vec2 near) {
    const Game *game = context->game;
    if (game_goal(game) != GOAL_NONE && !game_has_won(game) &&
        game_eligibility(game, SCREEN_FIELD) == ELIGIBLE)
        context_notice(context, INK_PLAIN, "With sheep added, this run sets no record; r restarts");
    return context_apply(context, (Command){COMMAND_SPAWN, .vector = near});
}

static void add_if_held(DogControl *control, Context *context, Vec2 pointer) {
    if (control->adding && context->state->seconds >= control->adds_from)
        control->adding = add_agent_by_hand(context, pointer);
}

void dog_control_press(DogControl *control, Context *context, Vec2 pointer) {
    /* Where the dog runs, people click to send it, and only holding on should spoil their game. */
    const bool wary = flock_rules(game_flock(context->game))->pointer == POINTER_RUN ||
                      game_has_won(context->game);
    control->adds_from = context->state->seconds + (wary ? HOLD_SECONDS : 0);
    control->adding = true;
    add_if_held(control, context, pointer); /* a quick click can begin and end between two steps */
}

void dog_control_step(DogControl *control, Context *context, Vec2 pointer) {
    add_if_held(control, context, pointer);
    if (control->adding || control->visit_ends == 0 ||
        context->state->seconds < control->visit_ends)
        return;
    control->visit_ends = 0;
    context_apply(context, (Command){.kind = COMMAND_DISMISS});
}
