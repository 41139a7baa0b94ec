/* The field's screen for a model in three dimensions: its keys, and its layers from the back. */
#include "bird_layer.h"
#include "close_up.h"
#include "falcon_control.h"
#include "landscape.h"
#include "sky_colors.h"
#include "ui/bars.h"
#include "ui/field/readouts.h"

#define HINT_SECONDS 10.0

enum { PART_OTHER, PART_SKY };
enum { STEPS_A_WINGBEAT = 14 };

typedef struct {
    SkyCamera camera;
    FalconControl control;
    CloseUp close_up;
    bool plotting;
    Vec2 pointer;
    bool pointing; /* the pointer has moved since a key last steered the falcon */
    bool adding;   /* the button is down */

    /* What is laid out for the next frame. */
    BirdLayer birds;
    Box plot;
    GroupCount groups;
} SkyScreen;

extern const View SKY_SCREEN;

static bool is_shown(const void *self, const Context *context) {
    (void)self;
    return model_is_3d(flock_model(game_flock(context->game)));
}

static const Agents *birds_of(const Context *context) {
    return flock_agents(game_flock(context->game));
}

/* Where the player's attention is: at the pointer, else at the falcon, else in the middle. */
static Vec2 focus(const SkyScreen *sky, const Context *context) {
    if (sky->pointing && context->pointed_at == &SKY_SCREEN) return sky->pointer;
    return sky->control.flying ? sky->control.aim : sky->camera.middle;
}

static bool add_bird(SkyScreen *sky, Context *context) {
    if (sky->camera.box.width <= 0) return false; /* nothing has been drawn yet */
    const Vec3 point = sky_camera_point_at(&sky->camera, birds_of(context), focus(sky, context));
    return context_apply(context,
                         (Command){COMMAND_SPAWN, .vector = vec3_flat(point), .z = point.z});
}

static void show_whole_flock(SkyScreen *sky, const Context *context) {
    sky->close_up.inspector.open = false;
    sky_camera_reset(&sky->camera, birds_of(context));
}

static void follow(void *self, Context *context, ViewEvent event) {
    SkyScreen *sky = self;
    if (!is_shown(self, context)) return;
    if (event == ON_FIELD_STARTED) {
        show_whole_flock(sky, context);
        bird_layer_free(&sky->birds);
        sky->groups = (GroupCount){0};
    } else if (event == ON_FIELD_STEPPED) {
        sky_camera_follow(&sky->camera, birds_of(context));
        if (sky->adding) sky->adding = add_bird(sky, context);
    }
    falcon_control_follow(&sky->control, context, &sky->camera, event);
}

/* Keys and the pointer */

static void steer(KeyPress press) {
    SkyScreen *sky = press.self;
    sky->pointing = false;
    falcon_control_steer(&sky->control, press.context, &sky->camera, press.argument.direction);
}

static void toggle_automatic(KeyPress press) {
    SkyScreen *sky = press.self;
    falcon_control_toggle_automatic(&sky->control, press.context);
}

static void call_falcon(KeyPress press) {
    SkyScreen *sky = press.self;
    falcon_control_call(&sky->control, press.context, &sky->camera);
}

static void add_by_key(KeyPress press) {
    add_bird(press.self, press.context);
}

static void toggle_inspector(KeyPress press) {
    SkyScreen *sky = press.self;
    Context *context = press.context;
    if (sky->close_up.inspector.open)
        sky->close_up.inspector.open = false;
    else if (!close_up_pick(&sky->close_up, context->game, &sky->camera, focus(sky, context)))
        context_notice(context, INK_PLAIN, "There is nobody to inspect");
    falcon_control_follow(&sky->control, context, &sky->camera, ON_RESTACKED);
}

static void inspect_another(KeyPress press) {
    CloseUp *close_up = &((SkyScreen *)press.self)->close_up;
    inspector_pick_next(&close_up->inspector, press.context->game, &close_up->camera);
}

static void toggle_plot(KeyPress press) {
    SkyScreen *sky = press.self;
    sky->plotting = !sky->plotting;
}

static void zoom(KeyPress press) {
    SkyScreen *sky = press.self;
    const float factor = press.argument.number > 0 ? ZOOM_FACTOR : 1 / ZOOM_FACTOR;
    if (sky->close_up.inspector.open)
        camera_zoom(&sky->close_up.camera, factor, sky->close_up.camera.center);
    else
        sky_camera_zoom(&sky->camera, factor);
}

