/* What each key does. */
#include "state.h"

#include "drover/game/saving.h"

#define ZOOM_FACTOR 1.41421356f

enum { COARSE_TUNING_STEPS = 10 };

/* 1 for a key that means more, and -1 for less. */
static int key_sign(int key) {
    const Vec2 direction = key_direction(key);
    return (int)(direction.x - direction.y);
}

static void close_topmost(Ui *ui) {
    if (ui->panel != PANEL_NONE)
        ui->panel = PANEL_NONE;
    else if (outcome_is_shown(ui))
        ui->outcomes[game_screen(ui->game)].dismissed = true;
    else if (ui->inspector.open)
        inspector_close(&ui->inspector, &ui->view);
    else
        ui->plotting = false;
}

static void show_other_screen(Ui *ui) {
    if (ui->panel != PANEL_TUNING) ui->panel = PANEL_NONE;
    ui->cursors[PANEL_TUNING] = (Cursor){0};
    pointer_let_go(ui);
    ui_command(ui, (Command){COMMAND_SCREEN, .value = game_screen(ui->game) == SCREEN_FIELD});
}

static void step_once(Ui *ui) {
    Error error;
    ui->tempo.paused = true;
    actions_steer(ui);
    if (!ui_step(ui, &error)) notice_show(ui, INK_DANGER, "%s", error.text);
}

static void save_frame_rate_file(Ui *ui) {
    const int count = flock_agents(game_flock(ui->game))->count;
    Error error;
    if (save_frame_rate(ui->link.mean_fps, count, &error))
        notice_show(ui, INK_GOOD, "Saved %.1f frames a second in " FRAME_RATE_FILE,
                    ui->link.mean_fps);
    else
        notice_show(ui, INK_DANGER, "%s", error.text);
}

static void next_glyph_set(Ui *ui) {
    static const char *const names[] = {NULL, "ASCII", "arrows", "braille"};
    if (!ui->unicode) {
        notice_show(ui, INK_PLAIN,
                    "Only ASCII here. If your terminal has UTF-8, try --glyphs arrows");
        return;
    }
    const GlyphSet now = field_glyphs(ui);
    ui->glyphs = now == GLYPHS_BRAILLE ? GLYPHS_ASCII : (GlyphSet)(now + 1);
    notice_show(ui, INK_PLAIN, "glyphs: %s", names[ui->glyphs]);
}

static void next_palette(Ui *ui) {
    Setting setting;
    Error error;
    if (!scene_find_setting(game_scene(ui->game), "palette", &setting, &error)) return;
    ui->palette = (Palette)param_stepped(setting.param, ui->palette, 1);
    notice_show(ui, INK_PLAIN, "colours: by %s", param_format(setting.param, ui->palette).text);
}

static void ignite(Ui *ui) {
    const double wear = game_engine(ui->game)->wear;
    ui_command(ui, (Command){.kind = COMMAND_IGNITE});
    if (game_engine(ui->game)->wear > wear)
        notice_show(ui, INK_DANGER, "Backfire! Igniting a lit engine wears it");
}

void actions_steer(Ui *ui) {
    const Vec2 direction = arrow_keys_direction(&ui->arrows, ui->now);
    if (direction.x == ui->steered.x && direction.y == ui->steered.y) return;
    ui->steered = direction;
    ui_command(ui, (Command){COMMAND_STEER, .vector = direction});
}

void actions_take_dog(Ui *ui) {
    if (dog_is_automatic(game_dog(ui->game)))
        notice_show(ui, INK_PLAIN, "You have the dog; a hands it back");
    ui->has_moved = true;
}

bool actions_add(Ui *ui, Vec2 near) {
    const bool at_stake = !ui_is_watching(ui) && !game_has_won(ui->game) &&
                          game_standing(ui->game, SCREEN_FIELD) == RUN_FAIR;
    if (at_stake)
        notice_show(ui, INK_PLAIN, "With sheep added, this run sets no record; r restarts");
    return ui_command(ui, (Command){COMMAND_SPAWN, .vector = near});
}

static void steer(Ui *ui, int key) {
    arrow_keys_press(&ui->arrows, key_direction(key), ui->now);
    actions_take_dog(ui);
    ui->pointer.known = ui->pointer.unwelcome = false;
    ui->pointer.visit_ends = 0;
    actions_steer(ui);
}

static void let_go_of_dog(Ui *ui) {
    arrow_keys_release(&ui->arrows);
    actions_steer(ui);
    ui->pointer.visit_ends = 0;
}

static void call_dog(Ui *ui) {
    if (!ui_is_watching(ui)) {
        notice_show(ui, INK_PLAIN, "The dog stays while there is work to do");
        return;
    }
    let_go_of_dog(ui);
    ui->pointer.unwelcome = dog_body(game_dog(ui->game)) != NULL;
    ui_command(ui, (Command){ui->pointer.unwelcome ? COMMAND_DISMISS : COMMAND_DOG,
                             .vector = ui->view.center});
}

/* Where the player's attention is: at the pointer, else at the dog, else in the middle. */
static Vec2 focus(const Ui *ui) {
    const Hunter *dog = dog_body(game_dog(ui->game));
    if (ui->pointer.known) return view_point_at(&ui->view, ui->pointer.at);
    return dog ? dog->position : ui->view.center;
}

