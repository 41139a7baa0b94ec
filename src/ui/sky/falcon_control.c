#include "falcon_control.h"

#define LEAD_STEPS 12 /* of flight at top speed: how far ahead of the falcon a key aims */

static const Hunter *falcon_of(const Context *context) {
    return dog_body(game_dog(context->game));
}

static void send(FalconControl *control, Context *context, const SkyCamera *camera) {
    const Box box = camera->box;
    if (box.width <= 0) return; /* nothing has been drawn yet */
    control->aim.x =
        clamp_float(control->aim.x, (float)box.left, (float)(box.left + box.width - 1));
    control->aim.y = clamp_float(control->aim.y, (float)box.top, (float)(box.top + box.height - 1));
    const Vec3 point =
        sky_camera_point_at(camera, flock_agents(game_flock(context->game)), control->aim);
    context_apply(context, (Command){COMMAND_DOG, .vector = vec3_flat(point), .z = point.z});
}

static void take(FalconControl *control, Context *context, const SkyCamera *camera, Vec2 aim) {
    if (dog_is_automatic(game_dog(context->game)))
        context_notice(context, INK_PLAIN, "You have the falcon; a hands it back");
    control->flying = true;
    control->visit.sent_away = false;
    control->aim = aim;
    send(control, context, camera);
}

static void let_go(FalconControl *control) {
    arrow_keys_release(&control->arrows);
    control->flying = false;
    control->visit.ends = 0;
}

/* Where the falcon is seen; or, if it is away, where it comes in. */
static Vec2 place_in_picture(const Context *context, const SkyCamera *camera) {
    const Hunter *falcon = falcon_of(context);
    if (falcon) return vec3_flat(sky_camera_project(camera, hunter_position3(falcon)));
    return vec2(camera->middle.x, (float)camera->box.top + 1);
}

void falcon_control_steer(FalconControl *control, Context *context, const SkyCamera *camera,
                          Vec2 direction) {
    arrow_keys_press(&control->arrows, &context->keyboard, direction, context->now);
    control->visit.ends = 0;
    if (!control->flying) take(control, context, camera, place_in_picture(context, camera));
}

void falcon_control_lead(FalconControl *control, Context *context, const SkyCamera *camera,
                         Vec2 pointer, bool may_visit) {
    if (!visit_admits_pointer(&control->visit, context, may_visit)) return;
    arrow_keys_release(&control->arrows);
    take(control, context, camera, pointer);
}

static void dismiss(FalconControl *control, Context *context) {
    let_go(control);
    context_apply(context, (Command){.kind = COMMAND_DISMISS});
}

void falcon_control_call(FalconControl *control, Context *context, const SkyCamera *camera) {
    control->visit.sent_away = falcon_of(context) != NULL;
    if (control->visit.sent_away)
        dismiss(control, context);
    else
        take(control, context, camera, place_in_picture(context, camera));
}

void falcon_control_toggle_automatic(FalconControl *control, Context *context) {
    let_go(control);
    context_apply(context,
                  (Command){COMMAND_AUTO, .value = !dog_is_automatic(game_dog(context->game))});
}

static void follow_step(FalconControl *control, Context *context, const SkyCamera *camera) {
    if (!falcon_of(context) || dog_is_automatic(game_dog(context->game))) let_go(control);
    if (visit_is_over(&control->visit, context)) dismiss(control, context);
    if (!control->flying) return;
    const Vec2 way = arrow_keys_direction(&control->arrows, &context->keyboard, context->now);
    const float lead =
        LEAD_STEPS * flock_rules(game_flock(context->game))->dog_speed * camera->scale;
    if (vec2_length(way) > 0)
        control->aim = vec2_add_scaled(place_in_picture(context, camera),
                                       vec2(way.x, way.y / CELL_ASPECT), lead);
    send(control, context, camera);
}

void falcon_control_follow(FalconControl *control, Context *context, const SkyCamera *camera,
                           ViewEvent event) {
    switch (event) {
    case ON_SCENE_OPENED: control->visit.sent_away = false; break;
    case ON_FIELD_STARTED: let_go(control); break;
    case ON_FIELD_STEPPED: follow_step(control, context, camera); break;
    case ON_RESUMED: arrow_keys_release(&control->arrows); break;
    case ON_RESTACKED:
        if (control->visit.ends > 0) dismiss(control, context);
        break;
    default: break;
    }
}
