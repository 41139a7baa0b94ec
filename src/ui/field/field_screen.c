/* The field: its keys, how the camera moves over it, and its layers from the ground up. */
#include "field_screen.h"

#include <string.h>

#include "dog_control.h"
#include "drover/flock/measures.h"
#include "flock_layer.h"
#include "inspector.h"
#include "marked_agents.h"
#include "readouts.h"
#include "scenery.h"
#include "still_layers.h"
#include "trails.h"
#include "ui/bars.h"

#define ZOOM_ROUND_GOAL 0.75f /* leaves room for a dog that must get behind an open flock */
#define HINT_SECONDS 14.0
#define PATIENT_HINT_SECONDS 30.0

enum { PART_OTHER, PART_GROUND };

typedef struct {
    Camera camera;
    DogControl control;
    Inspector inspector;
    bool told_to_inspect; /* by a script, when last laid out */
    Trails trails;
    bool plotting;
    bool is_newcomer; /* in the scene that drover opens on, with no win there yet */
    Spot pointer;
    bool pointing; /* the pointer has moved since a key last steered the dog */

    /* What is laid out for the next frame. */
    FieldStyle style;
    StillLayers still;
    Tally tally;
    Box plot;
    GroupCount groups;
} FieldScreen;

extern const View FIELD_SCREEN;

/* The camera */

Camera *field_screen_camera(const Context *context) {
    const ViewStack *stack = &context->stack;
    for (const ViewState *state = stack->views; state < stack->views + stack->count; state++)
        if (state->view == &FIELD_SCREEN) return &((FieldScreen *)state->self)->camera;
    return NULL;
}

static void show_whole_field(FieldScreen *field, const Game *game) {
    const Flock *flock = game_flock(game);
    field->inspector.open = field->told_to_inspect = false;
    camera_reset(&field->camera, flock_rules(flock));
    if (field->camera.edges != EDGES_OPEN) return;
    if (game_goal(game) != GOAL_NONE)
        camera_zoom(&field->camera, ZOOM_ROUND_GOAL, field->camera.center);
    else if (flock_agents(flock)->count > 0)
        camera_approach(&field->camera, measure_center(flock), 1);
}

static void move_camera(FieldScreen *field, const Game *game, double seconds) {
    Camera *camera = &field->camera;
    const Flock *flock = game_flock(game);
    const Hunter *dog = dog_body(game_dog(game));
    const bool steering = vec2_length(field->control.steered) > 0;
    if (dog && steering && (camera->zoom > 1 || camera->edges == EDGES_OPEN))
        camera_keep_in_sight(camera, dog->position);
    if (camera->edges != EDGES_OPEN || camera->panned || flock_agents(flock)->count == 0) return;
    /* The picture must hold still under a player's hand. */
    if (steering) return;
    if (game_goal(game) == GOAL_NONE || dog_is_automatic(game_dog(game)))
        camera_follow(camera, flock_agents(flock),
                      game_goal(game) == GOAL_NONE ? NULL : &dog->position, (float)seconds);
    else
        camera_keep_in_sight(camera, measure_center(flock));
}

static Vec2 pointer_place(const FieldScreen *field) {
    return camera_point_at(&field->camera, field->pointer);
}

/* Where the player's attention is: at the pointer, else at the dog, else in the middle. */
static Vec2 focus(const FieldScreen *field, const Context *context) {
    const Hunter *dog = dog_body(game_dog(context->game));
    if (field->pointing && context->pointed_at == &FIELD_SCREEN) return pointer_place(field);
    return dog ? dog->position : field->camera.center;
}

static void follow_step(FieldScreen *field, Context *context) {
    const Game *game = context->game;
    const double seconds = game_step_seconds(game, game_screen(game));
    dog_control_step(&field->control, context, pointer_place(field));
    if (game_look(game)->trails)
        trails_step(&field->trails, flock_agents(game_flock(game)), seconds);
    else
        trails_clear(&field->trails);
    const bool held = context->panel && context->panel->holds_camera;
    if (!field->inspector.open && !held) move_camera(field, game, seconds);
}

