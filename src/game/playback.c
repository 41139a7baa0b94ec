#include "playback.h"

#include <string.h>

#define TIME_SLACK 1e-6 /* the game's clock is a sum of steps */

Playback playback_start(const Script *script, bool has_reader) {
    Playback playback = {*script, has_reader, .next = 0};
    for (int i = 0; i < script->count; i++)
        playback.narration.pages += script->lines[i].cue.command.kind == COMMAND_WAIT;
    return playback;
}

static void offer_switch(Narration *narration, const Command *command) {
    int i = 0;
    while (i < narration->switch_count && strcmp(narration->switches[i].name, command->name) != 0)
        i++;
    narration->switches[i] = (Switch){command->name, command->value};
    narration->switch_count = max_int(narration->switch_count, i + 1);
}

static void narrate(Narration *narration, const Command *command) {
    switch (command->kind) {
    case COMMAND_CAPTION: narration->caption = *command->text ? command->text : NULL; break;
    case COMMAND_SAY: narration->has_given_sign = true; break;
    case COMMAND_WAIT: narration->page++; break;
    case COMMAND_SWITCH: offer_switch(narration, command); break;
    case COMMAND_INSPECT: narration->inspecting = command->value != 0; break;
    default: break;
    }
}

static bool is_hurried(const Playback *playback) {
    return playback->narration.page < playback->wanted_page;
}

const Command *playback_due(const Playback *playback, double seconds) {
    if (playback->next == playback->script.count) return NULL;
    const Cue *cue = &playback->script.lines[playback->next].cue;
    if (is_hurried(playback)) return &cue->command;
    if (cue->command.kind == COMMAND_WAIT && playback->has_reader) return NULL;
    return cue->time <= seconds + playback->lead + TIME_SLACK ? &cue->command : NULL;
}

void playback_pass(Playback *playback, double seconds) {
    const Cue *cue = &playback->script.lines[playback->next++].cue;
    if (is_hurried(playback)) playback->lead = cue->time - seconds;
    narrate(&playback->narration, &cue->command);
}

int playback_line(const Playback *playback) {
    return playback->script.lines[playback->next - 1].number;
}

void playback_turn_to(Playback *playback, int page, double seconds) {
    if (page < playback->narration.page) {
        *playback = playback_start(&playback->script, playback->has_reader);
        playback->lead = -seconds;
    }
    playback->wanted_page = page;
}
