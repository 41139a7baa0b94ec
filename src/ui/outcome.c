/* The end of a game: its record, and the banner that tells of it. */
#include "state.h"

enum { BANNER_WIDTH = 54, BANNER_HEIGHT = 7 };

static ScoreKind score_kind(Screen screen) {
    return screen == SCREEN_FIELD ? SCORE_TIME : SCORE_ENERGY;
}

static Label score_name(const Ui *ui, Screen screen) {
    const Scene *scene = game_scene(ui->game);
    return screen == SCREEN_FIELD ? label_of("%s", scene->name)
                                  : label_of("engine-%d", scene->engine.number);
}

static double score(const Ui *ui, Screen screen) {
    return screen == SCREEN_FIELD ? game_field_seconds(ui->game) : game_engine(ui->game)->energy;
}

static bool is_wrecked(const Ui *ui, Screen screen) {
    return screen == SCREEN_ENGINE && game_engine(ui->game)->phase == ROUND_WRECKED;
}

/* The shepherd's task is a show, not a contest. */
static bool is_fetching(const Ui *ui, Screen screen) {
    return screen == SCREEN_FIELD && dog_goal(game_dog(ui->game)).kind == GOAL_CORNER;
}

static bool keeps_scores(const Ui *ui, Screen screen) {
    if (!ui->options.live || ui->options.screensaver) return false;
    return screen == SCREEN_ENGINE ||
           (game_original(ui->game)->stock && dog_goal(game_dog(ui->game)).kind == GOAL_PEN);
}

void outcome_start(Ui *ui, Screen screen) {
    Outcome *outcome = &ui->outcomes[screen];
    *outcome = (Outcome){.run = game_run_number(ui->game, screen)};
    /* Trouble with the file is reported when there is something to save in it. */
    Error error;
    if (keeps_scores(ui, screen) &&
        !scores_best(score_kind(screen), score_name(ui, screen).text, &outcome->best, &error))
        outcome->best.exists = false;
}

static void offer_score(Ui *ui, Screen screen) {
    Outcome *outcome = &ui->outcomes[screen];
    const double value = score(ui, screen);
    Error error;
    if (!scores_offer(score_kind(screen), score_name(ui, screen).text, value, &outcome->best,
                      &error))
        notice_show(ui, INK_DANGER, "Not saved: %s", error.text);
    outcome->is_best = scores_beats(score_kind(screen), value, outcome->best);
}

void outcome_watch(Ui *ui, Screen screen) {
    Outcome *outcome = &ui->outcomes[screen];
    const RoundPhase phase = game_engine(ui->game)->phase;
    const bool over = screen == SCREEN_FIELD ? game_has_won(ui->game) : phase >= ROUND_FINISHED;
    const bool ends_now = over && !outcome->over;
    outcome->over = over;
    if (!over) {
        const bool begun = screen == SCREEN_FIELD || phase == ROUND_RUNNING;
        outcome->slowed = outcome->slowed || (begun && (ui->tempo.gear < 0 || ui->tempo.paused));
        outcome->dismissed = outcome->is_best = false;
    }
    if (!ends_now) return;
    if (screen == SCREEN_FIELD && ui->panel != PANEL_MENU) menu_fill(ui);
    if (keeps_scores(ui, screen) && game_standing(ui->game, screen) == RUN_FAIR &&
        !outcome->slowed && !is_wrecked(ui, screen))
        offer_score(ui, screen);
}

bool outcome_is_shown(const Ui *ui) {
    const Outcome *outcome = &ui->outcomes[game_screen(ui->game)];
    return outcome->over && !outcome->dismissed && ui->panel == PANEL_NONE;
}

static const char *next_level(const Ui *ui) {
    const bool herding =
        game_screen(ui->game) == SCREEN_FIELD && dog_goal(game_dog(ui->game)).kind == GOAL_PEN;
    return herding ? menu_next_level(ui) : NULL;
}

