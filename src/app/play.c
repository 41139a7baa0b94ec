/* The game keeps real time whatever the link does: it is advanced at every tick, and a frame that
 * the link has no room for is dropped. Once the picture is still and the terminal has all of it,
 * the ticks stop, and the program sleeps until something happens. The loop is in run(). */
#include "play.h"

#include <math.h>
#include <signal.h>
#include <string.h>

#include "drover/base/clock.h"
#include "drover/base/warning.h"
#include "drover/term/cast.h"

#define DEFAULT_FPS 60.0
#define LEAST_TICK_RATE 20.0 /* a second, however few frames are wanted */

_Static_assert((int)DETAIL_COARSEST == SIMPLEST_DETAIL - DETAIL_IN_256,
               "the link counts details as the ui does");

typedef struct {
    Ui *ui;
    const PlayOptions *options;
    Link link;
    Cast *cast;       /* or NULL */
    Error cast_error; /* why it has stopped, if it has */
    Canvas canvas;
    bool has_24bit; /* the terminal does */
    bool stale;     /* the terminal does not show the present picture */
    bool overran;   /* the last advance was a long one, and has had no frame yet */

    double frame_seconds;
    double next_frame, last_frame, last_tick;
} Player;

static bool is_resting(const Player *player) {
    return !player->stale && ui_is_still(player->ui);
}

static double next_tick(const Player *player) {
    if (is_resting(player)) return INFINITY;
    return fmin(player->next_frame, player->last_tick + 1 / LEAST_TICK_RATE);
}

/* Time spent stopped or at rest is not held against the frame rate. */
static void restart_clock(Player *player, double now) {
    player->next_frame = fmax(player->next_frame, now);
    player->last_frame = player->next_frame - player->frame_seconds;
}

static bool resize(Player *player, Error *error) {
    const Display display = terminal_display();
    player->canvas.paintable = display.depth >= COLORS_256;
    player->has_24bit = display.depth == COLORS_24BIT;
    return canvas_resize(&player->canvas, display.width, display.height, error);
}

static void draw(Player *player, Detail detail) {
    const Link *link = &player->link;
    const LinkReport report = {.fps = link->meter.fps,
                               .mean_fps = link->meter.mean_fps,
                               .limited = link->meter.limited,
                               .detail = detail,
                               .budget = link_budget(link) < INFINITY ? link_budget(link) : 0,
                               .unmeasured = link->unmeasured && link->chosen == 0};
    ui_draw(player->ui, &player->canvas, &report);
}

/* A recording gets every frame in full detail, whatever the link gets. */
static void record(Player *player) {
    draw(player, DETAIL_FULL);
    if (!cast_frame(player->cast, &player->canvas, terminal_seconds(), &player->cast_error))
        warning_add("The recording has stopped%s", strrchr(player->cast_error.text, ':'));
}

static bool is_recording(const Player *player) {
    return player->cast && player->cast_error.kind == ERROR_NONE;
}

static bool redraw(Player *player, double now, Error *error) {
    const double interval = now - player->last_frame;
    const FramePlan plan = link_plan_frame(&player->link, interval, clock_seconds());
    const Detail detail = (Detail)max_int(player->link.chooser.detail - DETAIL_IN_256, 0);
    const bool recording = is_recording(player);
    Delivery delivery = {0};
    if (recording) record(player);
    if (plan.most_bytes > 0 && terminal_is_ready()) {
        if (!recording || detail != DETAIL_FULL) draw(player, detail);
        if (!terminal_draw(&player->canvas, plan, &delivery, error)) return false;
    }
    player->link.chooser.has_24bit = player->has_24bit && player->canvas.theme;
    if (!ui_is_still(player->ui)) link_count_frame(&player->link, &delivery, interval);
    player->stale = !delivery.current || recording != is_recording(player);

    /* Frames keep to their beat, unless a whole one has been missed. */
    player->last_frame = now;
    player->next_frame += player->frame_seconds;
    if (player->next_frame < now) player->next_frame = now + player->frame_seconds;
    return true;
}

/* Returns whether a frame is due. After a long advance it waits one turn of the loop, so that it
 * answers the keys that were pressed meanwhile. */
static bool advance(Player *player, double now) {
    if (!player->overran) {
        ui_advance(player->ui, now);
        player->last_tick = now;
    }
    player->overran = !player->overran && clock_seconds() - now > 1 / LEAST_TICK_RATE;
    return !player->overran && now >= player->next_frame;
}

static bool run(Player *player, Error *error) {
    while (!ui_has_quit(player->ui)) {
        Event event;
        const TerminalInput input = terminal_read(next_tick(player), &event);
        const double now = clock_seconds();
        if (input == TERMINAL_RESUMED || is_resting(player)) restart_clock(player, now);
        player->stale = true;

        switch (input) {
        case TERMINAL_EVENT: /* a key or the mouse */
            ui_handle(player->ui, &event, now);
            link_change_budget(&player->link, ui_take_budget_steps(player->ui));
            break;
        case TERMINAL_RESUMED:
            ui_resume(player->ui, now);
            link_resume(&player->link); /* fall through */
        case TERMINAL_RESIZED:
            if (!resize(player, error)) return false;
            break;
        case TERMINAL_TIMEOUT:
            if (advance(player, now) && !redraw(player, now, error)) return false;
            break;
        case TERMINAL_GONE: return error_running(error, "the terminal has gone");
        }
    }
    return true;
}

static bool start(Player *player, const PlayOptions *options, Error *error) {
    const Display display = terminal_display();
    player->canvas.unicode =
        options->glyphs == GLYPHS_AUTO ? display.unicode : options->glyphs != GLYPHS_ASCII;
    if (options->record) {
        const ColorDepth depth =
            depth_chosen(options->color, options->depth,
                         display.depth == COLORS_NONE ? COLORS_NONE : COLORS_24BIT);
        signal(SIGPIPE, SIG_IGN); /* a reader that goes away ends only the recording */
        player->cast = cast_open(options->record, display.width, display.height, depth, error);
        if (!player->cast) return false;
    }
    if (!terminal_take(error)) return false;

    /* The first frame gives the terminal a moment to answer, and so to show how fast it is. */
    player->last_tick = clock_seconds();
    player->next_frame = player->last_tick + 1 / DEFAULT_FPS;
    ui_resume(player->ui, player->last_tick);
    restart_clock(player, player->last_tick);
    return resize(player, error);
}

static void before_exit(void *context) {
    const Player *player = context;
    cast_interrupt(player->cast, terminal_seconds());
    if (player->options->before_exit) player->options->before_exit(player->options->context);
}

bool play(Ui *ui, const PlayOptions *options, Error *error) {
    Player player = {.ui = ui,
                     .options = options,
                     .link.chosen = options->bandwidth,
                     .stale = true,
                     .frame_seconds = 1 / (options->fps > 0 ? options->fps : DEFAULT_FPS)};
    const TerminalOptions wanted = {
        options->color, options->depth, options->mouse, options->plain_keys,
        &player.link,   before_exit,    &player};
    bool ok =
        terminal_open(&wanted, error) && start(&player, options, error) && run(&player, error);
    if (ok && player.cast_error.kind != ERROR_NONE) {
        *error = player.cast_error;
        ok = false;
    }
    const double seconds = terminal_seconds();
    terminal_close();
    canvas_free(&player.canvas);
    return cast_close(player.cast, seconds, ok ? error : &(Error){0}) && ok;
}
