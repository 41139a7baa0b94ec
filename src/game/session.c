#include "drover/game/session.h"

#include <stdlib.h>
#include <string.h>

#include "drover/base/clock.h"

/* Real seconds for one batch of steps: more when frames are rare, but never so long that a key
 * waits. */
#define LEAST_BUDGET 0.03
#define MOST_BUDGET 0.1

#define WARM_UP_EASING_SECONDS 0.9
#define NAMED_SECONDS 30.0 /* of a tour, on a scene that the user named */
#define LINGER_SECONDS 2.0 /* of a tour, on a field that has been won */

static const struct {
    const char *scene;
    double seconds;
} TOUR[] = {{"dusk", 120},  {"pasture", 90},     {"mill", 25},     {"obstacles", 25},
            {"beasts", 20}, {"flock", 25},       {"shepherd", 40}, {"vicsek", 20},
            {"path", 25},   {"murmuration", 30}, {"school", 15}};

struct Session {
    Game *game;
    SessionOptions options;
    SessionListener *listener;
    void *listener_context;

    SessionState state;
    unsigned run_numbers[SCREENS]; /* of the runs that the monitor and the results are for */
    int tour_stop;
    bool has_player;
};

static void announce(const Session *session, SessionEvent event) {
    if (session->listener) session->listener(session->listener_context, event);
}

static bool should_wait(const Session *session) {
    return session->has_player && game_is_level(session->game) &&
           game_eligibility(session->game, SCREEN_FIELD) != INELIGIBLE_HELPED;
}

static void follow_restarts(Session *session) {
    for (int i = 0; i < SCREENS; i++) {
        const Screen screen = (Screen)i;
        if (session->run_numbers[screen] == game_run_number(session->game, screen)) continue;
        session->run_numbers[screen] = game_run_number(session->game, screen);
        session->state.results[screen] =
            result_start(session->game, screen, session->options.recorded);
        monitor_start(&session->state.monitor, session->game, screen);
        if (screen != SCREEN_FIELD) continue;
        session->state.waiting = should_wait(session);
        announce(session, SESSION_STARTED_FIELD);
    }
}

Session *session_create(Game *game, SessionOptions options, Error *error) {
    Session *session = error_allocate(error, sizeof *session, "the game");
    if (!session) return NULL;
    session->state.game = session->game = game;
    session->options = options;
    follow_restarts(session);
    return session;
}

void session_destroy(Session *session) {
    free(session);
}

void session_listen(Session *session, SessionListener *listener, void *context) {
    session->listener = listener;
    session->listener_context = context;
}

void session_wait_for_player(Session *session) {
    session->has_player = true;
    session->state.waiting = should_wait(session);
}

bool session_apply(Session *session, const Command *command, Error *error) {
    const bool at_field = game_is_running(session->game, SCREEN_FIELD);
    if (at_field && command->kind != COMMAND_LOOK && command->kind != COMMAND_SCREEN)
        session->state.waiting = false;
    const bool applied = game_apply(session->game, command, error);
    follow_restarts(session);
    return applied;
}

bool session_open(Session *session, const char *scene_name, Error *error) {
    if (!game_open(session->game, scene_name, error)) return false;
    session->state.clock.paused = false;
    session->state.clock.doublings = 0;
    announce(session, SESSION_OPENED_SCENE);
    follow_restarts(session);
    return true;
}

void session_pause(Session *session, bool paused) {
    session->state.clock.paused = paused;
}

void session_change_speed(Session *session, int doublings) {
    session->state.clock.doublings =
        clamp_int(session->state.clock.doublings + doublings, FEWEST_DOUBLINGS, MOST_DOUBLINGS);
}

static bool play_by_itself(Session *session, Error *error) {
    const Game *game = session->game;
    const bool needs_dog = game_goal(game) != GOAL_NONE && !dog_is_automatic(game_dog(game));
    const bool needs_stoker = game_is_running(game, SCREEN_ENGINE) && !game_is_tended(game);
    return (!needs_dog || session_apply(session, &(Command){COMMAND_AUTO, .value = 1}, error)) &&
           (!needs_stoker || session_apply(session, &(Command){COMMAND_TEND, .value = 1}, error));
}