static void orbit(KeyPress press) {
    sky_camera_orbit(&((SkyScreen *)press.self)->camera, press.argument.direction);
}

static void reset_view(KeyPress press) {
    show_whole_flock(press.self, press.context);
}

static bool is_inspecting(const void *self, const Context *context) {
    (void)context;
    return ((const SkyScreen *)self)->close_up.inspector.open;
}

static bool is_plotting(const void *self, const Context *context) {
    (void)context;
    return ((const SkyScreen *)self)->plotting;
}

// clang-format off
#define STEER(x, y) steer, {.direction = {x, y}}, .keeps_notice = true
#define ORBIT(x, y) orbit, .argument = {.direction = {x, y}}

static const KeyRow KEYS[] = {
    {{INPUT_ENTER}, inspect_another, .when = is_inspecting, .bar = {"enter", "another", 20, 20}},
    {{INPUT_ESCAPE}, toggle_inspector, .when = is_inspecting, .bar = {"esc", "close", 31, 31}},
    {{INPUT_ESCAPE}, toggle_plot, .when = is_plotting},
    {{INPUT_RIGHT, 'l'}, STEER(1, 0), .help = {"arrows", "fly a falcon; so does the mouse"}, .bar = {"←↑↓→", "falcon", 19, 19}},
    {{INPUT_LEFT, 'h'}, STEER(-1, 0), .help = {"hjkl yubn", "likewise; y u b n go ↖ ↗ ↙ ↘"}},
    {{INPUT_UP, 'k'}, STEER(0, -1)},
    {{INPUT_DOWN, 'j'}, STEER(0, 1)},
    {{'y'}, STEER(-1, -1)},
    {{'u'}, STEER(1, -1)},
    {{'b'}, STEER(-1, 1)},
    {{'n'}, STEER(1, 1)},
    {{'a'}, toggle_automatic, .help = {"a", "let your falcon fly itself"}, .bar = {"a", "auto", 2, 2}},
    {{'d'}, call_falcon, .help = {"d", "call it, or send it away"}},
    {{'o'}, add_by_key, .keeps_notice = true, .help = {"o", "add birds; or hold the button"}, .bar = {"o", "add", 3, 3}},
    {{'i', 'I'}, toggle_inspector, .when = is_inspecting, .help = {"i", "look inside one bird"}},
    {{'i', 'I'}, toggle_inspector, .help = {"i", "look inside one bird"}, .bar = {"i", "inspect", 16, 16}},
    {{'p'}, toggle_plot, .help = {"p", "plot the flock's order"}, .bar = {"p", "plot", 9, 9}},
    {{'+', '='}, zoom, {1}, .help = {"+ -", "zoom; so does the wheel"}, .bar = {"+-", "zoom", 7, 7}},
    {{'-', '_'}, zoom, .argument = {-1}},
    {{'H', SHIFTED(INPUT_LEFT)}, ORBIT(-1, 0), .help = {"HJKL", "orbit; so do shifted arrows"}, .bar = {"HJKL", "orbit", 10, 10}},
    {{'J', SHIFTED(INPUT_DOWN)}, ORBIT(0, 1)},
    {{'K', SHIFTED(INPUT_UP)}, ORBIT(0, -1)},
    {{'L', SHIFTED(INPUT_RIGHT)}, ORBIT(1, 0)},
    {{'0'}, reset_view, .help = {"0", "back to the usual view"}},
};
// clang-format on

static void point(void *self, Context *context, const Event *event, const Hotspot *hotspot) {
    SkyScreen *sky = self;
    if (event->kind == EVENT_RELEASE) sky->adding = false;
    if (event->kind == EVENT_RELEASE || hotspot->part != PART_SKY) return;
    sky->pointer = vec2((float)event->column + 0.5f, (float)event->row + 0.5f);
    sky->pointing = true;

    if (event->kind == EVENT_WHEEL_UP || event->kind == EVENT_WHEEL_DOWN) {
        zoom((KeyPress){sky, context, {event->kind == EVENT_WHEEL_UP ? 1 : -1}});
    } else if (is_inspecting(sky, context)) {
        if (event->kind == EVENT_PRESS)
            close_up_pick(&sky->close_up, context->game, &sky->camera, sky->pointer);
    } else {
        falcon_control_lead(&sky->control, context, &sky->camera, sky->pointer,
                            !context->panel && !context_is_still(context));
        if (event->kind == EVENT_PRESS) sky->adding = add_bird(sky, context);
    }
}