static void follow(void *self, Context *context, ViewEvent event) {
    FieldScreen *field = self;
    dog_control_follow(&field->control, context, event);
    if (event == ON_FIELD_STEPPED) follow_step(field, context);
    if (event != ON_FIELD_STARTED) return;
    show_whole_field(field, context->game);
    const Result *result = &context->state->results[SCREEN_FIELD];
    field->is_newcomer = result->has_record && !result->best.exists &&
                         strcmp(game_scene(context->game)->name, scene_builtin_name(0)) == 0;
    field->groups = (GroupCount){0};
    still_layers_free(&field->still);
    tally_forget(&field->tally);
    trails_clear(&field->trails);
}

/* Keys and the pointer */

static void steer(KeyPress press) {
    FieldScreen *field = press.self;
    field->pointing = false;
    dog_control_steer(&field->control, press.context, press.argument.direction);
}

static void toggle_automatic(KeyPress press) {
    FieldScreen *field = press.self;
    dog_control_toggle_automatic(&field->control, press.context);
}

static void bark(KeyPress press) {
    FieldScreen *field = press.self;
    dog_control_bark(&field->control, press.context);
}

static void toggle_lying(KeyPress press) {
    FieldScreen *field = press.self;
    dog_control_toggle_lying(&field->control, press.context);
}

static void call_dog(KeyPress press) {
    FieldScreen *field = press.self;
    dog_control_call(&field->control, press.context, field->camera.center);
}

static void add_agent(KeyPress press) {
    add_agent_by_hand(press.context, focus(press.self, press.context));
}

static void toggle_inspector(KeyPress press) {
    FieldScreen *field = press.self;
    Context *context = press.context;
    if (field->inspector.open)
        inspector_close(&field->inspector, &field->camera);
    else if (!inspector_pick(&field->inspector, context->game, &field->camera,
                             focus(field, context)))
        context_notice(context, INK_PLAIN, "There is nobody to inspect");
    dog_control_end_visit(&field->control, context);
}

static void inspect_another(KeyPress press) {
    FieldScreen *field = press.self;
    inspector_pick_next(&field->inspector, press.context->game, &field->camera);
}

static void toggle_plot(KeyPress press) {
    FieldScreen *field = press.self;
    field->plotting = !field->plotting;
}

/* Moves a display setting on to its next value, and says which that is. */
static void cycle_look(Context *context, const char *name, const char *notice) {
    Setting setting;
    Error error;
    if (!scene_find_setting(game_scene(context->game), name, &setting, &error)) return;
    const double value = param_stepped(setting.param, game_setting(context->game, setting), 1);
    if (context_apply(context, (Command){COMMAND_LOOK, .name = name, .value = value}))
        context_notice(context, INK_PLAIN, "%s %s", notice,
                       param_format(setting.param, value).text);
}

static void next_palette(KeyPress press) {
    cycle_look(press.context, "palette", "colours: by");
}

static void toggle_trails(KeyPress press) {
    cycle_look(press.context, "trails", "trails:");
}

static void zoom(KeyPress press) {
    FieldScreen *field = press.self;
    field->camera.zoomed = true;
    camera_zoom(&field->camera, press.argument.number > 0 ? ZOOM_FACTOR : 1 / ZOOM_FACTOR,
                focus(field, press.context));
}

static void pan(KeyPress press) {
    FieldScreen *field = press.self;
    if (field->camera.edges == EDGES_FENCE && field->camera.zoom == 1)
        context_notice(press.context, INK_PLAIN,
                       "Nowhere to pan until + zooms in. Is Caps Lock on?");
    else
        camera_pan(&field->camera, press.argument.direction);
}

static void zoom_to_whole(KeyPress press) {
    show_whole_field(press.self, press.context->game);
}

static bool is_inspecting(const void *self, const Context *context) {
    (void)context;
    return ((const FieldScreen *)self)->inspector.open;
}

