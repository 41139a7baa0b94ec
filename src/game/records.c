#include "drover/game/records.h"

#include <string.h>

typedef struct {
    ScoreKind kind;
    char name[SCENE_NAME_SIZE];
} ScoreKey;

static ScoreKey score_key(const Game *game, Screen screen) {
    ScoreKey key = {.kind = screen == SCREEN_FIELD ? SCORE_TIME : SCORE_ENERGY};
    if (screen == SCREEN_FIELD)
        memcpy(key.name, game_scene(game)->name, sizeof key.name);
    else
        snprintf(key.name, sizeof key.name, "engine-%d", game_engine(game)->rules.number);
    return key;
}

/* Trouble with the file is reported only when there is something to save in it. */
static Best stored_best(ScoreKind kind, const char *name) {
    Best best;
    Error unused;
    return scores_best(kind, name, &best, &unused) ? best : (Best){0};
}

bool catalog_entry(int index, bool recorded, CatalogEntry *entry) {
    *entry = (CatalogEntry){.name = scene_builtin_name(index)};
    Scene scene;
    Error unused;
    if (!entry->name || !scene_load(&scene, &(SceneRequest){.name = entry->name}, &unused))
        return false;
    memcpy(entry->about, scene.about, sizeof entry->about);
    entry->is_level = scene.shapes.has_pen && scene.screen == SCREEN_FIELD;
    scene_free(&scene);
    if (entry->is_level && recorded) entry->best = stored_best(SCORE_TIME, entry->name);
    return true;
}

static const char *level_after(const char *name) {
    for (int i = 0; scene_builtin_name(i); i++) {
        if (strcmp(scene_builtin_name(i), name) != 0) continue;
        CatalogEntry next;
        return catalog_entry(i + 1, false, &next) && next.is_level ? next.name : NULL;
    }
    return NULL;
}

Result result_start(const Game *game, Screen screen, bool recorded) {
    /* The shepherd's task is a show, not a contest, and a formula can give any score. */
    const bool contest = screen == SCREEN_ENGINE
                             ? game_engine(game)->rules.number != ENGINE_OWN
                             : game_scene(game)->stock && game_goal(game) == GOAL_PEN;
    Result result = {.has_record = recorded && contest};
    const ScoreKey key = score_key(game, screen);
    if (result.has_record) result.best = stored_best(key.kind, key.name);
    return result;
}

static Eligibility judge(const Result *result, const Game *game, Screen screen) {
    if (screen == SCREEN_ENGINE ? game_engine(game)->phase == ROUND_WRECKED : game_has_lost(game))
        return INELIGIBLE_WRECKED;
    if (screen == SCREEN_ENGINE && game_engine(game)->rules.number == ENGINE_OWN)
        return INELIGIBLE_TUNED;
    if (game_eligibility(game, screen) != ELIGIBLE) return game_eligibility(game, screen);
    return result->slowed ? INELIGIBLE_SLOWED : ELIGIBLE;
}

static void finish(Result *result, const Game *game, Screen screen) {
    const bool field = screen == SCREEN_FIELD;
    const bool herding = field && game_goal(game) == GOAL_PEN && game_has_won(game);
    result->score = field ? game_field_seconds(game) : game_engine(game)->energy;
    result->eligibility = judge(result, game, screen);
    result->next_level = herding ? level_after(game_scene(game)->name) : NULL;
    result->is_best = false;
    result->save_error.kind = ERROR_NONE;
    if (!result->has_record || result->eligibility != ELIGIBLE) return;

    const ScoreKey key = score_key(game, screen);
    Error error;
    if (!scores_offer(key.kind, key.name, result->score, &result->best, &error))
        result->save_error = error;
    result->is_best = scores_beats(key.kind, result->score, result->best);
}

void result_step(Result *result, const Game *game, Screen screen, bool slowed) {
    const RoundPhase phase = game_engine(game)->phase;
    const bool over = screen == SCREEN_FIELD ? game_has_won(game) || game_has_lost(game)
                                             : phase >= ROUND_FINISHED;
    if (over && !result->over) finish(result, game, screen);
    if (!over && (screen == SCREEN_FIELD || phase == ROUND_RUNNING)) result->slowed |= slowed;
    result->over = over;
}
