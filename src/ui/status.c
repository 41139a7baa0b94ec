/* The top row. Ranks decide what a narrow window keeps. */
#include "state.h"

#include <stdlib.h>

enum {
    METER_WIDTH = 10,
    SPARKLINE_LENGTH = 8,
    SPARKLINE_STRIDE = 4,
    WIDE = 130,
    LONGEST_NAME = 20
};

#define NOTICEABLE_SHORTFALL 0.05

static void add(Strip *strip, int rank, Ink ink, Label label) {
    strip_item(strip, rank);
    strip_span(strip, ink, label);
}

static void add_named(Strip *strip, int rank, const char *name, Label value) {
    add(strip, rank, INK_FAINT, label_of("%s", name));
    strip_span(strip, INK_PLAIN, value);
}

static void add_measure(Strip *strip, int rank, const char *name, const History *history,
                        bool plotted) {
    add_named(strip, rank, name, label_of("%.2f", (double)history_at(history, 0)));
    if (!plotted) return;
    float shares[SPARKLINE_LENGTH];
    for (int i = 0; i < SPARKLINE_LENGTH; i++) {
        /* Counted from a fixed beat, so that the bars move along without rippling. */
        const int age =
            history->next % SPARKLINE_STRIDE + (SPARKLINE_LENGTH - 1 - i) * SPARKLINE_STRIDE;
        shares[i] = history_at(history, (float)age);
    }
    strip_span(strip, INK_COLD, label_sparkline(shares, SPARKLINE_LENGTH));
}

static void add_watching(Ui *ui, Strip *strip, bool wide) {
    const Flock *flock = game_flock(ui->game);
    add(strip, 12, INK_PLAIN,
        label_of("%d %s", flock_agents(flock)->count, flock_model(flock)->noun));
    add(strip, 16, INK_STRONG, label_of("%-8s", monitor_word(&ui->monitor)));
    add_measure(strip, 17, wide ? "polarization" : "order", &ui->monitor.polarization, wide);
    add_measure(strip, 15, wide ? "rotation" : "spin", &ui->monitor.rotation, wide);
    const int groups = monitor_groups(&ui->monitor, flock);
    if (groups >= 0)
        add(strip, 11, INK_PLAIN, label_of("%d group%s", groups, groups == 1 ? "" : "s"));
    add(strip, 6, INK_PLAIN, label_clock(game_field_seconds(ui->game)));
}

static void add_herding(Ui *ui, Strip *strip, bool wide) {
    const Flock *flock = game_flock(ui->game);
    const int count = flock_agents(flock)->count, penned = dog_penned_count(game_dog(ui->game));
    if (dog_goal(game_dog(ui->game)).kind == GOAL_PEN) {
        add(strip, 18, INK_FAINT, label_of("penned"));
        strip_span(strip, INK_PLAIN, label_of("%d/%d", penned, count));
        add(strip, 8, INK_PENNED, label_meter((double)penned / max_int(1, count), METER_WIDTH));
    } else {
        add(strip, 18, INK_PLAIN, label_of("%d %s", count, flock_model(flock)->noun));
    }
    add(strip, 17, INK_STRONG, label_clock(game_field_seconds(ui->game)));
    const float par = game_scene(ui->game)->par;
    const Best best = ui->outcomes[SCREEN_FIELD].best;
    if (par > 0) add_named(strip, 9, "par", label_clock(par));
    if (best.exists) add_named(strip, 5, "best", label_stopwatch(best.value));
    if (wide) add_measure(strip, 3, "polarization", &ui->monitor.polarization, true);
}

static void add_engine(const Ui *ui, Strip *strip) {
    const Engine *engine = game_engine(ui->game);
    const double left = engine_seconds_left(engine);
    const Best best = ui->outcomes[SCREEN_ENGINE].best;
    add(strip, 14, INK_STRONG,
        label_of("engine %d: %s", engine->rules.number, engine_kind(engine->rules.number)->name));
    if (left >= 0) {
        add(strip, 17, left < 10 ? INK_WARNING : INK_STRONG, label_clock(ceil(left)));
        strip_span(strip, INK_FAINT, label_of("left"));
    }
    add_named(strip, 18, "energy", label_grouped(engine->energy));
    if (best.exists) add_named(strip, 9, "best", label_grouped(best.value));
    add(strip, 16, INK_FAINT, label_of("wear"));
    strip_span(strip, engine->wear > 0.5 ? INK_DANGER : INK_PLAIN,
               label_of("%.0f%%", floor(100 * engine->wear)));
}

static void add_pace(const Ui *ui, Strip *strip) {
    const Tempo *tempo = &ui->tempo;
    const bool field = game_screen(ui->game) == SCREEN_FIELD;

    add_named(strip, 7, "seed", label_of("%llu", (unsigned long long)game_seed(ui->game)));
    if (field ? dog_is_automatic(game_dog(ui->game)) : game_is_tended(ui->game))
        add(strip, 20, INK_DOG, label_of("auto"));
    if (field && game_scene(ui->game)->steam && game_is_tended(ui->game))
        add(strip, 20, INK_DOG, label_of("stoker"));
    if (field && ui->view.zoom > 1)
        add_named(strip, 14, "zoom", label_of("×%.3g", round((double)ui->view.zoom * 10) / 10));
    if (tempo->gear != 0)
        add(strip, 21, INK_WARNING,
            label_of(tempo->gear > 0 ? "speed ×%d" : "speed 1/%d", 1 << abs(tempo->gear)));
    if (ui_is_still(ui)) {
        add(strip, 24, INK_CHOSEN, label_of(" paused "));
        return;
    }
    if (tempo->shortfall > NOTICEABLE_SHORTFALL)
        add(strip, 22, INK_WARNING,
            label_of("slowed to %.0f%%", fmax(1, 100 * (1 - tempo->shortfall))));
    if (ui->link.limited) add(strip, 23, INK_WARNING, label_of("slow link"));
    if (ui->options.live) add(strip, 13, INK_FAINT, label_of("%2.0f fps", ui->link.fps));
}

void status_draw(Ui *ui, Canvas *canvas, Box row) {
    Strip strip;
    strip.count = 0;
    if (game_screen(ui->game) == SCREEN_ENGINE) {
        add_engine(ui, &strip);
    } else {
        add(&strip, 14, INK_STRONG, label_clipped(game_scene(ui->game)->name, LONGEST_NAME));
        (ui_is_watching(ui) ? add_watching : add_herding)(ui, &strip, row.width >= WIDE);
    }
    const int first_at_right = strip.count;
    add_pace(ui, &strip);
    for (int i = first_at_right; i < strip.count; i++) strip.items[i].at_right = true;
    strip_draw(&strip, canvas, row);
}