static bool is_plotting(const void *self, const Context *context) {
    (void)context;
    return ((const FieldScreen *)self)->plotting;
}

static bool is_steam(const void *self, const Context *context) {
    (void)self;
    return game_scene(context->game)->steam;
}

// clang-format off
#define STEER(x, y) steer, {.direction = {x, y}}, .keeps_notice = true
#define PAN(x, y) pan, .argument = {.direction = {x, y}}

static const KeyRow KEYS[] = {
    {{INPUT_ENTER}, inspect_another, .when = is_inspecting, .bar = {"enter", "another", 20, 20}},
    {{INPUT_ESCAPE}, toggle_inspector, .when = is_inspecting, .bar = {"esc", "close", 31, 31}},
    {{INPUT_ESCAPE}, toggle_plot, .when = is_plotting},
    {{INPUT_RIGHT, 'l'}, STEER(1, 0), .help = {"arrows", "move the dog; so does the mouse"}, .bar = {"←↑↓→", "move", 19, 8}},
    {{INPUT_LEFT, 'h'}, STEER(-1, 0), .help = {"hjkl yubn", "likewise; y u b n go ↖ ↗ ↙ ↘"}},
    {{INPUT_UP, 'k'}, STEER(0, -1)},
    {{INPUT_DOWN, 'j'}, STEER(0, 1)},
    {{'y'}, STEER(-1, -1)},
    {{'u'}, STEER(1, -1)},
    {{'b'}, STEER(-1, 1)},
    {{'n'}, STEER(1, 1)},
    {{'x'}, bark, .keeps_notice = true, .help = {"x", "bark; so does the right button"}, .bar = {"x", "bark", 16, 0}},
    {{'z'}, toggle_lying, .help = {"z", "lie down; or the middle button"}, .bar = {"z", "lie", 15, 0}},
    {{'a'}, toggle_automatic, .help = {"a", "automatic dog"}, .bar = {"a", "auto", 14, 2}},
    {{'d'}, call_dog, .help = {"d", "call the dog, or send it away"}, .bar = {"d", "call dog", 0, 10}},
    {{'o'}, add_agent, .keeps_notice = true, .help = {"o", "add agents; or hold the button"}, .bar = {"o", "add", 3, 3}},
    {{'I'}, toggle_inspector, .when = is_steam, .help = {"I", "look inside one agent"}},
    {{'i'}, toggle_inspector, .when = is_inspecting, .help = {"i", "look inside one agent"}},
    {{'i', 'I'}, toggle_inspector, .help = {"i", "look inside one agent"}, .bar = {"i", "inspect", 6, 16}},
    {{'p'}, toggle_plot, .help = {"p", "plot the flock's order"}, .bar = {"p", "plot", 1, 9}},
    {{'c'}, next_palette, .help = {"c", "next palette"}, .bar = {"c", "colours", 1, 7}},
    {{'w'}, toggle_trails, .help = {"w", "trails"}, .bar = {"w", "trails", 1, 6}},
    {{'+', '='}, zoom, {1}, .help = {"+ -", "zoom; so does the wheel"}, .bar = {"+-", "zoom", 2, 7}},
    {{'-', '_'}, zoom, .argument = {-1}},
    {{'H', SHIFTED(INPUT_LEFT)}, PAN(-1, 0), .help = {"HJKL", "pan; so do shifted arrows"}},
    {{'J', SHIFTED(INPUT_DOWN)}, PAN(0, 1)},
    {{'K', SHIFTED(INPUT_UP)}, PAN(0, -1)},
    {{'L', SHIFTED(INPUT_RIGHT)}, PAN(1, 0)},
    {{'0'}, zoom_to_whole, .help = {"0", "see the whole field"}},
};
// clang-format on