/* The picture */

static void lay_out(void *self, Context *context, Box *room) {
    SkyScreen *sky = self;
    Box box = *room;
    sky->plot = readouts_take_plot(context, sky->plotting, &box);
    readouts_count_groups(&sky->groups, context);
    sky_camera_fit(&sky->camera, box, landscape_rows(box.height));
    if (context->painted) sky_fill_theme(&context->theme);
    if (is_inspecting(sky, context))
        close_up_lay_out(&sky->close_up, context->game, &sky->camera, context->state->clock.paused);
    if (!is_inspecting(sky, context) &&
        !bird_layer_update(&sky->birds, &sky->camera, game_flock(context->game)))
        context_notice(context, INK_DANGER, "out of memory for the picture: try a smaller window");
}

/* It beats its wings unless it is diving. */
static void draw_falcon(Canvas *canvas, const SkyCamera *camera, const Hunter *falcon, Cell body,
                        uint64_t step) {
    const bool raised =
        falcon->vz < -0.2f * vec2_length(falcon->velocity) || step / STEPS_A_WINGBEAT % 2;
    const Vec2 at = vec3_flat(sky_camera_project(camera, hunter_position3(falcon)));
    for (int side = -1; side <= 1; side++) {
        Cell cell = body;
        if (side != 0) cell.glyph = !raised ? '-' : side < 0 ? '\\' : '/';
        plot_cell(canvas, camera->box, vec2(at.x + (float)side, at.y), cell);
    }
}

static void draw_falcons(const SkyScreen *sky, const Context *context, Canvas *canvas) {
    const Flock *flock = game_flock(context->game);
    const Hunter *wild = NULL, *own = dog_body(game_dog(context->game));
    const int count = flock_predators(flock, &wild);
    const Cell body =
        cell_of('V', context->painted ? (Ink)SKY_FALCON : INK_FRIGHTENED, URGENCY_NORMAL);
    for (int i = 0; i < count; i++)
        draw_falcon(canvas, &sky->camera, &wild[i], body, flock_steps(flock));
    if (own)
        draw_falcon(canvas, &sky->camera, own,
                    cell_of('@', context->painted ? (Ink)SKY_FALCON : INK_DOG, URGENCY_FIRST),
                    flock_steps(flock));
}

static void draw(const void *self, const Context *context, Frame *frame) {
    const SkyScreen *sky = self;
    Canvas *canvas = frame->canvas;
    frame_add_region(frame, sky->camera.box, PART_SKY);
    if (sky->plot.height > 0) readouts_draw_plot(canvas, sky->plot, &context->state->monitor);
    if (is_inspecting(sky, context)) {
        close_up_draw(&sky->close_up, canvas, game_flock(context->game), &sky->camera);
        return;
    }
    landscape_draw(canvas, sky->camera.box, sky->camera.bearing, context->painted);
    bird_layer_draw(&sky->birds, canvas,
                    (BirdStyle){context_glyphs(context), context->link.detail, context->painted});
    draw_falcons(sky, context, canvas);
}

static void status(const void *self, const Context *context, Strip *strip, int width) {
    const SkyScreen *sky = self;
    readouts_add_status(context, sky->groups.count, strip, width);
    if (sky->camera.zoom != 1)
        status_add_named(strip, 14, "zoom", label_of("×%.2g", (double)sky->camera.zoom))->at_right =
            true;
}

static Message message(const void *self, const Context *context) {
    const bool due = game_field_seconds(context->game) < HINT_SECONDS &&
                     !is_inspecting(self, context) && !is_plotting(self, context);
    return (Message){due ? game_scene(context->game)->hint : NULL, INK_STRONG};
}

static void release(void *self) {
    bird_layer_free(&((SkyScreen *)self)->birds);
}

static const GuideLine GUIDE[] = {{"\\@/ \\V/", "your falcon; a wild one"},
                                  {"dark", "dense, near, or showing wings"},
                                  {NULL, NULL}};

const View SKY_SCREEN = {.kind = VIEW_SCREEN,
                         .screen = SCREEN_FIELD,
                         .size = sizeof(SkyScreen),
                         .keys = KEY_TABLE(KEYS),
                         .title = "The sky",
                         .guide = GUIDE,

                         .is_shown = is_shown,
                         .follow = follow,
                         .point = point,
                         .lay_out = lay_out,
                         .draw = draw,
                         .status = status,
                         .message = message,
                         .release = release};
