#include "tour.h"

#define LINGER_SECONDS 2.0 /* on a run that is over */

/* More birds to a cell only cost more. The fewest are enough for any sign. */
enum { BIRDS_PER_CELL = 3, FEWEST_BIRDS = 3000 };

bool tour_moves_on(Tour *tour, const Game *game, bool is_over) {
    const double step = game_step_seconds(game, game_screen(game));
    const double shown = game_seconds(game) - game_scene(game)->look.warm_up * step;
    tour->over_seconds = is_over ? tour->over_seconds + step : 0;
    if (!tour->stop || (tour->over_seconds <= LINGER_SECONDS && shown < tour->stop->tour_seconds))
        return false;
    tour->stop = builtin_next_on_tour(tour->stop);
    return true;
}

static bool fit_count(const Tour *tour, Game *game, Error *error) {
    const Scene *loaded = game_loaded_scene(game);
    const int most = max_int(BIRDS_PER_CELL * tour->cells, FEWEST_BIRDS);
    const int count = min_int(loaded->rules.count, most);
    return tour->cells == 0 || loaded->count_given || loaded->model->species != SPECIES_BIRD ||
           loaded->rules.count <= FEWEST_BIRDS || count == game_scene(game)->rules.count ||
           game_apply(game, &(Command){COMMAND_SET, .name = "count", .value = count}, error);
}

bool tour_play(const Tour *tour, Game *game, Error *error) {
    if (tour->over_seconds > LINGER_SECONDS)
        return game_apply(game, &(Command){.kind = COMMAND_RESTART}, error);
    const int pages = game_narration(game)->pages;
    if (pages > 0 && game_narration(game)->page == pages)
        return game_turn_pages(game, -pages, error);
    const bool needs_dog = game_goal(game) != GOAL_NONE && !game_is_automatic(game);
    const bool needs_stoker = game_is_running(game, SCREEN_ENGINE) && !game_is_tended(game);
    return fit_count(tour, game, error) &&
           (!needs_dog || game_apply(game, &(Command){COMMAND_AUTO, .value = 1}, error)) &&
           (!needs_stoker || game_apply(game, &(Command){COMMAND_TEND, .value = 1}, error));
}
