/* Giving a game the commands of its script, as time passes or the reader turns a page. */
#include <string.h>

#include "drover/game/game.h"
#include "state.h"

#define MOST_SORTED_AT_ONCE 2e7 /* agents: about half a second of sorting */

void scripted_rewind(Game *game) {
    const Script *script = game->plan.script ? game->plan.script : &game->own_script;
    game->playback = (Playback){*script, game->plan.has_reader, .lead = -game->seconds};
    for (int i = 0; i < script->count; i++)
        game->playback.narration.pages += script->lines[i].cue.command.kind == COMMAND_WAIT;
}

static void narrate(Narration *narration, const Command *command) {
    switch (command->kind) {
    case COMMAND_CAPTION: narration->caption = *command->text ? command->text : NULL; break;
    case COMMAND_SAY: narration->has_given_sign = true; break;
    case COMMAND_WAIT: narration->page++; break;
    case COMMAND_SWITCH: narration_add_switch(narration, command); break;
    case COMMAND_INSPECT: narration->inspecting = command->value != 0; break;
    default: break;
    }
}

static bool is_hurried(const Playback *playback) {
    return playback->narration.page < playback->wanted_page;
}

/* The next command that is due when the game's clock reads `seconds`, or NULL. */
static const Command *playback_due(const Playback *playback, double seconds) {
    if (playback->next == playback->script.count) return NULL;
    const Cue *cue = &playback->script.lines[playback->next].cue;
    if (is_hurried(playback)) return &cue->command;
    if (cue->command.kind == COMMAND_WAIT && playback->has_reader) return NULL;
    return cue->time <= seconds + playback->lead + TIME_SLACK ? &cue->command : NULL;
}

/* Moves past that command, and notes what it tells the reader. */
static void playback_pass(Playback *playback, double seconds) {
    const Cue *cue = &playback->script.lines[playback->next++].cue;
    if (is_hurried(playback)) playback->lead = cue->time - seconds;
    narrate(&playback->narration, &cue->command);
}

/* Each change to a flock may cost a sort of it. */
static bool too_many_changes_are_due(const Game *game) {
    Playback ahead = game->playback;
    double work = 0;
    for (const Command *command; (command = playback_due(&ahead, game->seconds));) {
        if (!command_is_order(command)) work += game->now->rules.count;
        playback_pass(&ahead, game->seconds);
    }
    return work > MOST_SORTED_AT_ONCE;
}

/* Cues are applied as a player's commands are, one by one, unless that would take too long. Then
 * they share one sort, which may order the sums of later steps differently. A run that is restarted
 * as soon as it starts leaves nothing but a used seed, so it is not made. */
bool scripted_play_due(Game *game, Error *error) {
    Playback *playback = &game->playback;
    const bool in_bulk = too_many_changes_are_due(game);
    bool ok = true;
    for (const Command *command; ok && (command = playback_due(playback, game->seconds));) {
        playback_pass(playback, game->seconds);
        const Command *next = playback_due(playback, game->seconds);
        if (command->kind == COMMAND_RESTART && next && next->kind == COMMAND_RESTART) {
            game->plan.seed += !game->plan.keep_seed;
            continue;
        }
        if (in_bulk) flock_begin_changes(game->field.flock);
        if (command->kind == COMMAND_EDIT) flock_end_changes(game->field.flock);
        ok = game_apply(game, command, error) ||
             error_locate(error, "line %d of the script",
                          playback->script.lines[playback->next - 1].number);
    }
    flock_end_changes(game->field.flock);
    return ok;
}

/* Undoes what a script may have set. The agents stay where they are. */
static bool restore_settings(Game *game, Error *error) {
    const Scene *loaded = &game->loaded;
    Command commands[FORMULA_USES + SCENE_SETTINGS_MAX + 3];
    int count = 0;
    for (FormulaUse use = 0; use < FORMULA_USES; use++) {
        const char *text = scene_formula(loaded, use);
        if (strcmp(text, scene_formula(game->now, use)) != 0 && (*text || use >= FORMULA_MARK))
            commands[count++] = (Command){COMMAND_FORMULA, .formula = use, .text = text};
    }
    Setting settings[SCENE_SETTINGS_MAX];
    for (int i = 0, all = scene_settings(loaded, settings); i < all; i++)
        if (settings[i].param->step > 0 && !(settings[i].param->flags & PARAM_DISPLAY))
            commands[count++] = (Command){COMMAND_SET, .name = settings[i].param->name,
                                          .value = scene_get(loaded, settings[i])};
    commands[count++] = (Command){COMMAND_SCREEN, .value = loaded->screen};
    commands[count++] = (Command){COMMAND_AUTO, .value = game->plan.automatic};
    if (!game->plan.automatic && !loaded->shapes.has_dog)
        commands[count++] = (Command){.kind = COMMAND_DISMISS};
    for (int i = 0; i < count; i++)
        if (!game_apply(game, &commands[i], error)) return false;
    return true;
}

/* For an earlier page the script begins again. */
bool game_turn_pages(Game *game, int pages, Error *error) {
    Playback *playback = &game->playback;
    const int page = clamp_int(playback->narration.page + pages, 0, playback->narration.pages);
    if (page < playback->narration.page) {
        if (!restore_settings(game, error)) return false;
        scripted_rewind(game);
    }
    playback->wanted_page = page;
    return scripted_play_due(game, error);
}
