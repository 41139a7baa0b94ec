/* The screensaver's round of the scenes. */
#include "state.h"

#include <string.h>

#define LINGER_SECONDS 2.0

static const struct {
    const char *scene;
    double seconds;
} stops[] = {{"murmuration", 30}, {"pasture", 90}, {"mill", 25},     {"obstacles", 25},
             {"beasts", 20},      {"flock", 25},   {"shepherd", 40}, {"vicsek", 20},
             {"path", 25},        {"school", 15}};

const char *ui_first_of_tour(void) {
    return stops[0].scene;
}

void tour_step(Ui *ui) {
    const Game *game = ui->game;
    const Dog *herd = game_dog(game);
    if (dog_goal(herd).kind != GOAL_NONE && !dog_is_automatic(herd))
        ui_command(ui, (Command){COMMAND_AUTO, .value = true});
    if ((game_screen(game) == SCREEN_ENGINE || game_scene(game)->steam) && !game_is_tended(game))
        ui_command(ui, (Command){COMMAND_TEND, .value = true});

    const bool finished =
        game_has_won(game) && game_seconds(game) > game_field_seconds(game) + LINGER_SECONDS;
    if (!finished && game_seconds(game) < stops[ui->tour_stop].seconds) return;
    /* A scene that the user named comes first, and takes nobody's turn. */
    if (strcmp(game_scene(game)->name, stops[ui->tour_stop].scene) == 0)
        ui->tour_stop = (ui->tour_stop + 1) % LENGTH(stops);
    ui_open(ui, stops[ui->tour_stop].scene);
}
