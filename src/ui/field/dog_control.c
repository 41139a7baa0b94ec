#include "dog_control.h"

#include "ui/bars.h"

#define HOLD_SECONDS 0.6 /* longer than a click or a short drag */
#define REPEAT_SECONDS 0.12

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
    control->visit.sent_away = false;
    control->visit.ends = 0;
    send_direction(control, context);
}

static void let_go(DogControl *control, Context *context) {
    arrow_keys_release(&control->arrows);
    send_direction(control, context);
    control->visit.ends = 0;
}

void dog_control_toggle_automatic(DogControl *control, Context *context) {
    const bool wanted = !dog_is_automatic(game_dog(context->game));
    let_go(control, context);
    context_apply(context, (Command){COMMAND_AUTO, .value = wanted});
}

static bool takes_orders(Context *context) {
    const Dog *dog = game_dog(context->game);
    if (!dog_takes_orders(dog))
        context_notice(context, INK_PLAIN, "%s",
                       dog_body(dog) ? "Only a dog can do that"
                                     : "There is no dog here; d calls it");
    return dog_takes_orders(dog);
}

void dog_control_bark(DogControl *control, Context *context) {
    if (!takes_orders(context)) return;
    control->has_moved = true;
    context_apply(context, (Command){.kind = COMMAND_BARK});
}

/* A key that is held keeps the dog down, however often it repeats. */
void dog_control_toggle_lying(DogControl *control, Context *context) {
    if (!takes_orders(context)) return;
    const bool held = context->keyboard.repeating || context->now < control->lie_repeats_until;
    const bool down = held || dog_stance(game_dog(context->game)) != STANCE_LYING;
    control->lie_repeats_until = context->now + REPEAT_SECONDS;
    take_dog(control, context);
    let_go(control, context);
    context_apply(context, (Command){COMMAND_LIE, .value = down});
}

void dog_control_add_status(const Context *context, Strip *strip) {
    const Dog *dog = game_dog(context->game);
    const char *state = context->state->waiting             ? "move to start"
                        : dog_stance(dog) == STANCE_BARKING ? "Woof!"
                        : dog_stance(dog) == STANCE_LYING   ? "lying down"
                        : dog_breath(dog) < 1               ? "panting"
                                                            : NULL;
    if (state) status_add(strip, 20, INK_DOG, label_of("%s", state));
}

void dog_control_call(DogControl *control, Context *context, Vec2 place) {
    if (!context_is_watching(context)) {
        context_notice(context, INK_PLAIN, "The dog stays while there is work to do");
        return;
    }
    let_go(control, context);
    control->visit.sent_away = dog_body(game_dog(context->game)) != NULL;
    context_apply(context, (Command){control->visit.sent_away ? COMMAND_DISMISS : COMMAND_DOG,
                                     .vector = place});
}

static void lead(DogControl *control, Context *context, Vec2 pointer, bool may_visit) {
    if (!visit_admits_pointer(&control->visit, context, may_visit)) return;
    forget_keys(control);
    take_dog(control, context);
    context_apply(context, (Command){COMMAND_DOG, .vector = pointer});
}

void dog_control_end_visit(DogControl *control, const Context *context) {
    if (control->visit.ends > 0) control->visit.ends = context->state->seconds;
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

/* Where there is a game to win, people click to send the dog, and that must not spoil it. */
static void begin_adding(DogControl *control, Context *context, Vec2 pointer) {
    const bool playing = game_goal(context->game) != GOAL_NONE;
    control->adds_from = context->state->seconds + (playing ? HOLD_SECONDS : 0);
    control->adding = !game_is_level(context->game);
    add_if_held(control, context, pointer); /* a quick click can begin and end between two steps */
}

/* No hand keeps a mouse still, so it takes a click to get the dog up. */
void dog_control_point(DogControl *control, Context *context, const Event *event, Vec2 pointer,
                       bool may_visit) {
    const bool lying = dog_stance(game_dog(context->game)) == STANCE_LYING;
    if (!lying || event->kind == EVENT_PRESS) lead(control, context, pointer, may_visit);
    if (event->kind == EVENT_PRESS) begin_adding(control, context, pointer);
    if (event->kind == EVENT_RIGHT_PRESS) dog_control_bark(control, context);
    if (event->kind == EVENT_MIDDLE_PRESS) dog_control_toggle_lying(control, context);
}

void dog_control_step(DogControl *control, Context *context, Vec2 pointer) {
    add_if_held(control, context, pointer);
    if (control->adding || !visit_is_over(&control->visit, context)) return;
    control->visit.ends = 0;
    context_apply(context, (Command){.kind = COMMAND_DISMISS});
}
