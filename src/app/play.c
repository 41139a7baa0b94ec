/* The game keeps real time whatever the link does: it is advanced at every tick, and a frame that
 * the link has no room for is dropped. Once the picture is still and the terminal has all of it,
 * the ticks stop, and the program sleeps until something happens. */
#include "play.h"

#include <math.h>

#include "detail_chooser.h"
#include "drover/base/clock.h"
#include "drover/term/cast.h"
#include "meter.h"

#define DEFAULT_FPS 60.0
#define LEAST_TICK_RATE 20.0 /* a second, however few frames are wanted */

typedef struct {
    Ui *ui;
    Terminal *terminal;
    Cast *cast; /* or NULL */
    Canvas canvas;
    Meter meter;
    DetailChooser chooser;
    Detail shown; /* of the last frame sent */
    bool stale;   /* the terminal does not show the present picture */
    bool overran; /* the last advance was a long one, and has had no frame yet */

    double frame_seconds;
    double next_frame, last_frame, last_tick;
    double cast_origin; /* moves on by the time spent stopped */
} Player;

static bool is_resting(const Player *player) {
    return !player->stale && ui_is_still(player->ui);
}

static double next_tick(const Player *player) {
    if (is_resting(player)) return INFINITY;
    return fmin(player->next_frame, player->last_tick + 1 / LEAST_TICK_RATE);
}

static bool draw(Player *player, Detail detail, Error *error) {
    const Display display = terminal_display(player->terminal);
    Canvas *canvas = &player->canvas;
    const bool resized = canvas->width != display.width || canvas->height != display.height;
    if (resized && !canvas_resize(canvas, display.width, display.height, error)) return false;
    const Budget budget = terminal_budget(player->terminal);
    LinkReport link = player->meter.report;
    link.detail = detail;
    link.budget = budget.rate < INFINITY ? budget.rate : 0;
    link.unmeasured = budget.cautious;
    ui_draw(player->ui, canvas, &link);
    return true;
}

/* A recording gets every frame in full detail, whatever the link gets. */
static bool record(Player *player, double now, Error *error) {
    return draw(player, DETAIL_FULL, error) &&
           cast_frame(player->cast, &player->canvas, now - player->cast_origin, error);
}

static bool show(Player *player, double interval, Delivery *delivery, Error *error) {
    const Detail detail = player->chooser.detail;
    const bool drawn = player->cast && detail == DETAIL_FULL;
    const Picture picture = {&player->canvas, detail != player->shown,
                             player->chooser.padding_rate * interval};
    player->shown = detail;
    return (drawn || draw(player, detail, error)) &&
           terminal_show(player->terminal, &picture, delivery, error);
}

static bool send_frame(Player *player, double now, Error *error) {
    const double interval = now - player->last_frame;
    const bool ready = terminal_admits_frame(player->terminal, interval);
    Delivery delivery = {0};
    if (player->cast && !record(player, now, error)) return false;
    if (ready && !show(player, interval, &delivery, error)) return false;
    player->stale = !delivery.current;

    if (!ui_is_still(player->ui)) {
        meter_count(&player->meter, delivery.whole, interval);
        chooser_count(&player->chooser, &delivery, interval,
                      terminal_budget(player->terminal).rate);
    }
    player->last_frame = now;
    /* Frames keep to their beat, unless a whole one has been missed. */
    player->next_frame += player->frame_seconds;
    if (player->next_frame < now) player->next_frame = now + player->frame_seconds;
    return true;
}

/* After a long advance the frame waits one turn of the loop, so that it answers the keys that were
 * pressed meanwhile. */
static bool tick(Player *player, double now, Error *error) {
    if (!player->overran) {
        ui_advance(player->ui, now);
        player->last_tick = now;
    }
    player->overran = !player->overran && clock_seconds() - now > 1 / LEAST_TICK_RATE;
    player->stale = true;
    return player->overran || now < player->next_frame || send_frame(player, now, error);
}

/* Time spent stopped or at rest is not owed to the game, nor held against the frame rate. */
static void pick_up(Player *player, double now) {
    ui_resume(player->ui, now);
    player->next_frame = fmax(player->next_frame, now);
    player->last_frame = player->next_frame - player->frame_seconds;
}

static void take_in(Player *player, const TerminalActivity *activity, double now) {
    if (activity->resumed) player->cast_origin += activity->stopped_seconds;
    if (activity->resumed || is_resting(player)) pick_up(player, now);
    for (int i = 0; i < activity->event_count && !ui_has_quit(player->ui); i++)
        ui_handle(player->ui, &activity->events[i], now);
    terminal_change_budget(player->terminal, ui_take_budget_steps(player->ui));
    player->stale |= activity->wiped || activity->event_count > 0;
}

static bool run(Player *player, Error *error) {
    const double start = clock_seconds();
    player->last_tick = start;
    /* The first frame gives the terminal a moment to answer, and so to show how fast it is. */
    player->next_frame = start + 1 / DEFAULT_FPS;
    pick_up(player, start);
    while (!ui_has_quit(player->ui)) {
        TerminalActivity activity;
        if (!terminal_wait(player->terminal, next_tick(player), &activity, error)) return false;
        if (activity.ended) break;
        const double now = clock_seconds();
        take_in(player, &activity, now);
        const bool due = now >= next_tick(player) && !ui_has_quit(player->ui);
        if (due && !tick(player, now, error)) return false;
    }
    return true;
}

static bool prepare(Player *player, const PlayOptions *options, Error *error) {
    const Display display = terminal_display(player->terminal);
    player->canvas.unicode =
        options->glyphs == GLYPHS_AUTO ? display.unicode : options->glyphs != GLYPHS_ASCII;
    player->canvas.paintable = display.depth >= COLORS_256;
    if (!options->record) return true;
    player->cast = cast_open(options->record, display.width, display.height, display.depth, error);
    return player->cast != NULL;
}

static void interrupt_recording(void *context) {
    const Player *player = context;
    cast_interrupt(player->cast, clock_seconds() - player->cast_origin);
}

bool play(Ui *ui, const PlayOptions *options, Error *error) {
    const TerminalOptions wanted = {options->color, options->mouse, options->plain_keys,
                                    options->bandwidth};
    Player player = {.ui = ui,
                     .terminal = terminal_open(&wanted, error),
                     .stale = true,
                     .frame_seconds = 1 / (options->fps > 0 ? options->fps : DEFAULT_FPS)};
    if (!player.terminal) return false;

    bool ok = prepare(&player, options, error);
    player.cast_origin = clock_seconds();
    ok = ok && terminal_take(player.terminal, interrupt_recording, &player, error) &&
         run(&player, error);
    Error lesser;
    ok = cast_end(player.cast, clock_seconds() - player.cast_origin, ok ? error : &lesser) && ok;
    terminal_close(player.terminal);
    ok = cast_close(player.cast, ok ? error : &lesser) && ok;
    canvas_free(&player.canvas);
    return ok;
}
