#include "tour.h"

#define NAMED_SECONDS 30.0 /* on a scene that the user named */
#define LINGER_SECONDS 2.0 /* on a field that has been won */

Tour tour_start(const Game *game) {
    const Builtin *first = builtin_next_on_tour(NULL);
    return (Tour){game_scene(game)->builtin == first ? first : NULL};
}

static bool play_by_itself(Session *session, Error *error) {
    const Game *game = session_state(session)->game;
    const bool needs_dog = game_goal(game) != GOAL_NONE && !game_is_automatic(game);
    const bool needs_stoker = game_is_running(game, SCREEN_ENGINE) && !game_is_tended(game);
    return (!needs_dog || session_apply(session, &(Command){COMMAND_AUTO, .value = 1}, error)) &&
           (!needs_stoker || session_apply(session, &(Command){COMMAND_TEND, .value = 1}, error));
}

bool tour_step(Tour *tour, Session *session, Error *error) {
    const Game *game = session_state(session)->game;
    const double warm_up = game_scene(game)->look.warm_up * game_step_seconds(game, SCREEN_FIELD);
    const bool finished =
        game_has_won(game) && game_seconds(game) > game_field_seconds(game) + LINGER_SECONDS;
    const double allowed = tour->stop ? tour->stop->tour_seconds : NAMED_SECONDS;
    const bool narrating = game_narration(game)->page < game_narration(game)->pages;
    if (narrating || (!finished && game_seconds(game) - warm_up < allowed))
        return play_by_itself(session, error);
    tour->stop = builtin_next_on_tour(tour->stop);
    return session_open(session, tour->stop->name, error);
}