static bool step_tour(Session *session, Error *error) {
    const Game *game = session->game;
    const double warm_up = game_look(game)->warm_up * game_step_seconds(game, SCREEN_FIELD);
    const bool finished =
        game_has_won(game) && game_seconds(game) > game_field_seconds(game) + LINGER_SECONDS;
    /* A scene that the user named comes first, and takes nobody's turn. */
    const bool named = strcmp(game_scene(game)->name, TOUR[session->tour_stop].scene) != 0;
    const double allowed = named ? NAMED_SECONDS : TOUR[session->tour_stop].seconds;
    const bool narrating = game_narration(game)->page < game_narration(game)->pages;
    if (narrating || (!finished && game_seconds(game) - warm_up < allowed))
        return play_by_itself(session, error);
    if (!named) session->tour_stop = (session->tour_stop + 1) % LENGTH(TOUR);
    return session_open(session, TOUR[session->tour_stop].scene, error);
}

static void follow_step(Session *session, Screen screen, double seconds) {
    Result *result = &session->state.results[screen];
    const bool was_over = result->over;
    monitor_step(&session->state.monitor, session->game, screen, seconds);
    result_step(result, session->game, screen,
                session->state.clock.doublings < 0 || session->state.clock.paused);
    if (result->over && !was_over) announce(session, SESSION_ENDED_RUN);
    if (screen == SCREEN_FIELD) announce(session, SESSION_STEPPED_FIELD);
}

bool session_step(Session *session, Error *error) {
    Game *game = session->game;
    const bool field = game_is_running(game, SCREEN_FIELD);
    const bool engine = game_is_running(game, SCREEN_ENGINE);
    const double seconds = game_step_seconds(game, game_screen(game));
    if (field) session->state.waiting = false;
    const bool stepped = game_step(game, game_screen(game), error);
    follow_restarts(session);
    if (field) follow_step(session, SCREEN_FIELD, seconds);
    if (engine) follow_step(session, SCREEN_ENGINE, seconds);
    return stepped && (!session->options.touring || step_tour(session, error));
}

/* A warm-up eases off as it nears its end, so that there is no jolt, and waits while a dog is out.
 */
static double warm_up_boost(const Game *game) {
    const double left = game_look(game)->warm_up - (double)flock_steps(game_flock(game));
    if (left <= 0 || game_screen(game) != SCREEN_FIELD || dog_body(game_dog(game))) return 0;
    return left * game_step_seconds(game, SCREEN_FIELD) / WARM_UP_EASING_SECONDS;
}

bool session_advance(Session *session, double now, Error *error) {
    StepClock *clock = &session->state.clock;
    clock->boost = warm_up_boost(session->game);
    const double elapsed = step_clock_tick(clock, now, !clock->paused);
    session->state.seconds += elapsed;
    if (clock->paused) return true;
    if (session->state.waiting && game_screen(session->game) == SCREEN_FIELD) {
        step_clock_pay(clock, clock->owed);
        return true;
    }

    const double began = clock_seconds();
    do {
        const double seconds = game_step_seconds(session->game, game_screen(session->game));
        if (!step_clock_owes(clock, seconds)) return true;
        if (!game_prepare(session->game, began + MOST_BUDGET)) continue;
        step_clock_pay(clock, seconds);
        if (!session_step(session, error)) return false;
    } while (clock_seconds() < began + clamp_double(elapsed / 2, LEAST_BUDGET, MOST_BUDGET));
    step_clock_give_up(clock);
    return true;
}

void session_skip_to(Session *session, double now) {
    step_clock_tick(&session->state.clock, now, false);
}

const SessionState *session_state(const Session *session) {
    return &session->state;
}

const char *session_first_of_tour(void) {
    return TOUR[0].scene;
}
