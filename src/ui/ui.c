/* The Ui's life, its clock, and the way in for events. */
#include "state.h"

#include <stdlib.h>

#include "drover/base/clock.h"

/* Real seconds for one batch of steps: more when frames are rare, but never so long that a key
 * waits. */
#define LEAST_BUDGET 0.03
#define MOST_BUDGET 0.1

/* Whatever restarted a screen, be it a key or a script, what we remember of it is then stale. */
static void follow_restarts(Ui *ui) {
    for (Screen screen = SCREEN_FIELD; screen <= SCREEN_ENGINE; screen++) {
        if (ui->outcomes[screen].run == game_run_number(ui->game, screen)) continue;
        outcome_start(ui, screen);
        if (screen == SCREEN_FIELD)
            field_start(ui);
        else
            ui->temperatures = (History){0};
    }
}

static void take_look_of_scene(Ui *ui) {
    ui->palette = game_scene(ui->game)->look.palette;
    ui->trailing = game_scene(ui->game)->look.trails;
    if (ui->glyphs != GLYPHS_ASCII) ui->glyphs = ui->options.glyphs;
}

Ui *ui_create(Game *game, const UiOptions *options, Error *error) {
    Ui *ui = calloc(1, sizeof *ui);
    if (!ui) {
        error_no_memory(error, "the screens");
        return NULL;
    }
    ui->game = game;
    ui->options = *options;
    take_look_of_scene(ui);
    follow_restarts(ui);
    return ui;
}

void ui_destroy(Ui *ui) {
    if (ui) flock_layer_free(&ui->layer);
    free(ui);
}

static bool report(Ui *ui, bool done, const Error *error) {
    if (!done) notice_show(ui, INK_DANGER, "%s", error->text);
    follow_restarts(ui);
    return done;
}

bool ui_command(Ui *ui, Command command) {
    Error error;
    return report(ui, game_apply(ui->game, &command, &error), &error);
}

bool ui_set(Ui *ui, const char *name, double value) {
    return ui_command(ui, (Command){COMMAND_SET, .name = name, .value = value});
}

bool ui_open(Ui *ui, const char *scene_name) {
    Error error;
    const bool opened = game_open(ui->game, scene_name, &error);
    if (opened) {
        ui->panel = PANEL_NONE;
        ui->cursors[PANEL_TUNING] = (Cursor){0};
        ui->tempo.paused = false;
        ui->tempo.gear = 0;
        ui->pointer = (Pointer){0};
        ui->notice.until = 0;
        take_look_of_scene(ui);
    }
    return report(ui, opened, &error);
}

bool ui_is_watching(const Ui *ui) {
    return game_screen(ui->game) == SCREEN_FIELD && dog_goal(game_dog(ui->game)).kind == GOAL_NONE;
}

unsigned ui_key_places(const Ui *ui) {
    if (ui->panel == PANEL_HELP) return ON_ANY | ON_HELP;
    if (ui->panel == PANEL_MENU) return ON_ANY | ON_MENU;
    unsigned places = ON_ANY;
    if (ui->panel == PANEL_TUNING) places |= ON_TUNING;
    if (outcome_is_shown(ui)) places |= ON_RESULT;
    if (game_screen(ui->game) == SCREEN_ENGINE) return places | ON_ENGINE;
    if (ui->inspector.open) places |= ON_INSPECTOR;
    if (game_scene(ui->game)->steam) places |= ON_STEAM;
    return places | ON_FIELD;
}

/* The help and the menu hide the game, so it waits for them. */
bool ui_is_still(const Ui *ui) {
    return ui->tempo.paused || ui->panel == PANEL_HELP || ui->panel == PANEL_MENU;
}

bool ui_has_quit(const Ui *ui) {
    return ui->quit;
}

void ui_handle(Ui *ui, const Event *event, double now) {
    ui->now = now;
    if (ui_is_still(ui)) tempo_tick(&ui->tempo, now, false);
    if (ui->options.screensaver)
        ui->quit = ui->quit || event->kind == EVENT_KEY;
    else if (event->kind == EVENT_KEY)
        actions_press(ui, event->key);
    else
        pointer_handle(ui, event);
}

static void watch_engine(Ui *ui, double step_seconds) {
    if (history_is_due(&ui->temperatures, step_seconds))
        history_add(&ui->temperatures, (float)game_engine(ui->game)->temperature);
    outcome_watch(ui, SCREEN_ENGINE);
}

bool ui_step(Ui *ui, Error *error) {
    const Screen screen = game_screen(ui->game);
    const bool steam = game_scene(ui->game)->steam;
    const double seconds = game_step_seconds(ui->game, screen);
    const bool stepped = game_step(ui->game, screen, error);
    follow_restarts(ui);
    if (screen == SCREEN_FIELD) pointer_step(ui);
    if (screen == SCREEN_FIELD || steam) field_step(ui);
    if (screen == SCREEN_ENGINE || steam) watch_engine(ui, seconds);
    if (ui->options.screensaver) tour_step(ui);
    return stepped;
}

static void take_steps(Ui *ui, double budget) {
    const double began = clock_seconds();
    do {
        const double seconds = game_step_seconds(ui->game, game_screen(ui->game));
        if (!tempo_owes(&ui->tempo, seconds)) return;
        if (game_prepare(ui->game, began + MOST_BUDGET)) {
            Error error;
            tempo_pay(&ui->tempo, seconds);
            report(ui, ui_step(ui, &error), &error);
        }
    } while (clock_seconds() < began + budget);
    tempo_give_up(&ui->tempo);
}

void ui_advance(Ui *ui, double now) {
    const double elapsed = tempo_tick(&ui->tempo, now, !ui_is_still(ui));
    ui->now = now;
    ui->awake += elapsed;
    if (ui_is_still(ui)) return;

    actions_steer(ui);
    take_steps(ui, clamp_double(elapsed / 2, LEAST_BUDGET, MOST_BUDGET));
}

void ui_resume(Ui *ui, double now) {
    tempo_tick(&ui->tempo, now, false);
    arrow_keys_release(&ui->arrows);
    pointer_let_go(ui);
}