void outcome_go_on(Ui *ui) {
    if (next_level(ui))
        ui_open(ui, next_level(ui));
    else
        ui_command(ui, (Command){.kind = COMMAND_RESTART});
}

static Label headline(const Ui *ui, Screen screen) {
    const double value = score(ui, screen);
    if (screen == SCREEN_ENGINE) return label_of("%s energy", label_grouped(value).text);
    if (is_fetching(ui, screen))
        return label_of("The flock is home in %s", label_stopwatch(value).text);
    return label_of("All %d sheep penned in %s", dog_penned_count(game_dog(ui->game)),
                    label_stopwatch(value).text);
}

static Label comparison(const Ui *ui, Screen screen) {
    const Outcome *outcome = &ui->outcomes[screen];
    const double par = screen == SCREEN_FIELD ? game_scene(ui->game)->par : 0;
    const double best = outcome->is_best ? score(ui, screen) : outcome->best.value;
    const Label best_label = !outcome->is_best && !outcome->best.exists ? label_of("-")
                             : screen == SCREEN_FIELD                   ? label_stopwatch(best)
                                                                        : label_grouped(best);
    if (!keeps_scores(ui, screen) && par == 0) return (Label){""};
    const Label par_label = par > 0 ? label_of("par %s    ", label_clock(par).text) : (Label){""};
    return label_of("%sbest %s", par_label.text, best_label.text);
}

static const char *verdict(const Ui *ui, Screen screen) {
    const Outcome *outcome = &ui->outcomes[screen];
    const bool under_par = screen == SCREEN_FIELD && score(ui, screen) <= game_scene(ui->game)->par;
    if (is_fetching(ui, screen)) return "";
    if (is_wrecked(ui, screen)) return "No record: the engine must last the round";
    switch (game_standing(ui->game, screen)) {
    case RUN_HELPED: return "No record: this run had help";
    case RUN_TUNED: return "No record: the scene was changed";
    case RUN_FAIR: break;
    }
    if (outcome->slowed) return "No record: this run was in slow motion";
    if (outcome->is_best) return under_par ? "Under par, and a new best!" : "A new best!";
    return under_par ? "Under par!" : "";
}

static void draw_buttons(Ui *ui, Canvas *canvas, Box row) {
    Strip strip = {0};
    if (next_level(ui))
        key_bar_item(&strip, INPUT_ENTER, "enter", label_of("next: %s", next_level(ui)).text, 3);
    key_bar_item(&strip, 'r', "r", "again", 2);
    key_bar_item(&strip, 'm', "m", "scenes", 0);
    key_bar_item(&strip, INPUT_ESCAPE, "esc", "close", 1);
    key_bar_show(ui, &strip, canvas, box_centered(row, strip_width(&strip), 1));
}

void outcome_draw(Ui *ui, Canvas *canvas, Box within) {
    const Screen screen = game_screen(ui->game);
    const bool wrecked = is_wrecked(ui, screen);
    Box frame = box_centered(within, BANNER_WIDTH, BANNER_HEIGHT);
    frame.top = within.top + (frame.top - within.top) / 8; /* the pen is worth seeing */
    const Box inner = box_inset(frame, 1, 1);
    widget_frame(canvas, frame,
                 is_fetching(ui, screen)  ? "Home"
                 : screen == SCREEN_FIELD ? "You win"
                 : wrecked                ? "Wrecked"
                                          : "Round over");
    hotspot_add(ui, frame, HOT_NOTHING, 0);
    widget_centered(canvas, inner, inner.top, wrecked ? INK_DANGER : INK_GOOD,
                    headline(ui, screen).text);
    widget_centered(canvas, inner, inner.top + 1, INK_PLAIN, comparison(ui, screen).text);
    widget_centered(canvas, inner, inner.top + 2,
                    ui->outcomes[screen].is_best ? INK_GOOD : INK_FAINT, verdict(ui, screen));
    draw_buttons(ui, canvas, (Box){inner.left + 1, inner.top + 4, inner.width - 2, 1});
}