static void point(void *self, Context *context, const Event *event, const Hotspot *hotspot) {
    FieldScreen *field = self;
    if (event->kind == EVENT_RELEASE) field->control.adding = false;
    if (event->kind == EVENT_RELEASE || hotspot->part != PART_GROUND) return;
    field->pointer = (Spot){event->column, event->row};
    field->pointing = true;

    /* The pointer brings no dog while it is on its way to a slider, or to an agent to inspect. */
    const bool may_visit = !context->panel && !field->inspector.open && !context_is_still(context);
    if (event->kind == EVENT_WHEEL_UP || event->kind == EVENT_WHEEL_DOWN) {
        zoom((KeyPress){field, context, {event->kind == EVENT_WHEEL_UP ? 1 : -1}});
    } else if (event->kind == EVENT_PRESS && field->inspector.open) {
        inspector_pick(&field->inspector, context->game, &field->camera, pointer_place(field));
    } else {
        dog_control_point(&field->control, context, event, pointer_place(field), may_visit);
    }
}

/* The picture */

static FieldStyle choose_style(const FieldScreen *field, const Context *context) {
    const Flock *flock = game_flock(context->game);
    const Look *look = game_look(context->game);
    const bool inspecting = field->inspector.open;
    return (FieldStyle){.scenery = scenery_of(look, flock_model(flock)),
                        .painted = context->painted,
                        .detail = context->link.detail,
                        .palette = look->palette,
                        .kinds = flock_kinds(flock),
                        /* An inspected agent's flockmates must show their headings. */
                        .dots = context_glyphs(context) == GLYPHS_BRAILLE && !inspecting,
                        .dimmed = inspecting,
                        .body = body_of(look, flock_model(flock)),
                        .cells_each = flock_layer_cells_each(&field->camera, flock),
                        .body_length = flock_layer_body_length(&field->camera, flock)};
}

static bool lay_out_layers(FieldScreen *field, const Flock *flock, Box box, bool unicode,
                           Error *error) {
    const FieldStyle *style = &field->style;
    if (!still_layers_update(&field->still, box, &field->camera, flock, style, unicode, error))
        return false;
    if (!tally_update(&field->tally, &field->still.solids, &field->camera, flock,
                      style->detail == DETAIL_COARSEST))
        return error_no_memory(error, "the picture: try a smaller window");
    if (flock_layer_wants_tones(&field->tally, style)) tally_find_tones(&field->tally);
    return true;
}

/* Only a change is obeyed, so that the reader can still open and close the inspector. */
static void inspect_as_told(FieldScreen *field, const Game *game) {
    const bool wanted = game_narration(game)->inspecting;
    if (wanted == field->told_to_inspect) return;
    field->told_to_inspect = wanted;
    if (wanted)
        inspector_pick(&field->inspector, game, &field->camera, measure_center(game_flock(game)));
    else
        inspector_close(&field->inspector, &field->camera);
}

static void lay_out(void *self, Context *context, Box *room) {
    FieldScreen *field = self;
    const Flock *flock = game_flock(context->game);
    Box box = *room;
    field->plot = readouts_take_plot(context, field->plotting, &box);
    readouts_count_groups(&field->groups, context);

    /* A painted fence has the cells round the edge to itself. */
    const int border = context->painted && flock_rules(flock)->edges == EDGES_FENCE &&
                       scenery_is_land(scenery_of(game_look(context->game), flock_model(flock)));
    camera_fit(&field->camera, flock_rules(flock), box_inset(box, border, border));
    inspect_as_told(field, context->game);
    if (field->inspector.open)
        inspector_follow(&field->inspector, context->game, &field->camera,
                         context->state->clock.paused);
    field->style = choose_style(field, context);
    colors_fill_theme(&context->theme, &field->style);
    if (flock_shapes(flock)->has_pen)
        context->subject = solids_pen_box(&field->camera, &flock_shapes(flock)->pen);

    Error error;
    context_check(
        context, lay_out_layers(field, flock, box, context_glyphs(context) != GLYPHS_ASCII, &error),
        &error);
}