static void toggle_inspector(Ui *ui) {
    if (ui->inspector.open)
        inspector_close(&ui->inspector, &ui->view);
    else if (!inspector_pick(&ui->inspector, ui->game, &ui->view, focus(ui)))
        notice_show(ui, INK_PLAIN, "There is nobody to inspect");
    pointer_end_visit(ui);
}

static void pan(Ui *ui, int key) {
    if (ui->view.edges == EDGES_FENCE && ui->view.zoom == 1)
        notice_show(ui, INK_PLAIN, "This is the whole field; + zooms in");
    else
        view_pan(&ui->view, key_direction(key));
}

static void act_on_field(Ui *ui, Action action, int key) {
    switch (action) {
    case ACTION_STEER: steer(ui, key); break;
    case ACTION_AUTO: {
        const bool wanted = !dog_is_automatic(game_dog(ui->game));
        let_go_of_dog(ui);
        ui_command(ui, (Command){COMMAND_AUTO, .value = wanted});
        break;
    }
    case ACTION_CALL_DOG: call_dog(ui); break;
    case ACTION_ADD: actions_add(ui, focus(ui)); break;
    case ACTION_INSPECT: toggle_inspector(ui); break;
    case ACTION_INSPECT_NEXT: inspector_pick_next(&ui->inspector, ui->game, &ui->view); break;
    case ACTION_PLOT: ui->plotting = !ui->plotting; break;
    case ACTION_PALETTE: next_palette(ui); break;
    case ACTION_TRAILS:
        ui->trailing = !ui->trailing;
        notice_show(ui, INK_PLAIN, "trails: %s", ui->trailing ? "on" : "off");
        break;
    case ACTION_ZOOM:
        view_zoom(&ui->view, key_sign(key) > 0 ? ZOOM_FACTOR : 1 / ZOOM_FACTOR, focus(ui));
        break;
    case ACTION_PAN: pan(ui, key); break;
    case ACTION_WHOLE_FIELD: field_show_whole(ui); break;
    default: break;
    }
}

static void act_on_engine(Ui *ui, Action action, int key) {
    const int coarse = engine_kind(game_engine(ui->game)->rules.number)->coarse_steps;
    switch (action) {
    case ACTION_FUEL_FINE: fuel_adjust(ui, key_sign(key)); break;
    case ACTION_FUEL_COARSE: fuel_adjust(ui, key_sign(key) * coarse); break;
    case ACTION_IGNITE: ignite(ui); break;
    case ACTION_PICK_ENGINE: ui_set(ui, "engine", key - '0'); break;
    case ACTION_TEND:
        ui_command(ui, (Command){COMMAND_TEND, .value = !game_is_tended(ui->game)});
        break;
    default: act_on_field(ui, action, key);
    }
}

static void act(Ui *ui, Action action, int key) {
    const bool shifted = (key & INPUT_SHIFT) || key == 'H' || key == 'L';
    switch (action) {
    case ACTION_QUIT: ui->quit = true; break;
    case ACTION_OTHER_SCREEN: show_other_screen(ui); break;
    case ACTION_HELP: panel_toggle(ui, PANEL_HELP); break;
    case ACTION_MENU: panel_toggle(ui, PANEL_MENU); break;
    case ACTION_TUNE: panel_toggle(ui, PANEL_TUNING); break;
    case ACTION_CLOSE: close_topmost(ui); break;
    case ACTION_PAUSE: ui->tempo.paused = !ui->tempo.paused; break;
    case ACTION_STEP: step_once(ui); break;
    case ACTION_GEAR:
        ui->tempo.gear = clamp_int(ui->tempo.gear + key_sign(key), GEAR_SLOWEST, GEAR_FASTEST);
        break;
    case ACTION_RESTART: ui_command(ui, (Command){.kind = COMMAND_RESTART}); break;
    case ACTION_SAVE_FRAME_RATE: save_frame_rate_file(ui); break;
    case ACTION_GLYPHS: next_glyph_set(ui); break;
    case ACTION_CHOOSE: panel_choose(ui, key); break;
    case ACTION_OPEN: menu_open_chosen(ui); break;
    case ACTION_ADJUST:
        tuning_adjust(ui, key_sign(key) * (shifted ? COARSE_TUNING_STEPS : 1));
        break;
    case ACTION_DEFAULTS: tuning_restore(ui); break;
    case ACTION_SAVE_SCENE: tuning_save(ui); break;
    case ACTION_GO_ON: outcome_go_on(ui); break;
    default: act_on_engine(ui, action, key);
    }
}

void actions_press(Ui *ui, int key) {
    const KeyRow *row = key_find(ui_key_places(ui), key);
    /* A notice answers one key, and gives way to the next, unless that is just playing on. */
    const bool playing = row && (row->action == ACTION_STEER || row->action == ACTION_FUEL_FINE ||
                                 row->action == ACTION_FUEL_COARSE || row->action == ACTION_ADD);
    if (!playing || ui_is_still(ui)) ui->notice.until = 0;
    if (row) act(ui, row->action, key);
}
