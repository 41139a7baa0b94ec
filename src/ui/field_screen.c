/* The field: its layers from the ground up, and how the view moves over it. */
#include "state.h"

#include "order_plot.h"
#include "scenery.h"

/* Leaves room for a dog that must get behind the flock on an open field. */
#define ZOOM_ROUND_GOAL 0.75f

enum { SHORTEST_PLOT = 6, NARROWEST_PLOT = 38 };

GlyphSet field_glyphs(const Ui *ui) {
    if (!ui->unicode) return GLYPHS_ASCII;
    if (ui->glyphs != GLYPHS_AUTO) return ui->glyphs;
    return game_scene(ui->game)->look.dots && game_screen(ui->game) == SCREEN_FIELD ? GLYPHS_BRAILLE
                                                                                    : GLYPHS_ARROWS;
}

static bool has_goal(const Ui *ui) {
    return dog_goal(game_dog(ui->game)).kind != GOAL_NONE;
}

void field_show_whole(Ui *ui) {
    const Flock *flock = game_flock(ui->game);
    ui->inspector.open = false;
    view_reset(&ui->view, flock_rules(flock));
    if (ui->view.edges != EDGES_OPEN) return;
    if (has_goal(ui))
        view_zoom(&ui->view, ZOOM_ROUND_GOAL, ui->view.center);
    else if (flock_agents(flock)->count > 0)
        view_approach(&ui->view, measure_center(flock), 1);
}

void field_start(Ui *ui) {
    field_show_whole(ui);
    flock_layer_forget(&ui->layer);
    trails_clear(&ui->trails);
    monitor_start(&ui->monitor, game_flock(ui->game));
    arrow_keys_release(&ui->arrows);
    ui->steered = vec2(0, 0);
}

static void move_view(Ui *ui, double seconds) {
    View *view = &ui->view;
    const Flock *flock = game_flock(ui->game);
    const Hunter *dog = dog_body(game_dog(ui->game));
    const bool steering = ui->steered.x != 0 || ui->steered.y != 0;
    if (dog && steering && (view->zoom > 1 || view->edges == EDGES_OPEN))
        view_keep_in_sight(view, dog->position);
    if (view->edges != EDGES_OPEN || view->panned || flock_agents(flock)->count == 0) return;
    if (!has_goal(ui))
        view_follow(view, flock_agents(flock), (float)seconds);
    else if (!steering)
        view_keep_in_sight(view, measure_center(flock));
}

void field_step(Ui *ui) {
    const Flock *flock = game_flock(ui->game);
    const double seconds = game_step_seconds(ui->game, game_screen(ui->game));
    monitor_step(&ui->monitor, flock, seconds);
    if (ui->trailing)
        trails_step(&ui->trails, flock_agents(flock), seconds);
    else
        trails_clear(&ui->trails);
    if (!ui->inspector.open) move_view(ui, seconds);
    outcome_watch(ui, SCREEN_FIELD);
}

static void draw_layers(Ui *ui, Canvas *canvas) {
    const Flock *flock = game_flock(ui->game);
    const Dog *herd = game_dog(ui->game);

    const View *view = &ui->view;
    const bool inspecting = ui->inspector.open;
    /* An inspected agent's flockmates must show their headings. */
    const LayerStyle look = {ui->palette, field_glyphs(ui) == GLYPHS_BRAILLE && !inspecting,
                             inspecting};

    if (ui->trailing && !inspecting)
        trails_draw(&ui->trails, canvas, view, look.palette, flock_kinds(flock));
    scenery_draw_marks(canvas, view, dog_goal(herd));
    if (inspecting) inspector_draw_under(&ui->inspector, canvas, view);
    scenery_draw_solids(canvas, view, flock_shapes(flock));
    if (!flock_layer_draw(&ui->layer, canvas, view, flock, look))
        notice_show(ui, INK_DANGER, "out of memory for the picture: try a smaller window");
    scenery_draw_signs(canvas, view, flock_shapes(flock), dog_goal(herd));
    if (inspecting) inspector_draw_over(&ui->inspector, canvas, view);
    scenery_draw_hunters(canvas, view, flock, herd);
}

/* Cuts rows off the bottom of a box, and returns them. */
static Box take_rows(Ui *ui, Box *box, int rows) {
    box->height -= rows;
    const Box taken = {box->left, box->top + box->height, box->width, rows};
    hotspot_add(ui, taken, HOT_NOTHING, 0);
    return taken;
}

void field_draw(Ui *ui, Canvas *canvas, Box box) {
    if (game_scene(ui->game)->steam && !ui->options.screensaver)
        engine_controls_draw_small(ui, canvas, box_inset(take_rows(ui, &box, 1), 1, 0));

    /* A tuning panel leaves a wide field short of the window's height, so the plot fits too. */
    const bool plotting = ui->plotting != (ui->panel == PANEL_TUNING && ui_is_watching(ui));
    if (plotting && box.width >= NARROWEST_PLOT &&
        box.height >= (ui->plotting ? SHORTEST_PLOT + 3 : 3 * SHORTEST_PLOT))
        order_plot_draw(canvas, take_rows(ui, &box, max_int(SHORTEST_PLOT, box.height / 5)),
                        &ui->monitor);

    view_fit(&ui->view, flock_rules(game_flock(ui->game)), box);
    if (ui->inspector.open) inspector_follow(&ui->inspector, ui->game, &ui->view, ui->tempo.paused);
    draw_layers(ui, canvas);
}