static void draw(const void *self, const Context *context, Frame *frame) {
    const FieldScreen *field = self;
    const Camera *camera = &field->camera;
    const FieldStyle *style = &field->style;
    const Game *game = context->game;
    const bool inspecting = field->inspector.open;
    Canvas *canvas = frame->canvas;
    frame_add_region(frame, field->still.box, PART_GROUND);
    if (field->plot.height > 0) readouts_draw_plot(canvas, field->plot, &context->state->monitor);

    still_layers_copy_ground(&field->still, canvas);
    scenery_draw_marks(canvas, camera, game, style);
    if (game_look(game)->trails && !inspecting && style->detail == DETAIL_FULL)
        trails_draw(&field->trails, canvas, camera, style);
    if (inspecting) inspector_draw_under(&field->inspector, canvas, camera);
    flock_layer_draw(&field->tally, canvas, style);
    if (!inspecting) marked_agents_draw(canvas, camera, game_flock(game), style->painted);
    solids_lay_over(&field->still.solids, canvas);
    flock_layer_draw_hemmed_in(&field->tally, canvas, style);
    scenery_draw_signs(canvas, camera, game, style);
    if (inspecting) inspector_draw_over(&field->inspector, canvas, camera);
    scenery_draw_hunters(canvas, camera, game, style);
}

static void status(const void *self, const Context *context, Strip *strip, int width) {
    const FieldScreen *field = self;
    const double zoomed = field->camera.zoom;
    readouts_add_status(context, field->groups.count, strip, width);
    dog_control_add_status(context, strip);
    if (zoomed > 1 && (field->camera.zoomed || field->inspector.open))
        status_add_named(strip, 14, "zoom", label_of("×%.3g", round(zoomed * 10) / 10))->at_right =
            true;
}

static const char *hint(const FieldScreen *field, const Context *context) {
    const Game *game = context->game;
    const Scene *scene = game_scene(game);
    const bool herding = game_goal(game) == GOAL_PEN;
    const double seconds =
        game_field_seconds(game) - game_look(game)->warm_up * game_step_seconds(game, SCREEN_FIELD);
    const bool waiting = herding && !field->control.has_moved && !dog_is_automatic(game_dog(game));
    const double overdue = seconds - (waiting ? PATIENT_HINT_SECONDS : HINT_SECONDS);
    if (game_has_won(game) || field->inspector.open || field->plotting ||
        game_narration(game)->caption)
        return NULL;
    if (overdue > 0 && overdue < HINT_SECONDS && field->is_newcomer)
        return "New here? Press m, and start with level-1 or watch dusk.";
    if (overdue > 0) return NULL;
    if (*scene->hint && scene->screen == SCREEN_FIELD) return scene->hint;
    if (!herding) return "Press t to tune the rules, or i to look inside one agent.";
    return context->options.mouse
               ? "Move the dog with the mouse or arrows. Drive the sheep into the pen."
               : "Move the dog with the arrows. Drive the sheep into the pen.";
}

static Message message(const void *self, const Context *context) {
    return (Message){hint(self, context), INK_STRONG};
}

static bool is_flat(const void *self, const Context *context) {
    (void)self;
    return !model_is_3d(flock_model(game_flock(context->game)));
}

static void release(void *self) {
    FieldScreen *field = self;
    tally_free(&field->tally);
    still_layers_free(&field->still);
}

static const GuideLine GUIDE[] = {{"→ ↘ ↓", "sheep or birds, and which way"},
                                  {"@•  W", "the dog and its nose; a hawk"},
                                  {"orange", "scared sheep (or underlined)"},
                                  {"o O", "penned sheep: a few, or many"},
                                  {NULL, NULL}};

const View FIELD_SCREEN = {.kind = VIEW_SCREEN,
                           .screen = SCREEN_FIELD,
                           .size = sizeof(FieldScreen),
                           .keys = KEY_TABLE(KEYS),
                           .title = "The field",
                           .guide = GUIDE,

                           .is_shown = is_flat,
                           .follow = follow,
                           .point = point,
                           .lay_out = lay_out,
                           .draw = draw,
                           .status = status,
                           .message = message,
                           .release = release};
